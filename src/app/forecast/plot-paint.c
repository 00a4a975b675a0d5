#include "app/forecast/plot-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/forecast/outlook-text.h"
#include "app/widgets/bars.h"
#include "app/widgets/drawing.h"

#define MARGIN 10
#define LINE 20
#define CELL 28
#define NAMES_WIDTH 150
/* The columns' names slant upwards. */
#define SLANT (G_PI / 5)
#define SLANTED_WIDTH 140
#define NAMES_HEIGHT 100
#define AXIS_WIDTH 52
#define LEAST_TREND_HEIGHT 150
/* A change of this much has the strongest colour. */
#define FULL_IMPACT 0.5

typedef struct
{
  const NornPlotScene *scene;
  const NornOutlook *outlook;
  cairo_t *cairo;
  PangoLayout *layout;
  double least, most; /* of a trend's axis */
} Painter;

static void
fill (const Painter *self, GdkRGBA colour, graphene_rect_t box)
{
  gdk_cairo_set_source_rgba (self->cairo, &colour);
  cairo_rectangle (self->cairo, box.origin.x, box.origin.y, box.size.width, box.size.height);
  cairo_fill (self->cairo);
}

/* Takes `whole`, which may be NULL. `side` is 0 for the box's left, and 1 for its right. */
static void
write_text (const Painter *self, char *whole, float strength, graphene_rect_t box, double side)
{
  g_autofree char *text = norn_shorten (whole);
  GdkRGBA colour = norn_fade (self->scene->ink, strength);
  PangoRectangle extent;

  g_free (whole);
  pango_layout_set_width (self->layout, (int) MAX (box.size.width, 1) * PANGO_SCALE);
  pango_layout_set_text (self->layout, text != NULL ? text : "", -1);
  pango_layout_get_pixel_extents (self->layout, NULL, &extent);
  gdk_cairo_set_source_rgba (self->cairo, &colour);
  cairo_move_to (
      self->cairo,
      round (box.origin.x - (double) extent.x + side * (box.size.width - (double) extent.width)),
      round (box.origin.y + (box.size.height - (double) extent.height) / 2));
  pango_cairo_show_layout (self->cairo, self->layout);
  cairo_new_path (self->cairo);
}

static graphene_rect_t
trend_area (const NornPlotScene *scene)
{
  return GRAPHENE_RECT_INIT (AXIS_WIDTH, 1.5 * LINE, scene->width - AXIS_WIDTH - 2 * MARGIN,
                             scene->height - 2.7 * LINE);
}

static double
place_row (const NornPlotScene *scene, guint row)
{
  graphene_rect_t area = trend_area (scene);

  return area.origin.x + (double) area.size.width * row / MAX (scene->outlook->rows->len - 1, 1);
}

static double
place_value (const Painter *self, double value)
{
  graphene_rect_t area = trend_area (self->scene);

  return area.origin.y + area.size.height * (self->most - value) / (self->most - self->least);
}

static void
paint_axes (Painter *self)
{
  const NornOutlook *outlook = self->outlook;
  graphene_rect_t area = trend_area (self->scene);
  gboolean is_odds = outlook->shape == NORN_OUTLOOK_ODDS;
  double least = is_odds ? 0 : NAN, most = is_odds ? 0.01 : NAN, step;
  guint stride = (guint) MAX (
      norn_round_step (outlook->rows->len * 1.0 * AXIS_WIDTH / MAX (area.size.width, 1)), 1);

  for (guint i = 0; i < outlook->rows->len; i++)
    {
      const NornProspect *row = norn_outlook_at (outlook, i);

      least = fmin (least, fmin (fmin (row->now.low, row->now.value), row->before.value));
      most = fmax (most, fmax (fmax (row->now.high, row->now.value), row->before.value));
    }
  if (!isfinite (most - least))
    least = most = 0;
  step = norn_round_step (most > least ? (most - least) / 5 : fmax (1, fabs (most) / 1000));
  self->least = floor (least / step) * step;
  self->most = fmax (ceil (most / step - 1e-9) * step, self->least + step);
  for (int i = 0; i <= (int) fmin (round ((self->most - self->least) / step), 8); i++)
    {
      double value = self->least + i * step, y = round (place_value (self, value));

      fill (self, norn_fade (self->scene->ink, 0.15F),
            GRAPHENE_RECT_INIT (area.origin.x, y, area.size.width, 1));
      write_text (self, g_strdup_printf (is_odds ? "%g%%" : "%g", is_odds ? 100 * value : value),
                  0.75F, GRAPHENE_RECT_INIT (0, y - LINE / 2.0, AXIS_WIDTH - 6, LINE), 1);
    }
  for (guint i = 0; i < outlook->rows->len; i += stride)
    write_text (self, g_strdup (norn_outlook_at (outlook, i)->key), 0.75F,
                GRAPHENE_RECT_INIT (place_row (self->scene, i) - AXIS_WIDTH / 2.0,
                                    area.origin.y + area.size.height + 2, AXIS_WIDTH, LINE),
                0.5);
}

static void
paint_band (const Painter *self)
{
  const NornOutlook *outlook = self->outlook;
  GdkRGBA colour = norn_fade (self->scene->accent, 0.25F);

  for (guint start = 0; start < outlook->rows->len; start++)
    {
      guint end = start;

      for (; end < outlook->rows->len && !isnan (norn_outlook_at (outlook, end)->now.low); end++)
        cairo_line_to (self->cairo, place_row (self->scene, end),
                       place_value (self, norn_outlook_at (outlook, end)->now.high));
      for (guint i = end; i-- > start;)
        cairo_line_to (self->cairo, place_row (self->scene, i),
                       place_value (self, norn_outlook_at (outlook, i)->now.low));
      gdk_cairo_set_source_rgba (self->cairo, &colour);
      cairo_fill (self->cairo);
      start = end;
    }
}

/* The earlier one is dashed. Each has its entry in the legend. */
static void
paint_line (const Painter *self, gboolean is_before)
{
  double x = AXIS_WIDTH + (is_before ? 1.6 * NAMES_WIDTH : 0);
  const char *name = is_before                                   ? _ ("Before the edit")
                     : self->outlook->shape == NORN_OUTLOOK_ODDS ? _ ("Chance, by step")
                                                                 : _ ("Mean and range, by step");

  for (guint i = 0; i < self->outlook->rows->len; i++)
    {
      const NornProspect *row = norn_outlook_at (self->outlook, i);
      double value = is_before ? row->before.value : row->now.value;

      if (isnan (value))
        cairo_new_sub_path (self->cairo);
      else
        cairo_line_to (self->cairo, place_row (self->scene, i), place_value (self, value));
    }
  cairo_move_to (self->cairo, x, 0.6 * LINE);
  cairo_rel_line_to (self->cairo, LINE, 0);
  gdk_cairo_set_source_rgba (self->cairo,
                             is_before ? &self->scene->contrast : &self->scene->accent);
  cairo_set_dash (self->cairo, (const double[]){ 5, 3 }, is_before ? 2 : 0, 0);
  cairo_stroke (self->cairo);
  write_text (self, g_strdup (name), 0.75F,
              GRAPHENE_RECT_INIT (x + LINE + 6, 0.1 * LINE, 1.4 * NAMES_WIDTH, LINE), 0);
}

static void
paint_trend (Painter *self)
{
  paint_axes (self);
  paint_band (self);
  if (self->outlook->has_before)
    paint_line (self, TRUE);
  paint_line (self, FALSE);
}

/* Each cell has its number and sign, so its colour is only a help. One that luck may explain has
 * neither. */
static void
paint_cell (const Painter *self, guint index)
{
  const NornProspect *row = norn_outlook_at (self->outlook, index);
  graphene_rect_t box = norn_plot_locate (self->scene, index);
  double change = row->now.value - row->otherwise;
  long points =
      row->otherwise < row->now.low || row->otherwise > row->now.high ? lround (100 * change) : 0;

  graphene_rect_inset (&box, 0.5F, 0.5F);
  if (isnan (change))
    return;
  fill (self,
        points == 0 ? norn_fade (self->scene->ink, 0.05F)
                    : norn_fade (points > 0 ? self->scene->accent : self->scene->contrast,
                                 (float) (0.1 + 0.45 * fmin (fabs (change) / FULL_IMPACT, 1))),
        box);
  graphene_rect_inset (&box, -6, 0);
  if (points != 0)
    write_text (self, g_strdup_printf (points > 0 ? "+%ld" : "−%ld", labs (points)), 1, box, 0.5);
}

static void
paint_matrix (const Painter *self)
{
  guint count = self->outlook->labels->len;

  write_text (
      self, g_strdup (_ ("The chance of →")), 0.75F,
      GRAPHENE_RECT_INIT (MARGIN, NAMES_HEIGHT - 2 * LINE - 4, NAMES_WIDTH - 2 * MARGIN, LINE), 0);
  write_text (self, g_strdup (_ ("after ↓")), 0.75F,
              GRAPHENE_RECT_INIT (MARGIN, NAMES_HEIGHT - LINE - 4, NAMES_WIDTH - 2 * MARGIN, LINE),
              0);
  for (guint i = 0; i < count; i++)
    {
      const char *name = g_ptr_array_index (self->outlook->labels, i);

      write_text (
          self, g_strdup (name), 1,
          GRAPHENE_RECT_INIT (MARGIN, NAMES_HEIGHT + i * LINE, NAMES_WIDTH - MARGIN - 4, LINE), 0);
      cairo_save (self->cairo);
      cairo_translate (self->cairo, NAMES_WIDTH + (i + 0.4) * CELL, NAMES_HEIGHT - 0.45 * LINE);
      cairo_rotate (self->cairo, -SLANT);
      pango_cairo_update_layout (self->cairo, self->layout);
      write_text (self, g_strdup (name), 1,
                  GRAPHENE_RECT_INIT (0, -LINE / 2.0, SLANTED_WIDTH, LINE), 0);
      cairo_restore (self->cairo);
      pango_cairo_update_layout (self->cairo, self->layout);
    }
  for (guint i = 0; i < self->outlook->rows->len; i++)
    paint_cell (self, i);
}

graphene_size_t
norn_plot_measure (const NornOutlook *outlook)
{
  if (outlook->shape == NORN_OUTLOOK_MATRIX)
    return GRAPHENE_SIZE_INIT (NAMES_WIDTH + outlook->labels->len * CELL
                                   + SLANTED_WIDTH * cos (SLANT),
                               NAMES_HEIGHT + outlook->labels->len * LINE + MARGIN);
  return GRAPHENE_SIZE_INIT (0, LEAST_TREND_HEIGHT);
}

graphene_size_t
norn_plot_measure_names (const NornOutlook *outlook)
{
  return outlook->shape == NORN_OUTLOOK_MATRIX ? GRAPHENE_SIZE_INIT (NAMES_WIDTH, NAMES_HEIGHT)
                                               : GRAPHENE_SIZE_INIT_ZERO;
}

void
norn_plot_paint (const NornPlotScene *scene, cairo_t *cairo)
{
  Painter self = { scene, scene->outlook, cairo, pango_cairo_create_layout (cairo) };

  pango_layout_set_font_description (self.layout, scene->font);
  pango_layout_set_ellipsize (self.layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (self.layout, TRUE);
  cairo_set_line_width (cairo, 2);
  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_ROUND);
  if (scene->outlook->shape == NORN_OUTLOOK_MATRIX)
    paint_matrix (&self);
  else
    paint_trend (&self);
  g_object_unref (self.layout);
}

graphene_rect_t
norn_plot_locate (const NornPlotScene *scene, guint row)
{
  guint count = MAX (scene->outlook->labels->len, 1);
  graphene_rect_t area = trend_area (scene);

  if (scene->outlook->shape == NORN_OUTLOOK_MATRIX)
    {
      guint cause = row / count;

      return GRAPHENE_RECT_INIT (NAMES_WIDTH + row % count * CELL, NAMES_HEIGHT + cause * LINE,
                                 CELL, LINE);
    }
  return GRAPHENE_RECT_INIT (round (place_row (scene, row)), area.origin.y, 1, area.size.height);
}

guint
norn_plot_find (const NornPlotScene *scene, double x, double y)
{
  double count = scene->outlook->labels->len, last = scene->outlook->rows->len - 1.0;
  double column = floor ((x - NAMES_WIDTH) / CELL), line = floor ((y - NAMES_HEIGHT) / LINE);
  graphene_rect_t area = trend_area (scene);

  if (scene->outlook->shape == NORN_OUTLOOK_MATRIX)
    return column >= 0 && column < count && line >= 0 && line < count
               ? (guint) (line * count + column)
               : G_MAXUINT;
  return last >= 0 ? (guint) CLAMP (round ((x - area.origin.x) / MAX (area.size.width, 1) * last),
                                    0, last)
                   : G_MAXUINT;
}
