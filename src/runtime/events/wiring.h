/* Which events read which terms, so that a step retests only those that it touched.
 *
 * Each event has a *gate*: one number that sums up all it reads. The high bits count its unmet
 * demands, and each low bit says whether one term of its influences holds. When a term comes or
 * goes, every watch on it adds to a gate or takes from it. A gate below NORN_GATE_BLOCKED is open,
 * and is then an index into that event's table of odds.
 */
#pragma once

#include "runtime/store.h"

#define NORN_GATE_BITS 4
#define NORN_GATE_BLOCKED (1U << NORN_GATE_BITS)

typedef struct
{
  uint32_t event;
  uint32_t delta; /* added, modulo 2^32, when the term comes to hold */
  uint32_t table; /* where the event's odds start; NORN_NONE if they must be worked out each time */
} NornWatch;

typedef struct
{
  NornIndices first_watch; /* by term, and one more */
  NORN_ARRAY (NornWatch) watches;
  NornIndices empty_gates;    /* by event: its gate when nothing holds */
  NornIndices table_of;       /* by event, as in a watch */
  NORN_ARRAY (double) tables; /* starts with a 0, the odds of any blocked event */
  bool wide;                  /* as in odds.h; no event then has a table */
  bool lacks_tables;          /* for any event */
} NornWiring;

/* Its events are numbered from the first of the ruleset's, and its terms by slot (rulesets.h). */
bool norn_wiring_build (NornProgram *program, uint32_t ruleset);
void norn_wiring_free (const NornAllocator *allocator, NornWiring *wiring);
