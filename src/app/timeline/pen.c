#include "app/timeline/pen.h"

#include <math.h>

#include "app/widgets/direction.h"

#define MIN_RULER_SPACING 48
#define WORD_GAP 6

NornPen
norn_pen_make (GtkWidget *widget, GtkSnapshot *snapshot, const NornLanesView *view)
{
  NornPen self = {
    .widget = widget,
    .snapshot = snapshot,
    .width = (float) gtk_widget_get_width (widget),
    .height = (float) gtk_widget_get_height (widget),
    .layout = gtk_widget_create_pango_layout (widget, NULL),
    .text = norn_theme_colour (widget, "window_fg_color"),
    .accent = norn_theme_colour (widget, "accent_color"),
    .accent_fill = norn_theme_colour (widget, "accent_bg_color"),
    .on_accent = norn_theme_colour (widget, "accent_fg_color"),
    .success = norn_theme_colour (widget, "success_color"),
    .warning = norn_theme_colour (widget, "warning_color"),
    .error = norn_theme_colour (widget, "error_color"),
  };

  pango_layout_set_ellipsize (self.layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_wrap (self.layout, PANGO_WRAP_WORD_CHAR);
  return norn_pen_with_view (self, view);
}

NornPen
norn_pen_with_view (NornPen self, const NornLanesView *view)
{
  self.view = view;
  self.first_step = MAX (0, norn_lanes_step_at (view, view->gutter));
  self.last_step = MAX (0, norn_lanes_step_at (view, self.width));
  return self;
}

void
norn_pen_clear (NornPen *self)
{
  g_clear_object (&self->layout);
}

float
norn_pen_cell_start (const NornPen *self, guint32 step)
{
  return step > 0 ? norn_pen_cell_end (self, step - 1)
                  : norn_pen_cell_end (self, 0) - (float) norn_lanes_start_width (self->view);
}

static float
place_on_screen (const NornPen *self, double x)
{
  return (float) CLAMP (round (self->view->gutter + x - self->view->scroll_x), -1000,
                        self->width + 1000);
}

float
norn_pen_cell_end (const NornPen *self, double step)
{
  return place_on_screen (self, norn_lanes_cell_end (self->view, step));
}

float
norn_pen_column_start (const NornPen *self, guint column)
{
  return column > 0 ? norn_pen_column_end (self, column - 1) : place_on_screen (self, 0);
}

float
norn_pen_column_end (const NornPen *self, guint column)
{
  return place_on_screen (self, norn_lanes_column_end (self->view, column));
}

guint32
norn_pen_ruler_interval (const NornPen *self)
{
  static const guint32 factors[] = { 1, 2, 5 };
  guint32 interval = 1;

  for (guint i = 0, power = 1; interval * self->view->cell_width < MIN_RULER_SPACING;
       power *= ++i % 3 == 0 ? 10 : 1)
    interval = factors[i % 3] * power;
  return interval;
}

GdkRGBA
norn_pen_shade (const NornPen *self, gboolean is_lived)
{
  return is_lived ? norn_fade (self->accent_fill, 0.2F) : norn_fade (self->text, 0.09F);
}

void
norn_pen_clip (const NornPen *self, float left, float top)
{
  gtk_snapshot_push_clip (
      self->snapshot,
      &GRAPHENE_RECT_INIT (left, top, MAX (0, self->width - left), MAX (0, self->height - top)));
}

void
norn_pen_fill (const NornPen *self, GdkRGBA colour, float x, float y, float width, float height)
{
  gtk_snapshot_append_color (self->snapshot, &colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

void
norn_pen_box (const NornPen *self, graphene_rect_t box, GdkRGBA colour, const GdkRGBA *outline)
{
  gboolean is_round = box.size.width > 20;
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, &box, is_round ? 6 : 0);
  if (is_round)
    gtk_snapshot_push_rounded_clip (self->snapshot, &shape);
  gtk_snapshot_append_color (self->snapshot, &colour, &box);
  if (is_round)
    gtk_snapshot_pop (self->snapshot);
  if (outline != NULL)
    gtk_snapshot_append_border (self->snapshot, &shape, (float[]){ 2, 2, 2, 2 },
                                (GdkRGBA[]){ *outline, *outline, *outline, *outline });
}

float
norn_pen_measure (const NornPen *self, const char *text)
{
  int width;

  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_width (self->layout, -1);
  pango_layout_get_pixel_size (self->layout, &width, NULL);
  return (float) width;
}

void
norn_pen_write (const NornPen *self, const char *text, GdkRGBA colour, graphene_rect_t box,
                PangoAlignment alignment)
{
  int height;

  pango_layout_set_text (self->layout, text, -1);
  pango_layout_set_width (self->layout, pango_units_from_double (box.size.width));
  pango_layout_set_height (self->layout, pango_units_from_double (box.size.height));
  norn_align_on_screen (self->layout, alignment);
  pango_layout_get_pixel_size (self->layout, NULL, &height);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (
      self->snapshot,
      &GRAPHENE_POINT_INIT (box.origin.x,
                            roundf (box.origin.y + (box.size.height - (float) height) / 2)));
  gtk_snapshot_append_layout (self->snapshot, self->layout, &colour);
  gtk_snapshot_restore (self->snapshot);
}

void
norn_pen_write_line (const NornPen *self, const char *text, GdkRGBA colour, graphene_rect_t *box)
{
  int width;

  norn_pen_write (self, text, colour, *box, PANGO_ALIGN_LEFT);
  pango_layout_get_pixel_size (self->layout, &width, NULL);
  width = (int) MIN (box->size.width, (float) width + WORD_GAP);
  box->origin.x += (float) width;
  box->size.width -= (float) width;
}

void
norn_pen_icon (const NornPen *self, const char *name, GdkRGBA colour, graphene_rect_t *box)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gtk_widget_get_display (self->widget));
  g_autoptr (GtkIconPaintable) icon =
      gtk_icon_theme_lookup_icon (theme, name, NULL, (int) NORN_PEN_ICON_SIZE,
                                  gtk_widget_get_scale_factor (self->widget), GTK_TEXT_DIR_LTR, 0);

  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (
      self->snapshot,
      &GRAPHENE_POINT_INIT (box->origin.x,
                            roundf (box->origin.y + (box->size.height - NORN_PEN_ICON_SIZE) / 2)));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), self->snapshot,
                                            NORN_PEN_ICON_SIZE, NORN_PEN_ICON_SIZE, &colour, 1);
  gtk_snapshot_restore (self->snapshot);
  box->origin.x += NORN_PEN_ICON_ROOM;
  box->size.width -= NORN_PEN_ICON_ROOM;
}
