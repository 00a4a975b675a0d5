/* Gives each hope (abstraction.h) an axiom that points the way, found by trying the oracle.
 *
 * The inputs beneath a node's vague numbers are its *members*. A *sweep* turns them on one by one,
 * with its other inputs as favour it, and sees when the node holds. That tells "collect so much"
 * from "carry less". A hint can be wrong, so its hope is also granted as a last resort.
 */
#pragma once

#include "runtime/foresight/abstraction.h"

/* An input, and the value that favours a node. */
typedef struct
{
  uint32_t input;
  bool value;
  bool is_member;
  double weight; /* what it adds to a Sum or a Count, or else 0 */
} NornLever;

/* By how many members were on. */
typedef struct
{
  uint32_t first[2]; /* when the node did not hold, and when it did; or NORN_NONE */
  uint32_t last_change;
  bool ends_holding;
} NornSweep;

typedef NORN_ARRAY (NornLever) NornLevers;

typedef struct
{
  NornAbstraction *abstraction;
  int64_t deadline;
  NornPasses progress;
  NornArena arena;
  uint32_t *visits;  /* by node: the hope that last came to it, plus one */
  NornSweep *sweeps; /* by hope: what the last sweep did to it */
  NornLevers levers, swept;
} NornHinter;

/* Set its abstraction, and leave the rest zero. After a lack of memory it can only be freed. */
NornStatus norn_hinter_run (NornHinter *hinter);
void norn_hinter_free (NornHinter *hinter);
