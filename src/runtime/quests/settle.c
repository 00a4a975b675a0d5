/* Brings the quests up to date with a chapter: its status commands first, and then each quest that
 * reads what changed, in the order of declaration, with any subquests that it opens.
 * Each turn takes its memory before it changes anything, so it can be taken again.
 */
#include "runtime/events/occurrence.h"
#include "runtime/quests/settler.h"
#include "runtime/quests/watches.h"

#define TURN_COST 50

void
norn_settler_set_standing (NornSettler *self, uint32_t quest, const NornStanding *after)
{
  NornStanding *standing = &self->saga->standings.at[quest];
  NornChapter *chapter = self->chapter;
  uint32_t since = after->status != standing->status || after->goal != standing->goal
                           || after->grounds == NORN_GROUNDS_COMMAND
                       ? chapter->step
                       : standing->since;

  if (chapter->news.count == 0 || chapter->news.at[chapter->news.count - 1].quest != quest)
    chapter->news.at[chapter->news.count++] = (NornQuestNews){ quest, *standing };
  *standing = *after;
  standing->since = since;
  chapter->news.at[chapter->news.count - 1].after = *standing;
}

void
norn_settler_open_quest (NornSettler *self, uint32_t quest, uint32_t parent, uint32_t parent_goal)
{
  norn_settler_set_standing (self, quest,
                             &(NornStanding){ NORN_QUEST_UNKNOWN, NORN_GROUNDS_WAITING,
                                              .parent = parent, .parent_goal = parent_goal });
}

static void
obey (NornSettler *self, const NornStatusCommand *command)
{
  NornStanding standing = self->saga->standings.at[command->quest];

  if (command->status == NORN_QUEST_INACTIVE && standing.status == NORN_QUEST_INACTIVE)
    return;
  if (command->parent != NORN_NONE || command->status == NORN_QUEST_INACTIVE)
    {
      standing.parent = command->status != NORN_QUEST_INACTIVE ? command->parent : NORN_NONE;
      standing.parent_goal = command->parent_goal;
    }
  norn_settler_set_standing (
      self, command->quest,
      &(NornStanding){
          command->status,
          command->status == NORN_QUEST_UNKNOWN ? NORN_GROUNDS_WAITING : NORN_GROUNDS_COMMAND,
          .goal = command->goal, .parent = standing.parent, .parent_goal = standing.parent_goal });
}

static NornRange
commands_of (const NornSettler *self, uint32_t move)
{
  return self->book->actions.at[norn_chapter_move (self->world, self->chapter, move).action]
      .commands;
}

static bool
touch (NornSettler *self, NornRange quests)
{
  return norn_array_append (self->allocator, &self->chapter->touched.quests,
                            self->book->indices.at + quests.start, norn_range_length (quests));
}

/* The watchers of one of its objects will do for a fact, while they keep the list shorter than
 * its relation's readers would. */
static bool
touch_readers (NornSettler *self, NornTerm term)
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

/* NULL unless it is an act of this round. */
static const NornAct *
find_act (const NornSettler *self, uint32_t number)
{
  const NornAct *acts = self->world->rules.acts.at;

  return number > self->chapter->acts.start && acts[number - 1].step == self->chapter->step
             ? &acts[number - 1]
             : NULL;
}

static bool
touch_watcher (void *data, uint32_t quest)
{
  NornSettler *self = data;
  NornIndices *quests = &self->chapter->touched.quests;

  return (quests->count > 0 && quests->at[quests->count - 1] == quest)
         || norn_array_push (self->allocator, quests, quest);
}

static bool
list_touched (NornSettler *self)
{
  NornIndices *quests = &self->chapter->touched.quests;
  uint32_t kept = 0;

  quests->count = 0;
  if (self->chapter->step == 0 && !self->chapter->is_later_round)
    {
      const NornOrigin *origin = &self->world->origin;

      if (!norn_array_append (self->allocator, quests, NULL,
                              origin->is_save && !origin->is_stale ? 0 : self->book->quests.count))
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
  for (const NornAct *act = find_act (self, self->world->rules.applied); act != NULL;
       act = find_act (self, act->parent))
    if (!norn_watches_visit (self->world, act, touch_watcher, self))
      return false;
  /* A command may let a parent open a subquest again. */
  for (NornRange range = norn_settler_has_move (self) ? commands_of (self, 0) : (NornRange){ 0 };
       range.start < range.end; range.start++)
    {
      uint32_t quest = self->book->commands.at[range.start].quest;

      if (!norn_array_push (self->allocator, quests, quest)
          || !touch (self, self->book->parents.at[quest]))
        return false;
    }
  if (!norn_array_sort (self->allocator, quests, norn_compare_indices, NULL))
    return false;
  for (uint32_t i = 0; i < quests->count; i++)
    if (kept == 0 || quests->at[i] != quests->at[kept - 1])
      quests->at[kept++] = quests->at[i];
  quests->count = kept;
  return true;
}

/* A save has the last word on the quests that it knew. */
static void
resume (NornSettler *self)
{
  const NornOrigin *origin = &self->world->origin;

  for (uint32_t i = 0; i < origin->standings.count; i++)
    if (origin->standings.at[i].since != NORN_NONE
        && origin->standings.at[i].status + self->saga->standings.at[i].status
               > NORN_QUEST_INACTIVE)
      norn_settler_set_standing (self, i, &origin->standings.at[i]);
}

static NornStatus
begin_chapter (NornSettler *self)
{
  uint32_t moves = norn_chapter_count_moves (self->world, self->chapter);
  uint32_t news = self->chapter->step == 0 ? self->world->origin.standings.count : 0;

  for (uint32_t move = 0; move < moves; move++)
    news += norn_range_length (commands_of (self, move));
  if (!list_touched (self) || !norn_array_reserve (self->allocator, &self->chapter->news, news))
    return NORN_NO_MEMORY;
  for (uint32_t move = 0; move < moves; move++)
    for (NornRange range = commands_of (self, move); range.start < range.end; range.start++)
      obey (self, &self->book->commands.at[range.start]);
  if (self->chapter->step == 0)
    resume (self);
  self->chapter->is_begun = true;
  self->chapter->round.end = self->step.count;
  self->chapter->acts.end = self->world->rules.applied;
  return NORN_OK;
}

static void
read_changes (NornSettler *self)
{
  uint32_t seen = self->chapter->round.start;

  self->step = norn_history_changes (&self->world->history,
                                     norn_world_place_at (self->world, self->chapter->step));
  self->step.count -= seen;
  self->step.changes = self->step.count > 0 ? self->step.changes + seen : NULL;
}

static NornStatus
begin_round (NornSettler *self)
{
  NornChapter *chapter = self->chapter;

  chapter->is_later_round = true;
  chapter->round.start = chapter->round.end;
  chapter->acts.start = chapter->acts.end;
  read_changes (self);
  chapter->touched.done = 0;
  if (!list_touched (self))
    {
      chapter->touched.quests.count = 0;
      return NORN_NO_MEMORY;
    }
  chapter->round.end += self->step.count;
  chapter->acts.end = self->world->rules.applied;
  chapter->owes_round = false;
  return NORN_OK;
}

static bool
sees_change (const NornSettler *self)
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

bool
norn_settler_is_alerted (const NornSettler *self, bool only_rolls)
{
  for (const NornAct *act = find_act (self, self->world->rules.applied); act != NULL;
       act = find_act (self, act->parent))
    if (norn_watch_is_touched (self->world, self->index, act, only_rolls))
      return true;
  return false;
}

NornStatus
norn_settler_move_on (NornSettler *self)
{
  NornStatus status = norn_settler_open_subquests (self);

  self->chapter->is_concluded = status != NORN_OK;
  if (status != NORN_OK)
    return status;
  self->agenda->done++;
  self->chapter->goal = NORN_NONE;
  self->chapter->watch = 0;
  return NORN_OK;
}

/* One that got its status in this step has seen the first round's changes. It is looked at again
 * only while it has a plan, so that the rounds come to an end. */
static bool
is_due (const NornSettler *self)
{
  return self->standing.since != self->chapter->step
         || (self->chapter->is_later_round && self->standing.status == NORN_QUEST_REACHABLE);
}

/* Decides whether the quest needs any planning. */
static NornStatus
take_up (NornSettler *self)
{
  NornStanding standing = self->standing;

  if (standing.status == NORN_QUEST_INACTIVE && self->quest->is_main
      && norn_atoms_hold (self->world, self->quest->preconditions, NULL, NULL))
    norn_settler_open_quest (self, self->index, NORN_NONE, 0);
  else if (standing.grounds == NORN_GROUNDS_WAITING)
    norn_settler_try_goal (self, standing.goal);
  else if (norn_standing_can_change (self->quest, &standing)
           && (norn_settler_checks_save (self)
               || (is_due (self) && (sees_change (self) || norn_settler_is_alerted (self, false)))))
    norn_settler_try_goal (self, self->quest->reopens ? 0 : standing.goal);
  else
    return norn_settler_move_on (self);
  return NORN_OK;
}

static void
end_chapter (NornSettler *self)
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
take_turn (NornSettler *self)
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
  if (chapter->is_concluded)
    return norn_settler_move_on (self);
  return chapter->goal == NORN_NONE ? take_up (self) : norn_settler_pursue_goal (self);
}

/* Lets the rules settle, on each new status too if they read those. */
static NornStatus
tell_rules (NornSettler *self)
{
  NornWorld *world = self->world;
  NornStatus status = norn_rules_catch_up (world, &self->budget);

  if (status == NORN_OK && norn_occurrence_owes_statuses (world))
    {
      NornDraft draft = norn_world_draft (world, (NornChoice){ NORN_STEP_DRAWN });

      draft.amends = self->chapter->owes_round = true;
      norn_rules_propose (world, &draft);
      status = norn_rules_catch_up (world, &self->budget);
    }
  return status == NORN_REFUSED ? NORN_FAULT : status;
}

static bool
stop_at_watcher (void *data, uint32_t quest)
{
  return false;
}

bool
norn_saga_cares (const NornWorld *world, const NornAct *act)
{
  return !norn_watches_visit (world, act, stop_at_watcher, NULL);
}

NornStatus
norn_world_plan (NornWorld *world, int64_t budget)
{
  NornChapter *chapter = &world->saga.chapters.at[world->saga.current];
  NornSettler self = { world,   &world->config.allocator, &world->program->questbook, &world->saga,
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
  const NornTurns *touched = &chapter->touched;
  NornStanding standing = world->saga.standings.at[quest];

  if (chapter->is_planned || !chapter->is_begun || standing.grounds == NORN_GROUNDS_WAITING)
    return !chapter->is_planned;
  return norn_standing_can_change (&world->program->questbook.quests.at[quest], &standing)
         && norn_ascending_has (touched->quests.at,
                                (NornRange){ touched->done, touched->quests.count }, quest);
}
