#include "runtime/planner/effort.h"

#include <stddef.h>

struct NornArenaBlock
{
  struct NornArenaBlock *previous;
  size_t size;
  uint64_t items[];
};

NornStatus
norn_passes_run (NornPasses *place, const NornPass *passes, void *data, NornEffort *effort)
{
  while (passes[place->pass] != NULL)
    {
      NornStatus status;

      if (norn_effort_is_spent (effort))
        return NORN_BUDGET_SPENT;
      status = passes[place->pass](data, place->item);
      if (status == NORN_OK)
        place->item++;
      else if (status == NORN_ENDED)
        *place = (NornPasses){ place->pass + 1, 0 };
      else
        return status;
      effort->spent++;
    }
  return NORN_OK;
}

void *
norn_arena_take_sized (NornArena *arena, NornEffort *effort, size_t count, size_t item_size)
{
  struct NornArenaBlock *block = NULL;
  size_t size = sizeof *block + count * item_size;

  if (count < SIZE_MAX / 2 / item_size)
    block = norn_allocate (&effort->allocator, size);
  if (block == NULL)
    {
      arena->has_failed = true;
      return NULL;
    }
  block->previous = arena->last;
  block->size = size;
  arena->last = block;
  return block->items;
}

NORN_APART NornStatus
norn_arena_check (NornArena *arena)
{
  bool has_failed = arena->has_failed;

  arena->has_failed = false;
  return has_failed ? NORN_NO_MEMORY : NORN_ENDED;
}

void
norn_arena_free (NornArena *arena, NornEffort *effort)
{
  while (arena->last != NULL)
    {
      struct NornArenaBlock *block = arena->last;

      arena->last = block->previous;
      norn_release (&effort->allocator, block, block->size);
    }
}
