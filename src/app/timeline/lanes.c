#include "app/timeline/lanes.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/timeline/lanes-paint.h"
#include "app/timeline/lanes-text.h"
#include "app/widgets/drawing.h"

#define DEFAULT_CELL_WIDTH 152.0
#define MIN_CELL_WIDTH 0.5
#define MAX_CELL_WIDTH 260.0
#define ZOOM_STEP 1.25
#define END_ROOM 150.0
#define MARGIN 16
#define PAGE_STEPS 10

struct _NornLanes
{
  GtkWidget parent_instance;
  NornSession *session;
  NornPlayback *playback;
  GtkAdjustment *adjustments[2]; /* by orientation */
  double cell_width;
  NornPlace shown_playhead;
  gboolean wants_fit;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (NornLanes, norn_lanes, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY
};

static guint view_changed_signal;

static const NornWorld *
get_world (NornLanes *self)
{
  return self->playback != NULL ? norn_playback_get_world (self->playback) : NULL;
}

static void
redraw (NornLanes *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, view_changed_signal, 0);
}

static guint32
count_most_steps (NornLanes *self)
{
  const NornWorld *world = get_world (self);
  guint32 most = 0;

  for (guint32 branch = 0; world != NULL && branch < norn_world_count_branches (world); branch++)
    most = MAX (most, norn_world_branch (world, branch).length);
  return most;
}

static void
configure (GtkAdjustment *adjustment, double extent, double page)
{
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0,
                            MAX (extent, page), NORN_LANE_HEIGHT, page * 0.9, page);
}

static void
update_extent (NornLanes *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  NornLanesView view = norn_lanes_get_view (self);

  configure (self->adjustments[GTK_ORIENTATION_HORIZONTAL],
             norn_lanes_cell_end (&view, count_most_steps (self)) + END_ROOM,
             MAX (1, (float) gtk_widget_get_width (widget) - view.gutter));
  configure (self->adjustments[GTK_ORIENTATION_VERTICAL],
             norn_lanes_get_full_height (self) - NORN_LANES_RULER,
             MAX (1, gtk_widget_get_height (widget) - NORN_LANES_RULER));
  redraw (self);
}

static void
scroll_to_playhead (NornLanes *self)
{
  NornLanesView view = norn_lanes_get_view (self);
  NornPlace playhead = self->shown_playhead;
  double end = norn_lanes_cell_end (&view, playhead.step),
         top = (double) playhead.branch * view.lane_height;

  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;
  gtk_adjustment_clamp_page (self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                             end - self->cell_width - MARGIN,
                             end + (norn_playback_is_in_past (self->playback) ? MARGIN : END_ROOM));
  gtk_adjustment_clamp_page (self->adjustments[GTK_ORIENTATION_VERTICAL], top,
                             top + view.lane_height + NORN_LANES_BOTTOM_ROOM);
}

static guint32
clamp_step (NornLanes *self, guint32 branch, double step)
{
  return CLAMP (step, 0, norn_world_branch (get_world (self), branch).length);
}

/* The step whose cell is under a point. */
static gboolean
find_cell (NornLanes *self, double x, double y, NornPlace *place)
{
  NornLanesView view = norn_lanes_get_view (self);
  double lane = norn_lanes_lane_at (&view, y), step = norn_lanes_step_at (&view, x);
  NornBranchInfo info;

  if (get_world (self) == NULL || x < view.gutter || y < NORN_LANES_RULER
      || lane >= norn_world_count_branches (get_world (self)))
    return FALSE;
  info = norn_world_branch (get_world (self), (guint32) lane);
  *place = (NornPlace){ (guint32) lane, clamp_step (self, (guint32) lane, step) };
  return (step >= info.fork + 1 || place->branch == self->shown_playhead.branch)
         && step < info.length + 1;
}

static void
select_step (NornLanes *self, NornPlace place)
{
  if (place.step == 0)
    return;
  if (norn_world_step_info (get_world (self), place).statement != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "world");
  else
    norn_playback_select_event (self->playback,
                                norn_world_step_info (get_world (self), place).event);
}

static void
on_drag_begin (NornLanes *self, double x, double y)
{
  const NornWorld *world = get_world (self);
  NornLanesView view = norn_lanes_get_view (self);
  double lane = norn_lanes_lane_at (&view, y);
  NornPlace place;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (world == NULL)
    return;
  place = norn_world_place (world);
  if (y >= NORN_LANES_RULER && lane < norn_world_count_branches (world))
    place.branch = (guint32) lane;
  /* A click on a lane's name goes to its end. */
  place.step = clamp_step (self, place.branch,
                           x < view.gutter ? G_MAXDOUBLE : norn_lanes_step_at (&view, x));
  norn_playback_seek (self->playback, place);
}

static void
on_drag_update (NornLanes *self, double offset_x, double offset_y, GtkGestureDrag *gesture)
{
  NornLanesView view = norn_lanes_get_view (self);
  NornPlace place;
  double start_x;

  gtk_gesture_drag_get_start_point (gesture, &start_x, NULL);
  if (get_world (self) == NULL || start_x < view.gutter || fabs (offset_x) < 4)
    return;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  place = norn_world_place (get_world (self));
  place.step = clamp_step (self, place.branch, norn_lanes_step_at (&view, start_x + offset_x));
  if (place.step != self->shown_playhead.step)
    norn_playback_seek (self->playback, place);
}

static void
on_pressed (NornLanes *self, int presses, double x, double y)
{
  if (presses == 2 && get_world (self) != NULL)
    select_step (self, norn_world_place (get_world (self)));
}

static void
zoom (NornLanes *self, double factor)
{
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_HORIZONTAL];
  NornLanesView view = norn_lanes_get_view (self);
  double anchor = norn_lanes_cell_end (&view, self->shown_playhead.step) - view.scroll_x;

  view.cell_width = self->cell_width =
      CLAMP (self->cell_width * factor, MIN_CELL_WIDTH, MAX_CELL_WIDTH);
  update_extent (self);
  /* The playhead stays where it is on screen. */
  gtk_adjustment_set_value (adjustment,
                            norn_lanes_cell_end (&view, self->shown_playhead.step) - anchor);
}

static gboolean
on_scroll (NornLanes *self, double dx, double dy, GtkEventController *controller)
{
  return norn_lanes_scroll (self, dx, dy, controller, self->adjustments[GTK_ORIENTATION_VERTICAL]);
}

static void
change_lane (NornLanes *self, int direction)
{
  NornPlace place = norn_world_place (get_world (self));

  place.branch = CLAMP ((gint64) place.branch + direction, 0,
                        norn_world_count_branches (get_world (self)) - 1);
  place.step = clamp_step (self, place.branch, place.step);
  norn_playback_seek (self->playback, place);
}

static gboolean
on_key_pressed (NornLanes *self, guint key, guint code, GdkModifierType modifiers)
{
  if (get_world (self) == NULL || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    change_lane (self, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    select_step (self, norn_world_place (get_world (self)));
  else if (key == GDK_KEY_space || key == GDK_KEY_Delete)
    gtk_widget_activate_action (GTK_WIDGET (self),
                                key == GDK_KEY_space ? "win.play" : "win.drop-branch", NULL);
  else
    return norn_lanes_move_or_zoom (self, key);
  return GDK_EVENT_STOP;
}

static gboolean
on_query_tooltip (NornLanes *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  NornLanesView view = norn_lanes_get_view (self);
  double lane = norn_lanes_lane_at (&view, y);
  g_autofree char *text = NULL;
  NornPlace place;

  if (by_keyboard || get_world (self) == NULL)
    return FALSE;
  if (find_cell (self, x, y, &place))
    text = norn_describe_step (self->session, place);
  else if (y >= NORN_LANES_RULER
           && norn_simulator_get_lane (norn_session_get_simulator (self->session), (guint32) lane)
                  != NULL)
    text = norn_describe_branch (self->session, (guint32) lane);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_changed (NornLanes *self)
{
  const NornWorld *world = get_world (self);
  NornPlace place = norn_world_place (world);
  g_autofree char *branch = norn_describe_branch (self->session, place.branch),
                  *step = norn_describe_step (self->session, place);
  g_autofree char *value = g_strdup_printf ("%s\n%s", branch, step);
  gboolean has_moved =
      place.branch != self->shown_playhead.branch || place.step != self->shown_playhead.step;

  self->shown_playhead = place;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
                                  (double) norn_world_branch (world, place.branch).length,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double) place.step,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, value, -1);
  update_extent (self);
  if (has_moved)
    scroll_to_playhead (self);
}

static void
norn_lanes_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  NornLanes *self = NORN_LANES (widget);
  gboolean has_shrunk =
      (float) width - norn_lanes_get_view (self).gutter
      < gtk_adjustment_get_page_size (self->adjustments[GTK_ORIENTATION_HORIZONTAL]);

  update_extent (self);
  if (self->wants_fit)
    {
      double room = (float) width - norn_lanes_get_view (self).gutter - END_ROOM - MARGIN;

      self->cell_width =
          CLAMP (room / (count_most_steps (self) + 1), MIN_CELL_WIDTH, DEFAULT_CELL_WIDTH);
      update_extent (self);
    }
  if (has_shrunk || self->wants_fit)
    scroll_to_playhead (self);
  self->wants_fit = FALSE;
}

static void
norn_lanes_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornLanes *self = NORN_LANES (widget);
  NornLanesView view = norn_lanes_get_view (self);

  if (get_world (self) != NULL)
    norn_lanes_paint (widget, snapshot, &view, self->session);
}

static void
norn_lanes_finalize (GObject *object)
{
  NornLanes *self = NORN_LANES (object);

  g_clear_object (&self->session);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  G_OBJECT_CLASS (norn_lanes_parent_class)->finalize (object);
}

static void
norn_lanes_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, NORN_LANES (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
norn_lanes_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GtkAdjustment *adjustment = id <= PROP_VADJUSTMENT ? g_value_get_object (value) : NULL;

  if (adjustment != NULL
      && g_set_object (&NORN_LANES (object)->adjustments[id - PROP_HADJUSTMENT], adjustment))
    g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (redraw), object,
                             G_CONNECT_SWAPPED);
}

static void
norn_lanes_class_init (NornLanesClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->finalize = norn_lanes_finalize;
  object_class->get_property = norn_lanes_get_property;
  object_class->set_property = norn_lanes_set_property;
  widget_class->size_allocate = norn_lanes_size_allocate;
  widget_class->snapshot = norn_lanes_snapshot;
  view_changed_signal = g_signal_new ("view-changed", NORN_TYPE_LANES, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_css_name (widget_class, "nornlanes");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void
norn_lanes_init (NornLanes *self)
{
  GtkGesture *drag = norn_add_controller (GTK_WIDGET (self), gtk_gesture_drag_new (), "drag-begin",
                                          G_CALLBACK (on_drag_begin));

  self->cell_width = DEFAULT_CELL_WIDTH;
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  norn_add_controller (GTK_WIDGET (self), gtk_gesture_click_new (), "pressed",
                       G_CALLBACK (on_pressed));
  norn_add_controller (GTK_WIDGET (self),
                       gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                       "scroll", G_CALLBACK (on_scroll));
  norn_add_controller (GTK_WIDGET (self), gtk_event_controller_key_new (), "key-pressed",
                       G_CALLBACK (on_key_pressed));
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Timeline"), -1);
}

void
norn_lanes_set_session (NornLanes *self, NornSession *session)
{
  NornPlayback *playback = norn_session_get_playback (session);

  self->session = g_object_ref (session);
  self->playback = playback;
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_session_get_simulator (session), "changed", G_CALLBACK (on_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}

NornLanesView
norn_lanes_get_view (NornLanes *self)
{
  const NornWorld *world = get_world (self);
  gboolean has_quests = world != NULL && norn_program_count_quests (norn_world_program (world)) > 0;

  return (NornLanesView){ self->cell_width,
                          gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL]),
                          gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_VERTICAL]),
                          has_quests ? NORN_LANES_QUEST_GUTTER : NORN_LANES_GUTTER,
                          has_quests && self->cell_width < NORN_LANES_MIN_TITLED_WIDTH
                              ? NORN_THIN_LANE_HEIGHT
                              : NORN_LANE_HEIGHT };
}

/* The report may be about to take some of the room. */
void
norn_lanes_fit (NornLanes *self)
{
  self->wants_fit = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

gboolean
norn_lanes_move_or_zoom (NornLanes *self, guint key)
{
  static const struct
  {
    guint key;
    gint64 steps;
  } moves[] = {
    { GDK_KEY_Left, -1 },
    { GDK_KEY_Right, 1 },
    { GDK_KEY_Page_Up, -PAGE_STEPS },
    { GDK_KEY_Page_Down, PAGE_STEPS },
    { GDK_KEY_Home, -(gint64) NORN_MAX_STEPS },
    { GDK_KEY_End, NORN_MAX_STEPS },
  };

  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    if (key == moves[i].key)
      {
        norn_playback_move (self->playback, moves[i].steps);
        return GDK_EVENT_STOP;
      }
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    zoom (self, key == GDK_KEY_minus ? 1 / ZOOM_STEP : ZOOM_STEP);
  else if (key == GDK_KEY_0)
    norn_lanes_fit (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

gboolean
norn_lanes_scroll (NornLanes *self, double dx, double dy, GtkEventController *controller,
                   GtkAdjustment *down)
{
  GtkAdjustment *across = self->adjustments[GTK_ORIENTATION_HORIZONTAL];
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (controller);
  gboolean is_wheel =
      gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller))
      == GDK_SCROLL_UNIT_WHEEL;
  /* With nothing out of sight below, the wheel may as well move through time. */
  gboolean goes_across =
      fabs (dx) > fabs (dy) || (modifiers & GDK_SHIFT_MASK)
      || (is_wheel && gtk_adjustment_get_upper (down) <= gtk_adjustment_get_page_size (down));

  if (modifiers & GDK_CONTROL_MASK)
    zoom (self, pow (ZOOM_STEP, is_wheel ? -dy : -dy / 20));
  else if (goes_across)
    gtk_adjustment_set_value (across, gtk_adjustment_get_value (across)
                                          + (dx + dy) * (is_wheel ? DEFAULT_CELL_WIDTH : 1));
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

int
norn_lanes_get_full_height (NornLanes *self)
{
  guint32 lanes = get_world (self) != NULL ? norn_world_count_branches (get_world (self)) : 0;

  return NORN_LANES_RULER + (int) lanes * (int) norn_lanes_get_view (self).lane_height
         + NORN_LANES_BOTTOM_ROOM;
}
