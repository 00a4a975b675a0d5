/* Decides which search runs when, and for how long. */
#pragma once

#include "runtime/planner/astar.h"
#include "runtime/planner/pruner.h"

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
  bool has_begun;
  int64_t deadline;
  NornAstar astar;
  NornPruner pruner;
} NornPortfolio;

void norn_portfolio_init (NornPortfolio *portfolio, const NornQuest *quest,
                          const NornPacking *packing, const NornDistances *distances);
NornStatus norn_portfolio_run (NornPortfolio *portfolio);
void norn_portfolio_free (NornPortfolio *portfolio);
