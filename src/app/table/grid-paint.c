/* Measures and draws the cells of a table that are on screen. */
#include <glib/gi18n.h>

#include "app/table/grid-private.h"
#include "app/widgets/drawing.h"
#include "compiler/edits/entish/words.h"

#define MEASURED_ROWS 40
#define LEAST_COLUMN 72
#define WIDEST_COLUMN 240
#define ROW_PADDING 8

typedef struct
{
  NornSheetGrid *grid;
  GtkSnapshot *snapshot;
  PangoLayout *layout;
  GdkRGBA ink, accent;
  int width, height;
  guint first, end; /* the rows on screen */
} Painter;

static int
measure (PangoLayout *layout, const char *text)
{
  g_autofree char *shown = norn_shorten (text);
  int width;

  pango_layout_set_text (layout, shown, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width + 2 * NORN_CELL_PADDING;
}

/* By rows from all over the sheet, and the cursor's. */
void
norn_grid_measure_columns (NornSheetGrid *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  g_autofree char *last = g_strdup_printf ("%02u", norn_grid_count_rows (self));
  guint rows = norn_grid_count_rows (self) - 1, samples = MIN (rows, MEASURED_ROWS);
  int widths[NORN_MAX_FIELDS] = { 0 };

  pango_layout_get_pixel_size (layout, NULL, &self->row_height);
  self->row_height += ROW_PADDING;
  self->gutter = measure (layout, memset (last, '0', strlen (last)));
  for (guint i = 0; i <= samples && samples > 0; i++)
    {
      g_auto (GStrv) cells = norn_sheet_read_row (
          self->sheet, i < samples ? (guint) ((guint64) i * rows / samples) : self->cursor.row);

      for (guint column = 0; cells[column] != NULL; column++)
        widths[column] = MAX (widths[column], measure (layout, cells[column]));
    }
  for (guint column = 0; column < norn_grid_count_columns (self); column++)
    {
      g_autofree char *title = norn_grid_title (self, column);
      int width = MAX (widths[column], measure (layout, title));

      if (column == 0)
        width = MAX (width, measure (layout, _ ("new row")));

      self->edges[column + 1] = self->edges[column] + CLAMP (width, LEAST_COLUMN, WIDEST_COLUMN);
    }
}

static void
fill (const Painter *self, GdkRGBA colour, int x, int y, int width, int height)
{
  gtk_snapshot_append_color (self->snapshot, &colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

static void
write_text (const Painter *self, GdkRectangle cell, const char *text, gboolean is_number,
            float alpha)
{
  g_autofree char *shown = norn_shorten (text);
  GdkRGBA colour = norn_fade (self->ink, alpha);

  if (cell.x > self->width || cell.x + cell.width < 0)
    return;
  pango_layout_set_text (self->layout, shown, -1);
  pango_layout_set_width (self->layout, (cell.width - 2 * NORN_CELL_PADDING + 2) * PANGO_SCALE);
  pango_layout_set_alignment (self->layout, is_number ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot, &GRAPHENE_POINT_INIT (cell.x + NORN_CELL_PADDING - 1,
                                                                cell.y + ROW_PADDING / 2.0F));
  gtk_snapshot_append_layout (self->snapshot, self->layout, &colour);
  gtk_snapshot_restore (self->snapshot);
}

static void
paint_row (const Painter *self, guint row)
{
  NornSheetGrid *grid = self->grid;
  const NornSheet *sheet = grid->sheet;
  g_autoptr (NornEntishStatement) fact =
      row < sheet->rows->len ? norn_sheet_parse (sheet, norn_sheet_row (sheet, row)) : NULL;
  GdkRectangle first = norn_grid_locate (grid, (NornCellPlace){ row, 0 });

  if (fact == NULL)
    write_text (self, first, _ ("new row"), FALSE, 0.5F);
  for (guint column = 0; fact != NULL && column < fact->head->count; column++)
    {
      const NornEntishTerm *field = fact->head->children[column];
      g_autofree char *text = norn_entish_show_cell (field);

      write_text (self, norn_grid_locate (grid, (NornCellPlace){ row, column }), text,
                  field->kind != NORN_ENTISH_NAME, 1);
    }
  /* A heavier line parts the facts of two files. */
  fill (self,
        norn_fade (self->ink, row + 1 < sheet->rows->len
                                      && norn_sheet_row (sheet, row + 1)->file
                                             != norn_sheet_row (sheet, row)->file
                                  ? 0.5F
                                  : 0.1F),
        first.x, first.y + first.height - 1, grid->edges[norn_grid_count_columns (grid)], 1);
}

static void
paint_selection (const Painter *self)
{
  NornSheetArea area = norn_sheet_grid_get_selection (self->grid);
  GdkRectangle from = norn_grid_locate (self->grid, (NornCellPlace){ area.row, area.column });
  GdkRectangle to = norn_grid_locate (
      self->grid, (NornCellPlace){ area.row + area.rows - 1, area.column + area.columns - 1 });
  GdkRectangle cursor = norn_grid_locate (self->grid, self->grid->cursor);
  GdkRGBA edge =
      gtk_widget_has_focus (GTK_WIDGET (self->grid)) ? self->accent : norn_fade (self->ink, 0.4F);
  int top = MAX (from.y, 0), bottom = MIN (to.y + to.height, self->height);

  if (top < bottom)
    fill (self, norn_fade (self->accent, 0.15F), from.x, top, to.x + to.width - from.x,
          bottom - top);
  gtk_snapshot_append_border (
      self->snapshot, &GSK_ROUNDED_RECT_INIT (cursor.x, cursor.y, cursor.width, cursor.height),
      (const float[]){ 2, 2, 2, 2 }, (const GdkRGBA[]){ edge, edge, edge, edge });
}

static void
paint_titles (const Painter *self)
{
  NornSheetGrid *grid = self->grid;
  int bottom = norn_grid_locate (grid, (NornCellPlace){ self->end, 0 }).y;
  g_autoptr (NornEntishStatement) first =
      grid->sheet->rows->len > 0 ? norn_sheet_parse (grid->sheet, norn_sheet_row (grid->sheet, 0))
                                 : NULL;

  for (guint column = 0; column < norn_grid_count_columns (grid); column++)
    {
      GdkRectangle cell = norn_grid_locate (grid, (NornCellPlace){ 0, column });
      g_autofree char *title = norn_grid_title (grid, column);
      gboolean is_of_numbers = first != NULL && column < first->head->count
                               && first->head->children[column]->kind != NORN_ENTISH_NAME;

      cell.y = 0;
      write_text (self, cell, title, is_of_numbers, column < grid->sheet->columns ? 0.8F : 0.5F);
      fill (self, norn_fade (self->ink, 0.1F), cell.x + cell.width - 1, 0, 1, bottom);
    }
}

static void
paint_numbers (const Painter *self)
{
  for (guint row = self->first; row < self->end; row++)
    {
      GdkRectangle cell = norn_grid_locate (self->grid, (NornCellPlace){ row, 0 });
      g_autofree char *number = g_strdup_printf ("%u", row + 1);

      write_text (self, (GdkRectangle){ 0, cell.y, self->grid->gutter, cell.height },
                  row < self->grid->sheet->rows->len ? number : "+", TRUE, 0.55F);
    }
}

static void
clip (const Painter *self, int x, int y)
{
  gtk_snapshot_push_clip (self->snapshot, &GRAPHENE_RECT_INIT (x, y, self->width, self->height));
}

void
norn_grid_paint (NornSheetGrid *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  double top = gtk_adjustment_get_value (norn_grid_adjustment (self, GTK_ORIENTATION_VERTICAL));
  Painter painter = { self,
                      snapshot,
                      layout,
                      norn_theme_colour (widget, "view_fg_color"),
                      norn_theme_colour (widget, "accent_color"),
                      gtk_widget_get_width (widget),
                      gtk_widget_get_height (widget),
                      (guint) (top / self->row_height) };

  if (self->sheet == NULL)
    return;
  painter.end =
      MIN (painter.first + painter.height / self->row_height + 1, norn_grid_count_rows (self));
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  fill (&painter, norn_fade (painter.ink, 0.05F), 0, 0, painter.width, self->row_height);
  clip (&painter, 0, self->row_height);
  fill (&painter, norn_fade (painter.ink, 0.05F), 0, 0, self->gutter, painter.height);
  paint_numbers (&painter);
  gtk_snapshot_pop (snapshot);
  clip (&painter, self->gutter, 0);
  paint_titles (&painter);
  clip (&painter, self->gutter, self->row_height);
  for (guint row = painter.first; row < painter.end; row++)
    paint_row (&painter, row);
  paint_selection (&painter);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_pop (snapshot);
}
