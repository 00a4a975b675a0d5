/* The states that one search has met, each with the step that led to it. The first is the start. */
#pragma once

#include "runtime/planner/packing.h"

typedef enum
{
  NORN_SPACE_OPEN,
  NORN_SPACE_SOLVED,
  NORN_SPACE_EXHAUSTED,
  NORN_SPACE_SEARCH_LIMIT,
  NORN_SPACE_SPACE_LIMIT,
} NornSpaceEnd;

typedef struct
{
  uint32_t parent, op;
  uint32_t depth : 31;
  uint32_t is_expanded : 1;
} NornArrival;

typedef struct
{
  const NornPacking *packing;
  NornEffort *effort;
  uint32_t max_expanded, max_stored;
  NornRowSet states; /* then a NornArrival, and the search's own words */
  uint32_t expanded;
  NornSpaceEnd end;
  uint32_t last_state, last_op; /* of a plan */

  /* The state in hand. */
  NornArena arena;
  uint32_t *facts, *operators, *successor;
  uint32_t n_facts, n_operators;
} NornSpace;

void norn_space_init (NornSpace *space, const NornPacking *packing, const NornQuest *quest,
                      uint32_t own_words);
void norn_space_free (NornSpace *space);
/* Stores the start, unless that is done. */
NornStatus norn_space_begin (NornSpace *space);
/* Lists a state's facts. */
void norn_space_open (NornSpace *space, uint32_t state);
/* The same, and its operators. */
void norn_space_open_operators (NornSpace *space, uint32_t state);
/* Counts a state as expanded. False if that is past the limit, which ends the search. */
bool norn_space_expand (NornSpace *space, uint32_t state);
/* Stores a successor, for which room must be reserved. If it is new, its number is the count of
 * states before. NORN_NONE if the rules refuse it, or if it ends the search: it is the goal, or
 * past the limit. */
uint32_t norn_space_step (NornSpace *space, uint32_t state, uint32_t op);
/* Replaces the plan with the one that was found. */
bool norn_space_trace (const NornSpace *space, NornIndices *plan);

static inline const uint32_t *
norn_space_state (const NornSpace *space, uint32_t state)
{
  return norn_row_set_at (&space->states, state);
}

static inline NornArrival *
norn_space_arrival (const NornSpace *space, uint32_t state)
{
  return (NornArrival *) norn_row_set_extra (&space->states, state);
}

static inline uint32_t *
norn_space_own_words (const NornSpace *space, uint32_t state)
{
  return (uint32_t *) (norn_space_arrival (space, state) + 1);
}

static inline NornList
norn_space_facts (const NornSpace *space)
{
  return (NornList){ space->facts, space->facts + space->n_facts };
}
