/* All that the search of a ruled quest (sway.h) does for the rules.
 *
 * 1. The grounder and a survey take turns: moves make rows possible, and rows give the facts that
 *    allow more moves. This alone reads the world.
 * 2. The survey becomes an oracle, which says what holds, and axioms, which guide.
 * 3. The task is linked to the oracle, if any derived fact is left in it.
 */
#pragma once

#include "runtime/foresight/hints.h"
#include "runtime/planner/derivation.h"
#include "runtime/planner/grounder.h"

typedef struct
{
  NornGrounder *grounder;
  NornPasses wanting, progress;
  uint32_t moves_told, facts_told;
  int64_t grounded_at; /* the effort when the grounder had all its facts; 0 before then */
  NornSurvey survey;
  NornOracle oracle;
  NornAbstraction abstraction;
  NornHinter hinter;
  NornDerivation derivation;
} NornForesight;

/* For a grounder that has not begun. NULL means no memory. */
NornForesight *norn_foresight_new (NornWorld *world, uint32_t quest, NornGrounder *grounder);
void norn_foresight_free (NornForesight *foresight);

/* After the grounder has run. The abstraction then has its axioms. */
NornStatus norn_foresight_run (NornForesight *foresight);
/* Nothing here can go on after a lack of memory. Once it is grounded, this takes it and the effort
 * back to that point. */
void norn_foresight_restart (NornForesight *foresight);
/* Makes it ready for another task of the same grounder. */
void norn_foresight_drop_task (NornForesight *foresight);

static inline bool
norn_foresight_is_grounded (const NornForesight *foresight)
{
  return foresight->grounded_at > 0;
}
