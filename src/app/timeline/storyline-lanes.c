#include "app/timeline/storyline-lanes.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/timeline/mark-text.h"
#include "app/timeline/storyline-paint.h"
#include "app/widgets/direction.h"

struct _NornStorylineLanes
{
  NornScrollingArea parent_instance;
  NornSession *session;
  NornPlayback *playback;
  NornLanes *lanes;
  NornShownLanes *shown;
  NornPlace playhead;
};

G_DEFINE_FINAL_TYPE (NornStorylineLanes, norn_storyline_lanes, NORN_TYPE_SCROLLING_AREA)

static const NornWorld *
get_world (NornStorylineLanes *self)
{
  return norn_playback_get_world (self->playback);
}

static GtkAdjustment *
get_scroll (NornStorylineLanes *self)
{
  return norn_scrolling_area_get_adjustment (NORN_SCROLLING_AREA (self), GTK_ORIENTATION_VERTICAL);
}

static const NornMarks *
get_marks (NornStorylineLanes *self)
{
  return norn_chronicle_get_marks (norn_session_get_chronicle (self->session));
}

static const NornColumns *
get_columns (NornStorylineLanes *self)
{
  return norn_lanes_get_view (self->lanes).columns;
}

static NornMarkRun
get_cell (NornStorylineLanes *self, guint32 storyline, guint column)
{
  NornColumn steps = norn_columns_get (get_columns (self), column);

  return norn_marks_get (get_marks (self), storyline, steps.first, steps.last);
}

static void
reveal (NornStorylineLanes *self, guint32 storyline)
{
  guint lane = norn_shown_lanes_find (self->shown, storyline);
  double top = (double) lane * NORN_STORYLINE_HEIGHT;

  if (lane != G_MAXUINT && gtk_widget_get_height (GTK_WIDGET (self)) > 0)
    gtk_adjustment_clamp_page (get_scroll (self), top, top + NORN_STORYLINE_HEIGHT);
}

static char *
describe_present (NornStorylineLanes *self)
{
  return norn_describe_cell (self->session, norn_playback_get_storyline (self->playback),
                             norn_columns_find (get_columns (self), self->playhead.step));
}

static void
announce (NornStorylineLanes *self)
{
  g_autofree char *text = get_columns (self) != NULL ? describe_present (self) : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
update_extent (NornStorylineLanes *self)
{
  norn_scrolling_area_set_extent (
      NORN_SCROLLING_AREA (self), GTK_ORIENTATION_VERTICAL,
      self->shown != NULL ? (double) norn_shown_lanes_count (self->shown) * NORN_STORYLINE_HEIGHT
                          : 0,
      gtk_widget_get_height (GTK_WIDGET (self)));
}

/* It follows single steps, but would only flicker while the history plays. */
static void
on_changed (NornStorylineLanes *self)
{
  NornPlace place = norn_world_place (get_world (self));
  gboolean follows = place.step > 0 && ABS ((gint64) place.step - self->playhead.step) == 1
                     && !norn_playback_get_playing (self->playback)
                     && !gtk_widget_has_focus (GTK_WIDGET (self));

  self->playhead = place;
  update_extent (self);
  if (follows)
    reveal (self, norn_world_step_info (get_world (self), place).storyline);
  announce (self);
}

static void
on_storyline_changed (NornStorylineLanes *self)
{
  reveal (self, norn_playback_get_storyline (self->playback));
  announce (self);
}

static void
seek (NornStorylineLanes *self, guint32 step)
{
  if (step != self->playhead.step)
    norn_playback_seek (self->playback, (NornPlace){ self->playhead.branch, step });
}

/* NORN_NONE below the last lane. */
static guint32
storyline_at (NornStorylineLanes *self, double y)
{
  double lane = MAX (0, y + gtk_adjustment_get_value (get_scroll (self))) / NORN_STORYLINE_HEIGHT;

  return lane < norn_shown_lanes_count (self->shown)
             ? norn_shown_lanes_get (self->shown, (guint) lane)
             : NORN_NONE;
}

/* G_MAXUINT over the names, and past the last. */
static guint
column_at (NornStorylineLanes *self, double x)
{
  NornLanesView view = norn_lanes_get_view (self->lanes);
  double column = floor (MAX (0, norn_lanes_position_at (&view, x) + 1));

  return x >= view.gutter && column <= norn_columns_last (view.columns) ? (guint) column
                                                                        : G_MAXUINT;
}

/* Goes through the events of the selected storyline's cell at the playhead, each in turn. */
static void
select_event (NornStorylineLanes *self)
{
  NornMarkRun run = get_cell (self, norn_playback_get_storyline (self->playback),
                              norn_columns_find (get_columns (self), self->playhead.step));
  guint32 selected = norn_playback_get_selected_event (self->playback);
  const NornMark *next = NULL;
  gboolean is_after_selected = FALSE;

  for (const NornMark *mark = run.at; mark != NULL && mark < run.at + run.count; mark++)
    {
      NornPlace place = { self->playhead.branch, mark->step };
      guint32 index = norn_mark_find_occurrence (*mark, get_world (self), place.branch);
      gboolean is_selected =
          index != NORN_NONE
          && norn_world_occurrence (get_world (self), place, index).event == selected;

      if (index == NORN_NONE || mark->kind == NORN_MARK_TOUCHED)
        continue;
      if (next == NULL || (is_after_selected && !is_selected))
        next = mark;
      is_after_selected = is_selected;
    }
  if (next != NULL)
    {
      NornMark mark = *next;

      seek (self, mark.step);
      norn_playback_select_occurrence (
          self->playback, self->playhead,
          norn_mark_find_occurrence (mark, get_world (self), self->playhead.branch));
    }
}

static void
on_pressed (NornStorylineLanes *self, int presses, double x, double y)
{
  guint32 storyline = storyline_at (self, y);
  guint column = column_at (self, x);
  NornMarkRun run;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (storyline == NORN_NONE)
    return;
  norn_playback_set_storyline (self->playback, storyline);
  if (column == G_MAXUINT)
    return;
  run = get_cell (self, storyline, column);
  if (presses == 2)
    select_event (self);
  else
    seek (self, run.count > 0 ? norn_mark_run_lead (run).step
                              : norn_columns_get (get_columns (self), column).last);
}

static void
change_lane (NornStorylineLanes *self, int direction)
{
  guint lane = norn_shown_lanes_find (self->shown, norn_playback_get_storyline (self->playback));
  gint64 wanted = lane != G_MAXUINT ? (gint64) lane + direction : 0;

  norn_playback_set_storyline (
      self->playback,
      norn_shown_lanes_get (self->shown,
                            CLAMP (wanted, 0, (gint64) norn_shown_lanes_count (self->shown) - 1)));
}

static void
seek_mark (NornStorylineLanes *self, gboolean goes_forward)
{
  guint32 step =
      norn_marks_find_neighbour (get_marks (self), norn_playback_get_storyline (self->playback),
                                 self->playhead.step, goes_forward);

  if (step == NORN_NONE)
    step = goes_forward ? norn_world_branch (get_world (self), self->playhead.branch).length : 0;
  seek (self, step);
}

static gboolean
on_key_pressed (NornStorylineLanes *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean is_across = key == GDK_KEY_Left || key == GDK_KEY_Right;

  if (norn_shown_lanes_count (self->shown) == 0 || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    change_lane (self, key == GDK_KEY_Up ? -1 : 1);
  else if (is_across)
    seek_mark (self, key == GDK_KEY_Right);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    select_event (self);
  else if (key == GDK_KEY_space)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.play", NULL);
  else
    return norn_lanes_move_or_zoom (self->lanes, key);
  return GDK_EVENT_STOP;
}

static gboolean
on_scroll (NornStorylineLanes *self, double dx, double dy, GtkEventController *controller)
{
  return norn_lanes_scroll (self->lanes, dx, dy, controller, get_scroll (self));
}

static gboolean
on_query_tooltip (NornStorylineLanes *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint32 storyline = storyline_at (self, y);
  g_autofree char *text = NULL;

  if (by_keyboard || storyline == NORN_NONE)
    return FALSE;
  text = column_at (self, x) != G_MAXUINT
             ? norn_describe_cell (self->session, storyline, column_at (self, x))
             : norn_describe_storyline (self->session, storyline);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
norn_storyline_lanes_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  update_extent (NORN_STORYLINE_LANES (widget));
}

static void
norn_storyline_lanes_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornStorylineLanes *self = NORN_STORYLINE_LANES (widget);
  NornLanesView view = norn_lanes_get_view (self->lanes);
  g_auto (NornPen) pen = norn_pen_make (widget, snapshot, &view);
  double scroll = round (gtk_adjustment_get_value (get_scroll (self)));
  guint end = MIN (norn_shown_lanes_count (self->shown),
                   (guint) ((scroll + pen.height) / NORN_STORYLINE_HEIGHT) + 1);

  if (view.columns == NULL)
    return;
  if (end == 0)
    norn_pen_write (&pen,
                    _ ("No ticked storyline begins on this branch. Tick others, or show all."),
                    norn_fade (pen.text, 0.7F), GRAPHENE_RECT_INIT (0, 0, pen.width, pen.height),
                    PANGO_ALIGN_CENTER);
  else
    norn_storyline_paint_ticks (&pen);
  for (guint lane = (guint) (scroll / NORN_STORYLINE_HEIGHT); lane < end; lane++)
    norn_storyline_paint (&pen, self->session, norn_shown_lanes_get (self->shown, lane),
                          (float) ((double) lane * NORN_STORYLINE_HEIGHT - scroll));
}

static void
norn_storyline_lanes_finalize (GObject *object)
{
  NornStorylineLanes *self = NORN_STORYLINE_LANES (object);

  g_clear_object (&self->shown);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (norn_storyline_lanes_parent_class)->finalize (object);
}

static void
norn_storyline_lanes_class_init (NornStorylineLanesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_storyline_lanes_finalize;
  widget_class->size_allocate = norn_storyline_lanes_size_allocate;
  widget_class->snapshot = norn_storyline_lanes_snapshot;
  gtk_widget_class_set_css_name (widget_class, "nornbands");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
norn_storyline_lanes_init (NornStorylineLanes *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  norn_add_controller (widget, gtk_event_controller_key_new (), "key-pressed",
                       G_CALLBACK (on_key_pressed));
  norn_add_controller (widget,
                       gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                       "scroll", G_CALLBACK (on_scroll));
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Storyline Lanes"), -1);
  norn_run_left_to_right (GTK_WIDGET (self));
}

void
norn_storyline_lanes_set_up (NornStorylineLanes *self, NornSession *session, NornLanes *lanes,
                             NornShownLanes *shown)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  self->lanes = lanes;
  self->shown = g_object_ref (shown);
  g_signal_connect_object (shown, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "storyline-changed", G_CALLBACK (on_storyline_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lanes, "view-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}
