#include "app/model/marks.h"

#include "app/model/step-text.h"
#include "runtime/events/milestones.h"
#include "runtime/ties/overlap.h"

/* Of NornMark. Both are NULL until it has a mark. */
typedef struct
{
  GArray *marks, *milestones;
} Lane;

struct NornMarks
{
  GArray *lanes; /* by storyline */
  guint32 next_step;
  const NornWorld *world; /* while it is being read */
};

static void
clear_lane (gpointer data)
{
  Lane *lane = data;

  g_clear_pointer (&lane->marks, g_array_unref);
  g_clear_pointer (&lane->milestones, g_array_unref);
}

NornMarks *
norn_marks_new (void)
{
  NornMarks *self = g_new0 (NornMarks, 1);

  self->lanes = g_array_new (FALSE, TRUE, sizeof (Lane));
  g_array_set_clear_func (self->lanes, clear_lane);
  return self;
}

void
norn_marks_free (NornMarks *self)
{
  g_array_unref (self->lanes);
  g_free (self);
}

static Lane
lane_of (const NornMarks *self, guint32 storyline)
{
  return storyline < self->lanes->len ? g_array_index (self->lanes, Lane, storyline) : (Lane){ 0 };
}

/* How many come before a step. */
static guint
count_before (const GArray *marks, guint64 step)
{
  guint low = 0, high = marks->len;

  if (high == 0 || g_array_index (marks, NornMark, high - 1).step < step)
    return high;
  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (marks, NornMark, middle).step < step)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static NornMarkRun
slice (const GArray *marks, guint32 first, guint32 last)
{
  guint start = marks != NULL ? count_before (marks, first) : 0,
        end = marks != NULL ? count_before (marks, (guint64) last + 1) : 0;

  return start < end ? (NornMarkRun){ &g_array_index (marks, NornMark, start), end - start }
                     : (NornMarkRun){ 0 };
}

void
norn_marks_forget (NornMarks *self, guint32 step)
{
  for (guint32 storyline = 0; step < self->next_step && storyline < self->lanes->len; storyline++)
    {
      Lane lane = lane_of (self, storyline);

      if (lane.marks == NULL)
        continue;
      g_array_set_size (lane.marks, count_before (lane.marks, step));
      g_array_set_size (lane.milestones, count_before (lane.milestones, step));
    }
  self->next_step = MIN (self->next_step, step);
}

/* To the step that is being read. */
static void
add_mark (NornMarks *self, guint32 storyline, NornMarkKind kind, guint32 occurrence)
{
  NornMark mark = { self->next_step, kind, occurrence };
  Lane *lane = &g_array_index (self->lanes, Lane, storyline);

  if (lane->marks == NULL)
    *lane =
        (Lane){ g_array_new (FALSE, FALSE, sizeof mark), g_array_new (FALSE, FALSE, sizeof mark) };
  g_array_append_val (lane->marks, mark);
  if (kind >= NORN_MARK_BEGINS && kind <= NORN_MARK_ENDS)
    g_array_append_val (lane->milestones, mark);
}

static void
note_milestone (void *self, uint32_t storyline, NornMilestone milestone)
{
  NornMarkRun life = norn_marks_get_milestones (self, storyline);

  if (life.count > 0 && life.at[life.count - 1].kind == NORN_MARK_ENDS)
    return;
  if (milestone == NORN_MILESTONE_BINDS)
    add_mark (self, storyline, life.count == 0 ? NORN_MARK_BEGINS : NORN_MARK_RESUMES, 0);
  else
    add_mark (self, storyline, milestone == NORN_MILESTONE_ENDS ? NORN_MARK_ENDS : NORN_MARK_PAUSES,
              0);
}

static void
note_change (void *data, uint32_t storyline, const char *tag, const char *label, int32_t copies)
{
  NornMarks *self = data;

  storyline = norn_overlap_find_live_storyline (self->world, storyline);
  if (norn_marks_get (self, storyline, self->next_step, self->next_step).count == 0)
    add_mark (self, storyline, NORN_MARK_TOUCHED, 0);
}

static void
read_step (NornMarks *self, const NornWorld *world, NornPlace place)
{
  NornStepInfo step = place.step > 0 ? norn_world_step_info (world, place)
                                     : (NornStepInfo){ NORN_STEP_TICK, NORN_NONE };
  guint32 occurrences = norn_world_count_occurrences (world, place);

  if (step.kind != NORN_STEP_TICK)
    add_mark (self, step.storyline, NORN_MARK_STEP, 0);
  for (guint32 i = step.event != NORN_NONE; i < occurrences; i++)
    add_mark (self, norn_world_occurrence (world, place, i).storyline, NORN_MARK_AUTO, i);
  norn_world_visit_milestones (world, place, note_milestone, self);
  if (place.step == norn_world_branch (world, place.branch).length
      && norn_step_ends_history (world, place))
    add_mark (self, NORN_MAIN, NORN_MARK_ENDS, 0);
  if (step.statement != NULL)
    norn_world_visit_changes (world, place, note_change, self);
}

void
norn_marks_extend (NornMarks *self, const NornWorld *world, NornPlace end)
{
  self->world = world;
  g_array_set_size (self->lanes, norn_world_count_storylines (world));
  for (; self->next_step <= end.step; self->next_step++)
    read_step (self, world, (NornPlace){ end.branch, self->next_step });
}

guint32
norn_marks_next_step (const NornMarks *self)
{
  return self->next_step;
}

NornMarkRun
norn_marks_get (const NornMarks *self, guint32 storyline, guint32 first, guint32 last)
{
  return slice (lane_of (self, storyline).marks, first, last);
}

NornMarkRun
norn_marks_get_milestones (const NornMarks *self, guint32 storyline)
{
  return slice (lane_of (self, storyline).milestones, 0, NORN_MAX_STEPS);
}

guint32
norn_marks_find_neighbour (const NornMarks *self, guint32 storyline, guint32 step,
                           gboolean goes_forward)
{
  NornMarkRun run = goes_forward ? norn_marks_get (self, storyline, step + 1, NORN_MAX_STEPS)
                    : step > 0   ? norn_marks_get (self, storyline, 0, step - 1)
                                 : (NornMarkRun){ 0 };

  return run.count > 0 ? run.at[goes_forward ? 0 : run.count - 1].step : NORN_NONE;
}

NornMark
norn_mark_run_lead (NornMarkRun run)
{
  NornMark lead = run.at[0];

  for (guint i = 1; i < run.count && lead.kind != NORN_MARK_STEP; i++)
    if (run.at[i].kind < lead.kind)
      lead = run.at[i];
  return lead;
}

guint32
norn_mark_find_occurrence (NornMark mark, const NornWorld *world, guint32 branch)
{
  if (mark.kind == NORN_MARK_AUTO)
    return mark.occurrence;
  return (mark.kind == NORN_MARK_STEP || mark.kind == NORN_MARK_TOUCHED)
                 && norn_world_step_info (world, (NornPlace){ branch, mark.step }).event
                        != NORN_NONE
             ? 0
             : NORN_NONE;
}
