/* Plans for the task as it would be if nothing were ever deleted (the FF heuristic).
 *
 * Facts are reached breadth-first. A fact's *supporter* is the cheapest operator that has added it
 * by the time of its turn, an operator costing one more than the sum of its preconditions. The
 * relaxed plan is the supporters of the goals, and of what those need. Its length estimates the
 * steps left, and those of its operators that apply now are *preferred*.
 *
 * Axioms are free, so what they give takes its turn at once, and they are left out of the plan.
 */
#pragma once

#include "runtime/planner/agenda.h"
#include "runtime/planner/packing.h"

typedef struct
{
  bool is_dead_end;
  uint32_t *plan, length; /* an operator comes after its supporters; near goals come first */
  uint32_t *purposes;     /* by place in the plan: the fact that it was first wanted for */
  uint32_t n_timely;      /* its first operators, which are for goals that need not wait */
  uint32_t n_undone;      /* goals that hold, but that it deletes or that should have waited */
  uint32_t luck;          /* may be set: if not 0, it breaks ties its own way */
  uint32_t n_wanted;      /* may be set: if not 0, it is content with so many nearest goals */

  const NornPacking *packing;
  const NornStrips *task;
  NornEffort *effort;
  NornPasses progress;
  NornArena arena;
  uint64_t *tallies,
      *blank_tallies;           /* by operator: preconditions left, above the cost of the rest */
  uint32_t *costs, *supporters; /* by fact */
  uint32_t *queue, head, tail;
  uint32_t *goals, n_goals; /* as they are reached */
  bool *is_planned;         /* by operator */

  uint32_t *implied, n_implied; /* a stack of facts; and then the axioms of the plan */
  uint32_t *turns, n_turns;     /* by fact: when it had its turn */
  NornIndices free_axioms;      /* that need nothing */
  NornAgenda agenda;
  bool *must_wait; /* by fact. All clear between evaluations */
} NornRelaxation;

void norn_relaxation_init (NornRelaxation *relaxation, const NornPacking *packing);
NornStatus norn_relaxation_prepare (NornRelaxation *relaxation);
void norn_relaxation_free (NornRelaxation *relaxation);

void norn_relaxation_begin (NornRelaxation *relaxation, NornList facts);
NornStatus norn_relaxation_run (NornRelaxation *relaxation);
/* Whether an operator applies in the state that was begun with. */
static inline bool
norn_relaxation_allows (const NornRelaxation *relaxation, uint32_t op)
{
  return relaxation->tallies[op] == 0;
}
