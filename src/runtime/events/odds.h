/* A weighted draw over many choices, of which few change between draws.
 *
 * The odds are the leaves of a tree of sums. A node has 32 children, and keeps their running
 * total. A node is always summed afresh from its children, in order, so a draw depends
 * only on the present odds and never on how they came about.
 *
 * exp (1000) fits no double. In a *wide* tree, each value therefore has a tier, and stands for
 * value × exp (256 × tier). A node takes the highest tier among its children.
 */
#pragma once

#include "runtime/memory.h"

#define NORN_ODDS_FAN 32
#define NORN_ODDS_MAX_LEVELS 7

/* A tree need not be wide if no logarithm of its odds is further from 0 than this. */
#define NORN_ODDS_NARROW_LIMIT 300.0

typedef struct
{
  NORN_ARRAY (double) numbers; /* holds the three below */
  double *values;     /* level after level, each padded to whole nodes; the total is last */
  double *running;    /* by node: the total before each child, and after the last */
  double *tiers;      /* as `values`; NULL unless the tree is wide */
  NornIndices marks;  /* holds the two below */
  uint32_t *is_stale; /* by node, counting through all levels */
  uint32_t *stale;    /* the nodes to sum again, lower levels first */
  uint32_t stale_count;
  uint32_t levels;
  uint32_t first[NORN_ODDS_MAX_LEVELS + 1]; /* each level's first value */
  uint32_t top_quads;                       /* how many fours the top node uses */
} NornOdds;

/* The same on every platform. 0 below -700; `x` is at most 700. */
double norn_exp (double x);

/* All odds start at 0. After a failure, `odds` must still be freed. */
bool norn_odds_init (const NornAllocator *allocator, NornOdds *odds, uint32_t choices, bool wide);
void norn_odds_free (const NornAllocator *allocator, NornOdds *odds);
/* Between settled trees of one shape. */
void norn_odds_assign (NornOdds *odds, const NornOdds *other);

/* The sums are out of date from a call to either setter until norn_odds_settle(). */
static inline void
norn_odds_mark (NornOdds *odds, uint32_t position)
{
  uint32_t node = position / NORN_ODDS_FAN;

  /* The top node is always summed. */
  if (odds->levels == 1 || odds->is_stale[node])
    return;
  odds->stale[odds->stale_count++] = node;
  odds->is_stale[node] = 1;
}

/* In a wide tree, `value` must be 0. */
static inline void
norn_odds_set (NornOdds *odds, uint32_t choice, double value)
{
  odds->values[choice] = value;
  norn_odds_mark (odds, choice);
}

void norn_odds_set_logarithm (NornOdds *odds, uint32_t choice, double logarithm);
void norn_odds_settle (NornOdds *odds);

/* 0 exactly when no choice has odds. In a wide tree, it means no more than that. */
static inline double
norn_odds_total (const NornOdds *odds)
{
  return odds->values[odds->first[odds->levels]];
}

/* The choice that lies `fraction` of the way through the odds, for a fraction in [0, 1). The total
 * must not be 0. */
static inline uint32_t
norn_odds_pick (const NornOdds *odds, double fraction)
{
  const double almost_one = 1 - 0x1p-53;
  uint32_t index = 0, quads = odds->top_quads;

  for (uint32_t level = odds->levels - 1;; level--, quads = NORN_ODDS_FAN / 4)
    {
      size_t node = odds->first[level] / NORN_ODDS_FAN + index, child = 0;
      const double *running = &odds->running[node * (NORN_ODDS_FAN + 1)];
      double target = fraction * running[(size_t) quads * 4];

      /* The target lies below the last total. A plain scan beats a search without branches: its
       * path tells the processor which event's branches come next. */
      while (running[child + 1] <= target)
        child++;

      index = index * NORN_ODDS_FAN + (uint32_t) child;
      if (level == 0)
        return index;
      fraction = (target - running[child]) / (running[child + 1] - running[child]);
      fraction = fraction < almost_one ? fraction : almost_one;
    }
}

double norn_odds_share (const NornOdds *odds, uint32_t choice);
