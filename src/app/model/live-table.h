/* Keeps up with the playhead the matches of one clause, and a summary of each of some others. */
#pragma once

#include "app/playback/playback.h"

typedef struct NornLiveTable NornLiveTable;

/* Either the last or all the others are set. */
typedef struct
{
  NornGrid *before, *now; /* the step, and after it. At step 0 they are the same */
  GArray *pairings;       /* of NornPairing */
  char *problem;
} NornMatchTable;

/* `changed` is called with `data` when there is something new. */
NornLiveTable *norn_live_table_new (NornPlayback *playback, GDestroyNotify changed, gpointer data);
void norn_live_table_free (NornLiveTable *self);

/* `shown` is one of the clauses, or NULL. Those that do not parse get no answer. */
void norn_live_table_set_clauses (NornLiveTable *self, const char *const *clauses,
                                  const char *shown);
/* It does no work while it is paused. */
void norn_live_table_set_paused (NornLiveTable *self, gboolean is_paused);
gboolean norn_live_table_is_busy (const NornLiveTable *self);

/* These two are NULL at first, and lag behind the playhead while it is busy. A summary is the value
 * where there is just one, else how many matches there are. */
const NornMatchTable *norn_live_table_get (const NornLiveTable *self);
const char *norn_live_table_get_summary (const NornLiveTable *self, const char *clause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornLiveTable, norn_live_table_free)
