#include "runtime/planner/space.h"

void
norn_space_init (NornSpace *space, const NornPacking *packing, const NornQuest *quest,
                 uint32_t own_words)
{
  *space = (NornSpace){ packing, packing->effort, quest->max_expanded, quest->max_stored };
  norn_row_set_init (&space->states, packing->width,
                     sizeof (NornArrival) / sizeof (uint32_t) + own_words);
}

void
norn_space_free (NornSpace *space)
{
  norn_row_set_free (&space->states, space->effort);
  norn_arena_free (&space->arena, space->effort);
}

NornStatus
norn_space_begin (NornSpace *space)
{
  const NornPacking *packing = space->packing;
  NornStatus status;

  if (space->states.count > 0)
    return NORN_OK;
  if (space->facts == NULL)
    {
      norn_arena_take (&space->arena, space->effort, space->facts,
                       (size_t) packing->task->n_facts + packing->width
                           + packing->task->n_operators);
      if (norn_arena_check (&space->arena) == NORN_NO_MEMORY)
        return NORN_NO_MEMORY;
      space->successor = space->facts + packing->task->n_facts;
      space->operators = space->successor + packing->width;
    }
  status = norn_row_set_reserve (&space->states, 1, space->effort);
  if (status == NORN_OK)
    norn_row_set_add (&space->states, packing->start);
  return status;
}

void
norn_space_open (NornSpace *space, uint32_t state)
{
  space->n_facts =
      norn_packed_list_facts (space->packing, norn_space_state (space, state), space->facts);
}

void
norn_space_open_operators (NornSpace *space, uint32_t state)
{
  norn_space_open (space, state);
  space->n_operators = norn_packed_list_operators (space->packing, norn_space_state (space, state),
                                                   norn_space_facts (space), space->operators);
}

bool
norn_space_expand (NornSpace *space, uint32_t state)
{
  if (space->expanded >= space->max_expanded)
    {
      space->end = NORN_SPACE_SEARCH_LIMIT;
      return false;
    }
  space->expanded++;
  norn_space_arrival (space, state)->is_expanded = true;
  return true;
}

uint32_t
norn_space_step (NornSpace *space, uint32_t state, uint32_t op)
{
  const NornPacking *packing = space->packing;
  const uint32_t *words = norn_space_state (space, state);
  uint32_t count = space->states.count, next;

  for (uint32_t i = 0; i < packing->width; i++)
    space->successor[i] = words[i];
  space->effort->spent += 7 + packing->width / 4;
  if (!norn_packed_apply (packing, space->successor, op))
    return NORN_NONE;
  if (norn_packed_is_goal (packing, space->successor))
    {
      space->end = NORN_SPACE_SOLVED;
      space->last_state = state;
      space->last_op = op;
      return NORN_NONE;
    }
  next = count < space->max_stored ? norn_row_set_add (&space->states, space->successor)
                                   : norn_row_set_find (&space->states, space->successor);
  if (next == NORN_NONE)
    space->end = NORN_SPACE_SPACE_LIMIT;
  else if (next == count)
    *norn_space_arrival (space, next) =
        (NornArrival){ state, op, norn_space_arrival (space, state)->depth + 1 };
  return next;
}

/* A state's depth may be out of date, if a shorter way to one before it was found. */
bool
norn_space_trace (const NornSpace *space, NornIndices *plan)
{
  uint32_t length = 1;

  for (uint32_t i = space->last_state; i > 0; i = norn_space_arrival (space, i)->parent)
    length++;
  if (length > plan->count
      && !norn_array_reserve (&space->effort->allocator, plan, length - plan->count))
    return false;
  plan->count = length;
  plan->at[--length] = space->last_op;
  for (uint32_t i = space->last_state; i > 0; i = norn_space_arrival (space, i)->parent)
    plan->at[--length] = norn_space_arrival (space, i)->op;
  return true;
}
