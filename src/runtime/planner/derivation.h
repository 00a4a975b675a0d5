/* Keeps the derived facts of a state true to the rules. After an operator that *stirs* them, it
 * asks the oracle, whose answers it remembers. */
#pragma once

#include "runtime/foresight/oracle.h"
#include "runtime/planner/axioms.h"
#include "runtime/planner/packing.h"

/* A fact of the task, and the oracle's input or node. */
typedef struct
{
  uint32_t fact, subject;
  bool is_reversed;
} NornDerivedLink;

typedef NORN_ARRAY (NornDerivedLink) NornDerivedLinks;

struct NornDerivation
{
  NornOracle *oracle;
  NornEffort *effort;
  NornDerivedLinks inputs, outputs;
  NornRows
      answers; /* a bit for each input; then whether it has no fault, and one for each output */
  NornArena arena;
  uint32_t *key;
};

/* Gives the task its `derivation` and `stirs`, if it needs them. After a failure, it must still be
 * freed. */
bool norn_derivation_init (NornDerivation *derivation, NornOracle *oracle, const NornAxioms *axioms,
                           NornStrips *task);
void norn_derivation_free (NornDerivation *derivation);
