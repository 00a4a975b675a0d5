/* Turns a survey into literals and axioms.
 *
 * A node that no move can change is a constant, and one that only repeats another literal is that
 * literal. So the common rules leave a plain STRIPS task. Any other node becomes a fact: it can
 * hold once an instance can, and fail to once each instance can fail.
 *
 * What an instance asks of a vague number is left to a *hope*, an imagined fact with one literal
 * for the node to hold and one for it not to. hints.h gives those their axioms.
 */
#pragma once

#include "runtime/foresight/oracle.h"
#include "runtime/planner/axioms.h"
#include "runtime/planner/fact-index.h"

typedef struct
{
  uint32_t node, fact;
} NornHope;

typedef struct
{
  NornOracle *oracle;
  NornAxioms axioms;
  NORN_ARRAY (NornHope) hopes;
  NornArena arena;
  bool *varies;     /* by node: whether any input lies beneath it */
  uint32_t *inputs; /* by input: its fact */
} NornAbstraction;

/* The oracle must have started, and the index must have the fact of each input. Unless it `guides`,
 * it makes no axioms, and every input matters. After a failure, it must still be freed. */
bool norn_abstraction_init (NornAbstraction *abstraction, NornOracle *oracle,
                            const NornFactIndex *index, bool guides);
void norn_abstraction_free (NornAbstraction *abstraction);

/* Makes an axiom of the words from `start`. */
void norn_abstraction_conclude (NornAbstraction *abstraction, uint32_t start, uint32_t slack,
                                uint32_t literal);
