/* An order among the goals: one *waits* for another if every way to add that other would undo it.
 *
 * So a tower is built from the bottom. It is after Koehler and Hoffmann (2000), and only guides.
 */
#pragma once

#include "runtime/planner/groups.h"

typedef struct
{
  uint32_t goal, waiter; /* facts */
} NornWait;

typedef struct
{
  /* All the waits of a goal come before any wait for it. Waits for a goal in a cycle are left out.
   */
  NORN_ARRAY (NornWait) waits;

  const NornGroups *groups;
  const NornStrips *task;
  NornEffort *effort;
  NornPasses progress;
  NornArena arena;
  uint32_t *goal_of;     /* by group, plus one */
  uint32_t *n_awaited;   /* by fact */
  NornRange *waiters_of; /* by fact, in `waiters` */
  NornIndices waiters;
  uint32_t *ready, n_ready;
} NornAgenda;

void norn_agenda_init (NornAgenda *agenda, const NornGroups *groups);
NornStatus norn_agenda_run (NornAgenda *agenda);
void norn_agenda_free (NornAgenda *agenda);
