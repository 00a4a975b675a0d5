/* Decides which search runs when, and for how long.
 *
 * 1. A glance, breadth-first, settles most quests, and a short run of A* most others.
 * 2. The greedy search races a greedy kind of A*, whose states are many times cheaper. That one
 *    wins at puzzles and at exhausting a space, and gets more turns while the other is stalled.
 *    If that goes on, *scouts* join in: greedy searches that start afresh, the first of them
 *    stepwise and the rest with other luck.
 * 3. The plan is shortened.
 * 4. Beams look for a shorter one, and then A* for the shortest, for as long as that is cheap.
 *
 * Each search has the quest's limits to itself, so a space within them always gets an answer.
 */
#pragma once

#include "runtime/planner/astar.h"
#include "runtime/planner/greedy.h"
#include "runtime/planner/shortener.h"

typedef struct
{
  NornIndices plan; /* the best so far, as operators; empty if there is none */
  bool is_shortest;
  NornGrounds grounds;       /* without a plan */
  uint32_t expanded, stored; /* the most of any one search */

  const NornQuest *quest;
  const NornPacking *packing;
  const NornDistances *distances;
  NornEffort *effort;
  NornPasses progress;
  int64_t began;    /* when A* did */
  int64_t turn_end; /* 0 between turns */
  int64_t deadline; /* of the beams */
  int64_t finding;  /* the work that the first plan took */
  bool has_astar_won, is_pruned;
  NornAstar astar;
  NornGreedy greedy, scout;
  NornShortener shortener;
} NornPortfolio;

void norn_portfolio_init (NornPortfolio *portfolio, const NornQuest *quest,
                          const NornPacking *packing, const NornDistances *distances);
NornStatus norn_portfolio_run (NornPortfolio *portfolio);
void norn_portfolio_free (NornPortfolio *portfolio);
