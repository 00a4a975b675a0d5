#include "app/timeline/lanes.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/timeline/lanes-paint.h"
#include "app/timeline/lanes-text.h"
#include "app/widgets/direction.h"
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
  NornScrollingArea parent_instance;
  NornSession *session;
  NornPlayback *playback;
  NornShownLanes *shown;
  double cell_width;
  NornPlace shown_playhead;
  gboolean wants_fit;
  gboolean owes_scroll; /* to a playhead that the chronicle has yet to reach */
};

G_DEFINE_FINAL_TYPE (NornLanes, norn_lanes, NORN_TYPE_SCROLLING_AREA)

static const NornWorld *
get_world (NornLanes *self)
{
  return self->playback != NULL ? norn_playback_get_world (self->playback) : NULL;
}

static GtkAdjustment *
get_adjustment (NornLanes *self, GtkOrientation orientation)
{
  return norn_scrolling_area_get_adjustment (NORN_SCROLLING_AREA (self), orientation);
}

static NornChronicle *
get_chronicle (NornLanes *self)
{
  return norn_session_get_chronicle (self->session);
}

static NornLanesView
view_branch (NornLanes *self, guint32 branch)
{
  NornLanesView view = norn_lanes_get_view (self);

  view.columns = norn_chronicle_get_columns (get_chronicle (self), branch);
  return view;
}

/* Or cells, without storylines. */
static guint32
count_most_columns (NornLanes *self)
{
  const NornWorld *world = get_world (self);
  guint32 most = 0;

  for (guint32 branch = 0; world != NULL && branch < norn_world_count_branches (world); branch++)
    {
      const NornColumns *columns = norn_chronicle_get_columns (get_chronicle (self), branch);

      most = MAX (most, columns != NULL ? norn_columns_last (columns)
                                        : norn_world_branch (world, branch).length);
    }
  return most;
}

static void
update_extent (NornLanes *self)
{
  NornScrollingArea *area = NORN_SCROLLING_AREA (self);
  NornLanesView view = norn_lanes_get_view (self);
  double page = (float) gtk_widget_get_width (GTK_WIDGET (self)) - view.gutter;
  double extent = norn_lanes_column_end (&view, count_most_columns (self)) + END_ROOM;

  /* The view keeps its place while a replay is being read. */
  if (view.columns != NULL && norn_chronicle_is_reading (get_chronicle (self)))
    extent = MAX (extent, view.scroll_x + page);
  norn_scrolling_area_set_extent (area, GTK_ORIENTATION_HORIZONTAL, extent, page);
  norn_scrolling_area_set_extent (area, GTK_ORIENTATION_VERTICAL,
                                  norn_lanes_get_full_height (self) - NORN_LANES_RULER,
                                  gtk_widget_get_height (GTK_WIDGET (self)) - NORN_LANES_RULER);
}

static void
scroll_to_playhead (NornLanes *self)
{
  NornLanesView view = norn_lanes_get_view (self);
  NornPlace playhead = self->shown_playhead;
  double end = norn_lanes_column_end (&view, view.columns != NULL
                                                 ? norn_columns_find (view.columns, playhead.step)
                                                 : playhead.step),
         top = (double) playhead.branch * view.lane_height;

  self->owes_scroll = view.columns != NULL && norn_columns_length (view.columns) < playhead.step;
  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0 || self->owes_scroll)
    return;
  gtk_adjustment_clamp_page (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL),
                             end - self->cell_width - MARGIN,
                             end + (norn_playback_is_in_past (self->playback) ? MARGIN : END_ROOM));
  gtk_adjustment_clamp_page (get_adjustment (self, GTK_ORIENTATION_VERTICAL), top,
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
  double lane = norn_lanes_lane_at (&view, y), step;
  NornBranchInfo info;

  if (get_world (self) == NULL || x < view.gutter || y < NORN_LANES_RULER
      || lane >= norn_world_count_branches (get_world (self)))
    return FALSE;
  view = view_branch (self, (guint32) lane);
  step = norn_lanes_step_at (&view, x);
  info = norn_world_branch (get_world (self), (guint32) lane);
  *place = (NornPlace){ (guint32) lane, clamp_step (self, (guint32) lane, step) };
  return (step >= info.fork + 1 || place->branch == self->shown_playhead.branch)
         && step < info.length + 1;
}

static void
select_step (NornLanes *self, NornPlace place)
{
  NornStepInfo step;

  if (place.step == 0)
    return;
  step = norn_world_step_info (get_world (self), place);
  if (step.event != NORN_NONE)
    norn_playback_select_occurrence (self->playback, place, 0);
  else if (step.statement != NULL || step.kind == NORN_STEP_TICK)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "world");
  else
    {
      norn_playback_set_storyline (self->playback, step.storyline);
      norn_playback_select_event (self->playback, NORN_NONE);
    }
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
  view = view_branch (self, place.branch);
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
  GtkAdjustment *adjustment = get_adjustment (self, GTK_ORIENTATION_HORIZONTAL);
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
  return norn_lanes_scroll (self, dx, dy, controller,
                            get_adjustment (self, GTK_ORIENTATION_VERTICAL));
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
  if (has_moved || self->owes_scroll)
    scroll_to_playhead (self);
}

static void
norn_lanes_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  NornLanes *self = NORN_LANES (widget);
  gboolean has_shrunk =
      (float) width - norn_lanes_get_view (self).gutter
      < gtk_adjustment_get_page_size (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL));

  update_extent (self);
  if (self->wants_fit)
    {
      double room = (float) width - norn_lanes_get_view (self).gutter - END_ROOM - MARGIN;

      self->cell_width =
          CLAMP (room / (count_most_columns (self) + 1), MIN_CELL_WIDTH, DEFAULT_CELL_WIDTH);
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
  g_clear_object (&self->shown);
  G_OBJECT_CLASS (norn_lanes_parent_class)->finalize (object);
}

static void
norn_lanes_class_init (NornLanesClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->finalize = norn_lanes_finalize;
  widget_class->size_allocate = norn_lanes_size_allocate;
  widget_class->snapshot = norn_lanes_snapshot;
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
  norn_run_left_to_right (GTK_WIDGET (self));
}

void
norn_lanes_set_up (NornLanes *self, NornSession *session, NornShownLanes *shown)
{
  NornPlayback *playback = norn_session_get_playback (session);

  self->session = g_object_ref (session);
  self->playback = playback;
  self->shown = g_object_ref (shown);
  g_signal_connect_object (get_chronicle (self), "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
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
  const NornColumns *columns =
      world != NULL
          ? norn_chronicle_get_columns (get_chronicle (self), norn_world_place (world).branch)
          : NULL;

  return (NornLanesView){
    self->cell_width,
    gtk_adjustment_get_value (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL)),
    gtk_adjustment_get_value (get_adjustment (self, GTK_ORIENTATION_VERTICAL)),
    (float) (has_quests        ? NORN_LANES_QUEST_GUTTER
             : columns != NULL ? NORN_LANES_STORYLINE_GUTTER
                               : NORN_LANES_GUTTER),
    columns != NULL || (has_quests && self->cell_width < NORN_LANES_MIN_TITLED_WIDTH)
        ? NORN_THIN_LANE_HEIGHT
        : NORN_LANE_HEIGHT,
    columns
  };
}

/* The report may be about to take some of the room. */
void
norn_lanes_fit (NornLanes *self)
{
  self->wants_fit = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* With storylines, the keys that go far go from round to round, and the arrows keep to a filter. */
static gint64
measure_move (NornLanes *self, gint64 steps)
{
  const NornColumns *columns = norn_lanes_get_view (self).columns;
  gint64 from = self->shown_playhead.step;
  guint column;

  if (ABS (steps) == 1 && norn_shown_lanes_is_filtered (self->shown))
    return norn_shown_lanes_find_step (self->shown, from, steps > 0) - from;
  if (columns == NULL || ABS (steps) != PAGE_STEPS)
    return steps;
  column = norn_columns_find (columns, from + (steps > 0));
  return norn_columns_get (columns, column - (steps < 0 && column > 0)).last - from;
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
        norn_playback_move (self->playback, measure_move (self, moves[i].steps));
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
  GtkAdjustment *across = get_adjustment (self, GTK_ORIENTATION_HORIZONTAL);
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
