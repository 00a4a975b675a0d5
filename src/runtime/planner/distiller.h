/* Makes a STRIPS task of what the grounder found.
 *
 * A draft has each reached fact twice, as it is and negated: the *literals*. A literal that holds
 * at the start and that nothing deletes is dropped, and so is a move that needs one that cannot
 * come to hold. Of the rest, the task keeps what leads to the goal, and one of each set of equal
 * moves. Moves that were given stay in their order, equal or not.
 *
 * Under rules, the draft has the facts of the axioms, and each axiom is drafted after the moves.
 */
#pragma once

#include "runtime/planner/axioms.h"
#include "runtime/planner/grounder.h"
#include "runtime/planner/row-set.h"
#include "runtime/planner/waits.h"

typedef struct
{
  const NornGrounder *grounder;
  NornStrips *task;
  NornEffort *effort;
  const NornAxioms *axioms; /* NULL, unless it is set before the first run */
  const NornWaits *waits;   /* likewise, if some may be left out */
  bool is_hopeless;         /* the goal needs a literal that cannot come to hold */

  NornPasses progress;
  NornArena arena;
  uint8_t *marks;    /* by literal */
  bool *is_kept;     /* by move */
  uint32_t *needed;  /* literals, as they are found to matter */
  uint32_t *numbers; /* by literal: its fact */
  uint32_t *start, *goal;
  uint32_t n_needed, n_goals, n_kept, adder;
  NornRowSet seen; /* a hash of an operator's lists; then that operator */
  NornStrips draft;
} NornDistiller;

void norn_distiller_init (NornDistiller *distiller, const NornGrounder *grounder, NornStrips *task);
NornStatus norn_distiller_run (NornDistiller *distiller);
void norn_distiller_free (NornDistiller *distiller);
