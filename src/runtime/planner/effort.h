/* Work that can stop anywhere and go on later.
 *
 * Every long function of the planner returns NORN_BUDGET_SPENT or NORN_NO_MEMORY with its place
 * kept, and is then called again. It allocates before it changes or charges anything, so `spent`
 * runs through the same values however it is interrupted, and may be used in decisions.
 */
#pragma once

#include "runtime/memory.h"

typedef struct
{
  NornAllocator allocator;
  int64_t spent, allowed;
} NornEffort;

static inline bool
norn_effort_is_spent (const NornEffort *effort)
{
  return effort->spent >= effort->allowed;
}

/* A pass is called for items 0, 1, 2… It returns NORN_OK for the next item, and NORN_ENDED for
 * the next pass. After anything else, the same item comes again. */
typedef NornStatus (*NornPass) (void *data, uint32_t item);

typedef struct
{
  uint32_t pass, item;
} NornPasses;

/* `passes` ends with NULL. */
NornStatus norn_passes_run (NornPasses *place, const NornPass *passes, void *data,
                            NornEffort *effort);

/* For a pass that is one call of a long function. */
static inline NornStatus
norn_pass_ends_with (NornStatus status)
{
  return status == NORN_OK ? NORN_ENDED : status;
}

/* Zeroed arrays that are freed together. All zero is an empty arena. */
typedef struct
{
  struct NornArenaBlock *last;
  bool has_failed;
} NornArena;

/* NULL for lack of memory, which the next norn_arena_check() reports. */
void *norn_arena_take_sized (NornArena *arena, NornEffort *effort, size_t count, size_t item_size);
#define norn_arena_take(arena, effort, array, count)                                               \
  ((array) = norn_arena_take_sized ((arena), (effort), (count), sizeof *(array)))
/* NORN_NO_MEMORY or NORN_ENDED, as a pass that only allocates returns. */
NornStatus norn_arena_check (NornArena *arena);
void norn_arena_free (NornArena *arena, NornEffort *effort);
