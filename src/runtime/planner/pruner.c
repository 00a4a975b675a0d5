#include "runtime/planner/pruner.h"

#include <string.h>

void
norn_pruner_init (NornPruner *pruner, const NornStrips *task, NornIndices *plan, NornEffort *effort)
{
  *pruner = (NornPruner){ task, effort, plan };
}

void
norn_pruner_free (NornPruner *pruner)
{
  norn_arena_free (&pruner->arena, pruner->effort);
}

static void
go_to_start (NornPruner *self)
{
  memcpy (self->state, self->task->is_initial, self->task->n_facts);
  memcpy (self->with, self->state, self->task->n_facts);
  memcpy (self->without, self->state, self->task->n_facts);
  self->effort->spent += self->task->n_facts / 32;
  self->step = 0;
  self->has_pruned = false;
}

static NornStatus
begin (void *data, uint32_t item)
{
  NornPruner *self = data;
  size_t n_facts = self->task->n_facts, n_steps = self->plan->count;

  norn_arena_take (&self->arena, self->effort, self->steps, 2 * n_steps + 2 * n_facts);
  norn_arena_take (&self->arena, self->effort, self->is_vital, n_steps + 3 * n_facts);
  if (norn_arena_check (&self->arena) == NORN_NO_MEMORY)
    return NORN_NO_MEMORY;
  self->lost = self->steps + n_steps;
  self->first_adder = self->lost + n_steps;
  self->second_adder = self->first_adder + n_facts;
  self->state = self->is_vital + n_steps;
  self->with = self->state + n_facts;
  self->without = self->with + n_facts;
  go_to_start (self);
  return NORN_ENDED;
}

/* False, with the state as it was, if a precondition fails or the rules refuse it. It spoils
 * `with`.
 */
static bool
try_step (NornPruner *self, bool *state, uint32_t op)
{
  const NornStrips *task = self->task;

  self->effort->spent += norn_strips_size_of (task, op) / 2;
  if (!norn_flags_hold (state, norn_strips_pre (task, op)))
    return false;
  if (norn_strips_stirs (task, op))
    memcpy (self->with, state, task->n_facts);
  norn_flags_apply (state, task, op);
  if (!norn_strips_stirs (task, op) || norn_derive_flags (task, state))
    return true;
  memcpy (state, self->with, task->n_facts);
  return false;
}

static NornStatus
take_step (void *data, uint32_t item)
{
  NornPruner *self = data;
  uint32_t op;

  if (item == self->plan->count)
    {
      self->is_valid = norn_flags_hold (self->state, self->task->goal);
      go_to_start (self);
      return NORN_ENDED;
    }
  op = self->plan->at[item];
  if (!try_step (self, self->state, op))
    return NORN_OK;
  self->steps[self->n_steps++] = op;
  norn_for_list (fact, norn_strips_add (self->task, op))
    if (self->first_adder[*fact] == 0)
      self->first_adder[*fact] = self->n_steps;
    else if (self->second_adder[*fact] == 0)
      self->second_adder[*fact] = self->n_steps;
  return NORN_OK;
}

static NornStatus
find_vital_steps (void *data, uint32_t item)
{
  NornPruner *self = data;
  uint32_t step = self->n_steps - item;
  NornList needs;

  if (!self->is_valid || item > self->n_steps)
    return NORN_ENDED;
  if (item > 0 && !self->is_vital[step])
    return NORN_OK;
  needs = item == 0 ? self->task->goal : norn_strips_pre (self->task, self->steps[step]);
  norn_for_list (fact, needs)
    if (!self->task->is_initial[*fact] && !norn_strips_is_derived (self->task, *fact)
        && self->second_adder[*fact] - 1 >= step)
      self->is_vital[self->first_adder[*fact] - 1] = true;
  return NORN_OK;
}

static void
set_facts (NornPruner *self, NornList facts, bool holds, bool is_lost)
{
  norn_for_list (fact, facts)
    {
      uint32_t change = -(uint32_t) (self->with[*fact] && !self->without[*fact]);

      self->with[*fact] = holds;
      if (!is_lost)
        self->without[*fact] = holds;
      change += self->with[*fact] && !self->without[*fact];
      self->missing += change;
      self->missing_goals += self->task->is_goal[*fact] ? change : 0;
    }
}

/* False if a vital step is lost. */
static bool
look_ahead (NornPruner *self)
{
  uint32_t step = self->ahead++, op = self->steps[step];
  bool is_lost;

  self->effort->spent++;
  if (op == NORN_NONE)
    return true;
  is_lost =
      step == self->step || !norn_flags_hold (self->without, norn_strips_pre (self->task, op));
  set_facts (self, norn_strips_del (self->task, op), false, is_lost);
  set_facts (self, norn_strips_add (self->task, op), true, is_lost);
  self->effort->spent += norn_strips_size_of (self->task, op) / 2;
  if (is_lost)
    self->lost[self->n_lost++] = step;
  return !is_lost || !self->is_vital[step];
}

static void
end_trial (NornPruner *self, bool has_succeeded)
{
  const NornStrips *task = self->task;

  if (self->ahead - self->step > task->n_facts / 64)
    {
      memcpy (self->with, self->state, task->n_facts);
      memcpy (self->without, self->state, task->n_facts);
    }
  else
    for (uint32_t step = self->step; step < self->ahead; step++)
      if (self->steps[step] != NORN_NONE)
        for (uint32_t i = task->operators[self->steps[step]].add;
             i < task->operators[self->steps[step]].end; i++)
          self->with[task->words.at[i]] = self->without[task->words.at[i]] =
              self->state[task->words.at[i]];
  for (uint32_t i = 0; has_succeeded && i < self->n_lost; i++)
    self->steps[self->lost[i]] = NORN_NONE;
  self->has_pruned |= has_succeeded;
  self->ahead = self->n_lost = self->missing = self->missing_goals = 0;
}

static NornStatus
try_without_step (NornPruner *self)
{
  bool is_alive;

  self->ahead = norn_max (self->ahead, self->step);
  do
    {
      if (norn_effort_is_spent (self->effort))
        return NORN_BUDGET_SPENT;
      is_alive = look_ahead (self);
    }
  while (is_alive && self->missing > 0 && self->ahead < self->n_steps);
  end_trial (self, is_alive && self->missing_goals == 0);
  return NORN_OK;
}

static NornStatus
try_without_step_under_rules (NornPruner *self)
{
  bool is_alive = true;

  if (self->ahead == 0)
    memcpy (self->without, self->state, self->task->n_facts);
  for (self->ahead = norn_max (self->ahead, self->step); is_alive && self->ahead < self->n_steps;
       self->ahead++)
    {
      uint32_t op = self->steps[self->ahead];

      if (norn_effort_is_spent (self->effort))
        return NORN_BUDGET_SPENT;
      self->effort->spent++;
      if (op == NORN_NONE || (self->ahead > self->step && try_step (self, self->without, op)))
        continue;
      self->lost[self->n_lost++] = self->ahead;
      is_alive = !self->is_vital[self->ahead];
    }
  end_trial (self, is_alive && norn_flags_hold (self->without, self->task->goal));
  return NORN_OK;
}

static NornStatus
try_next_step (void *data, uint32_t item)
{
  NornPruner *self = data;
  bool is_ruled = self->task->derivation != NULL;
  uint32_t op;

  if (self->step == self->n_steps && self->has_pruned)
    go_to_start (self);
  if (!self->is_valid || self->step == self->n_steps)
    return NORN_ENDED;
  if (self->steps[self->step] != NORN_NONE && !self->is_vital[self->step]
      && (is_ruled ? try_without_step_under_rules : try_without_step) (self) != NORN_OK)
    return NORN_BUDGET_SPENT;
  op = self->steps[self->step++];
  if (op != NORN_NONE && is_ruled)
    try_step (self, self->state, op);
  else if (op != NORN_NONE)
    {
      norn_flags_apply (self->state, self->task, op);
      norn_flags_apply (self->with, self->task, op);
      norn_flags_apply (self->without, self->task, op);
      self->effort->spent += norn_strips_size_of (self->task, op) / 2;
    }
  return NORN_OK;
}

static NornStatus
replace_plan (void *data, uint32_t item)
{
  NornPruner *self = data;

  if (!self->is_valid)
    return NORN_ENDED;
  self->plan->count = 0;
  for (uint32_t i = 0; i < self->n_steps; i++)
    if (self->steps[i] != NORN_NONE)
      self->plan->at[self->plan->count++] = self->steps[i];
  return NORN_ENDED;
}

NornStatus
norn_pruner_run (NornPruner *pruner)
{
  static const NornPass passes[] = { begin,         take_step,    find_vital_steps,
                                     try_next_step, replace_plan, NULL };

  return norn_passes_run (&pruner->progress, passes, pruner, pruner->effort);
}
