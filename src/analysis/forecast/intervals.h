/* 95% confidence intervals. `runs` is 0 where the figures are exact. */
#pragma once

#include "analysis/forecast/forecast.h"

#define NORN_Z_95 1.959963984540054
#define NORN_NO_ESTIMATE ((NornEstimate){ NAN, NAN, NAN })

/* Wilson's score interval with the correction for continuity (Newcombe, 1998), which holds near 0
 * and 1 too. */
NornEstimate norn_estimate_share (double share, double runs);
/* The normal interval, widened by a few times `range / runs`: a value that is too rare to have come
 * up yet may still move the mean that far. It stays between `least` and `most`. */
NornEstimate norn_estimate_mean (double mean, double variance, double runs, double range,
                                 double least, double most);
