/* Which rules have had a match, and which texts have been told. */
#pragma once

#include "analysis/forecast/forecast.h"

typedef struct NornCoverage NornCoverage;

NornCoverage *norn_coverage_new (const NornProgram *program);
void norn_coverage_free (NornCoverage *self);
NornCoverage *norn_coverage_copy (const NornCoverage *self);
void norn_coverage_merge (NornCoverage *self, const NornCoverage *other);

/* From now on it reads this world's rules whenever they settle within a step. It must be freed, or
 * given another world, before that one is. */
void norn_coverage_watch (NornCoverage *self, NornWorld *world);
/* These two read that world as it stands, which must be settled. */
void norn_coverage_read_rules (NornCoverage *self);
void norn_coverage_read_texts (NornCoverage *self);

/* Adds to a forecast's `unused` and `usable`. */
void norn_coverage_report (const NornCoverage *self, NornForecast *forecast);
