/* One line of a table. Its cells share the width by weight, so lines with the same weights make
 * columns. Whoever shows it gives it an accessible name. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  NORN_CELL_PLAIN,
  NORN_CELL_NEW,  /* bold */
  NORN_CELL_GONE, /* struck out */
} NornCellMark;

/* All are shares of the cell's width, or NAN. */
typedef struct
{
  double length;
  double low, high; /* a line below the bar */
  double notch;
} NornCellBar;

typedef struct
{
  char *text;   /* it may be NULL */
  guint weight; /* 0 for a sign, which has a narrow place of its own */
  NornCellMark mark;
  gboolean is_number;
  const char *colour; /* a name of the theme's, or NULL */
  gboolean is_prose;  /* it is cut short at its end, not in its middle */
  gboolean has_bar;   /* behind the text */
  NornCellBar bar;
} NornRowCell;

/* An array of NornRowCell, which owns their texts. */
GArray *norn_row_cells_new (void);

#define NORN_TYPE_CELLS (norn_cells_get_type ())
G_DECLARE_FINAL_TYPE (NornCells, norn_cells, NORN, CELLS, GtkWidget)

/* It keeps a reference. */
void norn_cells_show (NornCells *self, GArray *cells);
