#include "runtime/planner/agenda.h"

void
norn_agenda_init (NornAgenda *agenda, const NornGroups *groups)
{
  *agenda = (NornAgenda){ .groups = groups, groups->task, groups->effort };
}

void
norn_agenda_free (NornAgenda *agenda)
{
  norn_array_free (&agenda->effort->allocator, &agenda->waits);
  norn_array_free (&agenda->effort->allocator, &agenda->waiters);
  norn_arena_free (&agenda->arena, agenda->effort);
}

static NornStatus
take_arrays (void *data, uint32_t item)
{
  NornAgenda *self = data;

  norn_arena_take (&self->arena, self->effort, self->goal_of, self->groups->keys.count);
  norn_arena_take (&self->arena, self->effort, self->n_awaited, self->task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->waiters_of, self->task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->ready, norn_list_length (self->task->goal));
  return norn_arena_check (&self->arena);
}

static NornStatus
note_goal (void *data, uint32_t item)
{
  NornAgenda *self = data;

  if (item == norn_list_length (self->task->goal))
    return NORN_ENDED;
  norn_for_list (group, norn_groups_of (self->groups, self->task->goal.start[item]))
    if (!self->groups->is_refuted[*group])
      self->goal_of[*group] = self->task->goal.start[item] + 1;
  return NORN_OK;
}

/* Whether the operator deletes the goal, or needs a fact that excludes it. */
static bool
undoes (const NornAgenda *self, uint32_t op, uint32_t goal)
{
  self->effort->spent += norn_strips_size_of (self->task, op) / 2;
  norn_for_list (fact, norn_strips_pre (self->task, op))
    norn_for_list (group, norn_groups_of (self->groups, *fact))
      if (self->goal_of[*group] == goal + 1 && *fact != goal)
        return !norn_list_has (norn_strips_add (self->task, op), goal);
  return norn_list_has (norn_strips_del (self->task, op), goal);
}

static void
try_waiter (NornAgenda *self, uint32_t goal, uint32_t waiter)
{
  NornRange *waiters = &self->waiters_of[goal];

  if (waiter == goal || !self->task->is_goal[waiter])
    return;
  for (uint32_t i = waiters->start; i < waiters->end; i++)
    if (self->waiters.at[i] == waiter)
      return;
  norn_for_list (op, norn_lists_get (&self->task->adders, goal))
    if (!undoes (self, *op, waiter))
      return;
  self->waiters.at[waiters->end++] = waiter;
  self->n_awaited[waiter]++;
}

/* Only those that the first adder undoes need be tried. */
static NornStatus
find_waiters (void *data, uint32_t item)
{
  NornAgenda *self = data;
  uint32_t goal, op, most;

  if (item == norn_list_length (self->task->goal))
    return NORN_ENDED;
  goal = self->task->goal.start[item];
  if (norn_list_length (norn_lists_get (&self->task->adders, goal)) == 0)
    return NORN_OK;
  op = *norn_lists_get (&self->task->adders, goal).start;
  most = norn_strips_size_of (self->task, op) * (1 + self->groups->balances.found.count);
  if (!norn_array_reserve (&self->effort->allocator, &self->waiters, most))
    return NORN_NO_MEMORY;

  self->waiters_of[goal] = (NornRange){ self->waiters.count, self->waiters.count };
  norn_for_list (fact, norn_strips_del (self->task, op))
    try_waiter (self, goal, *fact);
  norn_for_list (fact, norn_strips_pre (self->task, op))
    norn_for_list (group, norn_groups_of (self->groups, *fact))
      if (self->goal_of[*group] > 0)
        try_waiter (self, goal, self->goal_of[*group] - 1);
  self->waiters.count = self->waiters_of[goal].end;
  return NORN_OK;
}

static NornStatus
list_if_ready (void *data, uint32_t item)
{
  NornAgenda *self = data;

  if (item == norn_list_length (self->task->goal))
    return norn_array_reserve (&self->effort->allocator, &self->waits, self->waiters.count)
               ? NORN_ENDED
               : NORN_NO_MEMORY;
  if (self->n_awaited[self->task->goal.start[item]] == 0)
    self->ready[self->n_ready++] = self->task->goal.start[item];
  return NORN_OK;
}

static NornStatus
release_waiters (void *data, uint32_t item)
{
  NornAgenda *self = data;
  NornRange waiters;

  if (item == self->n_ready)
    return NORN_ENDED;
  waiters = self->waiters_of[self->ready[item]];
  for (uint32_t i = waiters.start; i < waiters.end; i++)
    {
      uint32_t waiter = self->waiters.at[i];

      self->waits.at[self->waits.count++] = (NornWait){ self->ready[item], waiter };
      if (--self->n_awaited[waiter] == 0)
        self->ready[self->n_ready++] = waiter;
    }
  return NORN_OK;
}

NornStatus
norn_agenda_run (NornAgenda *agenda)
{
  static const NornPass passes[] = { take_arrays,   note_goal,       find_waiters,
                                     list_if_ready, release_waiters, NULL };

  return norn_passes_run (&agenda->progress, passes, agenda, agenda->effort);
}
