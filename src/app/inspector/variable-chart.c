#include "app/inspector/variable-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/tally.h"
#include "app/model/series.h"
#include "app/widgets/drawing.h"

#define HEIGHT 96
#define MARGIN 10.0F
#define LINE_WIDTH 2.0F
#define READING_MICROSECONDS 4000

struct _NornVariableChart
{
  GtkWidget parent_instance;
  NornPlayback *playback;
  NornSeries *series; /* NULL while it has no variable */
  guint reading_source;
  graphene_rect_t plot; /* as last drawn */
};

G_DEFINE_FINAL_TYPE (NornVariableChart, norn_variable_chart, GTK_TYPE_WIDGET)

static NornPoint
point_at (NornVariableChart *self, guint index)
{
  return g_array_index (self->series->points, NornPoint, index);
}

static guint32
get_playhead (NornVariableChart *self)
{
  return norn_world_place (norn_playback_get_world (self->playback)).step;
}

static double
get_present (NornVariableChart *self)
{
  return point_at (self, norn_series_find (self->series, get_playhead (self))).value;
}

static char *
write_number (double number)
{
  return isnan (number) ? g_strdup ("–") : g_strdup_printf ("%.9g", number);
}

static char *
write_title (NornVariableChart *self)
{
  g_autofree char *number = write_number (get_present (self));

  /* Translators: a variable, its number and a step. */
  return g_strdup_printf (_ ("%s: %s at step %u"), self->series->variable, number,
                          get_playhead (self));
}

static void update (NornVariableChart *self);

static void
on_reading_due (gpointer data)
{
  NORN_VARIABLE_CHART (data)->reading_source = 0;
  update (data);
}

static void
update (NornVariableChart *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  gboolean is_shown = self->series != NULL && world != NULL
                      && norn_is_variable (norn_world_program (world), self->series->variable);
  g_autofree char *title = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), is_shown);
  if (!is_shown)
    return;
  if (!norn_series_update (self->series, self->playback,
                           g_get_monotonic_time () + READING_MICROSECONDS)
      && self->reading_source == 0)
    self->reading_source = g_idle_add_once (on_reading_due, self);
  title = write_title (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
seek (NornVariableChart *self, guint32 step)
{
  if (step != get_playhead (self))
    norn_playback_seek (self->playback, (NornPlace){ self->series->branch, step });
}

/* Each step has a cell of the same width. */
static float
place_step (NornVariableChart *self, double step)
{
  return self->plot.origin.x
         + (float) (self->plot.size.width * step / (self->series->length + 1.0));
}

static void
on_dragged (NornVariableChart *self, double x, double y, GtkGestureDrag *drag)
{
  double start, offset, share;

  gtk_gesture_drag_get_start_point (drag, &start, NULL);
  gtk_gesture_drag_get_offset (drag, &offset, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  share = (start + offset - self->plot.origin.x) / MAX (self->plot.size.width, 1);
  seek (self, (guint32) CLAMP (share * (self->series->length + 1.0), 0, self->series->length));
}

static gboolean
on_arrow_key (GtkWidget *widget, GVariant *is_forward, gpointer data)
{
  NornVariableChart *self = NORN_VARIABLE_CHART (widget);
  guint32 step = get_playhead (self);
  guint next = norn_series_find (self->series, step) + 1;

  if (!g_variant_get_boolean (is_forward))
    seek (self, point_at (self, norn_series_find (self->series, MAX (step, 1) - 1)).step);
  else
    seek (self,
          next < self->series->points->len ? point_at (self, next).step : self->series->length);
  return TRUE;
}

/* Takes `text`. `side` is 0 to put the text's left at `x`, and 1 its right. */
static graphene_size_t
write_text (GtkSnapshot *snapshot, PangoLayout *layout, char *text, GdkRGBA colour,
            graphene_point_t at, float side)
{
  int width, height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  at.x -= side * (float) width;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &at);
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
  g_free (text);
  return GRAPHENE_SIZE_INIT ((float) width, (float) height);
}

static float
place_value (NornVariableChart *self, double value, const double range[2])
{
  double share = range[1] > range[0] ? (range[1] - value) / (range[1] - range[0]) : 0.5;

  return roundf (self->plot.origin.y + (float) share * self->plot.size.height);
}

static void
draw_box (GtkSnapshot *snapshot, GdkRGBA colour, float left, float top, float right, float bottom)
{
  if (!isnan (top) && !isnan (bottom))
    gtk_snapshot_append_color (snapshot, &colour,
                               &GRAPHENE_RECT_INIT (left - LINE_WIDTH / 2, top - LINE_WIDTH / 2,
                                                    right - left + LINE_WIDTH,
                                                    bottom - top + LINE_WIDTH));
}

/* All the changes within one pixel make one upright, so it draws no more than its width. */
static void
draw_line (NornVariableChart *self, GtkSnapshot *snapshot, GdkRGBA colour, const double range[2])
{
  guint count = self->series->points->len;
  double value = point_at (self, 0).value;

  for (guint i = 0; i < count;)
    {
      float x = roundf (place_step (self, point_at (self, i).step)), next = x;
      double least = value, most = value;

      while (i < count && next == x)
        {
          value = point_at (self, i++).value;
          least = fmin (least, value);
          most = fmax (most, value);
          next = roundf (
              place_step (self, i < count ? point_at (self, i).step : self->series->read + 1.0));
        }
      if (least < most)
        draw_box (snapshot, colour, x, place_value (self, most, range), x,
                  place_value (self, least, range));
      if (!isnan (value))
        draw_box (snapshot, colour, x, place_value (self, value, range), next,
                  place_value (self, value, range));
    }
}

static void
norn_variable_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornVariableChart *self = NORN_VARIABLE_CHART (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  GdkRGBA ink = norn_theme_colour (widget, "window_fg_color"), faint = norn_fade (ink, 0.65F);
  float width = (float) gtk_widget_get_width (widget), line, gutter, playhead;
  float bottom = (float) gtk_widget_get_height (widget) - MARGIN;
  double range[2] = { NAN, NAN };

  for (guint i = 0; i < self->series->points->len; i++)
    {
      range[0] = fmin (range[0], point_at (self, i).value);
      range[1] = fmax (range[1], point_at (self, i).value);
    }
  pango_layout_set_width (layout, (int) (width - 2 * MARGIN) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  line = write_text (snapshot, layout, write_title (self), ink,
                     GRAPHENE_POINT_INIT (MARGIN, MARGIN / 2), 0)
             .height;
  self->plot.origin.y = line + 1.5F * MARGIN;
  self->plot.size.height = bottom - self->plot.origin.y;
  gutter = 0;
  for (guint i = 0; i < 2 && (i == 0 || range[0] < range[1]); i++)
    gutter = fmaxf (
        gutter,
        write_text (
            snapshot, layout, write_number (range[i]), faint,
            GRAPHENE_POINT_INIT (width - MARGIN, place_value (self, range[i], range) - line / 2), 1)
            .width);
  self->plot.origin.x = MARGIN;
  self->plot.size.width = width - 3 * MARGIN - gutter;

  for (guint i = 0; i < 2; i++)
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ ink.red, ink.green, ink.blue, 0.15F },
                               &GRAPHENE_RECT_INIT (MARGIN, place_value (self, range[i], range),
                                                    self->plot.size.width, 1));
  draw_line (self, snapshot, norn_theme_colour (widget, "accent_color"), range);
  playhead = roundf (place_step (self, get_playhead (self) + 0.5));
  draw_box (snapshot, ink, playhead, self->plot.origin.y - 3, playhead, bottom + 3);
}

static void
norn_variable_chart_finalize (GObject *object)
{
  NornVariableChart *self = NORN_VARIABLE_CHART (object);

  g_clear_handle_id (&self->reading_source, g_source_remove);
  g_clear_pointer (&self->series, norn_series_free);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (norn_variable_chart_parent_class)->finalize (object);
}

static void
norn_variable_chart_class_init (NornVariableChartClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_variable_chart_finalize;
  widget_class->snapshot = norn_variable_chart_snapshot;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, on_arrow_key, "b", FALSE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, on_arrow_key, "b", TRUE);
  gtk_widget_class_set_css_name (widget_class, "nornchart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void
norn_variable_chart_init (NornVariableChart *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  g_object_set (self, "focusable", TRUE, "visible", FALSE, "height-request", HEIGHT, NULL);
  g_signal_connect_swapped (
      norn_add_controller (widget, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_dragged)),
      "drag-update", G_CALLBACK (on_dragged), self);
}

void
norn_variable_chart_set_playback (NornVariableChart *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

const char *
norn_variable_chart_get_variable (NornVariableChart *self)
{
  return self->series != NULL ? self->series->variable : NULL;
}

void
norn_variable_chart_set_variable (NornVariableChart *self, const char *variable)
{
  g_clear_pointer (&self->series, norn_series_free);
  if (variable != NULL)
    self->series = norn_series_new (variable);
  update (self);
}
