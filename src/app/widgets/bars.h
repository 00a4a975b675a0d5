/* A distribution of any size, cut into as many bars as there is room for. */
#pragma once

#include "compiler/rules/request.h"

typedef enum
{
  NORN_ODDS_EXACTLY,
  NORN_ODDS_AT_LEAST,
  NORN_ODDS_AT_MOST,
  NORN_ODDS_N_MODES
} NornOddsMode;

typedef struct
{
  double low, high; /* equal, unless the bar gathers several values */
  /* Of low to high, of low or more, and of high or less. Trimmed tails count in the last two. */
  double chances[NORN_ODDS_N_MODES];
} NornBar;

typedef struct
{
  NornBar *items;
  guint count;
  double step; /* from one bar to the next; 0 if they are a few scattered values, side by side */
} NornBars;

/* `outcomes` are finite, distinct and sorted by value, and their probabilities add up to 1. Gives
 * at most `limit` bars, which must be 3 or more. Free `items` with g_free(). */
NornBars norn_bars_new (const NornOutcome *outcomes, gsize count, guint limit);

/* The least of 1, 2, 5, 10, 20… times any power of ten that is no less than `least`. */
double norn_round_step (double least);

/* A value with no more decimals than a reader wants. */
char *norn_value_text (double value);
