#include "runtime/planner/portfolio.h"

#define GLANCE 20000
#define PROOF 1000000
#define GREED 10

void
norn_portfolio_init (NornPortfolio *portfolio, const NornQuest *quest, const NornPacking *packing,
                     const NornDistances *distances)
{
  *portfolio = (NornPortfolio){ .quest = quest, packing, distances, packing->effort };
  norn_astar_init (&portfolio->astar, packing, distances, quest, NORN_GREED_NONE, NORN_NONE);
  norn_pruner_init (&portfolio->pruner, packing->task, &portfolio->plan, packing->effort);
}

void
norn_portfolio_free (NornPortfolio *portfolio)
{
  norn_array_free (&portfolio->effort->allocator, &portfolio->plan);
  norn_astar_free (&portfolio->astar);
  norn_pruner_free (&portfolio->pruner);
}

static NornStatus
search (NornPortfolio *self, uint32_t greed, int64_t allowance)
{
  NornEffort *effort = self->effort;
  NornSpace *space = &self->astar.space;
  int64_t allowed = effort->allowed;
  NornStatus status;

  if (self->is_shortest || self->grounds != NORN_GROUNDS_NONE)
    return NORN_ENDED;
  if (!self->has_begun)
    {
      norn_astar_init (&self->astar, self->packing, self->distances, self->quest, greed,
                       self->plan.count > 0 ? self->plan.count : NORN_NONE);
      self->deadline = effort->spent + allowance;
      self->has_begun = true;
    }
  effort->allowed = allowed < self->deadline ? allowed : self->deadline;
  status = norn_astar_run (&self->astar);
  effort->allowed = allowed;
  self->expanded = norn_max (self->expanded, space->expanded);
  self->stored = norn_max (self->stored, space->states.count);
  if (status == NORN_NO_MEMORY || (status == NORN_BUDGET_SPENT && effort->spent < self->deadline))
    return status;
  if (space->end == NORN_SPACE_SOLVED && !norn_space_trace (space, &self->plan))
    return NORN_NO_MEMORY;
  if (self->plan.count > 0)
    self->is_shortest = space->end == NORN_SPACE_EXHAUSTED
                        || (space->end == NORN_SPACE_SOLVED && greed <= NORN_GREED_EXACT);
  else if (space->end == NORN_SPACE_EXHAUSTED)
    self->grounds = NORN_GROUNDS_PROOF;
  else if (greed == GREED)
    self->grounds = space->end == NORN_SPACE_SEARCH_LIMIT ? NORN_GROUNDS_SEARCH_LIMIT
                                                          : NORN_GROUNDS_SPACE_LIMIT;
  norn_astar_free (&self->astar);
  self->has_begun = false;
  return NORN_ENDED;
}

static NornStatus
glance (void *data, uint32_t item)
{
  return search (data, NORN_GREED_NONE, GLANCE);
}

static NornStatus
find (void *data, uint32_t item)
{
  return search (data, GREED, INT64_MAX / 2);
}

static NornStatus
prune (void *data, uint32_t item)
{
  NornPortfolio *self = data;

  if (self->is_shortest || self->plan.count == 0)
    return NORN_ENDED;
  return norn_pass_ends_with (norn_pruner_run (&self->pruner));
}

static NornStatus
prove (void *data, uint32_t item)
{
  return search (data, NORN_GREED_EXACT, PROOF);
}

NornStatus
norn_portfolio_run (NornPortfolio *portfolio)
{
  static const NornPass passes[] = { glance, find, prune, prove, NULL };

  return norn_passes_run (&portfolio->progress, passes, portfolio, portfolio->effort);
}
