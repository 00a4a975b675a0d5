#include "runtime/planner/waits.h"

#include <string.h>

/* NORN_NONE for an operator that is no wait. */
static uint32_t
wait_of (const NornGrounder *grounder, const NornStrips *task, uint32_t op)
{
  uint32_t action = grounder->move_words.at[grounder->moves.at[task->moves[op]]];

  return grounder->book->actions.at[action].is_wait ? action : NORN_NONE;
}

static bool
is_used (const NornWaits *self, uint32_t wait)
{
  for (uint32_t i = 0; i < self->n_used; i++)
    if (self->used[i] == wait)
      return true;
  return false;
}

bool
norn_waits_allow (const NornWaits *waits, uint32_t wait)
{
  return waits->round == NORN_WAITS_ALL
         || (waits->round == NORN_WAITS_BUT_ONE && wait != waits->spared && is_used (waits, wait));
}

void
norn_waits_take_plan (NornWaits *waits, const NornGrounder *grounder, const NornStrips *task,
                      const NornIndices *plan)
{
  waits->n_used = 0;
  for (uint32_t i = 0; i < plan->count && waits->n_used <= NORN_MAX_SPARED_WAITS; i++)
    {
      uint32_t wait = wait_of (grounder, task, plan->at[i]);

      if (wait != NORN_NONE && !is_used (waits, wait))
        waits->used[waits->n_used++] = wait;
    }
}

static bool
can_wait (const NornGrounder *grounder, const NornStrips *task)
{
  for (uint32_t op = 0; op < task->n_operators; op++)
    if (wait_of (grounder, task, op) != NORN_NONE)
      return true;
  return false;
}

/* What could not be spared cannot be later either, when fewer are allowed. */
static bool
spare_next (NornWaits *self)
{
  uint32_t next = NORN_NONE;

  for (uint32_t i = 0; i < self->n_used; i++)
    if (self->round == NORN_WAITS_NONE || self->used[i] > self->spared)
      next = norn_min (next, self->used[i]);
  self->round = NORN_WAITS_BUT_ONE;
  self->spared = next;
  return next != NORN_NONE;
}

bool
norn_waits_next_round (NornWaits *waits, const NornGrounder *grounder, const NornStrips *task,
                       bool has_plan)
{
  if (waits->round != NORN_WAITS_ALL)
    return waits->n_used > 1 && waits->n_used <= NORN_MAX_SPARED_WAITS && spare_next (waits);
  waits->round = NORN_WAITS_NONE;
  return has_plan ? waits->n_used > 0 : can_wait (grounder, task);
}

/* ---- Postponing ---- */

static bool
is_wait (const NornPostponer *self, uint32_t step)
{
  return wait_of (self->grounder, self->task, self->plan->at[step]) != NORN_NONE;
}

static bool
take_step (const NornPostponer *self, bool *state, uint32_t op)
{
  const NornStrips *task = self->task;

  self->grounder->effort->spent += norn_strips_size_of (task, op) / 2;
  if (!norn_flags_hold (state, norn_strips_pre (task, op)))
    return false;
  norn_flags_apply (state, task, op);
  return !norn_strips_stirs (task, op) || norn_derive_flags (task, state);
}

static NornStatus
begin (void *data, uint32_t item)
{
  NornPostponer *self = data;
  size_t n_facts = self->task->n_facts;

  norn_arena_take (&self->arena, self->grounder->effort, self->with, 3 * n_facts);
  if (norn_arena_check (&self->arena) == NORN_NO_MEMORY)
    return NORN_NO_MEMORY;
  self->without = self->with + n_facts;
  self->delayed = self->without + n_facts;
  return NORN_ENDED;
}

/* The last step after which the wait leads to the plan's own state. It passes another wait only to
 * pass a move. */
static uint32_t
find_latest_place (const NornPostponer *self, uint32_t own)
{
  const uint32_t *steps = self->plan->at;
  uint32_t n_facts = self->task->n_facts, latest = own;

  memcpy (self->without, self->task->is_initial, n_facts);
  for (uint32_t i = 0; i < own; i++)
    take_step (self, self->without, steps[i]);
  memcpy (self->with, self->without, n_facts);
  take_step (self, self->with, steps[own]);
  for (uint32_t i = own + 1; i < self->plan->count && take_step (self, self->without, steps[i])
                             && take_step (self, self->with, steps[i]);
       i++)
    {
      self->grounder->effort->spent += n_facts / 32;
      memcpy (self->delayed, self->without, n_facts);
      if (!is_wait (self, i) && take_step (self, self->delayed, steps[own])
          && memcmp (self->delayed, self->with, n_facts) == 0)
        latest = i;
    }
  return latest;
}

/* From the last step to the first. */
static NornStatus
postpone (void *data, uint32_t item)
{
  NornPostponer *self = data;
  uint32_t *steps = self->plan->at, own = self->plan->count - 1 - item, latest, wait;

  if (item == self->plan->count)
    return NORN_ENDED;
  if (!is_wait (self, own))
    return NORN_OK;
  latest = find_latest_place (self, own);
  wait = steps[own];
  memmove (steps + own, steps + own + 1, (latest - own) * sizeof *steps);
  steps[latest] = wait;
  return NORN_OK;
}

NornStatus
norn_postponer_run (NornPostponer *postponer)
{
  static const NornPass passes[] = { begin, postpone, NULL };

  return norn_passes_run (&postponer->progress, passes, postponer, postponer->grounder->effort);
}
