/* An estimate of the steps to the goal that is never too high, and costs next to nothing.
 *
 * Each group with a goal in it is a small graph, in which a fact has a distance to that goal. An
 * operator that shortens one distance is free in the graphs that come later, so the distances can
 * be added (saturated cost partitioning). On a sliding puzzle this is the Manhattan distance. The
 * sum is kept as a weight for each fact, so a step changes it by the facts that it changes.
 */
#pragma once

#include "runtime/planner/packing.h"

/* An estimate of this or more means that the goal cannot be reached. */
#define NORN_DEAD_END ((int64_t) 1 << 32)

typedef struct
{
  int64_t base, *weights;

  const NornGroups *groups;
  const NornStrips *task;
  NornEffort *effort;
  NornPasses progress;
  NornArena arena;
  NornIndices order; /* of the groups with a goal */
  NornSorter sorter;
  uint32_t *n_adders; /* by group */
  bool *is_free;      /* by operator */
  uint32_t *group_of; /* by fact: the last group that was measured with it, plus one */
  uint32_t *distance; /* by fact */
  uint32_t *queue;    /* facts, the nearest first; it grows both ways from its middle */
  uint32_t head, tail, settled;
} NornDistances;

/* The task's adders must be indexed before it runs. */
void norn_distances_init (NornDistances *distances, const NornGroups *groups);
NornStatus norn_distances_run (NornDistances *distances);
void norn_distances_free (NornDistances *distances);

static inline int64_t
norn_distances_estimate (const NornDistances *distances, NornList facts)
{
  int64_t sum = distances->base;

  norn_for_list (fact, facts)
    sum += distances->weights[*fact];
  return sum;
}

/* What an operator would add to the estimate of a state. */
static inline int64_t
norn_distances_change (const NornDistances *distances, const NornPacking *packing,
                       const uint32_t *state, uint32_t op)
{
  int64_t sum = 0;

  norn_for_list (fact, norn_strips_del (distances->task, op))
    sum -= norn_packed_holds (packing, state, *fact) ? distances->weights[*fact] : 0;
  norn_for_list (fact, norn_strips_add (distances->task, op))
    sum += norn_packed_holds (packing, state, *fact) ? 0 : distances->weights[*fact];
  return sum;
}
