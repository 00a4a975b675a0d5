#include <glib/gi18n.h>

#include "app/table/grid-private.h"
#include "app/widgets/direction.h"

G_DEFINE_FINAL_TYPE (NornSheetGrid, norn_sheet_grid, NORN_TYPE_SCROLLING_AREA)

static guint written_signal, moved_signal;

static char *
read_cursor_cell (NornSheetGrid *self)
{
  g_auto (GStrv) cells =
      self->sheet != NULL ? norn_sheet_read_row (self->sheet, self->cursor.row) : NULL;

  return g_strdup (cells != NULL && self->cursor.column < g_strv_length (cells)
                       ? cells[self->cursor.column]
                       : "");
}

/* A screen reader hears of the cell at the cursor. */
static void
announce (NornSheetGrid *self)
{
  g_autofree char *cell = read_cursor_cell (self);
  g_autofree char *title = norn_grid_title (self, self->cursor.column);
  g_autofree char *place = g_strdup_printf (_ ("Row %u, %s"), self->cursor.row + 1, title);
  g_autofree char *text = g_strdup_printf (C_ ("field and value", "%s: %s"), place,
                                           *cell != '\0' ? cell : C_ ("cell", "empty"));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  place, -1);
  g_signal_emit (self, moved_signal, 0);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_extents (NornSheetGrid *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  norn_scrolling_area_set_extent (NORN_SCROLLING_AREA (self), GTK_ORIENTATION_VERTICAL,
                                  (double) norn_grid_count_rows (self) * self->row_height,
                                  MAX (gtk_widget_get_height (widget) - self->row_height, 1));
  norn_scrolling_area_set_extent (NORN_SCROLLING_AREA (self), GTK_ORIENTATION_HORIZONTAL,
                                  self->edges[norn_grid_count_columns (self)],
                                  MAX (gtk_widget_get_width (widget) - self->gutter, 1));
}

static void
place_entry (NornSheetGrid *self)
{
  GdkRectangle cell = norn_grid_locate (self, self->cursor);
  GtkRequisition least;

  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (!gtk_widget_get_visible (self->entry))
    return;
  gtk_widget_get_preferred_size (self->entry, &least, NULL);
  cell.width = MAX (cell.width, least.width);
  cell.height = MAX (cell.height, least.height);
  gtk_widget_size_allocate (self->entry, &cell, -1);
}

GdkRectangle
norn_grid_locate (NornSheetGrid *self, NornCellPlace place)
{
  double left = gtk_adjustment_get_value (norn_grid_adjustment (self, GTK_ORIENTATION_HORIZONTAL));
  double top = gtk_adjustment_get_value (norn_grid_adjustment (self, GTK_ORIENTATION_VERTICAL));

  return (GdkRectangle){ self->gutter + self->edges[place.column] - (int) left,
                         (int) CLAMP ((place.row + 1.0) * self->row_height - top, -1e6, 1e6),
                         self->edges[place.column + 1] - self->edges[place.column],
                         self->row_height };
}

static NornCellPlace
clamp (NornSheetGrid *self, gint64 row, gint64 column)
{
  return (NornCellPlace){ (guint) CLAMP (row, 0, norn_grid_count_rows (self) - 1),
                          (guint) CLAMP (column, 0, norn_grid_count_columns (self) - 1) };
}

void
norn_grid_move_cursor (NornSheetGrid *self, gint64 row, gint64 column, gboolean extends)
{
  self->cursor = clamp (self, row, column);
  if (!extends)
    self->anchor = self->cursor;
  gtk_adjustment_clamp_page (norn_grid_adjustment (self, GTK_ORIENTATION_VERTICAL),
                             (double) self->cursor.row * self->row_height,
                             (self->cursor.row + 1.0) * self->row_height);
  gtk_adjustment_clamp_page (norn_grid_adjustment (self, GTK_ORIENTATION_HORIZONTAL),
                             self->edges[self->cursor.column],
                             self->edges[self->cursor.column + 1]);
  announce (self);
}

char *
norn_grid_title (const NornSheetGrid *self, guint column)
{
  if (self->titles != NULL && column < g_strv_length (self->titles))
    return g_strdup (self->titles[column]);
  return g_strdup (_ ("new column"));
}

static void
norn_sheet_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  set_extents (NORN_SHEET_GRID (widget));
  place_entry (NORN_SHEET_GRID (widget));
}

static void
norn_sheet_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  norn_grid_paint (NORN_SHEET_GRID (widget), snapshot);
  gtk_widget_snapshot_child (widget, NORN_SHEET_GRID (widget)->entry, snapshot);
}

static void
norn_sheet_grid_dispose (GObject *object)
{
  NornSheetGrid *self = NORN_SHEET_GRID (object);

  g_clear_pointer (&self->opened_with, g_free);
  g_clear_pointer (&self->entry, gtk_widget_unparent);
  g_clear_pointer (&self->titles, g_strfreev);
  G_OBJECT_CLASS (norn_sheet_grid_parent_class)->dispose (object);
}

static void
norn_sheet_grid_class_init (NornSheetGridClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_sheet_grid_dispose;
  widget_class->size_allocate = norn_sheet_grid_size_allocate;
  widget_class->snapshot = norn_sheet_grid_snapshot;
  gtk_widget_class_set_css_name (widget_class, "nornsheet");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  written_signal = g_signal_new ("written", NORN_TYPE_SHEET_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  moved_signal = g_signal_new ("cursor-moved", NORN_TYPE_SHEET_GRID, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("pasted", NORN_TYPE_SHEET_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
  g_signal_new ("menu", NORN_TYPE_SHEET_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);
}

static void
norn_sheet_grid_init (NornSheetGrid *self)
{
  self->entry = g_object_new (GTK_TYPE_ENTRY, "visible", FALSE, "width-chars", 1, NULL);
  gtk_widget_set_parent (self->entry, GTK_WIDGET (self));
  g_object_set (self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  g_signal_connect (self, "view-changed", G_CALLBACK (place_entry), NULL);
  norn_grid_measure_columns (self);
  norn_grid_take_input (self);
  norn_run_left_to_right (GTK_WIDGET (self));
}

static gboolean
has_row (const NornSheet *sheet, gint64 row, GStrv expected)
{
  g_auto (GStrv) cells =
      row >= 0 && row <= sheet->rows->len ? norn_sheet_read_row (sheet, row) : NULL;

  return cells != NULL
         && g_strv_equal ((const char *const *) cells, (const char *const *) expected);
}

/* What is typed is meant for its fact, which rows that come or go above it may have moved. */
static gboolean
follow_open_cell (NornSheetGrid *self, const NornSheet *sheet)
{
  g_auto (GStrv) cells = norn_sheet_read_row (self->sheet, self->cursor.row);
  gint64 moved = (gint64) self->cursor.row + sheet->rows->len - self->sheet->rows->len;

  if (has_row (sheet, self->cursor.row, cells))
    return TRUE;
  if (!has_row (sheet, moved, cells))
    return FALSE;
  self->cursor.row = self->anchor.row = (guint) moved;
  return TRUE;
}

void
norn_sheet_grid_show (NornSheetGrid *self, const NornSheet *sheet, GStrv titles)
{
  if (self->opened_with != NULL && !self->is_committing
      && (sheet == NULL || !follow_open_cell (self, sheet)))
    norn_sheet_grid_cancel (self);
  g_strfreev (self->titles);
  self->titles = titles;
  self->sheet = sheet;
  self->cursor = clamp (self, self->cursor.row, self->cursor.column);
  self->anchor = clamp (self, self->anchor.row, self->anchor.column);
  norn_grid_measure_columns (self);
  set_extents (self);
  announce (self);
}

NornSheetArea
norn_sheet_grid_get_selection (NornSheetGrid *self)
{
  NornCellPlace a = self->anchor, b = self->cursor;
  NornCellPlace first = { MIN (a.row, b.row), MIN (a.column, b.column) };

  return (NornSheetArea){ first.row, first.column, MAX (a.row, b.row) - first.row + 1,
                          MAX (a.column, b.column) - first.column + 1 };
}

void
norn_sheet_grid_select (NornSheetGrid *self, NornSheetArea area)
{
  self->anchor = clamp (self, (gint64) area.row + MAX (area.rows, 1) - 1,
                        (gint64) area.column + MAX (area.columns, 1) - 1);
  norn_grid_move_cursor (self, area.row, area.column, TRUE);
  self->first_tabbed = self->cursor.column;
}

void
norn_sheet_grid_edit (NornSheetGrid *self, const char *text)
{
  char *cell;

  if (self->sheet == NULL)
    return;
  norn_grid_move_cursor (self, self->cursor.row, self->cursor.column, FALSE);
  g_clear_pointer (&self->opened_with, g_free);
  cell = read_cursor_cell (self);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text != NULL ? text : cell);
  self->opened_with = cell;
  gtk_widget_set_visible (self->entry, TRUE);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), text != NULL ? -1 : 0, -1);
}

gboolean
norn_sheet_grid_commit (NornSheetGrid *self)
{
  g_autofree char *text = NULL;
  gboolean is_taken = TRUE;

  if (self->opened_with == NULL || self->is_committing)
    return TRUE;
  text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  self->is_committing = TRUE;
  if (!g_str_equal (text, self->opened_with))
    g_signal_emit (self, written_signal, 0, text, &is_taken);
  self->is_committing = FALSE;
  if (is_taken)
    norn_sheet_grid_cancel (self);
  return is_taken;
}

void
norn_sheet_grid_cancel (NornSheetGrid *self)
{
  g_clear_pointer (&self->opened_with, g_free);
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_set_visible (self->entry, FALSE);
}
