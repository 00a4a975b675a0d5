#include "app/widgets/bar-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/step-text.h"
#include "app/widgets/drawing.h"

#define MAX_COLUMN_WIDTH 64.0
#define MIN_LABELLED_WIDTH 12
#define LABEL_GAP 8

typedef struct
{
  const NornBarScene *scene;
  GtkSnapshot *snapshot;
  PangoLayout *layout;
  GdkRGBA ink;
  double width, left, column;
  double top, floor; /* of the tallest bar */
  double peak;       /* its chance */
} Painter;

typedef char *(*ChanceFormat) (double chance);

static double
column_width (const NornBarScene *scene, GtkWidget *widget)
{
  return MIN ((double) gtk_widget_get_width (widget) / MAX (scene->bars.count, 1),
              MAX_COLUMN_WIDTH);
}

static double
left_edge (const NornBarScene *scene, GtkWidget *widget)
{
  return (gtk_widget_get_width (widget) - column_width (scene, widget) * scene->bars.count) / 2;
}

static double
chance_of (const Painter *p, guint bar)
{
  return p->scene->bars.items[bar].chances[p->scene->mode];
}

/* Whatever can happen is at least a pixel high. */
static double
top_of (const Painter *p, guint bar)
{
  double chance = chance_of (p, bar);

  return p->floor - (chance > 0 ? MAX (round (chance / p->peak * (p->floor - p->top)), 1) : 0);
}

static void
fill (const Painter *p, GdkRGBA colour, double x, double y, double width, double height)
{
  gtk_snapshot_append_color (p->snapshot, &colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

/* Takes the text, which may be NULL, and returns its width. */
static int
set_text (const Painter *p, char *text)
{
  int width;

  pango_layout_set_text (p->layout, text != NULL ? text : "", -1);
  pango_layout_get_pixel_size (p->layout, &width, NULL);
  g_free (text);
  return width;
}

/* Where text starts that is centred on a bar, as far as the widget's edges allow. */
static double
text_start (const Painter *p, guint bar, int width)
{
  return MAX (MIN (p->left + (bar + 0.5) * p->column - width / 2.0, p->width - width), 0);
}

static void
draw_text (const Painter *p, double x, double y)
{
  GdkRGBA colour = norn_fade (p->ink, 0.8F);

  gtk_snapshot_save (p->snapshot);
  gtk_snapshot_translate (p->snapshot, &GRAPHENE_POINT_INIT (round (x), round (y)));
  gtk_snapshot_append_layout (p->snapshot, p->layout, &colour);
  gtk_snapshot_restore (p->snapshot);
}

static void
draw_bars (const Painter *p, GdkRGBA colour)
{
  double gap = p->column >= 14 ? 2 : p->column >= 7;

  for (guint i = 0; i < p->scene->bars.count; i++)
    {
      double x = round (p->left + i * p->column), top = top_of (p, i);
      double width = round (p->left + (i + 1) * p->column) - x - gap;
      gboolean is_picked = (int) i == p->scene->picked;

      x += floor (gap / 2);
      if (is_picked)
        fill (p, norn_fade (p->ink, 0.1F), x, 0, width, p->floor);
      fill (p, norn_fade (colour, is_picked || p->scene->picked < 0 ? 1 : 0.6F), x, top, width,
            p->floor - top);
    }
  fill (p, norn_fade (p->ink, 0.3F), 0, p->floor, p->width, 1);
}

/* Labels every so many bars, at round values where there are any. */
static void
draw_axis (const Painter *p)
{
  const NornBars *bars = &p->scene->bars;
  double stride, free_from = 0;
  int widest = 0;

  for (guint i = 0; i < bars->count; i++)
    {
      int width = set_text (p, norn_value_text (bars->items[i].low));

      widest = MAX (widest, width);
    }
  stride = norn_round_step (MAX ((widest + LABEL_GAP) / p->column, 1));
  for (guint i = 0; i < bars->count; i++)
    {
      double place = bars->step > 0 ? floor (bars->items[i].low / bars->step + 1e-6) : i;
      int width;
      double x;

      if (fmod (place, stride) != 0)
        continue;
      width = set_text (p, norn_value_text (bars->items[i].low));
      x = text_start (p, i, width);
      if (x < free_from)
        continue;
      if (stride > 1)
        fill (p, norn_fade (p->ink, 0.4F), floor (p->left + (i + 0.5) * p->column), p->floor + 1, 1,
              2);
      draw_text (p, x, p->floor + 3);
      free_from = x + width + LABEL_GAP / 2.0;
    }
}

static char *
fine_text (double chance)
{
  return chance > 0 ? norn_chance_text (chance) : NULL;
}

/* Leaves out what would round to 0% or 100%, which the bar says well enough. */
static char *
coarse_text (double chance)
{
  if (chance <= 0.005 || chance >= 0.995)
    return NULL;
  return g_strdup_printf (_ ("%.0f%%"), chance * 100);
}

/* Only the tallest bars' labels can overhang their columns without touching another bar. */
static gboolean
chances_fit (const Painter *p, ChanceFormat format)
{
  double free_from = -1;

  if (p->column < MIN_LABELLED_WIDTH)
    return FALSE;
  for (guint i = 0; i < p->scene->bars.count; i++)
    {
      int width = set_text (p, format (chance_of (p, i)));
      double x = text_start (p, i, width);

      if (width == 0)
        continue;
      if (x < free_from || (width > p->column + 2 && chance_of (p, i) < p->peak))
        return FALSE;
      free_from = x + width + 1;
    }
  return TRUE;
}

static void
draw_chances (const Painter *p, ChanceFormat format)
{
  for (guint i = 0; i < p->scene->bars.count; i++)
    {
      int width = set_text (p, format (chance_of (p, i)));

      draw_text (p, text_start (p, i, width), top_of (p, i) - p->top);
    }
}

/* For when the bars have no room for their own percentages. */
static void
draw_scale (const Painter *p)
{
  fill (p, norn_fade (p->ink, 0.15F), 0, p->top, p->width, 1);
  fill (p, norn_fade (p->ink, 0.15F), 0, round ((p->top + p->floor) / 2), p->width, 1);
  set_text (p, norn_chance_text (p->peak));
  draw_text (p, 0, 0);
}

void
norn_bar_scene_paint (const NornBarScene *scene, GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  Painter p = { scene,
                snapshot,
                layout,
                .width = gtk_widget_get_width (widget),
                .left = left_edge (scene, widget),
                .column = column_width (scene, widget) };
  int text_height;

  pango_layout_get_pixel_size (layout, NULL, &text_height);
  p.top = text_height;
  p.floor = gtk_widget_get_height (widget) - text_height - 3;
  for (guint i = 0; i < scene->bars.count; i++)
    p.peak = MAX (p.peak, chance_of (&p, i));
  if (p.peak <= 0 || p.column <= 0 || p.floor <= p.top)
    return;
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &p.ink);

  draw_bars (&p, norn_theme_colour (widget, "accent_bg_color"));
  draw_axis (&p);
  if (chances_fit (&p, fine_text))
    draw_chances (&p, fine_text);
  else if (chances_fit (&p, coarse_text))
    draw_chances (&p, coarse_text);
  else
    draw_scale (&p);
}

int
norn_bar_scene_find (const NornBarScene *scene, GtkWidget *widget, double x)
{
  double place = (x - left_edge (scene, widget)) / column_width (scene, widget);

  return place >= 0 && place < scene->bars.count ? (int) place : -1;
}
