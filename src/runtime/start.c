/* Step 0 of a joined world, to which the rules, the storylines and the quests add. */
#include "runtime/events/effects.h"
#include "runtime/events/occurrence.h"
#include "runtime/ties/mirror.h"

static void
change_kept_start (NornWorld *world, NornTerm fact, int32_t copies)
{
  norn_storyline_apply (&world->start_storyline, &world->start_store,
                        norn_catalog_relation (world->catalog, fact), fact, copies);
}

bool
norn_world_keep_start (NornWorld *world, uint32_t first)
{
  const NornChanges *changes = &world->history.start_changes;

  if (!norn_array_reserve (&world->config.allocator, &world->start_store,
                           world->store.count - world->start_store.count))
    return false;
  norn_store_extend (&world->start_store, world->store.count);
  for (uint32_t i = first; i < changes->count; i++)
    change_kept_start (world, changes->at[i].fact, changes->at[i].copies);
  norn_storyline_settle (&world->start_storyline, &world->start_store);
  return true;
}

/* The store changes all at once, at the end. */
static NornStatus
mirror_start (NornWorld *world, int64_t *budget)
{
  NornDraft draft = norn_world_draft (world, (NornChoice){ NORN_STEP_DRAWN });
  bool is_done = norn_mirror_all (world, budget);

  if (world->rules.values.lacks_memory || !is_done)
    return world->rules.values.lacks_memory ? NORN_NO_MEMORY : NORN_BUDGET_SPENT;
  draft.has_sequel = true;
  draft.time = norn_occurrence_read_clock (world);
  return norn_world_amend (world, &draft, NULL);
}

NornStatus
norn_world_start (NornWorld *world, int64_t *budget)
{
  NornDraft draft = norn_world_draft (world, (NornChoice){ NORN_STEP_DRAWN });
  NornStatus status = world->is_mirrored ? NORN_OK : mirror_start (world, budget);

  if (status != NORN_OK)
    return status;
  world->is_mirrored = true;
  if (norn_origin_tell_store (world) != NORN_OK)
    return NORN_NO_MEMORY;
  world->is_started = !world->program->has_rounds;
  draft.amends = true;
  if (!world->is_started)
    norn_rules_propose (world, &draft);
  return NORN_OK;
}

void
norn_world_undo_start (NornWorld *world)
{
  NornChanges *changes = &world->history.start_changes;

  for (uint32_t i = changes->count; i-- > 0;)
    change_kept_start (world, changes->at[i].fact, -changes->at[i].copies);
  norn_storyline_settle (&world->start_storyline, &world->start_store);
  norn_roll_back (world, changes, 0);
  norn_world_settle_odds (world);
  norn_saga_undo_start (world);
  world->history.start = (NornScene){ 0 };
  world->is_mirrored = world->is_started = world->ended = world->origin.is_in_store = false;
}
