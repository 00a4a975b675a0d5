#include "app/timeline/lanes-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/model/contents.h"
#include "app/model/step-changes.h"
#include "app/model/step-text.h"
#include "app/timeline/lanes-text.h"
#include "app/timeline/rounds-paint.h"

#define GAP 2.0F
#define PADDING 6.0F
#define BADGE_SIZE 14.0F
#define MIN_VERDICT_WIDTH 120

typedef struct
{
  const NornPen *pen;
  const NornLanesView *view;
  NornPlayback *playback;
  NornSimulator *simulator;
  NornChronicle *chronicle;
  const NornWorld *world;
  NornPlace playhead;
  guint32 selected;
} Painter;

static float
lane_top (const Painter *self, guint32 branch)
{
  return (float) CLAMP (
      round (NORN_LANES_RULER + (double) branch * self->view->lane_height - self->view->scroll_y),
      -1000, self->pen->height + 1000);
}

/* The corner of a step at which a simulated timeline failed. It fits a cell of any width. */
static void
mark_failure (const Painter *self, graphene_rect_t cell)
{
  graphene_rect_t box = GRAPHENE_RECT_INIT (cell.origin.x + cell.size.width - BADGE_SIZE + GAP,
                                            cell.origin.y - GAP, BADGE_SIZE, BADGE_SIZE);

  norn_pen_box (self->pen, box, norn_theme_colour (self->pen->widget, "error_bg_color"), NULL);
  box.origin.x += (BADGE_SIZE - NORN_PEN_ICON_SIZE) / 2;
  norn_pen_icon (self->pen, "norn-cross-symbolic",
                 norn_theme_colour (self->pen->widget, "error_fg_color"), &box);
}

/* `detail` may be NULL or empty. */
static void
write_title (const Painter *self, const char *title, const char *detail, GdkRGBA ink,
             graphene_rect_t box)
{
  if (detail != NULL && *detail != '\0')
    {
      graphene_rect_inset (&box, 0, GAP);
      box.size.height /= 2;
      norn_pen_write (self->pen, detail, norn_fade (ink, 0.8F),
                      GRAPHENE_RECT_INIT (box.origin.x, box.origin.y + box.size.height,
                                          box.size.width, box.size.height),
                      PANGO_ALIGN_LEFT);
    }
  norn_pen_write (self->pen, title, ink, box, PANGO_ALIGN_LEFT);
}

/* An action goes over its objects, since a line would break in the middle of a name; and an event
 * over its cast. */
static void
write_step (const Painter *self, NornPlace place, GdkRGBA ink, graphene_rect_t box)
{
  NornStepInfo step = norn_world_step_info (self->world, place);
  g_autofree char *title = norn_step_title (self->world, step);
  g_autofree char *cast = norn_step_brief_cast_text (self->world, place);
  g_autofree char *time = step.kind == NORN_STEP_TICK ? norn_time_text (self->world, place) : NULL;
  g_auto (GStrv) parts = norn_step_is_move (step) || step.kind == NORN_STEP_PLAYED
                             ? g_strsplit_set (title, "()", 3)
                             : NULL;

  if (parts != NULL)
    write_title (self, parts[0], parts[1], ink, box);
  else
    write_title (self, title, time != NULL ? time : cast, ink, box);
}

static void
label_cell (const Painter *self, NornPlace place, gboolean differs, GdkRGBA ink,
            graphene_rect_t box)
{
  const char *icon =
      place.step > 0 ? norn_step_icon (norn_world_step_info (self->world, place)) : NULL;
  float hidden = place.step > 0 ? MAX (0, self->view->gutter - box.origin.x) : 0;

  /* A step that is partly under the names keeps the start of its title in sight. */
  box.origin.x += hidden;
  box.size.width -= hidden;
  if (hidden > 0 && box.size.width < NORN_LANES_MIN_TITLED_WIDTH)
    return;
  graphene_rect_inset (&box, place.step > 0 ? PADDING : 0, 0);
  if (differs && g_strcmp0 (icon, "dialog-warning-symbolic") != 0)
    norn_pen_icon (self->pen, "dialog-warning-symbolic", ink, &box);
  if (icon != NULL)
    norn_pen_icon (self->pen, icon, ink, &box);
  if (place.step > 0
      && norn_world_count_occurrences (self->world, place)
             > norn_step_first_auto (self->world, place))
    norn_pen_icon (self->pen, "norn-auto-symbolic", ink, &box);
  if (box.size.width <= NORN_PEN_ICON_SIZE)
    return;
  if (place.step > 0)
    write_step (self, place, ink, box);
  else
    norn_pen_write (self->pen, _ ("Start"), ink, box, PANGO_ALIGN_CENTER);
}

static void
draw_cell (const Painter *self, NornPlace place, guint32 last_lived, guint32 difference)
{
  NornStepInfo step = place.step > 0 ? norn_world_step_info (self->world, place)
                                     : (NornStepInfo){ .event = NORN_NONE };
  gboolean is_lived = place.step <= last_lived,
           is_present = is_lived && place.step == self->playhead.step;
  float left = norn_pen_cell_start (self->pen, place.step);
  float gap = self->view->cell_width >= NORN_LANES_MIN_GAPPED_WIDTH ? GAP : 0;
  graphene_rect_t box =
      GRAPHENE_RECT_INIT (left + gap, lane_top (self, place.branch) + GAP,
                          norn_pen_cell_end (self->pen, place.step) - left - 2 * gap,
                          self->view->lane_height - 2 * GAP);
  gboolean fails = norn_simulator_find_failure (self->simulator, place) != NULL;
  const GdkRGBA *outline = NULL;

  if (place.branch > 0 && place.step <= norn_world_branch (self->world, place.branch).fork
      && !is_present && !fails)
    {
      norn_pen_box (self->pen, box, norn_fade (self->pen->text, 0.03F), NULL);
      if (self->view->cell_width >= NORN_LANES_MIN_TITLED_WIDTH)
        label_cell (self, place, FALSE, norn_fade (self->pen->text, 0.6F), box);
      return;
    }

  if (fails)
    outline = &self->pen->error;
  else if (place.step == difference)
    outline = &self->pen->warning;
  else if (step.event != NORN_NONE && step.event == self->selected)
    outline = &self->pen->text;
  norn_pen_box (self->pen, box,
                is_present ? self->pen->accent_fill : norn_pen_shade (self->pen, is_lived),
                outline);
  if (self->view->cell_width >= NORN_LANES_MIN_TITLED_WIDTH)
    label_cell (
        self, place, place.step == difference,
        is_present ? self->pen->on_accent : norn_fade (self->pen->text, is_lived ? 1 : 0.75F), box);
  if (fails)
    mark_failure (self, box);
}

static const char *
advise_on_moves (const Painter *self)
{
  if (!norn_world_is_planned (self->world))
    return _ ("Planning…");
  if (!norn_playback_can_step (self->playback))
    return _ ("No planned move is left");
  return self->playhead.step == 0 ? _ ("Press Step to follow the plan, or pick a move") : "";
}

/* The simulated timeline that a branch is, as long as it has not been played on. */
static const NornSimulatedTimeline *
find_timeline (const Painter *self, guint32 branch)
{
  const GPtrArray *lane = norn_simulator_get_lane (self->simulator, branch);
  const NornSimulatedTimeline *timeline = lane != NULL ? g_ptr_array_index (lane, 0) : NULL;

  return timeline != NULL && timeline->end.step == norn_world_branch (self->world, branch).length
             ? timeline
             : NULL;
}

static void
write_verdict (const Painter *self, guint32 branch, graphene_rect_t box)
{
  const NornSimulatedTimeline *timeline = find_timeline (self, branch);
  guint others = norn_simulator_get_lane (self->simulator, branch)->len - 1;
  g_autofree char *reason = timeline != NULL ? norn_shorten (timeline->failure.text) : NULL;
  g_autoptr (GString) text =
      g_string_new (timeline != NULL ? _ ("Ok") : _ ("Played on since the simulation"));

  if (reason != NULL)
    g_string_printf (text, _ ("Failed: %s"), reason);
  if (others > 0)
    g_string_append_printf (text,
                            ngettext (" (%u other timeline ends on this lane)",
                                      " (%u other timelines end on this lane)", others),
                            others);
  box.size.width = MAX (self->pen->width - box.origin.x - PADDING, MIN_VERDICT_WIDTH);
  norn_pen_write (self->pen, text->str,
                  reason != NULL ? self->pen->error : norn_fade (self->pen->text, 0.7F), box,
                  PANGO_ALIGN_LEFT);
}

/* What follows a lane's last cell: why it goes no further, or how to go on. */
static void
draw_lane_end (const Painter *self, guint32 branch, NornBranchInfo info, guint32 difference)
{
  gboolean is_here = self->playhead.branch == branch && self->playhead.step == info.length;
  graphene_rect_t box = GRAPHENE_RECT_INIT (norn_pen_cell_end (self->pen, info.length) + 10,
                                            lane_top (self, branch), 420, self->view->lane_height);
  GdkRGBA ink = norn_fade (self->pen->text, 0.7F);
  g_autofree char *shortfall = norn_describe_shortfall (self->playback, branch);

  if (difference == info.length + 1)
    norn_pen_icon (self->pen, "dialog-warning-symbolic", self->pen->warning, &box);
  if (norn_step_ends_history (self->world, (NornPlace){ branch, info.length }))
    {
      norn_pen_icon (self->pen, "norn-ending-symbolic", ink, &box);
      norn_pen_write (self->pen, _ ("The end"), ink, box, PANGO_ALIGN_LEFT);
    }
  else if (norn_simulator_get_lane (self->simulator, branch) != NULL)
    write_verdict (self, branch, box);
  else if (norn_playback_steps_by_plan (self->playback))
    norn_pen_write (self->pen, is_here ? advise_on_moves (self) : "", ink, box, PANGO_ALIGN_LEFT);
  else if (is_here && norn_contains_only_rules (norn_playback_get_compilation (self->playback)))
    norn_pen_write (self->pen, _ ("State a fact, roll dice or draw a card to take a step"), ink,
                    box, PANGO_ALIGN_LEFT);
  else if (is_here && norn_world_status (self->world) == NORN_STALLED)
    norn_pen_write (self->pen, _ ("No event is eligible"), ink, box, PANGO_ALIGN_LEFT);
  else if (shortfall != NULL)
    write_title (self, shortfall,
                 is_here && self->view->lane_height >= NORN_LANE_HEIGHT ? _ ("Step to see why")
                                                                        : NULL,
                 self->pen->warning, box);
  else if (is_here && info.length == 0)
    norn_pen_write (self->pen, _ ("Press Step or Play to begin the history"), ink, box,
                    PANGO_ALIGN_LEFT);
}

/* With storylines, each branch has columns of its own. */
static NornLanesView
view_branch (const Painter *self, guint32 branch)
{
  NornLanesView view = *self->view;

  view.columns = norn_chronicle_get_columns (self->chronicle, branch);
  return view;
}

static void
draw_lane (const Painter *self, guint32 branch)
{
  NornBranchInfo info = norn_world_branch (self->world, branch);
  guint32 last_lived =
      MIN (self->playhead.step,
           norn_world_last_shared_step (self->world, branch, self->playhead.branch));
  guint32 difference = norn_playback_get_first_difference (self->playback, branch);
  guint32 first = branch > 0 && branch != self->playhead.branch ? info.fork + 1 : 0;

  /* The lane of its parent may be out of sight, so the playhead's branch is shown whole. */
  if (first > 0)
    norn_pen_fill (self->pen, norn_fade (self->pen->text, 0.2F), self->view->gutter,
                   lane_top (self, branch) + self->view->lane_height / 2.0F,
                   MAX (0, norn_pen_cell_end (self->pen, info.fork) - self->view->gutter), 1);
  if (self->view->columns != NULL)
    norn_rounds_paint_lane (
        self->pen, self->world,
        (NornRoundsLane){ branch, lane_top (self, branch), first, last_lived, difference });
  else
    for (guint32 step = MAX (self->pen->first_step, first);
         step <= MIN (self->pen->last_step, info.length); step++)
      draw_cell (self, (NornPlace){ branch, step }, last_lived, difference);
  if (self->view->columns == NULL || norn_columns_length (self->view->columns) == info.length)
    draw_lane_end (self, branch, info, difference);
}

static void
draw_branch (Painter self, guint32 branch)
{
  NornLanesView view = view_branch (&self, branch);
  NornPen pen = norn_pen_with_view (*self.pen, &view);

  self.view = &view;
  self.pen = &pen;
  draw_lane (&self, branch);
}

static void
draw_forks (const Painter *self)
{
  for (guint32 branch = 1; branch < norn_world_count_branches (self->world); branch++)
    {
      NornBranchInfo info = norn_world_branch (self->world, branch);
      float top = lane_top (self, info.parent) + self->view->lane_height / 2.0F;
      NornLanesView view = view_branch (self, branch);
      NornPen pen = norn_pen_with_view (*self->pen, &view);

      norn_pen_fill (self->pen, norn_fade (self->pen->text, 0.5F),
                     norn_pen_cell_end (&pen, info.fork) - 1, top, 2,
                     lane_top (self, branch) + self->view->lane_height / 2.0F - top + 1);
    }
}

static void
draw_ruler (const Painter *self)
{
  guint32 interval = norn_pen_ruler_interval (self->pen);

  for (guint32 step = MAX (interval, self->pen->first_step / interval * interval);
       step <= self->pen->last_step; step += interval)
    {
      g_autofree char *number = g_strdup_printf ("%u", step);
      graphene_rect_t box = GRAPHENE_RECT_INIT (norn_pen_cell_end (self->pen, step - 0.5) - 50, 0,
                                                100, NORN_LANES_RULER);

      norn_pen_write (self->pen, number,
                      step == self->playhead.step ? self->pen->accent
                                                  : norn_fade (self->pen->text, 0.55F),
                      box, PANGO_ALIGN_CENTER);
    }
}

/* Draws a simulated lane's mark at the start of `box`, and takes its room out of that. */
static void
draw_verdict (const Painter *self, guint32 branch, graphene_rect_t *box)
{
  const NornSimulatedTimeline *timeline = find_timeline (self, branch);

  if (timeline == NULL)
    norn_pen_icon (self->pen, "document-edit-symbolic", norn_fade (self->pen->text, 0.6F), box);
  else if (timeline->failure.text == NULL)
    norn_pen_icon (self->pen, "norn-tick-symbolic", self->pen->success, box);
  else
    norn_pen_icon (self->pen, "norn-cross-symbolic", self->pen->error, box);
}

static void
draw_lane_name (const Painter *self, guint32 branch)
{
  g_autofree char *title = norn_simulator_name_branch (self->simulator, branch);
  graphene_rect_t box = GRAPHENE_RECT_INIT (12, lane_top (self, branch), self->view->gutter - 14,
                                            self->view->lane_height);
  gboolean is_current = branch == self->playhead.branch;

  if (is_current)
    norn_pen_fill (self->pen, self->pen->accent, 0, box.origin.y + box.size.height * 0.18F, 3,
                   box.size.height * 0.64F);
  if (norn_simulator_get_lane (self->simulator, branch) != NULL)
    draw_verdict (self, branch, &box);
  norn_pen_write (self->pen, title, norn_fade (self->pen->text, is_current ? 1 : 0.7F), box,
                  PANGO_ALIGN_LEFT);
}

void
norn_lanes_paint (GtkWidget *widget, GtkSnapshot *snapshot, const NornLanesView *view,
                  NornSession *session)
{
  NornPlayback *playback = norn_session_get_playback (session);
  const NornWorld *world = norn_playback_get_world (playback);
  g_auto (NornPen) pen = norn_pen_make (widget, snapshot, view);
  Painter self = {
    .pen = &pen,
    .view = view,
    .playback = playback,
    .simulator = norn_session_get_simulator (session),
    .chronicle = norn_session_get_chronicle (session),
    .world = world,
    .playhead = norn_world_place (world),
    .selected = norn_playback_get_selected_event (playback),
  };
  guint32 first_lane = MAX (0, norn_lanes_lane_at (view, NORN_LANES_RULER));
  guint32 end_lane =
      MIN (norn_world_count_branches (world), MAX (0, norn_lanes_lane_at (view, pen.height)) + 1);
  float playhead = norn_pen_cell_end (&pen, self.playhead.step);

  norn_pen_clip (&pen, 0, NORN_LANES_RULER);
  for (guint32 branch = first_lane; branch < end_lane; branch++)
    draw_lane_name (&self, branch);
  gtk_snapshot_pop (snapshot);

  norn_pen_clip (&pen, view->gutter, NORN_LANES_RULER);
  draw_forks (&self);
  for (guint32 branch = first_lane; branch < end_lane; branch++)
    draw_branch (self, branch);
  gtk_snapshot_pop (snapshot);

  if (view->columns != NULL)
    norn_rounds_paint_unit (&pen, world);
  norn_pen_clip (&pen, view->gutter, 0);
  if (view->columns != NULL)
    norn_rounds_paint_ruler (&pen, world);
  else
    draw_ruler (&self);
  norn_pen_fill (&pen, pen.accent, playhead - 1, 4, 2, pen.height);
  norn_pen_fill (&pen, pen.accent, playhead - 4, 2, 8, 6);
  gtk_snapshot_pop (snapshot);
}
