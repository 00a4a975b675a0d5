#pragma once

#include "app/table/sheet-grid.h"

#define NORN_CELL_PADDING 8

typedef struct
{
  guint row, column;
} NornCellPlace;

struct _NornSheetGrid
{
  NornScrollingArea parent_instance;

  GtkWidget *entry;
  const NornSheet *sheet; /* or NULL */
  GStrv titles;
  int row_height, gutter;
  int edges[NORN_MAX_FIELDS + 2]; /* where each column starts, past the gutter */

  NornCellPlace cursor, anchor;
  guint first_tabbed; /* the column in which typing a row began */
  char *opened_with;  /* the text of the cell that is being typed in, or NULL */
  gboolean is_committing;
};

/* These two count the empty ones. */
static inline guint
norn_grid_count_rows (const NornSheetGrid *self)
{
  return self->sheet != NULL ? self->sheet->rows->len + 1 : 1;
}

static inline guint
norn_grid_count_columns (const NornSheetGrid *self)
{
  return self->sheet != NULL ? MIN (self->sheet->columns + 1, NORN_MAX_FIELDS) : 1;
}

static inline GtkAdjustment *
norn_grid_adjustment (NornSheetGrid *self, GtkOrientation orientation)
{
  return norn_scrolling_area_get_adjustment (NORN_SCROLLING_AREA (self), orientation);
}

/* In the widget's coordinates. */
GdkRectangle norn_grid_locate (NornSheetGrid *self, NornCellPlace place);
/* Keeps it within the grid, and scrolls to it. */
void norn_grid_move_cursor (NornSheetGrid *self, gint64 row, gint64 column, gboolean extends);
char *norn_grid_title (const NornSheetGrid *self, guint column);

/* grid-input.c and grid-paint.c */
void norn_grid_take_input (NornSheetGrid *self);
void norn_grid_measure_columns (NornSheetGrid *self);
void norn_grid_paint (NornSheetGrid *self, GtkSnapshot *snapshot);
