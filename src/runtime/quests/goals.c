/* Finds the standing of the quest in hand, trying the cheapest thing first: its goal may hold, the
 * move may be the head of its plan, or the plan may not depend on what changed. Then the plan is
 * mended, and only then searched for. One that still waits is always searched for again, since the
 * change may have opened a way that does not. */
#include <string.h>

#include "runtime/events/occurrence.h"
#include "runtime/quests/settler.h"
#include "runtime/quests/watches.h"

#define WORD_COST 2
/* What a search still gets after a stop, so that small quests keep their plans. */
#define LAST_ALLOWANCE 200000

static NornStatus
conclude (NornSettler *self, NornQuestStatus status, NornGrounds grounds, NornPlan plan,
          bool is_shortest)
{
  bool is_settled =
      status == NORN_QUEST_DONE || (status == NORN_QUEST_UNREACHABLE && !self->quest->reopens);

  norn_settler_set_standing (self, self->index,
                             &(NornStanding){ status, grounds, 0, self->chapter->goal,
                                              self->standing.parent, self->standing.parent_goal,
                                              plan, is_shortest,
                                              is_settled ? 0 : self->chapter->watch });
  return norn_settler_move_on (self);
}

void
norn_settler_try_goal (NornSettler *self, uint32_t goal)
{
  self->chapter->goal = goal;
  self->chapter->has_mended =
      self->standing.status != NORN_QUEST_REACHABLE || goal != self->standing.goal;
}

static NornRange
goal_atoms (const NornSettler *self)
{
  return self->book->goals.at[self->quest->goals.start + self->chapter->goal].atoms;
}

static uint32_t
count_words (const NornSettler *self, const uint32_t *move)
{
  return 1 + norn_action_arity (self->book, *move);
}

static bool
plan_has (const NornSettler *self, uint32_t index, const uint32_t *move)
{
  const uint32_t *step = norn_saga_plan_step (self->saga, self->standing.plan, index);

  return *step == *move && memcmp (step, move, count_words (self, step) * sizeof *step) == 0;
}

static bool
step_waits (const NornSettler *self, uint32_t index)
{
  return self->book->actions.at[*norn_saga_plan_step (self->saga, self->standing.plan, index)]
      .is_wait;
}

static bool
plan_waits (const NornSettler *self)
{
  for (uint32_t i = 0; i < self->standing.plan.length && norn_range_length (self->quest->waits) > 0;
       i++)
    if (step_waits (self, i))
      return true;
  return false;
}

/* Whether `auto` events or storylines added to what the move did. */
static bool
has_sequel (const NornSettler *self)
{
  NornPlace place = norn_world_place_at (self->world, self->chapter->step);

  return norn_world_count_occurrences (self->world, place) > 0
         || norn_step_begins (self->world, place, NORN_NONE);
}

/* Plans take rolls to be fixed, but a move may make one lapse. A rule may override what is granted.
 */
static bool
follows_plan (const NornSettler *self)
{
  return norn_settler_has_move (self) && self->standing.plan.length > 1
         && plan_has (self, 0, self->saga->moves.at + self->chapter->move) && !step_waits (self, 0)
         && !has_sequel (self) && !norn_settler_is_alerted (self, true);
}

/* The conditions of a step of the old plan; one past its last, those of the goal. */
static NornRange
conditions_at (const NornSettler *self, uint32_t index, const uint32_t **out_objects)
{
  const uint32_t *move = index < self->standing.plan.length
                             ? norn_saga_plan_step (self->saga, self->standing.plan, index)
                             : NULL;

  *out_objects = move != NULL ? move + 1 : NULL;
  return move != NULL ? self->book->actions.at[*move].pre : goal_atoms (self);
}

/* The step's changes and their relations must be marked. */
static bool
plan_reads_change (NornSettler *self)
{
  for (uint32_t index = 0; index <= self->standing.plan.length; index++)
    {
      const uint32_t *objects;
      NornRange atoms = conditions_at (self, index, &objects);

      self->budget -= (int64_t) WORD_COST * norn_range_length (atoms);
      for (const NornAtom *atom = self->book->atoms.at + atoms.start;
           atom < self->book->atoms.at + atoms.end; atom++)
        {
          NornQuestFact fact;

          if (!norn_saga_is_marked (self->saga, self->book->relations.at[atom->relation].term))
            continue;
          norn_atom_bind (self->book, atom, objects, &fact);
          if (norn_saga_is_marked (self->saga, norn_quest_fact_find (self->world, &fact)))
            return true;
        }
    }
  return false;
}

static bool
mark_changes (NornSettler *self)
{
  if (!norn_saga_clear_marks (self->world))
    return false;
  for (uint32_t i = 0; i < self->step.count; i++)
    {
      norn_saga_mark (self->saga, self->step.changes[i].fact);
      norn_saga_mark (self->saga,
                      norn_catalog_relation (self->world->catalog, self->step.changes[i].fact));
    }
  return true;
}

/* The old plan's moves, and those of its conditions that hold. */
static bool
write_old_plan (const NornSettler *self, NornIndices *facts, NornIndices *moves)
{
  for (uint32_t index = 0; index <= self->standing.plan.length; index++)
    {
      const uint32_t *objects;
      NornRange atoms = conditions_at (self, index, &objects);

      if (objects != NULL
          && !norn_array_append (self->allocator, moves, objects - 1,
                                 count_words (self, objects - 1)))
        return false;
      for (uint32_t i = atoms.start; i < atoms.end; i++)
        {
          NornQuestFact fact;

          norn_atom_bind (self->book, &self->book->atoms.at[i], objects, &fact);
          if (norn_world_has_quest_fact (self->world, &fact)
              && !norn_words_add_fact (self->world, facts, &fact))
            return false;
        }
    }
  return true;
}

static NornStatus
start_solver (NornSettler *self)
{
  NornPlanning *planning = norn_allocate (self->allocator, sizeof *planning);
  NornChapter *chapter = self->chapter;
  NornIndices facts = { 0 }, moves = { 0 };
  bool is_written;

  if (planning == NULL)
    return NORN_NO_MEMORY;
  *planning =
      (NornPlanning){ *self->allocator, self->book, NULL, self->saga->current, self->index };
  is_written = chapter->has_mended
                   ? norn_words_add_view (self->world, &facts, &self->world->store, self->index)
                   : write_old_plan (self, &facts, &moves);
  self->budget -= (int64_t) WORD_COST * facts.count;
  if (is_written && chapter->has_mended)
    planning->solver =
        norn_solver_new (&planning->allocator, self->book, self->index, chapter->goal, &facts);
  else if (is_written)
    planning->solver = norn_solver_new_mending (&planning->allocator, self->book, self->index,
                                                chapter->goal, &facts, &moves);
  norn_array_free (self->allocator, &facts);
  norn_array_free (self->allocator, &moves);
  if (planning->solver == NULL
      || (self->quest->is_ruled && !norn_solver_heed_rules (planning->solver, self->world)))
    {
      norn_planning_free (planning);
      return NORN_NO_MEMORY;
    }
  chapter->planning = planning;
  return NORN_OK;
}

/* For a plan that needed no solver, so that what it depends on is as it was. */
static NornStatus
keep_to_plan (NornSettler *self, NornPlan plan, bool is_shortest)
{
  NornStanding standing = self->standing;
  uint32_t watch =
      norn_watch_join (self->world, self->index, NULL, self->chapter->watch, standing.watch);

  if (watch == NORN_NONE)
    return NORN_NO_MEMORY;
  self->chapter->watch = watch;
  return plan.start != standing.plan.start || is_shortest != standing.is_shortest
                 || watch != standing.watch
             ? conclude (self, NORN_QUEST_REACHABLE, NORN_GROUNDS_NONE, plan, is_shortest)
             : norn_settler_move_on (self);
}

static NornStatus
approach_goal (NornSettler *self)
{
  NornPlan plan = self->standing.plan;

  if (norn_atoms_hold (self->world, goal_atoms (self), NULL, self->quest))
    return conclude (self, NORN_QUEST_DONE, NORN_GROUNDS_NONE, (NornPlan){ 0 }, false);
  if (self->chapter->has_mended)
    return start_solver (self);
  if (follows_plan (self))
    return keep_to_plan (self, (NornPlan){ plan.start + 1, plan.length - 1 },
                         self->standing.is_shortest);
  if (!mark_changes (self))
    return NORN_NO_MEMORY;
  return norn_settler_checks_save (self) || plan_waits (self) || plan_reads_change (self)
                 || norn_settler_is_alerted (self, false)
             ? start_solver (self)
             : keep_to_plan (self, plan, false);
}

static bool
is_rest_of_plan (const NornSettler *self, const NornVerdictOnGoal *verdict)
{
  const uint32_t *move = verdict->moves;
  uint32_t length = self->standing.plan.length;

  if (verdict->length > length)
    return false;
  for (uint32_t i = length - verdict->length; i < length; i++, move += count_words (self, move))
    if (!plan_has (self, i, move))
      return false;
  return true;
}

/* Each subquest that ends leaves its parent the rest of its plan, which is stored only once. */
static bool
keep_plan (NornSettler *self, const NornVerdictOnGoal *verdict, NornPlan *out_plan)
{
  NornSaga *saga = self->saga;
  NornPlan old = self->standing.plan;
  uint32_t words = 0;

  if (is_rest_of_plan (self, verdict))
    {
      *out_plan = (NornPlan){ old.start + old.length - verdict->length, verdict->length };
      return true;
    }
  *out_plan = (NornPlan){ saga->plan_steps.count, verdict->length };
  if (!norn_array_reserve (self->allocator, &saga->plan_steps, verdict->length))
    return false;
  for (uint32_t i = 0; i < verdict->length; i++)
    {
      saga->plan_steps.at[out_plan->start + i] = saga->moves.count + words;
      words += count_words (self, verdict->moves + words);
    }
  if (!norn_array_append (self->allocator, &saga->moves, verdict->moves, words))
    return false;
  saga->plan_steps.count += verdict->length;
  return true;
}

static void
drop_solver (NornChapter *chapter)
{
  norn_planning_free (chapter->planning);
  chapter->planning = NULL;
}

static NornStatus
run_solver (NornSettler *self)
{
  NornChapter *chapter = self->chapter;
  NornSolver *solver = chapter->planning->solver;
  int64_t allowance = LAST_ALLOWANCE;
  NornStatus status = norn_solver_run (solver, chapter->gives_up ? &allowance : &self->budget);
  NornVerdictOnGoal verdict;
  NornPlan plan = { 0 };
  uint32_t watch;

  self->budget -= LAST_ALLOWANCE - allowance;
  if (status == NORN_NO_MEMORY && norn_solver_reads_world (solver) && !chapter->gives_up)
    drop_solver (chapter);
  if (status != NORN_OK && !chapter->gives_up)
    return status;
  norn_solver_stop (solver);
  verdict = norn_solver_verdict (solver);
  if (!chapter->has_mended
      && (verdict.status != NORN_QUEST_REACHABLE || (verdict.waits && !chapter->gives_up)))
    {
      drop_solver (chapter);
      chapter->has_mended = true;
      return NORN_OK;
    }
  watch =
      norn_watch_join (self->world, self->index, norn_solver_watched (solver), chapter->watch, 0);
  if (watch == NORN_NONE
      || (verdict.status == NORN_QUEST_REACHABLE && !keep_plan (self, &verdict, &plan)))
    return NORN_NO_MEMORY;
  drop_solver (chapter);
  chapter->watch = watch;
  if (verdict.status != NORN_QUEST_UNREACHABLE
      || chapter->goal + 1 == norn_range_length (self->quest->goals))
    return conclude (self, verdict.status, verdict.grounds, plan, verdict.is_shortest);
  /* Only a quest that reopens will come back to the goal that it has lost. */
  chapter->watch = self->quest->reopens ? watch : 0;
  norn_settler_try_goal (self, chapter->goal + 1);
  return NORN_OK;
}

NornStatus
norn_settler_pursue_goal (NornSettler *self)
{
  return self->chapter->planning != NULL ? run_solver (self) : approach_goal (self);
}
