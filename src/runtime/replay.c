/* Plays a history again, branch by branch and turn by turn (history.h). The two worlds number
 * things differently, so all that passes between them goes by name. */
#include "runtime/occurrence.h"

/* The work on rules or quests that counts as one step of a replay. */
#define WORK_PER_STEP 1000
/* The quests of a step get this many of those, before it is compared without them. */
#define MAX_PATIENCE 10000

struct NornReplay
{
  const NornWorld *original;
  NornWorld *world;
  NornAllocator allocator;
  uint32_t branch; /* the one being played; it is begun once the new world has it */
  bool gives_up;   /* every search */
  bool has_choice; /* the next, in the new world's names */
  NornChoice choice;
  uint32_t compared, patience; /* the branch's last step that has been, and the work on its next */
};

/* The same for the same changes, whatever their order or their numbers. */
static uint64_t
fingerprint (const NornWorld *world, NornPlace place)
{
  NornStepView step = norn_history_step (&world->history, place);
  const NornCatalog *catalog = world->catalog;
  const NornChoice *choice = norn_history_choice (&world->history, place);
  const NornEventOutcome *outcome = norn_step_outcome (world, place);
  NornCast cast = norn_step_cast (world, place);
  uint64_t sum = norn_rules_fingerprint (world, place) + (choice != NULL && choice->is_void);

  if (outcome != NULL)
    sum += catalog->symbols.at[outcome->name].hash;
  for (uint32_t i = 0; i < cast.count; i++)
    sum += norn_mix (norn_value_hash (&world->rules.values, cast.values[i]) + i);

  for (uint32_t i = 0; i < step.count; i++)
    if (catalog->terms.at[norn_catalog_relation (catalog, step.changes[i].fact)].kind
        != NORN_TERM_BOOKKEEPING)
      sum += catalog->terms.at[step.changes[i].fact].hash
             * (uint64_t) (int64_t) step.changes[i].copies;
  return sum;
}

/* Likewise of the quests' statuses. */
static uint64_t
fingerprint_news (const NornWorld *world, NornPlace place)
{
  uint32_t count;
  const NornQuestNews *news = norn_world_quest_news (world, place, &count);
  uint64_t sum = 0;

  for (uint32_t i = 0; i < count; i++)
    {
      NornSymbol name = world->program->questbook.quests.at[news[i].quest].declared.name;
      uint64_t hash = world->catalog->symbols.at[name].hash;

      sum += norn_mix (hash + news[i].after.status) - norn_mix (hash + news[i].before.status);
    }
  return sum;
}

static bool
is_planned_at (const NornWorld *world, NornPlace place)
{
  const NornChapter *chapter = norn_saga_find_chapter (world, place);

  return chapter == NULL || (chapter->is_planned && !chapter->gives_up);
}

static bool
is_unchanged (const NornReplay *self, NornPlace place)
{
  const NornWorld *old = self->original, *new = self->world;
  uint32_t old_event = norn_history_step (&old->history, place).event;
  uint32_t new_event = norn_history_step (&new->history, place).event;

  if ((old_event == NORN_NONE) != (new_event == NORN_NONE)
      || norn_program_follow_event (new->program, old->program, old_event) != new_event)
    return false;
  if (is_planned_at (old, place) && is_planned_at (new, place))
    return fingerprint (new, place) == fingerprint (old, place)
           && fingerprint_news (new, place) == fingerprint_news (old, place);
  /* Where rules read statuses, the facts are not final either. */
  return new->program->ties.quest_status != NORN_NONE
         || fingerprint (new, place) == fingerprint (old, place);
}

static NornStatus
begin_branch (NornReplay *self)
{
  const NornBranch *old = &self->original->history.branches.at[self->branch];
  NornHistory *history = &self->world->history;
  const NornBranch *parent = &history->branches.at[old->parent];
  NornPlace fork = { old->parent, norn_branch_step_at_turn (parent, old->fork_turn) };
  uint32_t inherited = parent->first_difference;
  NornBranch *branch;

  if (!norn_history_add_branch (&self->allocator, history, fork, old->fork_turn))
    return NORN_NO_MEMORY;
  branch = &history->branches.at[self->branch];
  branch->number = old->number;
  self->compared = fork.step;
  if (fork.step != old->fork)
    branch->first_difference = norn_min (fork.step, old->fork) + 1;
  if (inherited <= fork.step)
    branch->first_difference = norn_min (branch->first_difference, inherited);
  return norn_world_seek (self->world, (NornPlace){ self->branch, fork.step });
}

static NornStatus
translate_choice (NornReplay *self, NornChoice *choice)
{
  const NornRules *rules = &self->original->rules;

  if (choice->kind == NORN_STEP_PROPOSED)
    {
      choice->request = norn_rules_keep_request (self->world, &rules->values,
                                                 &rules->requests.at[choice->request]);
      return choice->request != NORN_NONE ? NORN_OK : NORN_NO_MEMORY;
    }
  if (choice->kind == NORN_STEP_MOVED)
    choice->name =
        norn_world_intern (self->world, norn_catalog_text (self->original->catalog, choice->name));
  if (choice->kind == NORN_STEP_EDITED)
    {
      NornEdit edit = norn_world_read_edit (self->original, choice);

      return norn_world_prepare_edit (self->world, &edit, choice);
    }
  if (choice->kind == NORN_STEP_FORCED)
    {
      const NornProgram *program = self->world->program, *earlier = self->original->program;
      const char *name = norn_catalog_text (self->original->catalog, choice->name);
      uint32_t event =
          norn_program_follow_event (program, earlier, norn_program_find_event (earlier, name));

      choice->name = event != NORN_NONE ? program->events.at[event].name
                                        : norn_world_intern (self->world, name);
    }
  return choice->name != NORN_NONE ? NORN_OK : NORN_NO_MEMORY;
}

/* A draw that the rules refuse would only come again. */
static bool
is_standstill (NornStatus status)
{
  return status == NORN_ENDED || status == NORN_STALLED || status == NORN_REFUSED
         || status == NORN_FAULT;
}

static NornStatus
plan (NornReplay *self)
{
  if (self->gives_up)
    norn_world_stop_planning (self->world);
  return (self->world->program->is_joined ? norn_world_catch_up : norn_world_plan) (self->world,
                                                                                    WORK_PER_STEP);
}

/* Works towards a draw, or the choice in hand. NORN_BUDGET_SPENT may come before or after the step
 * is taken. */
static NornStatus
take_turn (NornReplay *self)
{
  NornWorld *world = self->world;
  NornStatus status = NORN_OK;

  if (!norn_world_has_proposal (world))
    status =
        self->has_choice ? norn_world_replay_choice (world, self->choice) : norn_world_step (world);
  if (status == NORN_UNSETTLED)
    return (status = plan (self)) == NORN_OK ? NORN_BUDGET_SPENT : status;
  return status == NORN_OK && norn_world_has_proposal (world)
             ? norn_world_settle (world, WORK_PER_STEP)
             : status;
}

static NornStatus
play_turn (NornReplay *self, NornBranch *branch, const NornBranch *old)
{
  uint32_t choices = branch->choices.count;
  const NornChoice *choice = choices < old->choices.count ? &old->choices.at[choices] : NULL;
  uint32_t draws =
      (choice != NULL ? choice->turn - 1 : norn_branch_turns (old)) - norn_branch_turns (branch);
  NornStatus status;

  if (choice != NULL && draws == 0 && !self->has_choice)
    {
      self->choice = *choice;
      if ((status = translate_choice (self, &self->choice)) != NORN_OK)
        return status;
      self->has_choice = true;
    }
  status = take_turn (self);
  if (is_standstill (status))
    {
      self->choice.step = norn_branch_length (branch) + 1;
      if (self->has_choice && !norn_array_push (&self->allocator, &branch->choices, self->choice))
        return NORN_NO_MEMORY;
      branch->skipped_turns += self->has_choice ? 1 : draws;
    }
  self->has_choice &= branch->choices.count == choices;
  return status == NORN_BUDGET_SPENT || is_standstill (status) ? NORN_OK : status;
}

static NornStatus
compare_last_step (NornReplay *self, NornBranch *branch, const NornBranch *old)
{
  NornPlace place = self->world->place;

  if (!norn_world_is_planned (self->world) && norn_saga_find_chapter (self->world, place) != NULL
      && self->patience++ < MAX_PATIENCE)
    {
      NornStatus status = plan (self);

      if (status != NORN_FAULT)
        return status == NORN_BUDGET_SPENT ? NORN_OK : status;
    }
  if (place.step > norn_branch_length (old) || !is_unchanged (self, place))
    branch->first_difference = place.step;
  self->compared = place.step;
  self->patience = 0;
  return NORN_OK;
}

static NornStatus
advance (NornReplay *self)
{
  const NornBranch *old = &self->original->history.branches.at[self->branch];
  NornBranch *branch;
  NornStatus status = NORN_OK;

  if (self->branch == self->world->history.branches.count)
    return begin_branch (self);

  branch = &self->world->history.branches.at[self->branch];
  if (branch->first_difference == NORN_NONE && self->compared < self->world->place.step)
    {
      status = compare_last_step (self, branch, old);
      if (self->compared < self->world->place.step)
        return status;
    }
  if (norn_branch_turns (branch) < norn_branch_turns (old))
    return play_turn (self, branch, old);

  if (norn_branch_length (branch) < norn_branch_length (old))
    branch->first_difference = norn_min (branch->first_difference, norn_branch_length (branch) + 1);
  self->branch++;
  return NORN_OK;
}

NornStatus
norn_replay_new (const NornWorld *original, const NornProgram *program,
                 const NornWorldConfig *config, NornReplay **out_replay)
{
  NornReplay *self = norn_allocate (&config->allocator, sizeof *self);

  *out_replay = NULL;
  if (self == NULL)
    return NORN_NO_MEMORY;
  self->original = original;
  self->allocator = config->allocator;
  if (norn_world_new (program, config, &self->world) != NORN_OK)
    {
      norn_replay_free (self);
      return NORN_NO_MEMORY;
    }
  *out_replay = self;
  return NORN_OK;
}

NornStatus
norn_replay_run (NornReplay *replay, uint32_t budget, NornWorld **out_world)
{
  const NornWorld *original = replay->original;

  *out_world = NULL;
  if (replay->world == NULL)
    return NORN_INVALID;
  for (; replay->branch < original->history.branches.count; budget--)
    {
      NornStatus status = budget > 0 ? advance (replay) : NORN_BUDGET_SPENT;

      if (status != NORN_OK)
        return status;
    }

  norn_world_follow (replay->world, original);
  replay->world->history.last_number = original->history.last_number;

  *out_world = replay->world;
  replay->world = NULL;
  return NORN_OK;
}

void
norn_replay_free (NornReplay *replay)
{
  NornAllocator allocator;

  if (replay == NULL)
    return;
  allocator = replay->allocator;
  norn_world_free (replay->world);
  norn_release (&allocator, replay, sizeof *replay);
}

NornPlanningProgress
norn_replay_planning_progress (const NornReplay *replay)
{
  return replay->world != NULL ? norn_world_planning_progress (replay->world)
                               : (NornPlanningProgress){ NORN_NONE };
}

void
norn_replay_stop_planning (NornReplay *replay)
{
  replay->gives_up = true;
}

void
norn_world_follow (NornWorld *world, const NornWorld *other)
{
  NornPlace place = other->place;
  bool is_at_end = place.step == norn_world_branch (other, place.branch).length;

  place.branch = norn_min (place.branch, world->history.branches.count - 1);
  place.step =
      norn_min (is_at_end ? NORN_NONE : place.step, norn_world_branch (world, place.branch).length);
  norn_world_seek (world, place);
}
