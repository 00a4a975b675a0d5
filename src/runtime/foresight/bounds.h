/* Proves that an instance never holds, from the least and the most that its vague numbers can be.
 * So a price that all the coins together do not reach takes no search.
 *
 * It follows one vague number through rules that copy it or add to it. A comparison of sums and
 * multiples of that number, if it fails at both ends, fails in between too.
 */
#pragma once

#include "runtime/foresight/survey.h"

typedef struct
{
  bool is_known;
  NornValue least, most;
} NornSpread;

typedef struct
{
  NornSurvey *survey;
  NORN_ARRAY (NornSpread) spreads; /* by node: of its one vague column */
  NORN_ARRAY (bool) is_ruled_out;  /* by instance */
} NornBounds;

/* After a failure, `bounds` must still be freed. All zero may be freed too. */
bool norn_bounds_init (NornBounds *bounds, NornSurvey *survey);
void norn_bounds_free (NornBounds *bounds);
/* For a needed node outside any cycle, after those beneath it. */
void norn_bounds_take (NornBounds *bounds, uint32_t node);

static inline bool
norn_bounds_rule_out (const NornBounds *bounds, const NornInstance *instance)
{
  return bounds->is_ruled_out.at[instance - bounds->survey->instances.at];
}
