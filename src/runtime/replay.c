/* Plays a history again, branch by branch and turn by turn (history.h). The two worlds number
 * things differently, so all that passes between them goes by name. */
#include "runtime/world.h"

/* The work on rules or quests that counts as one step of a replay. */
#define WORK_PER_STEP 1000

struct NornReplay
{
  const NornWorld *original;
  NornWorld *world;
  NornAllocator allocator;
  uint32_t branch; /* the one being played; it is begun once the new world has it */
  bool gives_up;   /* every search */
};

/* The same for the same changes, whatever their order or their numbers. */
static uint64_t
fingerprint (const NornWorld *world, NornPlace place)
{
  NornStepView step = norn_history_step (&world->history, place);
  const NornCatalog *catalog = world->catalog;
  uint64_t sum = norn_rules_fingerprint (world, place);

  for (uint32_t i = 0; i < step.count; i++)
    if (catalog->terms.at[norn_catalog_relation (catalog, step.changes[i].fact)].kind
        != NORN_TERM_BOOKKEEPING)
      sum += catalog->terms.at[step.changes[i].fact].hash
             * (uint64_t) (int64_t) step.changes[i].copies;
  return sum;
}

static bool
is_unchanged (const NornReplay *self, NornPlace place)
{
  uint32_t old_event = norn_history_step (&self->original->history, place).event;
  uint32_t new_event = norn_history_step (&self->world->history, place).event;

  return (old_event == NORN_NONE) == (new_event == NORN_NONE)
         && norn_program_follow_event (self->world->program, self->original->program, old_event)
                == new_event
         && fingerprint (self->world, place) == fingerprint (self->original, place);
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
  if (fork.step != old->fork)
    branch->first_difference = norn_min (fork.step, old->fork) + 1;
  if (inherited <= fork.step)
    branch->first_difference = norn_min (branch->first_difference, inherited);
  return norn_world_seek (self->world, (NornPlace){ self->branch, fork.step });
}

static NornStatus
translate_choice (NornReplay *self, NornChoice *choice)
{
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

static bool
is_standstill (NornStatus status)
{
  return status == NORN_ENDED || status == NORN_STALLED;
}

/* It may take many calls, and the turn is not taken until the last. */
static NornStatus
play_proposal (NornReplay *self, NornChoice *choice)
{
  const NornRules *old = &self->original->rules;
  NornWorld *world = self->world;
  NornStatus status = NORN_OK;

  if (!norn_world_has_proposal (world))
    status = norn_rules_propose (world, &old->values, &old->requests.at[choice->request],
                                 choice->luck, true);
  if (status == NORN_OK)
    status = norn_world_settle (world, WORK_PER_STEP);
  choice->request = world->rules.requests.count - 1;
  return status == NORN_BUDGET_SPENT ? NORN_OK : status;
}

/* Likewise. */
static NornStatus
play_move (NornReplay *self, NornChoice *choice)
{
  const char *text = norn_catalog_text (self->original->catalog, choice->name);
  NornStatus status;

  if (self->gives_up)
    norn_world_stop_planning (self->world);
  status = norn_world_plan (self->world, WORK_PER_STEP);
  if (status != NORN_OK)
    return status == NORN_BUDGET_SPENT ? NORN_OK : status;
  choice->name = norn_world_intern (self->world, text);
  return choice->name != NORN_NONE ? norn_saga_replay_move (self->world, text) : NORN_NO_MEMORY;
}

static NornStatus
play_choice (NornReplay *self, NornBranch *branch, NornChoice choice)
{
  NornStatus status;

  if (choice.kind == NORN_STEP_PROPOSED)
    status = play_proposal (self, &choice);
  else if (norn_choice_is_move (&choice))
    status = play_move (self, &choice);
  else if ((status = translate_choice (self, &choice)) == NORN_OK)
    status = norn_world_choose (self->world, choice);
  if (!is_standstill (status))
    return status;

  choice.step = norn_branch_length (branch) + 1;
  if (!norn_array_push (&self->allocator, &branch->choices, choice))
    return NORN_NO_MEMORY;
  branch->skipped_turns++;
  return NORN_OK;
}

static NornStatus
play_turn (NornReplay *self, NornBranch *branch, const NornBranch *old)
{
  const NornChoice *choice =
      branch->choices.count < old->choices.count ? &old->choices.at[branch->choices.count] : NULL;
  uint32_t draws =
      (choice != NULL ? choice->turn - 1 : norn_branch_turns (old)) - norn_branch_turns (branch);
  NornStatus status;

  if (choice != NULL && draws == 0)
    return play_choice (self, branch, *choice);
  status = norn_world_step (self->world);
  if (!is_standstill (status))
    return status;
  branch->skipped_turns += draws;
  return NORN_OK;
}

static void
compare_last_step (NornReplay *self, NornBranch *branch, const NornBranch *old)
{
  NornPlace place = self->world->place;

  if (branch->first_difference == NORN_NONE && place.step > branch->fork
      && (place.step > norn_branch_length (old) || !is_unchanged (self, place)))
    branch->first_difference = place.step;
}

static NornStatus
advance (NornReplay *self)
{
  const NornBranch *old = &self->original->history.branches.at[self->branch];
  NornBranch *branch;
  NornStatus status;

  if (self->branch == self->world->history.branches.count)
    return begin_branch (self);

  branch = &self->world->history.branches.at[self->branch];
  if (norn_branch_turns (branch) < norn_branch_turns (old))
    {
      status = play_turn (self, branch, old);
      compare_last_step (self, branch, old);
      return status;
    }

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
