#include "app/widgets/cells.h"

#include <math.h>

#include "app/widgets/drawing.h"

#define SIGN_WIDTH 12
#define GAP 6

struct _NornCells
{
  GtkWidget parent_instance;
  GArray *cells; /* or NULL */
};

G_DEFINE_FINAL_TYPE (NornCells, norn_cells, GTK_TYPE_WIDGET)

static void
clear_cell (gpointer cell)
{
  g_free (((NornRowCell *) cell)->text);
}

static void
draw_bar (GtkWidget *widget, GtkSnapshot *snapshot, NornCellBar bar, int x, int room)
{
  GdkRGBA ink = norn_theme_colour (widget, "window_fg_color");
  float height = (float) gtk_widget_get_height (widget);
  const struct
  {
    double from, to;
    float top, bottom;
    GdkRGBA colour;
  } parts[] = {
    { 0, 1, 0, height, norn_fade (ink, 0.06F) },
    { 0, bar.length > 0 ? bar.length : NAN, 0, height,
      norn_fade (norn_theme_colour (widget, "accent_bg_color"), 0.4F) },
    { bar.low, bar.low < bar.high ? bar.high : NAN, height - 2, height,
      norn_theme_colour (widget, "accent_color") },
    { bar.notch, bar.notch, 0, 3, ink },
  };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (!isnan (parts[i].to))
      {
        float left = roundf ((float) x + (float) parts[i].from * (float) (room - 2));
        float width = roundf ((float) (parts[i].to - parts[i].from) * (float) (room - 2)) + 2;

        if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
          left = (float) gtk_widget_get_width (widget) - left - width;
        gtk_snapshot_append_color (
            snapshot, &parts[i].colour,
            &GRAPHENE_RECT_INIT (left, parts[i].top, width, parts[i].bottom - parts[i].top));
      }
}

static void
draw_cell (GtkWidget *widget, GtkSnapshot *snapshot, const NornRowCell *cell, int x, int room)
{
  g_autofree char *text = norn_shorten (cell->text);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) marks = pango_attr_list_new ();
  GdkRGBA colour =
      norn_theme_colour (widget, cell->colour != NULL ? cell->colour : "window_fg_color");
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  PangoRectangle extent;

  if (cell->mark != NORN_CELL_PLAIN)
    pango_attr_list_insert (marks, cell->mark == NORN_CELL_NEW
                                       ? pango_attr_weight_new (PANGO_WEIGHT_BOLD)
                                       : pango_attr_strikethrough_new (TRUE));
  colour = norn_fade (colour, cell->mark == NORN_CELL_GONE ? 0.7F : 1);
  pango_layout_set_attributes (layout, marks);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  if (cell->weight > 0)
    {
      pango_layout_set_width (layout, room * PANGO_SCALE);
      pango_layout_set_ellipsize (layout,
                                  cell->is_prose ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
    }
  pango_layout_get_pixel_extents (layout, NULL, &extent);
  if (cell->weight == 0 || cell->is_number)
    x += (room - extent.width) / (cell->weight == 0 ? 2 : 1);
  if (is_mirrored)
    x = gtk_widget_get_width (widget) - x - extent.width;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x - extent.x, 0));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

static void
norn_cells_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);

      pango_layout_get_pixel_size (layout, NULL, minimum);
    }
  *natural = *minimum;
}

static void
norn_cells_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const GArray *cells = NORN_CELLS (widget)->cells;
  int shared = gtk_widget_get_width (widget) + GAP, weights = 0, x = 0;

  for (guint i = 0; cells != NULL && i < cells->len; i++)
    {
      weights += (int) g_array_index (cells, NornRowCell, i).weight;
      shared -= GAP + (g_array_index (cells, NornRowCell, i).weight == 0 ? SIGN_WIDTH : 0);
    }
  for (guint i = 0; cells != NULL && i < cells->len; i++)
    {
      const NornRowCell *cell = &g_array_index (cells, NornRowCell, i);
      int room = cell->weight > 0 ? shared * (int) cell->weight / MAX (weights, 1) : SIGN_WIDTH;

      if (cell->has_bar && room > GAP)
        draw_bar (widget, snapshot, cell->bar, x, room);
      if (cell->text != NULL && room > GAP * cell->has_bar)
        draw_cell (widget, snapshot, cell, x, room - GAP * cell->has_bar);
      x += room + GAP;
    }
}

static void
norn_cells_finalize (GObject *object)
{
  g_clear_pointer (&NORN_CELLS (object)->cells, g_array_unref);
  G_OBJECT_CLASS (norn_cells_parent_class)->finalize (object);
}

static void
norn_cells_class_init (NornCellsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_cells_finalize;
  widget_class->measure = norn_cells_measure;
  widget_class->snapshot = norn_cells_snapshot;
  gtk_widget_class_set_css_name (widget_class, "norncells");
}

static void
norn_cells_init (NornCells *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

GArray *
norn_row_cells_new (void)
{
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (NornRowCell));

  g_array_set_clear_func (cells, clear_cell);
  return cells;
}

void
norn_cells_show (NornCells *self, GArray *cells)
{
  g_array_ref (cells);
  g_clear_pointer (&self->cells, g_array_unref);
  self->cells = cells;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
