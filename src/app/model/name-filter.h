/* Searches moves and the facts of quests without writing them out. One answers if each word of the
 * search is in its name or in one of its objects'. */
#pragma once

#include <glib.h>

#include "runtime/program.h"

typedef struct NornNameFilter NornNameFilter;

NornNameFilter *norn_name_filter_new (const NornProgram *program, const char *search);
void norn_name_filter_free (NornNameFilter *self);
gboolean norn_name_filter_passes (NornNameFilter *self, NornSymbol name, const guint32 *objects,
                                  guint32 count);
gboolean norn_name_filter_passes_play (NornNameFilter *self, const NornPlay *play);
/* Whether each word is in a text that norn_search_fold() has folded. */
gboolean norn_name_filter_passes_text (const NornNameFilter *self, const char *folded);

/* In the order in which the objects are declared. */
int norn_compare_objects (const guint32 *objects, const guint32 *others, guint32 count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornNameFilter, norn_name_filter_free)
