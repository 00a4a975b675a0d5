/* Takes the needless steps out of a plan.
 *
 * A step is needless if the goal is still reached without it and the later steps that then no
 * longer apply. Each is tried in turn, until none is left. A trial is short, because it ends as
 * soon as it is back in the plan's own state, or loses a step that is *vital*: the only one before
 * the goal, or before another vital step, to add something that it needs. Under rules, a fact too
 * many can do harm, so a trial goes on to the end unless it loses a vital step.
 */
#pragma once

#include "runtime/planner/strips.h"

typedef struct
{
  const NornStrips *task;
  NornEffort *effort;
  NornIndices *plan; /* of operators */
  bool is_valid;

  NornPasses progress;
  NornArena arena;
  uint32_t *steps; /* NORN_NONE for one that was taken out */
  uint32_t n_steps;
  bool *is_vital;
  uint32_t *first_adder, *second_adder; /* by fact: a step, plus one */

  uint32_t step;
  bool *state;            /* before `step` */
  bool *with, *without;   /* that step, before `ahead` */
  uint32_t ahead;         /* 0 between trials */
  uint32_t missing;       /* facts that hold with it, but not without */
  uint32_t missing_goals; /* among those */
  uint32_t *lost, n_lost; /* the steps that the trial has done without */
  bool has_pruned;
} NornPruner;

void norn_pruner_init (NornPruner *pruner, const NornStrips *task, NornIndices *plan,
                       NornEffort *effort);
/* Steps that do not apply are skipped. If the rest reach the goal, `is_valid` is set and the plan
 * is replaced; until then it stays as it is. */
NornStatus norn_pruner_run (NornPruner *pruner);
void norn_pruner_free (NornPruner *pruner);
