/* A scrolling list whose rows are asked for only when they are near the screen, so its length
 * costs nothing. An update rewrites the rows in place, which keeps the scroll position and focus.
 *
 * Properties: "label", its accessible name; "wraps", for rows of several lines; and "fits", to ask
 * for as much height as its rows take.
 * Signals, each with the row's position: "activated", "link-clicked", "button-clicked" and
 * "aside-clicked".
 */
#pragma once

#include "app/widgets/row-view.h"

#define NORN_TYPE_ROW_LIST (norn_row_list_get_type ())
G_DECLARE_FINAL_TYPE (NornRowList, norn_row_list, NORN, ROW_LIST, AdwBin)

/* Fills in a zeroed row. */
typedef void (*NornRowFunc) (gpointer data, guint position, NornRow *row);

void norn_row_list_set_source (NornRowList *self, NornRowFunc fill, gpointer data);
/* Call it whenever a row may have changed. With no rows, `placeholder` is shown. */
void norn_row_list_update (NornRowList *self, guint count, const char *placeholder);
/* Marks one row as the current one and scrolls to it; or none, for G_MAXUINT. */
void norn_row_list_set_current (NornRowList *self, guint position);
/* The same, but it does not scroll. */
void norn_row_list_mark (NornRowList *self, guint position);
void norn_row_list_scroll_to_top (NornRowList *self);
/* The height at which a short list need not scroll; 0 while it is hidden. */
int norn_row_list_measure_rows (NornRowList *self, int width);
/* The row that has the focus, or G_MAXUINT. */
guint norn_row_list_get_focused (NornRowList *self);
void norn_row_list_focus (NornRowList *self, guint position);

guint norn_row_list_count (NornRowList *self);
void norn_row_list_read (NornRowList *self, guint position, NornRow *out_row);
