/* The legal plays, and moves of a realm, that answer a search. There may be billions, so only some
 * of each event and action are listed, and what does not fit in a frame is left to a worker. */
#pragma once

#include "app/playback/playback.h"

#define NORN_MAX_LISTED_MOVES 200

typedef struct
{
  NornCompilation *compilation;
  GArray *moves; /* of NornMove, by action; actions that start a world come last */
  GArray *plays; /* of NornPlay, by event */
  GStringChunk *arguments;
  gboolean is_whole; /* else a narrower search may find others */
} NornMoveList;

typedef struct
{
  guint32 realm;
  const char *search;
  guint most;  /* of each event and action */
  guint spare; /* so many more are listed though they do not answer the search */
} NornMoveQuery;

/* Without a cancellable it is in a hurry, and gives NULL for more than a moment's work or an
 * unsettled world. */
NornMoveList *norn_move_list_new (NornHeldWorld *held, NornMoveQuery query,
                                  GCancellable *cancellable);
void norn_move_list_free (NornMoveList *list);

/* At the playhead, and of the realm on show. The playback must have a world. */
void norn_list_moves_async (NornPlayback *playback, const char *search, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer data);
/* NULL if it was cancelled. */
NornMoveList *norn_list_moves_finish (GAsyncResult *result);

/* A number that changes with the legal moves, as far as a moment's work finds them, and with the
 * quests' statuses and goals. */
guint64 norn_digest_prospects (NornHeldWorld *held, guint32 realm);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornMoveList, norn_move_list_free)
