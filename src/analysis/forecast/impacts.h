/* Cross-impact, from the first and last step of each event in some thousands of histories. */
#pragma once

#include "analysis/forecast/study.h"

#define NORN_MAX_IMPACT_RUNS 20000U
#define NORN_MAX_IMPACT_EXTENTS 2000000U

/* A history is one of these for each of its events, and then one with NORN_NONE for an event and
 * its length for `last`. */
typedef struct
{
  guint32 event, first, last;
} NornExtent;

/* The events to compare, as numbers. */
GArray *norn_impacts_choose (const NornStudy *study, const GArray *extents);
/* Of NornImpact, a row for each cause. */
GArray *norn_impacts_measure (const NornStudy *study, const GArray *extents, const GArray *events);
