/* Brings the quests up to date with a chapter: its status commands first, and then each quest that
 * reads what changed, in the order of declaration, with any subquests that it opens.
 *
 * A quest tries the cheapest thing first: its goal may hold, the move may be the head of its plan,
 * or the plan may not mention what changed. Then the plan is mended, and only then searched for.
 * Each turn takes its memory before it changes anything, so it can be taken again.
 */
#include <string.h>

#include "runtime/occurrence.h"
#include "runtime/quests/facts.h"

#define TURN_COST 50
#define WORD_COST 2
/* What a search still gets after a stop, so that small quests keep their plans. */
#define LAST_ALLOWANCE 200000

typedef struct
{
  NornWorld *world;
  const NornAllocator *allocator;
  const NornQuestbook *book;
  NornSaga *saga;
  NornChapter *chapter;
  NornStepView step; /* its changes since the round began */
  int64_t budget;

  /* The quest in hand. */
  NornAgenda *agenda;
  uint32_t index;
  const NornQuest *quest;
  NornStanding standing;
} Settler;

/* There must be room for its news. */
static void
set_standing (Settler *self, uint32_t quest, NornStanding after)
{
  NornStanding *standing = &self->saga->standings.at[quest];
  NornChapter *chapter = self->chapter;

  after.since = after.status != standing->status || after.goal != standing->goal
                        || after.grounds == NORN_GROUNDS_COMMAND
                    ? chapter->step
                    : standing->since;
  if (chapter->news.count == 0 || chapter->news.at[chapter->news.count - 1].quest != quest)
    chapter->news.at[chapter->news.count++] = (NornQuestNews){ quest, *standing };
  *standing = chapter->news.at[chapter->news.count - 1].after = after;
}

static void
open_quest (Settler *self, uint32_t quest, uint32_t parent, uint32_t parent_goal)
{
  set_standing (self, quest,
                (NornStanding){ NORN_QUEST_UNKNOWN, NORN_GROUNDS_WAITING, .parent = parent,
                                .parent_goal = parent_goal });
}

static void
obey (Settler *self, const NornStatusCommand *command)
{
  NornStanding standing = self->saga->standings.at[command->quest];

  if (command->status == NORN_QUEST_INACTIVE && standing.status == NORN_QUEST_INACTIVE)
    return;
  if (command->parent != NORN_NONE || command->status == NORN_QUEST_INACTIVE)
    {
      standing.parent = command->status != NORN_QUEST_INACTIVE ? command->parent : NORN_NONE;
      standing.parent_goal = command->parent_goal;
    }
  set_standing (self, command->quest,
                (NornStanding){ command->status,
                                command->status == NORN_QUEST_UNKNOWN ? NORN_GROUNDS_WAITING
                                                                      : NORN_GROUNDS_COMMAND,
                                .goal = command->goal, .parent = standing.parent,
                                .parent_goal = standing.parent_goal });
}

static NornRange
commands_of (const Settler *self, uint32_t move)
{
  return self->book->actions.at[norn_chapter_move (self->world, self->chapter, move).action]
      .commands;
}

/* Only the first round is about the move. */
static bool
has_move (const Settler *self)
{
  return self->chapter->move != NORN_NONE && !self->chapter->is_later_round;
}

static int
compare_quests (void *data, const void *a, const void *b)
{
  return (*(const uint32_t *) a > *(const uint32_t *) b)
         - (*(const uint32_t *) a < *(const uint32_t *) b);
}

static bool
touch (Settler *self, NornRange quests)
{
  return norn_array_append (self->allocator, &self->chapter->touched.quests,
                            self->book->indices.at + quests.start, norn_range_length (quests));
}

/* The watchers of one of its objects will do for a fact, while they keep the list shorter than
 * its relation's readers would. */
static bool
touch_readers (Settler *self, NornTerm term)
{
  NornTerm relation = norn_catalog_relation (self->world->catalog, term);
  NornQuestFact fact = { 0 };
  NornRange readers, fewest;

  if (norn_saga_is_marked (self->saga, relation)
      || !norn_quest_fact_read (self->world, term, &fact))
    return true;
  readers = fewest = self->book->readers.at[fact.relation];
  for (uint32_t i = 0; i < norn_relation_arity (self->book, fact.relation); i++)
    if (norn_range_length (self->book->watchers.at[fact.objects[i]]) < norn_range_length (fewest))
      fewest = self->book->watchers.at[fact.objects[i]];
  if (self->chapter->touched.quests.count + norn_range_length (fewest)
      < norn_range_length (readers))
    return touch (self, fewest);
  norn_saga_mark (self->saga, relation);
  return touch (self, readers);
}

static bool
list_touched (Settler *self)
{
  NornIndices *quests = &self->chapter->touched.quests;
  uint32_t kept = 0;

  quests->count = 0;
  if (self->chapter->step == 0 && !self->chapter->is_later_round)
    {
      if (!norn_array_append (self->allocator, quests, NULL, self->book->quests.count))
        return false;
      for (uint32_t i = 0; i < quests->count; i++)
        quests->at[i] = i;
      return true;
    }

  if (!norn_saga_clear_marks (self->world))
    return false;
  for (uint32_t i = 0; i < self->step.count; i++)
    if (!touch_readers (self, self->step.changes[i].fact))
      return false;
  /* A command may let a parent open a subquest again. */
  for (NornRange range = has_move (self) ? commands_of (self, 0) : (NornRange){ 0 };
       range.start < range.end; range.start++)
    {
      uint32_t quest = self->book->commands.at[range.start].quest;

      if (!norn_array_push (self->allocator, quests, quest)
          || !touch (self, self->book->parents.at[quest]))
        return false;
    }
  if (!norn_array_sort (self->allocator, quests, compare_quests, NULL))
    return false;
  for (uint32_t i = 0; i < quests->count; i++)
    if (kept == 0 || quests->at[i] != quests->at[kept - 1])
      quests->at[kept++] = quests->at[i];
  quests->count = kept;
  return true;
}

static NornStatus
begin_chapter (Settler *self)
{
  uint32_t moves = norn_chapter_count_moves (self->world, self->chapter), commands = 0;

  for (uint32_t move = 0; move < moves; move++)
    commands += norn_range_length (commands_of (self, move));
  if (!list_touched (self) || !norn_array_reserve (self->allocator, &self->chapter->news, commands))
    return NORN_NO_MEMORY;
  for (uint32_t move = 0; move < moves; move++)
    for (NornRange range = commands_of (self, move); range.start < range.end; range.start++)
      obey (self, &self->book->commands.at[range.start]);
  self->chapter->is_begun = true;
  self->chapter->round.end = self->step.count;
  return NORN_OK;
}

static void
read_changes (Settler *self)
{
  uint32_t seen = self->chapter->round.start;

  self->step = norn_history_changes (&self->world->history,
                                     (NornPlace){ self->world->place.branch, self->chapter->step });
  self->step.count -= seen;
  self->step.changes = self->step.count > 0 ? self->step.changes + seen : NULL;
}

static NornStatus
begin_round (Settler *self)
{
  NornChapter *chapter = self->chapter;

  chapter->is_later_round = true;
  chapter->round.start = chapter->round.end;
  read_changes (self);
  chapter->touched.done = 0;
  if (!list_touched (self))
    {
      chapter->touched.quests.count = 0;
      return NORN_NO_MEMORY;
    }
  chapter->round.end += self->step.count;
  chapter->owes_round = false;
  return NORN_OK;
}

static bool
sees_change (const Settler *self)
{
  for (uint32_t i = 0; i < self->step.count; i++)
    {
      NornQuestFact fact = { 0 };

      if (norn_quest_fact_read (self->world, self->step.changes[i].fact, &fact)
          && norn_questbook_lists (self->book, self->book->readers.at[fact.relation], self->index)
          && norn_quest_find_stranger (self->book, self->quest, &fact) == NORN_NONE)
        return true;
    }
  return false;
}

static bool
holds_after (const Settler *self, NornRange atoms, const uint32_t *move)
{
  const NornQuestbook *book = self->book;
  const NornAction *action = &book->actions.at[move[0]];

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact fact;
      bool holds;

      norn_atom_bind (book, &book->atoms.at[i], NULL, &fact);
      holds = norn_atoms_find (book, action->add, move + 1, &fact) != NULL
              || (norn_world_has_quest_fact (self->world, &fact)
                  && norn_atoms_find (book, action->rem, move + 1, &fact) == NULL);
      if (holds == book->atoms.at[i].is_negated)
        return false;
    }
  return true;
}

static bool
stands_for (const Settler *self, const uint32_t *move, const NornQuest *subquest)
{
  for (uint32_t goal = subquest->goals.start; goal < subquest->goals.end; goal++)
    if (holds_after (self, self->book->goals.at[goal].atoms, move))
      return norn_atoms_hold (self->world, subquest->preconditions, NULL, NULL);
  return false;
}

/* Ends the turn of the quest in hand. */
static NornStatus
move_on (Settler *self)
{
  NornStanding standing = self->saga->standings.at[self->index];
  NornIndices *opened = &self->chapter->opened.quests;
  const uint32_t *head;

  self->agenda->done++;
  self->chapter->goal = NORN_NONE;
  if (standing.status != NORN_QUEST_REACHABLE)
    return NORN_OK;
  head = norn_saga_plan_step (self->saga, standing.plan, 0);
  for (uint32_t i = self->quest->subquests.start;
       i < self->quest->subquests.end && self->book->actions.at[*head].is_abstract; i++)
    {
      uint32_t subquest = self->book->indices.at[i];

      if (self->saga->standings.at[subquest].status == NORN_QUEST_INACTIVE
          && stands_for (self, head, &self->book->quests.at[subquest]))
        {
          open_quest (self, subquest, self->index, standing.goal);
          opened->at[opened->count++] = subquest;
        }
    }
  return NORN_OK;
}

static NornStatus
conclude (Settler *self, NornQuestStatus status, NornGrounds grounds, NornPlan plan,
          bool is_shortest)
{
  set_standing (self, self->index,
                (NornStanding){ status, grounds, 0, self->chapter->goal, self->standing.parent,
                                self->standing.parent_goal, plan, is_shortest });
  return move_on (self);
}

static void
try_goal (Settler *self, uint32_t goal)
{
  self->chapter->goal = goal;
  self->chapter->has_mended =
      self->standing.status != NORN_QUEST_REACHABLE || goal != self->standing.goal;
}

/* One that got its status in this step has seen the first round's changes. It is looked at again
 * only while it has a plan, so that the rounds come to an end. */
static bool
is_due (const Settler *self)
{
  return self->standing.since != self->chapter->step
         || (self->chapter->is_later_round && self->standing.status == NORN_QUEST_REACHABLE);
}

/* Decides whether the quest needs any planning. */
static NornStatus
take_up (Settler *self)
{
  NornStanding standing = self->standing;

  if (standing.status == NORN_QUEST_INACTIVE && self->quest->is_main
      && norn_atoms_hold (self->world, self->quest->preconditions, NULL, NULL))
    open_quest (self, self->index, NORN_NONE, 0);
  else if (standing.grounds == NORN_GROUNDS_WAITING)
    try_goal (self, standing.goal);
  else if (norn_standing_can_change (self->quest, standing) && is_due (self) && sees_change (self))
    try_goal (self, self->quest->reopens ? 0 : standing.goal);
  else
    return move_on (self);
  return NORN_OK;
}

static NornRange
goal_atoms (const Settler *self)
{
  return self->book->goals.at[self->quest->goals.start + self->chapter->goal].atoms;
}

static uint32_t
count_words (const Settler *self, const uint32_t *move)
{
  return 1 + norn_action_arity (self->book, *move);
}

static bool
plan_has (const Settler *self, uint32_t index, const uint32_t *move)
{
  const uint32_t *step = norn_saga_plan_step (self->saga, self->standing.plan, index);

  return *step == *move && memcmp (step, move, count_words (self, step) * sizeof *step) == 0;
}

static bool
follows_plan (const Settler *self)
{
  return has_move (self) && self->standing.plan.length > 1
         && plan_has (self, 0, self->saga->moves.at + self->chapter->move);
}

/* The conditions of a step of the old plan; one past its last, those of the goal. */
static NornRange
conditions_at (const Settler *self, uint32_t index, const uint32_t **out_objects)
{
  const uint32_t *move = index < self->standing.plan.length
                             ? norn_saga_plan_step (self->saga, self->standing.plan, index)
                             : NULL;

  *out_objects = move != NULL ? move + 1 : NULL;
  return move != NULL ? self->book->actions.at[*move].pre : goal_atoms (self);
}

/* The step's changes and their relations must be marked. */
static bool
plan_reads_change (Settler *self)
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
mark_changes (Settler *self)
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
write_old_plan (const Settler *self, NornIndices *facts, NornIndices *moves)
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
start_solver (Settler *self)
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
  if (planning->solver == NULL)
    {
      norn_planning_free (planning);
      return NORN_NO_MEMORY;
    }
  chapter->planning = planning;
  return NORN_OK;
}

static NornStatus
approach_goal (Settler *self)
{
  NornPlan plan = self->standing.plan;

  if (norn_atoms_hold (self->world, goal_atoms (self), NULL, self->quest))
    return conclude (self, NORN_QUEST_DONE, NORN_GROUNDS_NONE, (NornPlan){ 0 }, false);
  if (self->chapter->has_mended)
    return start_solver (self);
  if (follows_plan (self))
    return conclude (self, NORN_QUEST_REACHABLE, NORN_GROUNDS_NONE,
                     (NornPlan){ plan.start + 1, plan.length - 1 }, self->standing.is_shortest);
  if (!mark_changes (self))
    return NORN_NO_MEMORY;
  if (plan_reads_change (self))
    return start_solver (self);
  return self->standing.is_shortest
             ? conclude (self, NORN_QUEST_REACHABLE, NORN_GROUNDS_NONE, plan, false)
             : move_on (self);
}

static bool
is_rest_of_plan (const Settler *self, const NornVerdictOnGoal *verdict)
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
keep_plan (Settler *self, const NornVerdictOnGoal *verdict, NornPlan *out_plan)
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

static NornStatus
run_solver (Settler *self)
{
  NornChapter *chapter = self->chapter;
  NornSolver *solver = chapter->planning->solver;
  int64_t allowance = LAST_ALLOWANCE;
  NornStatus status = norn_solver_run (solver, chapter->gives_up ? &allowance : &self->budget);
  NornVerdictOnGoal verdict;
  NornPlan plan = { 0 };

  self->budget -= LAST_ALLOWANCE - allowance;
  if (status != NORN_OK && !chapter->gives_up)
    return status;
  norn_solver_stop (solver);
  verdict = norn_solver_verdict (solver);
  if (verdict.status == NORN_QUEST_REACHABLE && !keep_plan (self, &verdict, &plan))
    return NORN_NO_MEMORY;
  norn_planning_free (chapter->planning);
  chapter->planning = NULL;

  if (!chapter->has_mended && verdict.status != NORN_QUEST_REACHABLE)
    chapter->has_mended = true;
  else if (verdict.status == NORN_QUEST_UNREACHABLE
           && chapter->goal + 1 < norn_range_length (self->quest->goals))
    try_goal (self, chapter->goal + 1);
  else
    return conclude (self, verdict.status, verdict.grounds, plan, verdict.is_shortest);
  return NORN_OK;
}

static void
end_chapter (Settler *self)
{
  norn_chapter_drop_work (self->allocator, self->chapter);
  norn_array_trim (self->allocator, &self->chapter->news);
  self->chapter->is_planned = true;
  if (self->saga->current > 0)
    return;
  self->saga->start_moves = self->saga->moves.count;
  self->saga->start_plan_steps = self->saga->plan_steps.count;
}

static NornStatus
take_turn (Settler *self)
{
  NornChapter *chapter = self->chapter;
  uint32_t subquests;

  if (!chapter->is_begun)
    return begin_chapter (self);
  self->agenda =
      chapter->opened.done < chapter->opened.quests.count ? &chapter->opened : &chapter->touched;
  if (self->agenda->done == self->agenda->quests.count)
    {
      if (chapter->owes_round)
        return begin_round (self);
      end_chapter (self);
      return NORN_OK;
    }

  self->index = self->agenda->quests.at[self->agenda->done];
  self->quest = &self->book->quests.at[self->index];
  self->standing = self->saga->standings.at[self->index];
  subquests = norn_range_length (self->quest->subquests);
  if (!norn_array_reserve (self->allocator, &chapter->news, 1 + subquests)
      || !norn_array_reserve (self->allocator, &chapter->opened.quests, subquests))
    return NORN_NO_MEMORY;
  if (chapter->goal == NORN_NONE)
    return take_up (self);
  return chapter->planning != NULL ? run_solver (self) : approach_goal (self);
}

/* Lets the rules settle, on each new status too if they read those. */
static NornStatus
tell_rules (Settler *self)
{
  NornWorld *world = self->world;
  NornStatus status = norn_rules_catch_up (world, &self->budget);

  if (status == NORN_OK && norn_occurrence_owes_statuses (world))
    {
      self->chapter->owes_round = true;
      norn_rules_propose (world,
                          &(NornDraft){ .event = NORN_NONE, .outcome = NORN_NONE, .amends = true });
      status = norn_rules_catch_up (world, &self->budget);
    }
  return status == NORN_REFUSED ? NORN_FAULT : status;
}

bool
norn_saga_cares (const NornWorld *world, const NornAct *act)
{
  return false;
}

NornStatus
norn_world_plan (NornWorld *world, int64_t budget)
{
  NornChapter *chapter = &world->saga.chapters.at[world->saga.current];
  Settler self = { world,   &world->config.allocator, &world->program->questbook, &world->saga,
                   chapter, .budget = budget };
  NornStatus status = NORN_OK;

  if (chapter->is_lent)
    return NORN_UNSETTLED;
  while (status == NORN_OK && !chapter->is_planned)
    {
      if (world->program->is_joined && (status = tell_rules (&self)) != NORN_OK)
        break;
      read_changes (&self);
      status = self.budget > 0 ? take_turn (&self) : NORN_BUDGET_SPENT;
      self.budget -= TURN_COST;
    }
  return status;
}

bool
norn_world_quest_waits (const NornWorld *world, uint32_t quest)
{
  const NornChapter *chapter = &world->saga.chapters.at[world->saga.current];
  const NornAgenda *touched = &chapter->touched;
  NornStanding standing = world->saga.standings.at[quest];

  if (chapter->is_planned || !chapter->is_begun || standing.grounds == NORN_GROUNDS_WAITING)
    return !chapter->is_planned;
  return norn_standing_can_change (&world->program->questbook.quests.at[quest], standing)
         && norn_ascending_has (touched->quests.at,
                                (NornRange){ touched->done, touched->quests.count }, quest);
}
