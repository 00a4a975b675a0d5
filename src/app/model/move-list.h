/* The legal moves of the realm on show that answer a search. There may be billions, so only some of
 * each action are listed, and what does not fit in a frame is left to a worker. */
#pragma once

#include "app/model/playback.h"

#define NORN_MAX_LISTED_MOVES 200

typedef struct
{
  NornCompilation *compilation;
  GArray *moves;     /* of NornMove, by action; actions that start a world come last */
  gboolean is_whole; /* else a narrower search may find others */
} NornMoveList;

/* At the playhead. The playback must have a world. */
void norn_list_moves_async (NornPlayback *playback, const char *search, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer data);
/* NULL if it was cancelled. */
NornMoveList *norn_list_moves_finish (GAsyncResult *result);
void norn_move_list_free (NornMoveList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornMoveList, norn_move_list_free)
