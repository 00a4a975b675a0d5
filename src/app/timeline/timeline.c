#include "app/timeline/timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/step-text.h"
#include "app/simulation/report.h"
#include "app/timeline/bands-paint.h"
#include "app/timeline/bands.h"
#include "app/timeline/lane-filter.h"
#include "app/timeline/storyline-lanes.h"
#include "app/timeline/storyline-paint.h"
#include "app/widgets/direction.h"

/* The pane grows by itself to show this many. */
#define MAX_GROWN_LANES 3
#define MAX_GROWN_BANDS 4
#define MAX_GROWN_STORYLINES 5
/* Beside those, it is this many lanes of branches, and as many bands. */
#define MAX_GROWN_OTHERS 2

struct _NornTimeline
{
  GtkBox parent_instance;
  GtkWidget *slider;
  GtkLabel *position;
  GtkAdjustment *scrubber;
  GtkWidget *difference_button;
  GtkLabel *difference;
  GtkScrolledWindow *scroller;
  NornLanes *lanes;
  NornLaneFilter *filter;
  GtkScrolledWindow *storylines_scroller;
  NornStorylineLanes *storylines;
  GtkToggleButton *storylines_toggle, *bands_toggle;
  guint toggles_set_aside; /* a bit for each of those */
  GtkScrolledWindow *bands_scroller;
  NornBands *bands;
  NornReport *report;
  float lane_height;
  NornPlayback *playback;
  NornShownLanes *shown;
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

/* Room beyond what the pane grows to goes to the storylines. A filter does not shrink it. */
static void
share_room_with_storylines (NornTimeline *self, guint storylines)
{
  int bands = MIN ((int) norn_bands_count (self->bands), MAX_GROWN_OTHERS);

  gtk_scrolled_window_set_min_content_height (
      self->scroller,
      MIN (norn_lanes_get_full_height (self->lanes),
           NORN_LANES_RULER + MAX_GROWN_OTHERS * NORN_THIN_LANE_HEIGHT + NORN_LANES_BOTTOM_ROOM));
  gtk_scrolled_window_set_min_content_height (self->storylines_scroller,
                                              (int) CLAMP (storylines, 2, MAX_GROWN_STORYLINES)
                                                  * NORN_STORYLINE_HEIGHT);
  gtk_scrolled_window_set_min_content_height (self->bands_scroller, bands * NORN_BAND_HEIGHT);
  gtk_widget_set_vexpand (GTK_WIDGET (self->scroller),
                          norn_world_count_branches (norn_playback_get_world (self->playback))
                              > MAX_GROWN_OTHERS);
  gtk_widget_set_vexpand (GTK_WIDGET (self->bands_scroller),
                          norn_bands_count (self->bands) > MAX_GROWN_OTHERS);
}

/* The bands get what thin lanes save, so that zooming seldom resizes the pane. Room beyond that
 * goes to whichever of the two has more to show. */
static void
share_room (NornTimeline *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  int branches = world != NULL ? (int) norn_world_count_branches (world) : 1;
  int lanes_room = NORN_LANES_RULER + MIN (branches, MAX_GROWN_LANES) * NORN_LANE_HEIGHT
                   + NORN_LANES_BOTTOM_ROOM;
  int lanes = world != NULL ? norn_lanes_get_full_height (self->lanes) : lanes_room;
  int bands_room = MAX_GROWN_BANDS * NORN_BAND_HEIGHT + MAX (0, lanes_room - lanes);
  int bands = (int) norn_bands_count (self->bands) * NORN_BAND_HEIGHT;
  gboolean shows_bands = bands > 0 && gtk_toggle_button_get_active (self->bands_toggle);
  guint storylines = norn_shown_lanes_count_all (self->shown);
  gboolean shows_storylines =
      storylines > 0 && gtk_toggle_button_get_active (self->storylines_toggle);

  gtk_widget_set_visible (GTK_WIDGET (self->bands_toggle), bands > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->bands_scroller), shows_bands);
  gtk_widget_set_visible (GTK_WIDGET (self->storylines_toggle), storylines > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->storylines_scroller), shows_storylines);
  if (shows_storylines)
    {
      share_room_with_storylines (self, storylines);
      return;
    }
  gtk_scrolled_window_set_min_content_height (self->scroller, MIN (lanes, lanes_room));
  gtk_scrolled_window_set_min_content_height (
      self->bands_scroller, MIN (bands, bands_room / NORN_BAND_HEIGHT * NORN_BAND_HEIGHT));
  gtk_widget_set_vexpand (GTK_WIDGET (self->scroller), !shows_bands || lanes > lanes_room);
  gtk_widget_set_vexpand (GTK_WIDGET (self->bands_scroller),
                          lanes <= lanes_room || bands > bands_room);
}

static gboolean
on_share_due (GtkWidget *self, GdkFrameClock *clock, gpointer data)
{
  share_room (NORN_TIMELINE (self));
  return G_SOURCE_REMOVE;
}

/* It may change while the pane is being laid out, when no size may. */
static void
on_view_changed (NornTimeline *self)
{
  float lane_height = norn_lanes_get_view (self->lanes).lane_height;

  if (lane_height != self->lane_height)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), on_share_due, NULL, NULL);
  self->lane_height = lane_height;
}

static char *
word_difference (NornTimeline *self, NornPlace place)
{
  g_autofree char *branch =
      norn_branch_title (norn_playback_get_world (self->playback), place.branch);

  if (place.branch == get_playhead (self).branch)
    return g_strdup_printf (_ ("Differs from step %u"), place.step);
  return g_strdup_printf (_ ("%s differs from step %u"), branch, place.step);
}

static char *
word_position (NornTimeline *self, NornPlace place, guint32 length)
{
  g_autofree char *time = norn_time_text (norn_playback_get_world (self->playback), place);

  /* Translators: the last is the clock's reading, as in "year 12". */
  return time != NULL ? g_strdup_printf (_ ("Step %u of %u, %s"), place.step, length, time)
                      : g_strdup_printf (_ ("Step %u of %u"), place.step, length);
}

static void
on_changed (NornTimeline *self)
{
  NornPlace place = get_playhead (self);
  guint32 length =
      norn_world_branch (norn_playback_get_world (self->playback), place.branch).length;
  NornPlace difference = find_difference (self);
  g_autofree char *position = word_position (self, place, length);
  g_autofree char *widest = word_position (self, (NornPlace){ place.branch, length }, length);
  g_autofree char *differs = word_difference (self, difference);

  /* A steady width keeps the slider still under the pointer. */
  gtk_label_set_width_chars (self->position, MAX (13, (int) g_utf8_strlen (widest, -1)));
  gtk_label_set_text (self->position, position);
  gtk_adjustment_configure (self->scrubber, place.step, 0, length, 1, 10, 0);
  gtk_widget_set_visible (self->difference_button, difference.step != NORN_NONE);
  if (difference.step != NORN_NONE)
    gtk_label_set_text (self->difference, differs);
  share_room (self);
}

static void
norn_timeline_finalize (GObject *object)
{
  g_clear_object (&NORN_TIMELINE (object)->playback);
  g_clear_object (&NORN_TIMELINE (object)->shown);
  G_OBJECT_CLASS (norn_timeline_parent_class)->finalize (object);
}

static void
norn_timeline_class_init (NornTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_timeline_finalize;
  g_type_ensure (NORN_TYPE_BANDS);
  g_type_ensure (NORN_TYPE_LANE_FILTER);
  g_type_ensure (NORN_TYPE_LANES);
  g_type_ensure (NORN_TYPE_REPORT);
  g_type_ensure (NORN_TYPE_STORYLINE_LANES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/timeline/timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, slider);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, position);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, scrubber);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, difference_button);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, difference);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, scroller);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, lanes);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, filter);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, storylines_scroller);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, storylines);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, storylines_toggle);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, bands_toggle);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, bands_scroller);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, bands);
  gtk_widget_class_bind_template_child (widget_class, NornTimeline, report);
  gtk_widget_class_bind_template_callback (widget_class, share_room);
  gtk_widget_class_bind_template_callback (widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, on_difference_clicked);
}

static void
norn_timeline_init (NornTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_run_left_to_right (self->slider);
}

void
norn_timeline_set_session (NornTimeline *self, NornSession *session)
{
  NornPlayback *playback = norn_session_get_playback (session);

  self->playback = g_object_ref (playback);
  self->shown = norn_shown_lanes_new (playback, norn_session_get_chronicle (session));
  norn_lanes_set_up (self->lanes, session, self->shown);
  norn_lane_filter_set_up (self->filter, playback, self->shown);
  norn_storyline_lanes_set_up (self->storylines, session, self->lanes, self->shown);
  norn_bands_set_up (self->bands, playback, self->lanes);
  norn_report_set_session (self->report, session);
  g_signal_connect_object (self->lanes, "view-changed", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_session_get_simulator (session), "laid-out",
                           G_CALLBACK (norn_lanes_fit), self->lanes, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->shown, "changed", G_CALLBACK (share_room), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

void
norn_timeline_set_brief (NornTimeline *self, gboolean is_brief)
{
  GtkToggleButton *toggles[] = { self->storylines_toggle, self->bands_toggle };

  for (guint i = 0; i < G_N_ELEMENTS (toggles); i++)
    {
      gboolean is_active = gtk_toggle_button_get_active (toggles[i]);

      gtk_toggle_button_set_active (
          toggles[i], !is_brief && (is_active || (self->toggles_set_aside & 1U << i) != 0));
      self->toggles_set_aside &= ~(1U << i);
      self->toggles_set_aside |= (guint) (is_brief && is_active) << i;
    }
  share_room (self);
}

void
norn_timeline_focus (NornTimeline *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->lanes));
}
