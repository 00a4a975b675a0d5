/* Makes a plan wait for no more than it must, and as late as it can.
 *
 * The first search may use all the quest's waits. If its plan does, the next may use none. Then
 * each fact that the best plan waits for is spared in turn, with the plan's other waits allowed. A
 * search that lacks a wait which it needs is mostly seen to be hopeless before it begins.
 */
#pragma once

#include "runtime/planner/grounder.h"
#include "runtime/planner/strips.h"

/* Beyond so many, none is spared by itself. */
#define NORN_MAX_SPARED_WAITS 16

typedef enum
{
  NORN_WAITS_ALL,
  NORN_WAITS_NONE,
  NORN_WAITS_BUT_ONE,
} NornWaitsRound;

/* Waits are actions. All zero is the first round. */
typedef struct
{
  NornWaitsRound round;
  uint32_t used[NORN_MAX_SPARED_WAITS + 1], n_used; /* by the best plan, each once */
  uint32_t spared;
} NornWaits;

/* Whether a search may use a wait in this round. */
bool norn_waits_allow (const NornWaits *waits, uint32_t wait);
/* Notes a plan of this round, which is then the best. */
void norn_waits_take_plan (NornWaits *waits, const NornGrounder *grounder, const NornStrips *task,
                           const NornIndices *plan);
/* After a search of `task` that was no proof against all waits. False if it was the last. */
bool norn_waits_next_round (NornWaits *waits, const NornGrounder *grounder, const NornStrips *task,
                            bool has_plan);

/* Moves each wait of a plan behind the steps that can do without it. */
typedef struct
{
  const NornGrounder *grounder;
  const NornStrips *task;
  NornIndices *plan; /* of operators */

  NornPasses progress;
  NornArena arena;
  bool *with, *without, *delayed; /* states: the wait in its place, left out, and just taken */
} NornPostponer;

/* The plan is valid whenever this returns. */
NornStatus norn_postponer_run (NornPostponer *postponer);
