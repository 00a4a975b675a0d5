#include "runtime/planner/astar.h"

/* The low bits of a rank break ties, in favour of the state that seems nearer. */
#define TIE_BITS 9

void
norn_astar_init (NornAstar *search, const NornPacking *packing, const NornDistances *distances,
                 const NornQuest *quest, uint32_t greed, uint32_t bound)
{
  *search = (NornAstar){ .distances = distances, .greed = greed, .bound = bound };
  norn_space_init (&search->space, packing, quest, 0);
}

void
norn_astar_free (NornAstar *search)
{
  norn_array_free (&search->space.effort->allocator, &search->frontier);
  norn_space_free (&search->space);
}

/* A state in the frontier is at least one step from the goal. That is why the search may stop as
 * soon as it meets the goal. */
static uint64_t
rank (const NornAstar *self, uint32_t depth, uint32_t estimate)
{
  uint64_t sum = 2 * (uint64_t) depth + (uint64_t) self->greed * norn_max (estimate, 1);

  if (self->beam > 0)
    return (uint64_t) depth << 16 | norn_min (estimate, UINT16_MAX);
  return sum << TIE_BITS | (self->greed > 0 ? norn_min (estimate, (1 << TIE_BITS) - 1) : 0);
}

uint32_t
norn_astar_lower_bound (const NornAstar *search)
{
  if (search->space.expanded == 0)
    return 0;
  return norn_space_arrival (&search->space, search->state)->depth + (uint32_t) search->estimate;
}

static bool
is_in_beam (NornAstar *self, uint32_t state)
{
  uint32_t depth = norn_space_arrival (&self->space, state)->depth;

  self->n_in_layer = depth == self->layer ? self->n_in_layer + 1 : 1;
  self->layer = depth;
  self->has_skipped |= self->beam > 0 && self->n_in_layer > self->beam;
  return self->beam == 0 || self->n_in_layer <= self->beam;
}

static void
take_up (NornAstar *self, uint32_t state)
{
  NornSpace *space = &self->space;

  space->effort->spent += 6;
  if (norn_space_arrival (space, state)->is_expanded || !is_in_beam (self, state)
      || !norn_space_expand (space, state))
    return;
  norn_space_open_operators (space, state);
  self->state = state;
  self->next = 0;
  self->estimate = norn_distances_estimate (self->distances, norn_space_facts (space));
}

static void
try_operator (NornAstar *self, uint32_t op)
{
  NornSpace *space = &self->space;
  uint32_t depth = norn_space_arrival (space, self->state)->depth + 1, count = space->states.count;
  int64_t estimate = self->estimate
                     + norn_distances_change (self->distances, space->packing,
                                              norn_space_state (space, self->state), op);
  NornArrival *arrival;
  uint32_t state;

  space->effort->spent += 2;
  if (estimate >= NORN_DEAD_END || depth + estimate >= self->bound)
    return;
  state = norn_space_step (space, self->state, op);
  if (state == NORN_NONE)
    return;
  arrival = norn_space_arrival (space, state);
  if (state < count)
    {
      if (arrival->depth <= depth || (arrival->is_expanded && self->bound == NORN_NONE))
        return;
      *arrival = (NornArrival){ self->state, op, depth };
    }
  if (depth + 1 < self->bound)
    norn_frontier_push (&self->frontier, rank (self, depth, (uint32_t) estimate), state);
}

NornStatus
norn_astar_run (NornAstar *search)
{
  NornSpace *space = &search->space;
  NornStatus status = norn_space_begin (space);

  while (status == NORN_OK && space->end == NORN_SPACE_OPEN)
    {
      if (norn_effort_is_spent (space->effort))
        return NORN_BUDGET_SPENT;
      if (search->next < space->n_operators)
        {
          if (!norn_array_reserve (&space->effort->allocator, &search->frontier, 1))
            return NORN_NO_MEMORY;
          status = norn_row_set_reserve (&space->states, 1, space->effort);
          if (status == NORN_OK)
            try_operator (search, space->operators[search->next++]);
        }
      else if (space->expanded == 0)
        take_up (search, 0);
      else if (search->frontier.count > 0)
        take_up (search, norn_frontier_pop (&search->frontier));
      else
        space->end = search->has_skipped ? NORN_SPACE_SEARCH_LIMIT : NORN_SPACE_EXHAUSTED;
    }
  return status;
}
