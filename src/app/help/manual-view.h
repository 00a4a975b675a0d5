/* One page of the manual, as labels, tables and pictures that scroll.
 *
 * Signals:
 *   "followed" (const char *link)  a link that does not lead to the web was activated
 */
#pragma once

#include <adwaita.h>

#include "app/help/manual.h"

#define NORN_TYPE_MANUAL_VIEW (norn_manual_view_get_type ())
G_DECLARE_FINAL_TYPE (NornManualView, norn_manual_view, NORN, MANUAL_VIEW, AdwBin)

/* Scrolls to a block, and marks the words wherever they are. The page must outlive the view. */
void norn_manual_view_show (NornManualView *self, const NornManualPage *page, guint block,
                            char **words);
/* The first block that is in sight. */
guint norn_manual_view_get_block (NornManualView *self);
/* Marks the words in any label. */
void norn_mark_words (GtkLabel *label, char **words);
