/* Most dice give evenly spaced values, perhaps with holes. Those get a bar for each place, or for
 * each run of equally many places, so that gathering them makes no false ripples. */
#include "app/widgets/bars.h"

#include <float.h>
#include <math.h>

/* Up to this many outcomes are never trimmed. */
#define FEW 32
#define NEGLIGIBLE_TAIL 0.001
#define INVISIBLE_HEIGHT 0.004
#define TOLERANCE 1e-6

typedef struct
{
  const NornOutcome *outcomes;
  gsize count;
  gsize first, last; /* of those to be shown */
} Shown;

/* A tail goes only if it is both unlikely and too low to see, so an even spread keeps its ends. */
static Shown
trim_tails (const NornOutcome *outcomes, gsize count)
{
  Shown shown = { outcomes, count, 0, count - 1 };
  double peak = 0, below = 0, above = 0;

  if (count <= FEW)
    return shown;
  for (gsize i = 0; i < count; i++)
    peak = MAX (peak, outcomes[i].probability);
  while (outcomes[shown.first].probability < peak * INVISIBLE_HEIGHT
         && below + outcomes[shown.first].probability < NEGLIGIBLE_TAIL)
    below += outcomes[shown.first++].probability;
  while (outcomes[shown.last].probability < peak * INVISIBLE_HEIGHT
         && above + outcomes[shown.last].probability < NEGLIGIBLE_TAIL)
    above += outcomes[shown.last--].probability;
  return shown;
}

/* The distance of which every gap is a multiple, or 0 if the least gap is not that. */
static double
find_spacing (const Shown *shown)
{
  const NornOutcome *outcomes = shown->outcomes;
  double least = INFINITY;

  for (gsize i = shown->first; i < shown->last; i++)
    least = MIN (least, outcomes[i + 1].value - outcomes[i].value);
  if (shown->first == shown->last || least <= 0)
    return 0;
  for (gsize i = shown->first; i < shown->last; i++)
    if (fabs (remainder ((outcomes[i + 1].value - outcomes[i].value) / least, 1)) > TOLERANCE)
      return 0;
  return least;
}

static NornBars
place_side_by_side (const Shown *shown)
{
  guint count = shown->last - shown->first + 1;
  NornBars bars = { g_new (NornBar, count), count, 0 };

  for (guint i = 0; i < count; i++)
    {
      NornOutcome outcome = shown->outcomes[shown->first + i];

      bars.items[i] = (NornBar){ outcome.value, outcome.value, { outcome.probability } };
    }
  return bars;
}

static NornBars
place_evenly (const Shown *shown, double spacing, double step)
{
  double low = shown->outcomes[shown->first].value, high = shown->outcomes[shown->last].value;
  double origin = low;
  NornBars bars = { .step = step };

  /* Where the start means nothing, start at a round number. */
  if (spacing == 0)
    origin = floor (low / step) * step;
  else if (shown->first > 0)
    origin -= floor ((low - floor (low / step) * step) / spacing + TOLERANCE) * spacing;
  bars.count = (guint) ((high - origin) / step + TOLERANCE) + 1;
  bars.items = g_new0 (NornBar, bars.count);
  for (guint i = 0; i < bars.count; i++)
    {
      NornBar *bar = &bars.items[i];

      bar->low = origin + i * step;
      bar->high = MIN (bar->low + (step - spacing), shown->outcomes[shown->count - 1].value);
      bar->high = MAX (bar->low, bar->high);
    }
  for (gsize i = 0; i < shown->count; i++)
    {
      double place = (shown->outcomes[i].value - origin) / step + TOLERANCE;

      if (place >= 0 && place < bars.count)
        bars.items[(guint) place].chances[NORN_ODDS_EXACTLY] += shown->outcomes[i].probability;
    }
  return bars;
}

/* Rounding must make nothing seem certain or impossible that is not. */
static double
uncertain (double chance)
{
  return CLAMP (chance, DBL_MIN, 1 - DBL_EPSILON);
}

static void
accumulate (NornBars *bars, const Shown *shown)
{
  const NornOutcome *outcomes = shown->outcomes;
  double slack = bars->step * TOLERANCE, below = 0;

  for (gsize i = 0; i < shown->count && outcomes[i].value < bars->items[0].low - slack; i++)
    below += outcomes[i].probability;
  for (guint i = 0; i < bars->count; i++)
    {
      NornBar *bar = &bars->items[i];

      bar->chances[NORN_ODDS_AT_LEAST] =
          bar->low - slack <= outcomes[0].value ? 1 : uncertain (1 - below);
      below += bar->chances[NORN_ODDS_EXACTLY];
      bar->chances[NORN_ODDS_AT_MOST] =
          bar->high + slack >= outcomes[shown->count - 1].value ? 1 : uncertain (below);
    }
}

NornBars
norn_bars_new (const NornOutcome *outcomes, gsize count, guint limit)
{
  NornBars bars = { 0 };
  double spacing, span;
  Shown shown;

  g_return_val_if_fail (limit >= 3, bars);

  if (count == 0)
    return bars;
  shown = trim_tails (outcomes, count);
  spacing = find_spacing (&shown);
  span = outcomes[shown.last].value - outcomes[shown.first].value;
  if (spacing > 0 && round (span / spacing) < limit)
    bars = place_evenly (&shown, spacing, spacing);
  else if (shown.last - shown.first < MIN (limit, FEW) || span <= 0)
    bars = place_side_by_side (&shown);
  else if (spacing > 0)
    bars = place_evenly (&shown, spacing, spacing * norn_round_step (span / spacing / (limit - 2)));
  else
    bars = place_evenly (&shown, 0, norn_round_step (span / (limit - 2)));
  accumulate (&bars, &shown);
  return bars;
}

double
norn_round_step (double least)
{
  double power = pow (10, floor (log10 (least)));

  if (power >= least)
    return power;
  if (2 * power >= least)
    return 2 * power;
  return 5 * power >= least ? 5 * power : 10 * power;
}

char *
norn_value_text (double value)
{
  if (fabs (value - round (value)) < 1e-10)
    return g_strdup_printf ("%.0f", round (value) + 0.0);
  /* Two decimals, or three figures of a small fraction. */
  return g_strdup_printf ("%.*g", 3 + (int) MAX (log10 (fabs (value)), 0), value);
}
