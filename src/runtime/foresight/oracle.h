/* Says what holds under the rules when a survey's inputs are set this way or that.
 *
 * It is a net like the world's, with the rows that the survey needs. Each join has one more atom,
 * its *guard*, which holds the survey's instances. So it works out only what has all its premises
 * here, and no other row can be wrong or have a false fault.
 */
#pragma once

#include "runtime/foresight/survey.h"

typedef struct
{
  NornSurvey *survey; /* closed */
  /* NORN_NO_MEMORY, or NORN_PAST_LIMIT if a state took too long. It then refuses every state. */
  NornStatus trouble;

  bool has_net, is_counted;
  NornArena arena;
  bool *inputs;
  bool *starts;     /* by node: whether it holds in the world */
  uint32_t *counts; /* by node: its rows that hold */
  int64_t price;    /* of changing an input */
  NornNet net;
} NornOracle;

void norn_oracle_init (NornOracle *oracle, NornSurvey *survey);
void norn_oracle_free (NornOracle *oracle);
/* Works out the world as it stands. After NORN_BUDGET_SPENT, call it again. */
NornStatus norn_oracle_start (NornOracle *oracle);

void norn_oracle_set (NornOracle *oracle, uint32_t input, bool holds);
/* False if the rules have a fault. It cannot stop on the way, and charges only an estimate, since
 * the net's own work depends on how values are numbered. */
bool norn_oracle_settle (NornOracle *oracle);

/* Only for a node that is sighted, or has an instance that is not exact. */
static inline bool
norn_oracle_holds (const NornOracle *oracle, uint32_t node)
{
  return oracle->counts[node] > 0;
}

static inline bool
norn_survey_input_starts (const NornSurvey *survey, uint32_t input)
{
  return survey->rows.at[survey->inputs.at[input]].is_stated;
}
