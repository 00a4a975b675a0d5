#include "analysis/forecast/intervals.h"

#include <math.h>

#define Z NORN_Z_95

static double
find_lower_limit (double share, double runs)
{
  double root = sqrt (Z * Z - 2 - 1 / runs + 4 * share * (runs * (1 - share) + 1));

  /* For a single hit the score's limit is too high, and the exact one is simple. */
  if (round (share * runs) == 1)
    return -expm1 (log (0.975) / runs);
  return share > 0 ? fmax ((2 * runs * share + Z * Z - 1 - Z * root) / (2 * (runs + Z * Z)), 0) : 0;
}

NornEstimate
norn_estimate_share (double share, double runs)
{
  share = CLAMP (share, 0, 1);
  if (runs == 0)
    return (NornEstimate){ share, share, share };
  return (NornEstimate){ share, find_lower_limit (share, runs),
                         1 - find_lower_limit (1 - share, runs) };
}

NornEstimate
norn_estimate_mean (double mean, double variance, double runs, double range, double least,
                    double most)
{
  double margin = runs > 0 ? Z * sqrt (fmax (variance, 0) / runs) + Z * Z * range / runs : 0;

  return (NornEstimate){ mean, fmin (fmax (mean - margin, least), mean),
                         fmax (fmin (mean + margin, most), mean) };
}
