#include "app/timeline/lanes.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/step-text.h"
#include "app/timeline/lanes-paint.h"
#include "app/widgets/drawing.h"

#define MAX_TOLD_CHANGES 8
#define DEFAULT_CELL_WIDTH 152.0
#define MIN_CELL_WIDTH 4.0
#define MAX_CELL_WIDTH 260.0
#define ZOOM_STEP 1.25
#define END_ROOM 150.0
#define MARGIN 16
#define BOTTOM_ROOM 8
#define PAGE_STEPS 10

struct _NornLanes
{
  GtkWidget parent_instance;
  NornPlayback *playback;
  GtkAdjustment *adjustments[2]; /* by orientation */
  double cell_width;
  NornPlace shown_playhead;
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

static const NornWorld *
get_world (NornLanes *self)
{
  return self->playback != NULL ? norn_playback_get_world (self->playback) : NULL;
}

static NornLanesView
get_view (NornLanes *self)
{
  return (NornLanesView){ self->cell_width,
                          gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL]),
                          gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_VERTICAL]) };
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
  NornLanesView view = get_view (self);
  guint32 lanes = get_world (self) != NULL ? norn_world_count_branches (get_world (self)) : 0,
          longest = 0;

  for (guint32 branch = 0; branch < lanes; branch++)
    longest = MAX (longest, norn_world_branch (get_world (self), branch).length);
  configure (self->adjustments[GTK_ORIENTATION_HORIZONTAL],
             norn_lanes_cell_end (&view, longest) + END_ROOM,
             MAX (1, gtk_widget_get_width (widget) - NORN_LANES_GUTTER));
  configure (self->adjustments[GTK_ORIENTATION_VERTICAL],
             norn_lanes_height_for (lanes) - NORN_LANES_RULER,
             MAX (1, gtk_widget_get_height (widget) - NORN_LANES_RULER));
  gtk_widget_queue_draw (widget);
}

static void
scroll_to_playhead (NornLanes *self)
{
  NornLanesView view = get_view (self);
  NornPlace playhead = self->shown_playhead;
  double end = norn_lanes_cell_end (&view, playhead.step),
         top = (double) playhead.branch * NORN_LANE_HEIGHT;

  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;
  gtk_adjustment_clamp_page (self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                             end - self->cell_width - MARGIN,
                             end + (norn_playback_is_in_past (self->playback) ? MARGIN : END_ROOM));
  gtk_adjustment_clamp_page (self->adjustments[GTK_ORIENTATION_VERTICAL], top,
                             top + NORN_LANE_HEIGHT + BOTTOM_ROOM);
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
  NornLanesView view = get_view (self);
  double lane = norn_lanes_lane_at (&view, y), step = norn_lanes_step_at (&view, x);
  NornBranchInfo info;

  if (get_world (self) == NULL || x < NORN_LANES_GUTTER || y < NORN_LANES_RULER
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
  NornLanesView view = get_view (self);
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
                           x < NORN_LANES_GUTTER ? G_MAXDOUBLE : norn_lanes_step_at (&view, x));
  norn_playback_seek (self->playback, place);
}

static void
on_drag_update (NornLanes *self, double offset_x, double offset_y, GtkGestureDrag *gesture)
{
  NornLanesView view = get_view (self);
  NornPlace place;
  double start_x;

  gtk_gesture_drag_get_start_point (gesture, &start_x, NULL);
  if (get_world (self) == NULL || start_x < NORN_LANES_GUTTER || fabs (offset_x) < 4)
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
  NornLanesView view = get_view (self);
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
  GtkAdjustment *across = self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                *down = self->adjustments[GTK_ORIENTATION_VERTICAL];
  gboolean is_wheel =
      gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller))
      == GDK_SCROLL_UNIT_WHEEL;

  if (gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK)
    zoom (self, pow (ZOOM_STEP, is_wheel ? -dy : -dy / 20));
  /* With no lanes out of sight, the wheel may as well move through time. */
  else if (is_wheel && gtk_adjustment_get_upper (down) <= gtk_adjustment_get_page_size (down))
    gtk_adjustment_set_value (across, gtk_adjustment_get_value (across) + dy * DEFAULT_CELL_WIDTH);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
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

  if (get_world (self) == NULL || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;
  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    if (key == moves[i].key)
      {
        norn_playback_move (self->playback, moves[i].steps);
        return GDK_EVENT_STOP;
      }

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    change_lane (self, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    zoom (self, key == GDK_KEY_minus ? 1 / ZOOM_STEP : ZOOM_STEP);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    select_step (self, norn_world_place (get_world (self)));
  else if (key == GDK_KEY_space || key == GDK_KEY_Delete)
    gtk_widget_activate_action (GTK_WIDGET (self),
                                key == GDK_KEY_space ? "win.play" : "win.drop-branch", NULL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static char *
describe_place (NornLanes *self, NornPlace place)
{
  const NornWorld *world = get_world (self);
  g_autofree char *title = NULL, *note = NULL, *changes = NULL;
  GString *text = g_string_new (NULL);

  if (place.step == 0)
    return g_string_free (g_string_append (text, _ ("Start")), FALSE);
  title = norn_step_title (world, norn_world_step_info (world, place));
  note = norn_step_note (norn_world_step_info (world, place));
  g_string_printf (text, _ ("Step %u: %s"), place.step, title);
  if (note != NULL)
    g_string_append_printf (text, "\n%s", note);
  if ((changes = norn_step_changes_text (world, place, MAX_TOLD_CHANGES)) != NULL)
    g_string_append_printf (text, "\n%s", changes);
  if (place.step == norn_playback_get_first_difference (self->playback, place.branch))
    g_string_append_printf (text, "\n%s",
                            _ ("The first step that differs from what you last played"));
  return g_string_free (text, FALSE);
}

static gboolean
on_query_tooltip (NornLanes *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = NULL;
  NornPlace place;

  if (by_keyboard || !find_cell (self, x, y, &place))
    return FALSE;
  text = describe_place (self, place);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
on_changed (NornLanes *self)
{
  const NornWorld *world = get_world (self);
  NornPlace place = norn_world_place (world);
  g_autofree char *branch = norn_branch_title (world, place.branch),
                  *step = describe_place (self, place);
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
  gboolean has_shrunk = width - NORN_LANES_GUTTER < gtk_adjustment_get_page_size (
                            self->adjustments[GTK_ORIENTATION_HORIZONTAL]);

  update_extent (self);
  if (has_shrunk)
    scroll_to_playhead (self);
}

static void
norn_lanes_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornLanes *self = NORN_LANES (widget);
  NornLanesView view = get_view (self);

  if (get_world (self) != NULL)
    norn_lanes_paint (widget, snapshot, &view, self->playback);
}

static void
norn_lanes_finalize (GObject *object)
{
  NornLanes *self = NORN_LANES (object);

  g_clear_object (&self->playback);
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
    g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                             object, G_CONNECT_SWAPPED);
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
norn_lanes_set_playback (NornLanes *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}

int
norn_lanes_height_for (guint32 lanes)
{
  return NORN_LANES_RULER + (int) lanes * NORN_LANE_HEIGHT + BOTTOM_ROOM;
}
