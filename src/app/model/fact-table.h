/* Facts written out. A table needs no world and never changes once it is filled, so a worker can
 * make one for the main loop to read. */
#pragma once

#include <gio/gio.h>

#include "runtime/studio.h"

/* So many facts can be sorted and written out within a frame or so. */
#define NORN_QUICK_FACTS 10000

typedef struct NornFactTable NornFactTable;

/* Of a relation of a settled world, but for the labels of a storyline (runtime/ties/overlap.h). */
NornFactTable *norn_fact_table_list (const NornWorld *world, guint32 relation, guint32 storyline);
/* These two leave out labels and facts of quests. The first has the facts that
 * a step made come, and then those that went. */
NornFactTable *norn_fact_table_list_changes (const NornWorld *world, NornPlace place);
/* What holds at the end of `branch` but not at the end of `other`. */
NornFactTable *norn_fact_table_list_surplus (const NornWorld *world, guint32 branch, guint32 other);
/* `folded` comes from norn_search_fold(). */
NornFactTable *norn_fact_table_search (const NornFactTable *table, const char *folded);
NornFactTable *norn_fact_table_ref (NornFactTable *table);
void norn_fact_table_unref (NornFactTable *table);

/* These three take NULL for an empty table. */
guint norn_fact_table_count (const NornFactTable *table);
/* G_MAXUINT if it is not there. */
guint norn_fact_table_find (const NornFactTable *table, const char *text);
/* Whether a table of changes has the fact among those that came. It is quick. */
gboolean norn_fact_table_has_gain (const NornFactTable *table, const char *text);
/* The text lasts as long as the table. */
NornFact norn_fact_table_read (const NornFactTable *table, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornFactTable, norn_fact_table_unref)
