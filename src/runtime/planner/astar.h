/* Best-first search by the steps taken plus a multiple of the distances that remain.
 *
 * Its *greed* is that multiple, in halves. At 0 it is breadth-first, and finds the shortest plan
 * that comes first in source order. At 2 it is A*, and its plan is shortest too. Above that, it
 * trades length for time. Given a bound, it looks only for shorter plans, and takes up again any
 * state that it finds a shorter way to, so that running out of states proves there is none.
 *
 * With a *beam* it goes depth by depth, and expands only that many of the nearest states of each.
 */
#pragma once

#include "runtime/planner/distances.h"
#include "runtime/planner/frontier.h"
#include "runtime/planner/space.h"

#define NORN_GREED_NONE 0
#define NORN_GREED_EXACT 2

typedef struct
{
  const NornDistances *distances;
  uint32_t greed;
  uint32_t bound; /* a length, or NORN_NONE */
  uint32_t beam;  /* 0, unless it is set before the first run */
  uint32_t layer, n_in_layer;
  bool has_skipped; /* a state outside the beam, so that nothing is proved */
  NornFrontier frontier;
  uint32_t state, next; /* in hand, and the next of its operators */
  int64_t estimate;     /* of that state */
  NornSpace space;
} NornAstar;

void norn_astar_init (NornAstar *search, const NornPacking *packing, const NornDistances *distances,
                      const NornQuest *quest, uint32_t greed, uint32_t bound);
/* NORN_OK once the space has an end. */
NornStatus norn_astar_run (NornAstar *search);
/* With exact greed: no plan is shorter than this. */
uint32_t norn_astar_lower_bound (const NornAstar *search);
void norn_astar_free (NornAstar *search);
