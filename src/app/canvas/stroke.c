#include "app/canvas/stroke.h"

#include <math.h>

#define HEAD_LENGTH 7.0
#define HEAD_HALF_WIDTH 3.5
#define SAMPLE_WIDTH 21
#define SAMPLE_HEIGHT 12

/* With its tip at the origin, pointing along x. */
static void
draw_head (cairo_t *cr, NornStroke stroke)
{
  if (stroke == NORN_STROKE_BAR)
    cairo_rectangle (cr, -3, -5, 2.2, 10);
  else if (stroke == NORN_STROKE_LOWERS)
    cairo_arc (cr, -HEAD_LENGTH / 2, 0, HEAD_LENGTH / 2 - 0.5, 0, 2 * G_PI);
  else
    {
      cairo_move_to (cr, 0, 0);
      cairo_line_to (cr, -HEAD_LENGTH, -HEAD_HALF_WIDTH);
      cairo_line_to (cr, -HEAD_LENGTH, HEAD_HALF_WIDTH);
      cairo_close_path (cr);
    }
  if (stroke == NORN_STROKE_PLAIN || stroke == NORN_STROKE_BAR)
    cairo_fill (cr);
  else
    cairo_stroke (cr);
}

static void
draw_sample (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer stroke)
{
  float y = (float) height / 2, right = (float) width - 1;
  GdkRGBA colour = norn_stroke_colour (GTK_WIDGET (area), GPOINTER_TO_INT (stroke));

  gdk_cairo_set_source_rgba (cr, &colour);
  norn_stroke_draw (cr, GPOINTER_TO_INT (stroke),
                    (NornPoint[]){ { 0, y }, { 1, y }, { 2, y }, { right, y } }, 4, 1.5);
}

GdkRGBA
norn_stroke_colour (GtkWidget *widget, NornStroke stroke)
{
  static const char *const names[] = { "view_fg_color", "error_color", "success_color",
                                       "warning_color" };

  return norn_theme_colour (widget, names[stroke]);
}

void
norn_stroke_draw (cairo_t *cr, NornStroke stroke, const NornPoint *points, guint count,
                  double width)
{
  static const double dashes[NORN_N_STROKES][2] = {
    [NORN_STROKE_RAISES] = { 6, 3 }, [NORN_STROKE_LOWERS] = { 2, 2.5 }
  };
  NornPoint tip = points[count - 1], before = points[count - 2];
  double angle = atan2f (tip.y - before.y, tip.x - before.x);
  double gap = stroke == NORN_STROKE_BAR ? 3 : HEAD_LENGTH;

  cairo_save (cr);
  cairo_set_line_width (cr, width);
  cairo_set_dash (cr, dashes[stroke], dashes[stroke][0] > 0 ? 2 : 0, 0);
  cairo_move_to (cr, points[0].x, points[0].y);
  for (guint i = 1; i + 2 < count; i += 3)
    {
      /* The line stops where the head starts. */
      double back = i + 3 == count ? gap : 0, dx = back * cos (angle), dy = back * sin (angle);

      cairo_curve_to (cr, points[i].x, points[i].y, points[i + 1].x - dx, points[i + 1].y - dy,
                      points[i + 2].x - dx, points[i + 2].y - dy);
    }
  cairo_stroke (cr);

  cairo_set_dash (cr, NULL, 0, 0);
  cairo_translate (cr, tip.x, tip.y);
  cairo_rotate (cr, angle);
  draw_head (cr, stroke);
  cairo_restore (cr);
}

GtkWidget *
norn_stroke_sample_new (NornStroke stroke)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SAMPLE_WIDTH,
                                  "content-height", SAMPLE_HEIGHT, "valign", GTK_ALIGN_CENTER,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_sample, GINT_TO_POINTER (stroke),
                                  NULL);
  return area;
}
