/* The exact distribution of dice. */
#pragma once

#include "runtime/rules/chance.h"
#include "runtime/rules/dice.h"

#define NORN_MAX_OUTCOMES 2000000

typedef struct
{
  NornNumber value;
  NornChance chance;
} NornResult;

/* Those that can happen, the least first. */
typedef NORN_ARRAY (NornResult) NornResults;

/* One calculation. Once it has failed, as NornValues tells, its results mean nothing. */
typedef struct
{
  NornValues *values;
  uint64_t work;
  NornDenominator denominator;
} NornCounter;

/* The caller frees the results. */
NornResults norn_count_outcomes (NornCounter *counter, NornValue dice);
/* Exact, and remembered. The mean of a comparison is its probability. */
NornValue norn_dice_mean (NornValues *values, NornValue dice);

/* ---- Shared with throws.c ---- */

/* Whether the calculation may go on, after this much more work. */
bool norn_counter_spend (NornCounter *counter, uint64_t work);
/* Adds room for the whole numbers from `least` to `most`, each with no chance yet. */
bool norn_results_span (NornCounter *counter, NornResults *results, int64_t least, int64_t most);
/* Drops those with no chance. */
void norn_results_trim (NornResults *results);
NornResults norn_results_combine (NornCounter *counter, NornOp op, const NornResults *a,
                                  const NornResults *b);
NornResults norn_count_throw (NornCounter *counter, NornThrow dice);
