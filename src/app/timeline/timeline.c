#include "app/timeline/timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/timeline/lanes.h"

/* The pane grows by itself to show this many. */
#define MAX_GROWN_LANES 3

struct _NornTimeline
{
  GtkBox parent_instance;
  GtkLabel *position;
  GtkAdjustment *scrubber;
  GtkWidget *difference_button;
  AdwButtonContent *difference;
  GtkScrolledWindow *scroller;
  NornLanes *lanes;
  NornPlayback *playback;
};

G_DEFINE_FINAL_TYPE (NornTimeline, norn_timeline, GTK_TYPE_BOX)

static NornPlace
get_playhead (NornTimeline *self)
{
  return norn_world_place (norn_playback_get_world (self->playback));
}

static void
on_scrubbed (NornTimeline *self)
{
  guint32 step = (guint32) lround (gtk_adjustment_get_value (self->scrubber));

  if (step != get_playhead (self).step)
    norn_playback_seek (self->playback, (NornPlace){ get_playhead (self).branch, step });
}

/* The first step that differs on the playhead's branch, or else on any. */
static NornPlace
find_difference (NornTimeline *self)
{
  guint32 branches = norn_world_count_branches (norn_playback_get_world (self->playback));
  NornPlace place = { get_playhead (self).branch, NORN_NONE };

  for (guint32 i = 0; i < branches && place.step == NORN_NONE; i++)
    {
      place.branch = (get_playhead (self).branch + i) % branches;
      place.step = norn_playback_get_first_difference (self->playback, place.branch);
    }
  return place;
}

static void
on_difference_clicked (NornTimeline *self)
{
  NornPlace place = find_difference (self);

  place.step =
      MIN (place.step,
           norn_world_branch (norn_playback_get_world (self->playback), place.branch).length);
  norn_playback_seek (self->playback, place);
}

static void
on_changed (NornTimeline *self)
{
  NornPlace place = get_playhead (self);
  guint32 length =
      norn_world_branch (norn_playback_get_world (self->playback), place.branch).length;
  guint32 branches = norn_world_count_branches (norn_playback_get_world (self->playback));
  guint32 difference = find_difference (self).step;
  g_autofree char *position = g_strdup_printf (_ ("Step %u of %u"), place.step, length);
  g_autofree char *widest = g_strdup_printf (_ ("Step %u of %u"), length, length);
  g_autofree char *differs = g_strdup_printf (_ ("Differs from step %u"), difference);

  /* A steady width keeps the slider still under the pointer. */
  gtk_label_set_width_chars (self->position, MAX (13, (int) g_utf8_strlen (widest, -1)));
  gtk_label_set_text (self->position, position);
  gtk_adjustment_configure (self->scrubber, place.step, 0, length, 1, 10, 0);
  gtk_widget_set_visible (self->difference_button, difference != NORN_NONE);
  if (difference != NORN_NONE)
    adw_button_content_set_label (self->difference, differs);
  gtk_scrolled_window_set_min_content_height (
      self->scroller, norn_lanes_height_for (MIN (branches, MAX_GROWN_LANES)));
}

static void
norn_timeline_finalize (GObject *object)
{
  g_clear_object (&NORN_TIMELINE (object)->playback);
  G_OBJECT_CLASS (norn_timeline_parent_class)->finalize (object);
}

static void
norn_timeline_class_init (NornTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_timeline_finalize;
  g_type_ensure (NORN_TYPE_LANES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/timeline/timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, position);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, scrubber);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, difference_button);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, difference);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, scroller);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, lanes);
  gtk_widget_class_bind_template_callback (widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, on_difference_clicked);
}

static void
norn_timeline_init (NornTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_timeline_set_playback (NornTimeline *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  norn_lanes_set_playback (self->lanes, playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

void
norn_timeline_focus (NornTimeline *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->lanes));
}
