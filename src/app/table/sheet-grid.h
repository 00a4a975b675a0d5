/* A sheet's cells, of which it draws only those on screen. One more row and one more column stand
 * empty, to be typed in.
 *
 * Signals:
 *   "written" (const char *text) -> gboolean  into the cell at the cursor. FALSE refuses it
 *   "pasted" (const char *text)  several cells, while one was open
 *   "cursor-moved"
 *   "menu" (const GdkRectangle *place)
 */
#pragma once

#include "app/widgets/scrolling-area.h"
#include "compiler/edits/entish/sheet.h"

#define NORN_TYPE_SHEET_GRID (norn_sheet_grid_get_type ())
G_DECLARE_FINAL_TYPE (NornSheetGrid, norn_sheet_grid, NORN, SHEET_GRID, NornScrollingArea)

/* It borrows the sheet until the next call, and takes the titles, of which there may be fewer than
 * columns. */
void norn_sheet_grid_show (NornSheetGrid *self, const NornSheet *sheet, GStrv titles);
NornSheetArea norn_sheet_grid_get_selection (NornSheetGrid *self);
void norn_sheet_grid_select (NornSheetGrid *self, NornSheetArea area);
/* Opens the cell at the cursor for typing: with `text`, or for NULL with its own. */
void norn_sheet_grid_edit (NornSheetGrid *self, const char *text);
/* Writes what has been typed. False if that is refused, and then the cell stays open. */
gboolean norn_sheet_grid_commit (NornSheetGrid *self);
void norn_sheet_grid_cancel (NornSheetGrid *self);
