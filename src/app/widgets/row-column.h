/* The part of a NornRowList that scrolls. A long one has slots only for the rows on screen, where
 * GtkListView would keep two hundred and lay them all out at each jump.
 *
 * Signals, each with a NornRowSlot: "slot-made", and "slot-stale", whose handler must fill it.
 */
#pragma once

#include "app/widgets/row-slot.h"
#include "app/widgets/scrolling-area.h"

/* Up to this length every row has a slot, so the column knows its exact height. */
#define NORN_SHORT_LIST 24

#define NORN_TYPE_ROW_COLUMN (norn_row_column_get_type ())
G_DECLARE_FINAL_TYPE (NornRowColumn, norn_row_column, NORN, ROW_COLUMN, NornScrollingArea)

/* Every row may have changed. */
void norn_row_column_update (NornRowColumn *self, guint count);
guint norn_row_column_count (NornRowColumn *self);
/* NULL if the row has none now. */
NornRowSlot *norn_row_column_find (NornRowColumn *self, guint position);
/* Scrolls no further than it must. */
void norn_row_column_reveal (NornRowColumn *self, guint position);
void norn_row_column_focus (NornRowColumn *self, guint position);
