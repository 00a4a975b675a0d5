#include "app/watch/chart-paint.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/drawing.h"

#define PLOT_HEIGHT 50
#define MARGIN 10.0F
#define LINE_WIDTH 2.0F
#define SHAPE_RADIUS 4.5
#define SHAPES_ON_A_LINE 2
#define LEGEND_COLUMNS 2

typedef struct
{
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  const NornSeries *series;
  PangoLayout *layout;
  GdkRGBA ink, faint;
  float width, line_height;
  graphene_rect_t plot;
  double least, most;
} Painter;

static GdkRGBA
colour_of (const Painter *self, guint line)
{
  static const char *const light[] = { "blue_4", "orange_5", "green_5", "purple_3",
                                       "red_3",  "brown_3",  "dark_2",  "yellow_5" };
  static const char *const dark[] = { "blue_2", "orange_2", "green_2", "purple_1",
                                      "red_1",  "brown_1",  "light_4", "yellow_2" };
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  G_STATIC_ASSERT (G_N_ELEMENTS (light) == NORN_MAX_LINES);
  return norn_theme_colour (self->widget, is_dark ? dark[line] : light[line]);
}

/* A circle, a square, a triangle and a diamond; and then the same, hollow. */
static void
draw_shape (const Painter *self, guint line, float x, float y)
{
  static const struct
  {
    int corners;
    double turn;
  } shapes[] = { { 16, 0 }, { 4, 0.125 }, { 3, 0.75 }, { 4, 0 } };
  guint shape = line % G_N_ELEMENTS (shapes);
  GdkRGBA colour = colour_of (self, line);
  GdkRGBA fill = line == shape ? colour : norn_theme_colour (self->widget, "window_bg_color");
  cairo_t *cairo = gtk_snapshot_append_cairo (
      self->snapshot, &GRAPHENE_RECT_INIT (x - MARGIN, y - MARGIN, 2 * MARGIN, 2 * MARGIN));

  for (int corner = 0; corner < shapes[shape].corners; corner++)
    {
      double angle = 2 * G_PI * (shapes[shape].turn + (double) corner / shapes[shape].corners);
      double radius = shape == 0 ? SHAPE_RADIUS - 1 : SHAPE_RADIUS;

      cairo_line_to (cairo, x + radius * cos (angle), y + radius * sin (angle));
    }
  cairo_close_path (cairo);
  gdk_cairo_set_source_rgba (cairo, &fill);
  cairo_fill_preserve (cairo);
  gdk_cairo_set_source_rgba (cairo, &colour);
  cairo_set_line_width (cairo, 1.5);
  cairo_stroke (cairo);
  cairo_destroy (cairo);
}

/* `side` is 0 to put the text's left at `x`, and 1 its right. Returns its width. */
static float
write_text (const Painter *self, const char *whole, GdkRGBA colour, graphene_point_t at, float side,
            float room)
{
  g_autofree char *text = norn_shorten (whole);
  PangoRectangle extent;

  pango_layout_set_width (self->layout, (int) MAX (room, 1) * PANGO_SCALE);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_get_pixel_extents (self->layout, NULL, &extent);
  at.x -= side * (float) extent.width + (float) extent.x;
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot, &at);
  gtk_snapshot_append_layout (self->snapshot, self->layout, &colour);
  gtk_snapshot_restore (self->snapshot);
  return (float) extent.width;
}

static float
place_value (const Painter *self, double value)
{
  double share = self->most > self->least ? (self->most - value) / (self->most - self->least) : 0.5;

  return isnan (value) ? NAN
                       : roundf (self->plot.origin.y + (float) share * self->plot.size.height);
}

static float
place_x (const Painter *self, double x)
{
  double start = norn_series_at (self->series, 0)->x;

  return roundf (self->plot.origin.x
                 + (float) (self->plot.size.width * (x - start) / (self->series->end - start)));
}

static void
draw_box (const Painter *self, GdkRGBA colour, float left, float top, float right, float bottom)
{
  gtk_snapshot_append_color (self->snapshot, &colour,
                             &GRAPHENE_RECT_INIT (left - LINE_WIDTH / 2, top - LINE_WIDTH / 2,
                                                  right - left + LINE_WIDTH,
                                                  bottom - top + LINE_WIDTH));
}

/* Where a sample gives way to the next. */
static float
place_end (const Painter *self, guint index)
{
  const NornSeries *series = self->series;

  return place_x (self,
                  index + 1 < series->samples->len
                      ? norn_series_at (series, index + 1)->x
                      : norn_series_place (series, norn_series_at (series, index)->step + 1.0));
}

/* All the changes within one pixel make one upright, so it draws no more than its width. */
static void
draw_line (const Painter *self, guint line)
{
  const NornSeries *series = self->series;
  GdkRGBA colour = colour_of (self, line);
  guint count = series->samples->len;
  double value = NAN;

  for (guint i = 0; i < count;)
    {
      float x = place_x (self, norn_series_at (series, i)->x), next = x;
      double least = value, most = value;

      while (i < count && (next == x || norn_series_at (series, i)->values[line] == value))
        {
          value = norn_series_at (series, i)->values[line];
          least = fmin (least, value);
          most = fmax (most, value);
          next = place_end (self, i++);
        }
      if (least < most)
        draw_box (self, colour, x, place_value (self, most), x, place_value (self, least));
      if (!isnan (value))
        draw_box (self, colour, x, place_value (self, value), next, place_value (self, value));
    }
}

/* They are spread over the samples that the line has, and staggered from line to line. */
static void
draw_shapes (const Painter *self, guint line)
{
  const NornSeries *series = self->series;
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < series->samples->len; i++)
    if (!isnan (norn_series_at (series, i)->values[line]))
      g_array_append_val (held, i);
  for (guint shape = 0; shape < SHAPES_ON_A_LINE && held->len > 0; shape++)
    {
      double along = held->len * (shape + (line + 0.5) / series->lines->len) / SHAPES_ON_A_LINE;
      guint index = g_array_index (held, guint, (guint) along);
      float start = place_x (self, norn_series_at (series, index)->x);

      draw_shape (self, line, start + (place_end (self, index) - start) * (float) fmod (along, 1),
                  place_value (self, norn_series_at (series, index)->values[line]));
    }
}

static void
find_range (Painter *self)
{
  self->least = self->most = NAN;
  for (guint i = 0; i < self->series->samples->len; i++)
    for (guint line = 0; line < norn_series_count_lines (self->series); line++)
      {
        self->least = fmin (self->least, norn_series_at (self->series, i)->values[line]);
        self->most = fmax (self->most, norn_series_at (self->series, i)->values[line]);
      }
}

/* The plot gets the width that the numbers leave. */
static void
draw_axes (Painter *self, const char *clock)
{
  double range[] = { self->least, self->most };
  double times[] = { norn_series_at (self->series, 0)->x, self->series->end - 1 };
  guint marks = isnan (self->least) ? 0 : self->least < self->most ? 2 : 1;
  GdkRGBA rule = norn_fade (self->ink, 0.18F);
  float gutter = 0;

  for (guint i = 0; i < marks; i++)
    {
      g_autofree char *text = norn_chart_write_number (range[i]);
      float y = place_value (self, range[i]) - self->line_height / 2;

      gutter = fmaxf (gutter, write_text (self, text, self->faint,
                                          GRAPHENE_POINT_INIT (self->width - MARGIN, y), 1,
                                          self->width / 3));
    }
  self->plot.size.width = self->width - 3 * MARGIN - gutter;
  for (guint i = 0; i < marks; i++)
    gtk_snapshot_append_color (
        self->snapshot, &rule,
        &GRAPHENE_RECT_INIT (MARGIN, place_value (self, range[i]), self->plot.size.width, 1));
  for (guint i = 0; i < 2 && (i == 0 || times[0] < times[1]); i++)
    {
      g_autofree char *text = clock != NULL ? g_strdup_printf ("%s %.9g", clock, times[i])
                                            : g_strdup_printf (_ ("step %u"), (guint) times[i]);

      write_text (self, text, self->faint,
                  GRAPHENE_POINT_INIT (MARGIN + (float) i * self->plot.size.width,
                                       self->plot.origin.y + self->plot.size.height + MARGIN / 2),
                  (float) i, self->plot.size.width / 2);
    }
}

static void
draw_cursor (const Painter *self, guint32 step, GdkRGBA colour)
{
  float x = place_x (self, norn_series_place (self->series, step + 0.5));

  draw_box (self, colour, x, self->plot.origin.y - 3, x,
            self->plot.origin.y + self->plot.size.height + 3);
}

static void
draw_legend (const Painter *self, const NornSample *readings, float top)
{
  float room = (self->width - MARGIN) / LEGEND_COLUMNS;

  for (guint line = 0; line < norn_chart_count_legend (self->series); line++)
    {
      g_autofree char *number = norn_chart_write_number (readings->values[line]);
      guint row = line / LEGEND_COLUMNS;
      float x = MARGIN + (float) (line % LEGEND_COLUMNS) * room,
            y = top + (float) row * self->line_height;
      float taken = write_text (self, number, self->ink, GRAPHENE_POINT_INIT (x + room - MARGIN, y),
                                1, room / 2);

      draw_shape (self, line, x + MARGIN / 2, y + self->line_height / 2);
      write_text (self, g_ptr_array_index (self->series->lines, line), self->ink,
                  GRAPHENE_POINT_INIT (x + 1.4F * MARGIN, y), 0, room - taken - 2.8F * MARGIN);
    }
}

static float
measure_line (GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return (float) height;
}

/* Those of the legend and the note. */
static float
count_lower_lines (const NornChartScene *scene)
{
  guint rows = (norn_chart_count_legend (scene->series) + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS;

  return (float) (rows + (scene->note != NULL));
}

char *
norn_chart_write_number (double number)
{
  return isnan (number) ? g_strdup ("–") : g_strdup_printf ("%.9g", number);
}

guint
norn_chart_count_legend (const NornSeries *series)
{
  return series == NULL || (series->lines->len == 1 && *(char *) series->lines->pdata[0] == '\0')
             ? 0
             : series->lines->len;
}

int
norn_chart_measure (GtkWidget *widget, const NornChartScene *scene)
{
  return (int) (PLOT_HEIGHT + 2.5F * MARGIN
                + (2 + count_lower_lines (scene)) * measure_line (widget));
}

graphene_rect_t
norn_chart_paint (GtkWidget *widget, GtkSnapshot *snapshot, const NornChartScene *scene)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  GdkRGBA ink = norn_theme_colour (widget, "window_fg_color");
  Painter self = { widget,
                   snapshot,
                   scene->series,
                   layout,
                   ink,
                   norn_fade (ink, 0.75F),
                   (float) gtk_widget_get_width (widget),
                   measure_line (widget) };
  float bottom = (float) gtk_widget_get_height (widget) - MARGIN / 2;
  float legend = bottom - count_lower_lines (scene) * self.line_height;
  float top = self.line_height + 1.5F * MARGIN;

  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  write_text (&self, scene->title, ink, GRAPHENE_POINT_INIT (MARGIN, MARGIN / 2), 0,
              self.width - 2 * MARGIN);
  if (scene->series == NULL)
    return self.plot;
  self.plot = GRAPHENE_RECT_INIT (MARGIN, top, 0, legend - self.line_height - MARGIN / 2 - top);
  find_range (&self);
  draw_axes (&self, scene->clock);
  for (guint line = 0; line < norn_series_count_lines (scene->series); line++)
    draw_line (&self, line);
  for (guint line = 0; line < norn_chart_count_legend (scene->series); line++)
    draw_shapes (&self, line);
  if (scene->pointed != NORN_NONE)
    draw_cursor (&self, scene->pointed, norn_fade (ink, 0.35F));
  draw_cursor (&self, scene->playhead, ink);
  draw_legend (&self, scene->readings, legend);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  if (scene->note != NULL)
    write_text (&self, scene->note, self.faint,
                GRAPHENE_POINT_INIT (MARGIN, bottom - self.line_height), 0,
                self.width - 2 * MARGIN);
  return self.plot;
}
