/* Greedy search by relaxed plans, which finds most plans but seldom the shortest.
 *
 * A state is evaluated only when its turn comes, and its successors wait under its own estimate.
 * Three estimates take turns, since each is blind in its own way: the length of the relaxed plan,
 * the distances, and the length of the whole plan. The last two put *novel* states first: those
 * with a fact that has never held in so good a state. Each estimate has a queue for all successors
 * and one for the preferred. After progress, the latter are favoured and the search looks ahead.
 *
 * A search with a relaxation that wants only one goal is *stepwise*. Whenever it has that many, it
 * wants one more and forgets its alternatives. That is quick where goals compete for one pair of
 * hands, which relaxed plans cannot see, but it proves nothing.
 */
#pragma once

#include "runtime/planner/distances.h"
#include "runtime/planner/frontier.h"
#include "runtime/planner/lookahead.h"

typedef enum
{
  NORN_BY_RELAXED_PLAN,
  NORN_BY_DISTANCES,
  NORN_BY_WHOLE_PLAN,
  NORN_N_ESTIMATES,
} NornEstimateKind;

typedef struct
{
  NornFrontier states; /* one stays until its successors have all been tried */
  int64_t turns;
} NornGreedyQueue;

typedef enum
{
  NORN_GREEDY_OPENING,
  NORN_GREEDY_RELAXING,
  NORN_GREEDY_QUEUEING,
  NORN_GREEDY_LOOKING_AHEAD,
  NORN_GREEDY_CHOOSING,
} NornGreedyPhase;

typedef struct
{
  const NornDistances *distances;
  NornIndices preferred; /* a list for each state, ended by NORN_NONE */
  NornIndices records;   /* by estimate and fact: the best with it, inverted */
  uint32_t least_length, least_distance;
  uint32_t last_progress; /* the count of expanded states at that time */
  uint32_t in_vain;       /* how many of them were no progress */
  int64_t
      haste_from; /* the effort before which it does not look ahead; set it before the first run */
  NornGreedyPhase phase;
  uint32_t state;                               /* in hand */
  uint32_t listed;                              /* the one whose operators the space has */
  NornGreedyQueue queues[2 * NORN_N_ESTIMATES]; /* for all and for preferred, in turn */
  NornSpace space;
  NornRelaxation relaxation;
  NornLookahead lookahead;
} NornGreedy;

void norn_greedy_init (NornGreedy *search, const NornPacking *packing,
                       const NornDistances *distances, const NornQuest *quest);
/* NORN_OK once the space has an end. */
NornStatus norn_greedy_run (NornGreedy *search);
void norn_greedy_free (NornGreedy *search);

/* How many states it has evaluated since one was better than all before. */
static inline uint32_t
norn_greedy_stall (const NornGreedy *search)
{
  return search->space.expanded - search->last_progress;
}
