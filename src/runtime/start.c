/* Step 0 of a joined world, to which the rules and the quests add. */
#include "runtime/mirror.h"

/* Changes step 0, both where the world stands and as it is kept. */
static void
change_start (NornWorld *world, NornChange wanted)
{
  NornTerm relation = norn_catalog_relation (world->catalog, wanted.fact);

  norn_world_apply (world, relation, wanted.fact, wanted.copies);
  norn_storyline_apply (&world->start_storyline, &world->start_store, relation, wanted.fact,
                        wanted.copies);
}

static void
settle_start (NornWorld *world)
{
  norn_storyline_settle (&world->storyline, &world->store);
  norn_storyline_settle (&world->start_storyline, &world->start_store);
}

NornStatus
norn_world_amend_start (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;

  if (!norn_array_reserve (allocator, &world->start_store,
                           world->store.count - world->start_store.count)
      || !norn_array_copy (allocator, &world->history.start_changes, &world->changes))
    return NORN_NO_MEMORY;
  norn_store_extend (&world->start_store, world->store.count);
  for (uint32_t i = 0; i < world->changes.count; i++)
    change_start (world, world->changes.at[i]);
  settle_start (world);
  return NORN_OK;
}

NornStatus
norn_world_start (NornWorld *world)
{
  world->changes.count = 0;
  norn_mirror_all (world);
  world->is_started =
      !world->rules.values.lacks_memory && norn_world_amend_start (world) == NORN_OK;
  return world->is_started ? NORN_OK : NORN_NO_MEMORY;
}

void
norn_world_undo_start (NornWorld *world)
{
  NornChanges *changes = &world->history.start_changes;

  while (changes->count > 0)
    {
      NornChange undone = changes->at[--changes->count];

      change_start (world, (NornChange){ undone.fact, -undone.copies });
    }
  settle_start (world);
  norn_saga_undo_start (world);
  world->history.start.act = 0;
  world->is_started = false;
}
