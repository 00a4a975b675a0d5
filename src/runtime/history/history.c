#include "runtime/history/history.h"

#include <string.h>

static void
drop_checkpoints (const NornAllocator *allocator, NornBranch *branch)
{
  for (uint32_t i = 0; i < branch->checkpoints.count; i++)
    norn_array_free (allocator, &branch->checkpoints.at[i].store);
  branch->checkpoints.count = branch->checkpointed_changes = 0;
}

static void
free_branch (const NornAllocator *allocator, NornBranch *branch)
{
  drop_checkpoints (allocator, branch);
  norn_arrays_free (allocator, NornBranch, branch, steps, rounds, changes, choices, scenes,
                    checkpoints);
}

static bool
push_checkpoint (const NornAllocator *allocator, NornBranch *branch, uint32_t step,
                 const NornStore *store)
{
  NornCheckpoint checkpoint = { .step = step };

  return norn_array_reserve (allocator, &branch->checkpoints, 1)
         && norn_array_copy (allocator, &checkpoint.store, store)
         && norn_array_push (allocator, &branch->checkpoints, checkpoint);
}

static bool
copy_branch (const NornAllocator *allocator, NornBranch *copy, const NornBranch *branch)
{
  *copy = (NornBranch){
    .checkpointed_changes = branch->checkpointed_changes,
    .number = branch->number,
    .parent = branch->parent,
    .fork = branch->fork,
    .first_difference = branch->first_difference,
    .fork_turn = branch->fork_turn,
    .skipped_turns = branch->skipped_turns,
  };
  for (uint32_t i = 0; i < branch->checkpoints.count; i++)
    if (!push_checkpoint (allocator, copy, branch->checkpoints.at[i].step,
                          &branch->checkpoints.at[i].store))
      return false;
  return norn_array_copy (allocator, &copy->steps, &branch->steps)
         && norn_array_copy (allocator, &copy->rounds, &branch->rounds)
         && norn_array_copy (allocator, &copy->changes, &branch->changes)
         && norn_array_copy (allocator, &copy->choices, &branch->choices)
         && norn_array_copy (allocator, &copy->scenes, &branch->scenes);
}

/* How many of a branch's choices come at or before a step, or a turn. */
static uint32_t
count_choices (const NornBranch *branch, uint32_t until, bool in_turns)
{
  uint32_t low = 0, high = branch->choices.count;

  while (low < high)
    {
      uint32_t middle = low + (high - low) / 2;
      const NornChoice *choice = &branch->choices.at[middle];

      if ((in_turns ? choice->turn : choice->step) <= until)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The last of the first `count` choices, or the fork: a step whose turn is known. */
static NornChoice
landmark (const NornBranch *branch, uint32_t count)
{
  return count > 0 ? branch->choices.at[count - 1]
                   : (NornChoice){ .turn = branch->fork_turn, .step = branch->fork };
}

bool
norn_history_copy (const NornAllocator *allocator, NornHistory *copy, const NornHistory *history)
{
  copy->last_number = history->last_number;
  copy->start = history->start;
  copy->start_round = history->start_round;
  if (!norn_array_copy (allocator, &copy->start_changes, &history->start_changes)
      || !norn_array_append (allocator, &copy->branches, NULL, history->branches.count))
    return false;
  for (uint32_t i = 0; i < history->branches.count; i++)
    if (!copy_branch (allocator, &copy->branches.at[i], &history->branches.at[i]))
      return false;
  return true;
}

void
norn_history_free (const NornAllocator *allocator, NornHistory *history)
{
  while (history->branches.count > 0)
    norn_history_pop_branch (allocator, history);
  norn_array_free (allocator, &history->branches);
  norn_array_free (allocator, &history->start_changes);
}

void
norn_history_clear (const NornAllocator *allocator, NornHistory *history)
{
  NornBranch *first = &history->branches.at[0];

  while (history->branches.count > 1)
    norn_history_pop_branch (allocator, history);
  history->last_number = 1;
  drop_checkpoints (allocator, first);
  first->steps.count = first->changes.count = first->choices.count = first->scenes.count = 0;
  first->rounds.count = first->skipped_turns = 0;
  first->first_difference = NORN_NONE;
}

bool
norn_history_add_branch (const NornAllocator *allocator, NornHistory *history, NornPlace fork,
                         uint32_t fork_turn)
{
  NornBranch branch = {
    .number = history->last_number + 1,
    .parent = fork.branch,
    .fork = fork.step,
    .fork_turn = fork_turn,
    .first_difference = NORN_NONE,
  };

  if (!norn_array_push (allocator, &history->branches, branch))
    return false;
  history->last_number++;
  return true;
}

void
norn_history_pop_branch (const NornAllocator *allocator, NornHistory *history)
{
  free_branch (allocator, &history->branches.at[--history->branches.count]);
  history->last_number--;
}

/* Last to first, so that a branch goes before any ancestor that it is known by. */
uint32_t
norn_history_drop_branch (const NornAllocator *allocator, NornHistory *history, uint32_t dropped,
                          uint32_t kept)
{
  NornBranch *branches = history->branches.at;

  for (uint32_t i = history->branches.count; i-- > dropped;)
    if (norn_history_descends (history, i, dropped))
      {
        free_branch (allocator, &branches[i]);
        memmove (&branches[i], &branches[i + 1],
                 (--history->branches.count - i) * sizeof *branches);
        for (uint32_t later = i; later < history->branches.count; later++)
          branches[later].parent -= branches[later].parent > i;
        kept -= kept > i;
      }
  return kept;
}

bool
norn_history_descends (const NornHistory *history, uint32_t branch, uint32_t ancestor)
{
  while (branch > ancestor)
    branch = history->branches.at[branch].parent;
  return branch == ancestor;
}

uint32_t
norn_history_last_shared_step (const NornHistory *history, uint32_t branch, uint32_t other)
{
  uint32_t shared = norn_min (norn_branch_length (&history->branches.at[branch]),
                              norn_branch_length (&history->branches.at[other]));

  while (NORN_FOR_TOOLS && branch != other)
    {
      uint32_t *younger = branch > other ? &branch : &other;

      shared = norn_min (shared, history->branches.at[*younger].fork);
      *younger = history->branches.at[*younger].parent;
    }
  return shared;
}

bool
norn_branch_add_checkpoint (const NornAllocator *allocator, NornBranch *branch,
                            const NornStore *store)
{
  if (!push_checkpoint (allocator, branch, norn_branch_length (branch), store))
    return false;
  branch->checkpointed_changes = branch->changes.count;
  return true;
}

const NornCheckpoint *
norn_history_checkpoint (const NornHistory *history, NornPlace place)
{
  while (place.branch != NORN_NONE)
    {
      const NornBranch *branch = &history->branches.at[place.branch];

      for (uint32_t i = branch->checkpoints.count; i-- > 0;)
        if (branch->checkpoints.at[i].step <= place.step)
          return &branch->checkpoints.at[i];
      place = (NornPlace){ branch->parent, norn_min (place.step, branch->fork) };
    }
  return NULL;
}

/* A choice that could not be taken has the same `step` as the edit that ended the stall, and comes
 * before it. So the last choice at or before a step that exists is always one that was taken. */
const NornChoice *
norn_history_choice (const NornHistory *history, NornPlace place)
{
  const NornBranch *branch = &history->branches.at[norn_history_home (history, place).branch];
  uint32_t count = count_choices (branch, place.step, false);

  return count > 0 && branch->choices.at[count - 1].step == place.step
             ? &branch->choices.at[count - 1]
             : NULL;
}

static uint32_t
count_scenes (const NornBranch *branch, uint32_t until)
{
  uint32_t low = 0, high = branch->scenes.count;

  /* It is most often asked at the end. */
  if (high > 0 && branch->scenes.at[high - 1].step <= until)
    return high;
  while (low < high)
    {
      uint32_t middle = low + (high - low) / 2;

      if (branch->scenes.at[middle].step <= until)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

NornScene
norn_history_scene (const NornHistory *history, NornPlace place)
{
  while (place.branch != NORN_NONE)
    {
      const NornBranch *branch = &history->branches.at[place.branch];
      uint32_t count = count_scenes (branch, place.step);

      if (count > 0)
        return branch->scenes.at[count - 1];
      place = (NornPlace){ branch->parent, norn_min (place.step, branch->fork) };
    }
  return history->start;
}

uint32_t
norn_history_turn (const NornHistory *history, NornPlace place)
{
  const NornBranch *branch = &history->branches.at[norn_history_home (history, place).branch];
  NornChoice known = landmark (branch, count_choices (branch, place.step, false));

  return known.turn + (place.step - known.step);
}

uint32_t
norn_branch_step_at_turn (const NornBranch *branch, uint32_t turn)
{
  uint32_t count = count_choices (branch, turn, true);
  NornChoice known = landmark (branch, count);
  uint32_t last = count < branch->choices.count ? branch->choices.at[count].step - 1
                                                : norn_branch_length (branch);

  return norn_min (known.step + (turn - known.turn), last);
}
