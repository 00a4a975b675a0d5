/* A heap of numbers below 2^29, each under a rank. Of equal ranks, the lowest number comes first.
 */
#pragma once

#include "runtime/planner/effort.h"

#define NORN_FRONTIER_BITS 29
#define NORN_MAX_RANK (UINT64_MAX >> NORN_FRONTIER_BITS)

typedef NORN_ARRAY (uint64_t) NornFrontier;

static inline uint32_t
norn_frontier_peek (const NornFrontier *frontier)
{
  return (uint32_t) frontier->at[0] & ((1U << NORN_FRONTIER_BITS) - 1);
}

static inline void
norn_frontier_raise (NornFrontier *frontier, uint32_t hole, uint64_t entry)
{
  for (; hole > 0 && frontier->at[(hole - 1) / 2] > entry; hole = (hole - 1) / 2)
    frontier->at[hole] = frontier->at[(hole - 1) / 2];
  frontier->at[hole] = entry;
}

/* There must be room. */
static inline void
norn_frontier_push (NornFrontier *frontier, uint64_t rank, uint32_t number)
{
  norn_frontier_raise (frontier, frontier->count++,
                       (rank < NORN_MAX_RANK ? rank : NORN_MAX_RANK) << NORN_FRONTIER_BITS
                           | number);
}

/* The hole sinks to a leaf, where the last entry most likely belongs. */
static inline uint32_t
norn_frontier_pop (NornFrontier *frontier)
{
  uint32_t number = norn_frontier_peek (frontier), hole = 0, count = --frontier->count;

  for (uint32_t child = 1; child < count; hole = child, child = 2 * hole + 1)
    {
      child += frontier->at[child + 1] < frontier->at[child];
      frontier->at[hole] = frontier->at[child];
    }
  norn_frontier_raise (frontier, norn_min (hole, count), frontier->at[count]);
  return number;
}
