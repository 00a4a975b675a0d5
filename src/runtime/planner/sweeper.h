/* Gives large blocks back a little at a time, since the system takes milliseconds over the memory
 * of a hard search. How long that takes depends on the allocator, so it is charged to the caller's
 * budget but is no part of a search's effort.
 */
#pragma once

#include "runtime/memory.h"

typedef struct
{
  NornAllocator allocator;
  struct NornLitter *litter; /* blocks that have been freed, but not yet given back */
  int64_t leeway;            /* the work up to which it may yet give them back at once */
} NornSweeper;

/* One that leaves large blocks to the sweeper, which must stay where it is. */
NornAllocator norn_sweeper_allocator (NornSweeper *sweeper);
/* Whether all has been given back. Until the next call, its leeway is a share of the budget. */
bool norn_sweeper_run (NornSweeper *sweeper, int64_t *budget);
