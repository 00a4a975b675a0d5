#include "runtime/events/odds.h"

#include <string.h>

#define FAN NORN_ODDS_FAN
#define QUADS (FAN / 4)
#define TIER_SIZE 256.0

static double
nearest_integer (double x)
{
  if (x >= 0x1p52 || x <= -0x1p52)
    return x;
  return (double) (int64_t) (x < 0 ? x - 0.5 : x + 0.5);
}

/* exp (x) = 2^k × exp (r), with r so small that its series is done after 14 terms. ln 2 comes in
 * two parts, the first short enough to multiply by k exactly. */
double
norn_exp (double x)
{
  static const double series[] = {
    1.0 / 6227020800,
    1.0 / 479001600,
    1.0 / 39916800,
    1.0 / 3628800,
    1.0 / 362880,
    1.0 / 40320,
    1.0 / 5040,
    1.0 / 720,
    1.0 / 120,
    1.0 / 24,
    1.0 / 6,
    1.0 / 2,
    1,
    1,
  };
  const double ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;
  double k, r, scale, sum = 0;
  uint64_t bits;

  if (x < -700)
    return 0;
  k = nearest_integer (NORN_ROUNDED (x * 0x1.71547652b82fep0));
  r = (x - NORN_ROUNDED (k * ln2_high)) - NORN_ROUNDED (k * ln2_low);
  for (size_t i = 0; i < sizeof series / sizeof *series; i++)
    sum = series[i] + NORN_ROUNDED (sum * r);
  bits = (uint64_t) (int64_t) (k + 1023) << 52;
  memcpy (&scale, &bits, sizeof scale);
  return sum * scale;
}

/* A value of a wide tree, as it counts in a tier at least as high as its own. */
static double
value_in_tier (const NornOdds *odds, uint32_t position, double tier)
{
  /* 1, exp (-256) and exp (-512). What lies further below is too little to count. */
  static const double factors[] = { 1, 0x1.9755956ad4e9cp-370, 0x1.44109edb20931p-739, 0 };
  double below = tier - odds->tiers[position];

  return NORN_ROUNDED (odds->values[position] * factors[below >= 0 && below < 3 ? (int) below : 3]);
}

/* Puts a node's children into `scaled`, all in the highest tier among them, and returns that. */
static double
scale_children (const NornOdds *odds, uint32_t node, double scaled[FAN])
{
  double tier = -0x1p1000;

  for (uint32_t i = node * FAN; i < (node + 1) * FAN; i++)
    if (odds->values[i] > 0 && odds->tiers[i] > tier)
      tier = odds->tiers[i];
  for (uint32_t i = 0; i < FAN; i++)
    scaled[i] = value_in_tier (odds, node * FAN + i, tier);
  return tier;
}

/* Four children at a time, so that most additions need not wait for the one before. Rounding never
 * makes the running total fall, and a child without odds adds exactly nothing to it. */
static inline void
sum_node (NornOdds *odds, uint32_t node, uint32_t quads, uint32_t parent)
{
  const double *child = &odds->values[(size_t) node * FAN];
  double *running = &odds->running[(size_t) node * (FAN + 1)];
  double scaled[FAN], sum = 0;

  if (odds->tiers != NULL)
    {
      odds->tiers[parent] = scale_children (odds, node, scaled);
      child = scaled;
    }
  for (uint32_t quad = 0; quad < quads; quad++, child += 4, running += 4)
    {
      double one = child[0], two = one + child[1], three = two + child[2], four = three + child[3];

      running[1] = sum + one;
      running[2] = sum + two;
      running[3] = sum + three;
      running[4] = sum += four;
    }
  odds->values[parent] = sum;
  odds->is_stale[node] = 0;
}

bool
norn_odds_init (const NornAllocator *allocator, NornOdds *odds, uint32_t choices, bool wide)
{
  uint32_t nodes = 0, width = choices > 0 ? choices : 1;
  size_t values;

  do
    {
      odds->top_quads = (width + 3) / 4;
      width = (width + FAN - 1) / FAN;
      nodes += width;
      odds->first[++odds->levels] = nodes * FAN;
    }
  while (width > 1);

  values = (size_t) nodes * FAN + 1;
  if (!norn_array_append (allocator, &odds->numbers, NULL,
                          values * (wide ? 2 : 1) + (size_t) nodes * (FAN + 1))
      || !norn_array_append (allocator, &odds->marks, NULL, (size_t) nodes * 2 + 1))
    return false;
  odds->values = odds->numbers.at;
  odds->running = odds->values + values;
  odds->tiers = wide ? odds->running + (size_t) nodes * (FAN + 1) : NULL;
  odds->is_stale = odds->marks.at;
  odds->stale = odds->is_stale + nodes;
  return true;
}

void
norn_odds_free (const NornAllocator *allocator, NornOdds *odds)
{
  norn_array_free (allocator, &odds->numbers);
  norn_array_free (allocator, &odds->marks);
}

void
norn_odds_assign (NornOdds *odds, const NornOdds *other)
{
  memcpy (odds->numbers.at, other->numbers.at, odds->numbers.count * sizeof (double));
}

void
norn_odds_set_logarithm (NornOdds *odds, uint32_t choice, double logarithm)
{
  if (odds->tiers != NULL)
    {
      odds->tiers[choice] = nearest_integer (logarithm / TIER_SIZE);
      logarithm -= NORN_ROUNDED (odds->tiers[choice] * TIER_SIZE);
    }
  norn_odds_set (odds, choice, norn_exp (logarithm));
}

void
norn_odds_settle (NornOdds *odds)
{
  uint32_t top = odds->levels - 1, done = 0;

  for (uint32_t level = 0; level < top; level++)
    for (uint32_t end = odds->stale_count; done < end; done++)
      {
        uint32_t node = odds->stale[done];
        uint32_t parent = odds->first[level + 1] + node - odds->first[level] / FAN;

        sum_node (odds, node, QUADS, parent);
        norn_odds_mark (odds, parent);
      }
  sum_node (odds, odds->first[top] / FAN, odds->top_quads, odds->first[top + 1]);
  odds->stale_count = 0;
}

double
norn_odds_share (const NornOdds *odds, uint32_t choice)
{
  if (odds->values[choice] == 0)
    return 0;
  if (odds->tiers == NULL)
    return odds->values[choice] / norn_odds_total (odds);
  return value_in_tier (odds, choice, odds->tiers[odds->first[odds->levels]])
         / norn_odds_total (odds);
}
