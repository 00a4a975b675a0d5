#include "app/timeline/bands.h"

#include <glib/gi18n.h>

#include "app/model/quest-news.h"
#include "app/timeline/bands-paint.h"
#include "app/widgets/direction.h"
#include "compiler/quests/lookup.h"

struct _NornBands
{
  GtkWidget parent_instance;
  NornPlayback *playback;
  NornLanes *lanes;
  GtkAdjustment *scroll;

  GArray *tracks;
  /* What they were made from. */
  guint edition;
  guint32 length; /* of the branch, when the tracks were last read */
  NornPlace playhead;
  guint wanted_band; /* to bring into view once there is room, or G_MAXUINT */
};

G_DEFINE_FINAL_TYPE (NornBands, norn_bands, GTK_TYPE_WIDGET)

static const NornWorld *
get_world (NornBands *self)
{
  return norn_playback_get_world (self->playback);
}

static const NornTrack *
track_at (NornBands *self, guint band)
{
  return &g_array_index (self->tracks, NornTrack, band);
}

/* G_MAXUINT if it has none. */
static guint
find_selected (NornBands *self)
{
  guint32 quest = norn_playback_get_selected_quest (self->playback);
  guint band = self->tracks->len;

  while (band-- > 0 && track_at (self, band)->quest != quest)
    continue;
  return band;
}

static gboolean
changes_at (NornBands *self, guint band, guint32 step)
{
  const NornStretch *stretch = norn_track_at (track_at (self, band), step);

  return stretch != NULL && stretch->first == step;
}

static void
reveal (NornBands *self, guint band)
{
  double top = (double) band * NORN_BAND_HEIGHT;

  if (band == G_MAXUINT)
    return;
  self->wanted_band = band;
  gtk_adjustment_clamp_page (self->scroll, top, top + NORN_BAND_HEIGHT);
}

/* A viewport ignores a scroll that is made while it is being laid out. */
static gboolean
reveal_wanted (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  NornBands *self = NORN_BANDS (widget);

  if (self->wanted_band < self->tracks->len)
    reveal (self, self->wanted_band);
  self->wanted_band = G_MAXUINT;
  return G_SOURCE_REMOVE;
}

static void
on_extent_changed (NornBands *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_wanted, NULL, NULL);
}

/* Without a selection, the last quest that the step changed: it is what has just opened. */
static void
follow_playhead (NornBands *self)
{
  guint band = find_selected (self);

  if (band == G_MAXUINT && self->playhead.step > 0)
    for (band = self->tracks->len; band-- > 0 && !changes_at (self, band, self->playhead.step);)
      continue;
  reveal (self, band);
}

static void
announce (NornBands *self)
{
  guint band = find_selected (self);
  g_autofree char *text = band != G_MAXUINT ? norn_bands_describe (self, band, self->playhead.step)
                                            : g_strdup (_ ("Up and Down select a quest"));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_changed (NornBands *self)
{
  NornPlace place = norn_world_place (get_world (self)), old = self->playhead;
  guint count = self->tracks->len;
  /* The last step that was read may have got its news since. */
  gboolean is_extended = self->edition == norn_playback_get_edition (self->playback)
                         && place.branch == old.branch
                         && norn_tracks_extend (self->tracks, get_world (self),
                                                (NornPlace){ old.branch, self->length });

  self->edition = norn_playback_get_edition (self->playback);
  self->length = norn_world_branch (get_world (self), place.branch).length;
  self->playhead = place;
  if (!is_extended)
    {
      g_array_unref (self->tracks);
      self->tracks = norn_tracks_new (get_world (self), place.branch);
    }
  if (self->tracks->len != count)
    gtk_widget_set_size_request (GTK_WIDGET (self), -1, (int) self->tracks->len * NORN_BAND_HEIGHT);
  if (place.step != old.step || place.branch != old.branch || self->tracks->len != count)
    follow_playhead (self);
  announce (self);
}

static void
on_selection_changed (NornBands *self)
{
  reveal (self, find_selected (self));
  announce (self);
}

static guint32
step_at (NornBands *self, double x)
{
  NornLanesView view = norn_lanes_get_view (self->lanes);

  if (x < view.gutter)
    return self->playhead.step;
  return (guint32) CLAMP (norn_lanes_step_at (&view, x), 0,
                          norn_world_branch (get_world (self), self->playhead.branch).length);
}

static void
seek (NornBands *self, guint32 step)
{
  if (step != self->playhead.step)
    norn_playback_seek (self->playback, (NornPlace){ self->playhead.branch, step });
}

static void
on_pressed (NornBands *self, int presses, double x, double y)
{
  guint band = (guint) MAX (0, y / NORN_BAND_HEIGHT);
  guint32 step = step_at (self, x);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (band < self->tracks->len)
    norn_playback_select_quest (self->playback, track_at (self, band)->quest);
  seek (self, step);
}

/* To the next or last step that changed a quest, or else to that end of the branch. */
static void
seek_change (NornBands *self, const NornTrack *track, gboolean goes_forward)
{
  guint32 step = self->playhead.step;
  const NornStretch *stretch = norn_track_at (track, goes_forward || step == 0 ? step : step - 1);

  if (!goes_forward)
    seek (self, stretch != NULL ? stretch->first : 0);
  else if (stretch == NULL)
    seek (self, norn_track_stretch (track, 0)->first);
  else
    seek (self, MIN (stretch->last + 1,
                     norn_world_branch (get_world (self), self->playhead.branch).length));
}

static gboolean
on_key_pressed (NornBands *self, guint key, guint code, GdkModifierType modifiers)
{
  guint band = find_selected (self), last = self->tracks->len - 1;

  if (self->tracks->len == 0 || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    {
      band = band == G_MAXUINT ? 0 : key == GDK_KEY_Up ? band - (band > 0) : MIN (band + 1, last);
      norn_playback_select_quest (self->playback, track_at (self, band)->quest);
    }
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && band != G_MAXUINT)
    seek_change (self, track_at (self, band), key == GDK_KEY_Right);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "why");
  else
    return norn_lanes_move_or_zoom (self->lanes, key);
  return GDK_EVENT_STOP;
}

static gboolean
on_scroll (NornBands *self, double dx, double dy, GtkEventController *controller)
{
  return norn_lanes_scroll (self->lanes, dx, dy, controller, self->scroll);
}

static gboolean
on_query_tooltip (NornBands *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint band = by_keyboard ? find_selected (self) : (guint) y / NORN_BAND_HEIGHT;
  g_autofree char *text = NULL;

  if (band >= self->tracks->len)
    return FALSE;
  text = norn_bands_describe (self, band, step_at (self, by_keyboard ? 0 : x));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
norn_bands_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornBands *self = NORN_BANDS (widget);
  NornLanesView view = norn_lanes_get_view (self->lanes);
  g_auto (NornPen) pen = norn_pen_make (widget, snapshot, &view);
  double top = gtk_adjustment_get_value (self->scroll),
         height = gtk_adjustment_get_page_size (self->scroll);
  guint end = MIN (self->tracks->len, (guint) ((top + height) / NORN_BAND_HEIGHT) + 1),
        selected = find_selected (self);
  float playhead = norn_pen_cell_end (&pen, self->playhead.step);

  for (guint band = (guint) (top / NORN_BAND_HEIGHT); band < end; band++)
    norn_band_paint (&pen, get_world (self), track_at (self, band), (float) band * NORN_BAND_HEIGHT,
                     band == selected);
  if (playhead > view.gutter)
    norn_pen_fill (&pen, pen.accent, playhead - 1, (float) top, 2, (float) height);
}

static void
norn_bands_finalize (GObject *object)
{
  NornBands *self = NORN_BANDS (object);

  g_clear_object (&self->playback);
  g_clear_object (&self->scroll);
  g_array_unref (self->tracks);
  G_OBJECT_CLASS (norn_bands_parent_class)->finalize (object);
}

static void
norn_bands_class_init (NornBandsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_bands_finalize;
  widget_class->snapshot = norn_bands_snapshot;
  gtk_widget_class_set_css_name (widget_class, "nornbands");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
norn_bands_init (NornBands *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->tracks = g_array_new (FALSE, FALSE, sizeof (NornTrack));
  self->wanted_band = G_MAXUINT;
  norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  norn_add_controller (widget, gtk_event_controller_key_new (), "key-pressed",
                       G_CALLBACK (on_key_pressed));
  norn_add_controller (widget,
                       gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                       "scroll", G_CALLBACK (on_scroll));
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Quest Bands"), -1);
  norn_run_left_to_right (GTK_WIDGET (self));
}

void
norn_bands_set_up (NornBands *self, NornPlayback *playback, NornLanes *lanes)
{
  self->playback = g_object_ref (playback);
  self->lanes = lanes;
  self->scroll = g_object_ref (
      gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (gtk_widget_get_parent (GTK_WIDGET (self)))));
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lanes, "view-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scroll, "changed", G_CALLBACK (on_extent_changed), self,
                           G_CONNECT_SWAPPED);
}

guint
norn_bands_count (NornBands *self)
{
  return self->tracks->len;
}

char *
norn_bands_describe (NornBands *self, guint band, guint32 step)
{
  const NornTrack *track = track_at (self, band);
  const NornStretch *stretch = norn_track_at (track, step);
  NornQuestNews news = norn_news_of_standing (track->quest, stretch != NULL ? stretch->news.after
                                                                            : (NornStanding){ 0 });
  g_autofree char *title = norn_news_text (get_world (self), &news);
  GString *text = g_string_new (title);

  if (norn_grounds_text (news.after.grounds) != NULL)
    g_string_append_printf (text, " (%s)", norn_grounds_text (news.after.grounds));
  g_string_append_c (text, '\n');
  if (stretch == NULL)
    g_string_append_printf (text, _ ("Opens at step %u"), norn_track_stretch (track, 0)->first);
  else if (stretch->first == 0)
    g_string_append (text, _ ("From the start"));
  else
    g_string_append_printf (text,
                            norn_news_is_replan (&stretch->news) ? _ ("Replanned at step %u")
                                                                 : _ ("Since step %u"),
                            stretch->first);
  return g_string_free (text, FALSE);
}
