#include "runtime/history/bookmark.h"

#include "runtime/world.h"

NornBookmark
norn_world_bookmark (const NornWorld *world)
{
  const NornBranch *branch = &world->history.branches.at[world->place.branch];

  return (NornBookmark){ .place = world->place,
                         .branches = world->history.branches.count,
                         .last_number = world->history.last_number,
                         .steps = branch->steps.count,
                         .changes = branch->changes.count,
                         .choices = branch->choices.count,
                         .scenes = branch->scenes.count,
                         .checkpoints = branch->checkpoints.count,
                         .checkpointed_changes = branch->checkpointed_changes,
                         .casts = world->casts.count,
                         .autos = world->autos.count,
                         .acts = world->rules.acts.count,
                         .log = world->rules.log.count,
                         .chapters = world->saga.chapters.count,
                         .moves = world->saga.moves.count,
                         .plan_steps = world->saga.plan_steps.count };
}

static void
forget_steps (NornWorld *world, const NornBookmark *bookmark)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornBranch *branch = &world->history.branches.at[bookmark->place.branch];

  while (world->history.branches.count > bookmark->branches)
    norn_history_pop_branch (allocator, &world->history);
  world->history.last_number = bookmark->last_number;
  for (uint32_t i = bookmark->checkpoints; i < branch->checkpoints.count; i++)
    norn_array_free (allocator, &branch->checkpoints.at[i].store);
  branch->checkpoints.count = bookmark->checkpoints;
  branch->checkpointed_changes = bookmark->checkpointed_changes;
  branch->steps.count = bookmark->steps;
  branch->rounds.count = world->program->has_rounds ? bookmark->steps : 0;
  branch->changes.count = bookmark->changes;
  branch->choices.count = bookmark->choices;
  branch->scenes.count = bookmark->scenes;
  world->casts.count = bookmark->casts;
  world->autos.count = bookmark->autos;
}

void
norn_world_return (NornWorld *world, const NornBookmark *bookmark)
{
  norn_world_seek (world, bookmark->place);
  norn_rules_go_back (world, norn_history_scene (&world->history, world->place).act);
  world->rules.acts.count = bookmark->acts;
  world->rules.log.count = bookmark->log;
  forget_steps (world, bookmark);
  norn_saga_drop_chapters (&world->config.allocator, &world->saga, bookmark->chapters);
  world->saga.moves.count = bookmark->moves;
  world->saga.plan_steps.count = bookmark->plan_steps;
}

size_t
norn_world_measure_names (const NornWorld *world)
{
  return (size_t) world->rules.values.pool.words.count + world->catalog->text.count
         + world->catalog->fields.count + world->saga.watches.words.count;
}

NornStatus
norn_world_fork (NornWorld *world)
{
  NornHistory *history = &world->history;

  if (!norn_history_add_branch (&world->config.allocator, history,
                                norn_history_home (history, world->place),
                                norn_history_turn (history, world->place)))
    return NORN_NO_MEMORY;
  world->place.branch = history->branches.count - 1;
  return NORN_OK;
}

void
norn_world_set_fortune (NornWorld *world, uint32_t fortune)
{
  world->fortune = world->program->has_rounds ? fortune : 0;
}
