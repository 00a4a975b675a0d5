#include "app/watch/chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/live-series.h"
#include "app/watch/chart-paint.h"
#include "app/widgets/direction.h"
#include "app/widgets/drawing.h"

struct _NornChart
{
  GtkWidget parent_instance;
  NornPlayback *playback;
  NornLiveSeries *live;
  char *title;    /* or NULL */
  GStrv columns;  /* of the clause; NULL while it has none */
  double pointer; /* how far along the plot, or NAN */
  int height;
  graphene_rect_t plot; /* as last drawn */
};

G_DEFINE_FINAL_TYPE (NornChart, norn_chart, GTK_TYPE_WIDGET)

static const NornSeries *
get_series (NornChart *self)
{
  return self->live != NULL ? norn_live_series_get (self->live) : NULL;
}

static NornPlace
get_playhead (NornChart *self)
{
  return norn_world_place (norn_playback_get_world (self->playback));
}

static guint32
find_step (NornChart *self, double x)
{
  const NornSeries *series = get_series (self);
  double start = norn_series_at (series, 0)->x;
  double share = (x - self->plot.origin.x) / MAX (self->plot.size.width, 1);

  return norn_series_step_at (series, start + share * (series->end - start));
}

static const char *
get_note (const NornSeries *series)
{
  if (series->problem != NULL)
    return series->problem;
  return series->is_crowded ? _ ("Only 8 lines fit. Narrow the clause for others.") : NULL;
}

/* All but its title. */
static NornChartScene
set_scene (NornChart *self)
{
  NornChartScene scene = { get_series (self), .pointed = NORN_NONE };

  if (scene.series == NULL)
    return scene;
  if (scene.series->is_timed)
    scene.clock = norn_program_clock (norn_playback_get_compilation (self->playback)->program);
  if (!isnan (self->pointer))
    scene.pointed = find_step (self, self->pointer);
  scene.note = get_note (scene.series);
  scene.playhead = get_playhead (self).step;
  scene.readings =
      norn_series_find (scene.series, scene.pointed != NORN_NONE ? scene.pointed : scene.playhead);
  return scene;
}

static char *
write_title (NornChart *self, const NornChartScene *scene)
{
  g_autofree char *what = NULL, *number = NULL;
  const char *name = self->title;

  if (scene->series == NULL)
    return g_strdup (_ ("Reading the history…"));
  if (name == NULL)
    name = scene->series->column < g_strv_length (self->columns)
               ? self->columns[scene->series->column]
               : _ ("Matches");
  number = norn_chart_write_number (scene->readings->values[0]);
  /* Translators: what is charted, and its number. */
  what = norn_chart_count_legend (scene->series) > 0 ? g_strdup (name)
                                                     : g_strdup_printf (_ ("%s: %s"), name, number);
  if (scene->clock == NULL)
    /* Translators: what is charted, perhaps with its number; and a step. */
    return g_strdup_printf (_ ("%s at step %u"), what, scene->readings->step);
  /* Translators: the same; and between them a clock and its reading, such as “year 12”. */
  return g_strdup_printf (_ ("%s at %s %.9g, step %u"), what, scene->clock, scene->readings->time,
                          scene->readings->step);
}

static void
update (gpointer data)
{
  NornChart *self = data;
  NornChartScene scene = set_scene (self);
  g_autofree char *reading = NULL;
  int height;

  if (self->columns == NULL)
    return;
  reading = norn_chart_read (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, reading,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
                                  scene.series != NULL ? scene.series->length : 0.0,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) scene.playhead, -1);
  height = norn_chart_measure (GTK_WIDGET (self), &scene);
  if (height != self->height)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->height = height;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
seek (NornChart *self, guint32 step)
{
  if (step != get_playhead (self).step)
    norn_playback_move (self->playback, (gint64) step - get_playhead (self).step);
}

static void
on_dragged (NornChart *self, double x, double y, GtkGestureDrag *drag)
{
  double start, offset;

  gtk_gesture_drag_get_start_point (drag, &start, NULL);
  gtk_gesture_drag_get_offset (drag, &offset, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->pointer = NAN;
  if (get_series (self) != NULL)
    seek (self, find_step (self, start + offset));
}

static void
on_pointed (NornChart *self, double x, double y, GtkEventController *motion)
{
  if ((gtk_event_controller_get_current_event_state (motion) & GDK_BUTTON1_MASK) == 0)
    self->pointer = x;
  update (self);
}

static void
on_left (NornChart *self)
{
  self->pointer = NAN;
  update (self);
}

static gboolean
is_change (const NornSample *sample)
{
  for (guint line = 0; line < NORN_MAX_LINES; line++)
    if (sample->values[line] != sample[-1].values[line]
        && !(isnan (sample->values[line]) && isnan (sample[-1].values[line])))
      return TRUE;
  return FALSE;
}

static gboolean
on_arrow_key (GtkWidget *widget, GVariant *is_forward, gpointer data)
{
  NornChart *self = NORN_CHART (widget);
  const NornSeries *series = get_series (self);
  guint32 step = get_playhead (self).step, before = 0, after;

  if (series == NULL)
    return TRUE;
  after = series->length;
  for (guint i = 1; i < series->samples->len; i++)
    {
      const NornSample *sample = norn_series_at (series, i);

      if (sample->step < step && is_change (sample))
        before = sample->step;
      else if (sample->step > step && is_change (sample))
        after = MIN (after, sample->step);
    }
  self->pointer = NAN;
  seek (self, g_variant_get_boolean (is_forward) ? after : before);
  return TRUE;
}

static void
on_shown_or_hidden (NornChart *self)
{
  if (self->live != NULL)
    norn_live_series_set_paused (self->live, !gtk_widget_get_mapped (GTK_WIDGET (self)));
}

static void
norn_chart_measure_widget (GtkWidget *widget, GtkOrientation orientation, int for_size,
                           int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  NornChartScene scene = set_scene (NORN_CHART (widget));

  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? norn_chart_measure (widget, &scene) : 0;
}

static void
norn_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornChart *self = NORN_CHART (widget);
  NornChartScene scene = set_scene (self);
  g_autofree char *title = write_title (self, &scene);

  scene.title = title;
  self->plot = norn_chart_paint (widget, snapshot, &scene);
}

static void
norn_chart_dispose (GObject *object)
{
  NornChart *self = NORN_CHART (object);

  g_clear_pointer (&self->live, norn_live_series_free);
  g_clear_pointer (&self->columns, g_strfreev);
  g_clear_pointer (&self->title, g_free);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (norn_chart_parent_class)->dispose (object);
}

static void
norn_chart_class_init (NornChartClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_chart_dispose;
  widget_class->measure = norn_chart_measure_widget;
  widget_class->snapshot = norn_chart_snapshot;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, on_arrow_key, "b", FALSE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, on_arrow_key, "b", TRUE);
  gtk_widget_class_set_css_name (widget_class, "nornchart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void
norn_chart_init (NornChart *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->pointer = NAN;
  g_object_set (self, "focusable", TRUE, "visible", FALSE, NULL);
  g_signal_connect_swapped (
      norn_add_controller (widget, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_dragged)),
      "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (norn_add_controller (widget, gtk_event_controller_motion_new (),
                                                 "motion", G_CALLBACK (on_pointed)),
                            "leave", G_CALLBACK (on_left), self);
  g_signal_connect_after (self, "map", G_CALLBACK (on_shown_or_hidden), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (on_shown_or_hidden), NULL);
  norn_run_left_to_right (GTK_WIDGET (self));
}

void
norn_chart_set_playback (NornChart *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  self->live = norn_live_series_new (playback, update, self);
  on_shown_or_hidden (self);
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

void
norn_chart_show (NornChart *self, const char *clause, guint column, const char *title)
{
  g_autoptr (NornRequest) request =
      clause != NULL ? norn_request_parse_clause (clause, NULL) : NULL;

  g_strfreev (self->columns);
  g_free (self->title);
  self->columns = request != NULL ? norn_clause_name_columns (request) : NULL;
  self->title = g_strdup (title);
  norn_live_series_set_clause (self->live, request != NULL ? clause : NULL, column);
  gtk_widget_set_visible (GTK_WIDGET (self), request != NULL);
  update (self);
}

char *
norn_chart_read (NornChart *self)
{
  NornChartScene scene = set_scene (self);
  g_autofree char *title = write_title (self, &scene);
  GString *text = g_string_new (title);

  for (guint line = 0; scene.series != NULL && line < norn_chart_count_legend (scene.series);
       line++)
    {
      g_autofree char *number = norn_chart_write_number (scene.readings->values[line]);

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("%s: %s"),
                              (char *) g_ptr_array_index (scene.series->lines, line), number);
    }
  if (scene.note != NULL)
    g_string_append_printf (text, "\n%s", scene.note);
  return g_string_free (text, FALSE);
}
