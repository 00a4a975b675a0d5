/* Moving a world through its history: back to the last step that two places share and forward
 * again, or forward from a checkpoint if that is nearer. */
#include "runtime/events/occurrence.h"

/* Copying this many cells costs about as much as undoing one step. */
#define CELLS_PER_STEP 64

/* Past this many steps and one for each storyline, it is cheaper to rebuild the odds than to tell
 * them of each change. */
#define MAX_NOTICED_STEPS 32

static void
replay_change (NornWorld *world, NornChange change, int32_t direction, bool notices)
{
  NornTerm relation = norn_catalog_relation (world->catalog, change.fact);

  if (notices)
    norn_world_apply (world, relation, change.fact, change.copies * direction);
  else
    norn_store_change (world->store.at, relation, change.fact, change.copies * direction);
}

static void
walk_back (NornWorld *world, uint32_t until, bool notices)
{
  for (NornPlace place = world->place; place.step > until;
       place = norn_history_previous (&world->history, place))
    {
      NornStepView step = norn_history_step (&world->history, place);

      for (uint32_t i = step.count; i-- > 0;)
        replay_change (world, step.changes[i], -1, notices);
    }
}

static void
walk_forward (NornWorld *world, uint32_t from, NornPlace target, bool notices)
{
  const NornHistory *history = &world->history;

  while (from < target.step)
    {
      /* The next stretch of the path that lies within one branch. */
      NornPlace end = target;

      while (NORN_FOR_TOOLS && end.branch > 0 && from < history->branches.at[end.branch].fork)
        {
          const NornBranch *branch = &history->branches.at[end.branch];

          end = (NornPlace){ branch->parent, norn_min (end.step, branch->fork) };
        }
      for (; from < end.step; from++)
        {
          NornStepView step = norn_history_step (history, (NornPlace){ end.branch, from + 1 });

          for (uint32_t i = 0; i < step.count; i++)
            replay_change (world, step.changes[i], 1, notices);
        }
    }
}

static void
move_facts (NornWorld *world, NornPlace target)
{
  const NornCheckpoint *checkpoint = norn_history_checkpoint (&world->history, target);
  uint32_t checkpoint_step = checkpoint != NULL ? checkpoint->step : 0;
  uint32_t shared =
      norn_min (norn_history_last_shared_step (&world->history, world->place.branch, target.branch),
                norn_min (world->place.step, target.step));
  uint32_t walk = (world->place.step - shared) + (target.step - shared);

  if (walk > target.step - checkpoint_step + world->store.count / CELLS_PER_STEP)
    {
      norn_store_restore (&world->store,
                          checkpoint != NULL ? &checkpoint->store : &world->start_store);

      walk_forward (world, checkpoint_step, target, false);
    }
  else
    {
      bool notices = walk < MAX_NOTICED_STEPS + world->storylines.all.count;

      walk_back (world, shared, notices);
      walk_forward (world, shared, target, notices);
      if (notices)
        {
          norn_world_settle_odds (world);
          return;
        }
    }
  norn_storylines_rebuild (world);
}

NornStatus
norn_world_seek (NornWorld *world, NornPlace place)
{
  const NornHistory *history = &world->history;
  NornStepView step = { norn_world_first_stream (world), NORN_NONE };

  if (place.branch >= history->branches.count
      || place.step > norn_branch_length (&history->branches.at[place.branch]))
    return NORN_INVALID;

  if (place.step == 0 && !world->program->has_rounds
      && world->place.step > world->store.count / CELLS_PER_STEP)
    {
      norn_store_restore (&world->store, &world->start_store);
      norn_storyline_assign (world->storylines.all.at, &world->start_storyline);
    }
  else
    move_facts (world, place);
  if (place.step > 0)
    step = norn_history_step (history, place);
  world->place = place;
  norn_rules_notice_seek (world);
  if (world->saga.chapters.count > 1)
    norn_saga_seek (&world->saga, norn_history_scene (history, place).chapter);
  world->stream = step.stream;
  if (world->program->has_rounds)
    {
      NornRound round = norn_history_round (history, place);

      world->last_drawer = round.last_drawer;
      world->fortune = round.fortune;
    }
  norn_world_note_end (world, step.event,
                       step.event != NORN_NONE && world->program->outcomes.count > 0
                           ? norn_step_happening (world, place, 0).outcome
                           : NORN_NONE);
  return NORN_OK;
}

void
norn_world_restart (NornWorld *world, uint64_t seed)
{
  world->config.seed = seed;
  norn_world_seek (world, (NornPlace){ 0, 0 });
  norn_history_clear (&world->config.allocator, &world->history);
  world->casts.count = world->autos.count = 0;
  norn_saga_restart (&world->config.allocator, &world->saga);
  if (world->program->is_joined && world->rules.starts_by_chance)
    norn_world_undo_start (world);
  norn_rules_restart (world);
}

NornStatus
norn_world_drop_branch (NornWorld *world, uint32_t branch)
{
  NornHistory *history = &world->history;

  if (branch == 0 || branch >= history->branches.count)
    return NORN_INVALID;
  if (norn_history_descends (history, world->place.branch, branch))
    {
      const NornBranch *dropped = &history->branches.at[branch];

      norn_world_seek (world,
                       (NornPlace){ dropped->parent, norn_min (world->place.step, dropped->fork) });
    }
  world->place.branch =
      norn_history_drop_branch (&world->config.allocator, history, branch, world->place.branch);
  return NORN_OK;
}
