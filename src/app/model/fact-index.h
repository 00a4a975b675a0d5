/* The facts at the playhead, by relation, as far as they are open or searched for. The labels of
 * the selected storyline are left out, and so is a relation that has only main labels or facts of
 * quests.
 *
 * Signals:
 *   "changed"  a worker has finished listing
 */
#pragma once

#include "app/model/fact-table.h"
#include "app/playback/playback.h"

typedef struct
{
  char *name;
  guint total, fields;
  gboolean is_open;
  /* Those that answer the search. It may be NULL while closed, or out of date while working. */
  NornFactTable *facts;
} NornFactGroup;

#define NORN_TYPE_FACT_INDEX (norn_fact_index_get_type ())
G_DECLARE_FINAL_TYPE (NornFactIndex, norn_fact_index, NORN, FACT_INDEX, GObject)

/* Dispose of it to stop its worker. */
NornFactIndex *norn_fact_index_new (NornPlayback *playback);

/* Catches up with the playback, which must have a world. `folded` comes from norn_search_fold().
 * While the world is unsettled, the groups stay as they were. */
void norn_fact_index_update (NornFactIndex *self, const char *folded);
/* It shows at the next update, and outlasts edits. */
void norn_fact_index_set_open (NornFactIndex *self, const char *relation, gboolean is_open);
gboolean norn_fact_index_is_working (NornFactIndex *self);

/* What these give lasts until the next update or "changed". Groups are in the order of their
 * names, and none is empty. */
guint norn_fact_index_count_groups (NornFactIndex *self);
const NornFactGroup *norn_fact_index_get_group (NornFactIndex *self, guint index);
gboolean norn_fact_index_has_group (NornFactIndex *self, const char *relation);
/* Those of the step at the playhead, or NULL until they are listed. */
const NornFactTable *norn_fact_index_get_changes (NornFactIndex *self);
/* All of `card` or `drawn`, which are listed even while closed; or NULL. */
const NornFactTable *norn_fact_index_get_cards (NornFactIndex *self, gboolean drawn);
