/* Taking a step, or amending the last, and logging it. */
#include "runtime/events/effects.h"
#include "runtime/events/rounds.h"
#include "runtime/history/bookmark.h"
#include "runtime/ties/mirror.h"

/* Checkpoints are this many changes apart, plus CHANGES_PER_TERM for each term: the changes
 * between two then take twice the room of one. */
#define MIN_CHANGES_PER_CHECKPOINT 8192U
#define CHANGES_PER_TERM 3U

static inline NornStatus
make_room (NornWorld *world, NornBranch *branch)
{
  const NornAllocator *allocator = &world->config.allocator;
  uint64_t spacing = MIN_CHANGES_PER_CHECKPOINT + (uint64_t) CHANGES_PER_TERM * world->store.count;

  if (norn_branch_turns (branch) >= NORN_MAX_STEPS)
    return NORN_PAST_LIMIT;
  if (branch->changes.count - branch->checkpointed_changes >= spacing
      && !norn_branch_add_checkpoint (allocator, branch, &world->store))
    return NORN_NO_MEMORY;
  return norn_array_reserve (allocator, &branch->steps, 1) ? NORN_OK : NORN_NO_MEMORY;
}

/* Logs the step whose changes began at `changes`, or undoes them if `status` is a failure. */
static inline void
finish_step (NornWorld *world, NornBranch *branch, uint32_t changes, NornStatus status,
             uint32_t event, NornStream stream)
{
  if (status == NORN_OK)
    {
      branch->steps.at[branch->steps.count++] = (NornStep){ stream, event, branch->changes.count };
      world->place.step++;
      world->stream = stream;
    }
  else
    norn_roll_back (world, &branch->changes, changes);
}

/* Takes up to `steps` plain draws at the end of a branch. */
static NornStatus
append_draws (NornWorld *world, NornBranch *branch, uint32_t steps)
{
  NornStoryline *storyline = world->storylines.all.at;
  NornHand hand = { world, &branch->changes, NORN_MAIN_LENS, false };

  for (; steps > 0; steps--)
    {
      NornStream stream = norn_world_next_stream (world, 0);
      uint32_t changes = branch->changes.count, index;
      NornStatus status = world->ended                             ? NORN_ENDED
                          : norn_odds_total (&storyline->odds) > 0 ? make_room (world, branch)
                                                                   : NORN_STALLED;
      const NornEvent *event;

      if (status != NORN_OK)
        return status;
      index = norn_odds_pick (&storyline->odds, norn_stream_read (stream));
      event = &world->program->events.at[index];
      status = norn_hand_apply_event (hand, event);
      finish_step (world, branch, changes, status, index, stream);
      norn_storyline_settle (storyline, &world->store);
      if (status != NORN_OK)
        return status;
      world->ended = event->ends;
    }
  return NORN_OK;
}

/* A scene that has `auto` events already gets them anew at the end, with the rest. */
static bool
reserve_sequel (NornWorld *world, NornRange autos)
{
  const NornAllocator *allocator = &world->config.allocator;

  return norn_rounds_order (world)
         && norn_array_reserve (allocator, &world->casts, world->sequel.casts.count)
         && norn_array_reserve (allocator, &world->autos,
                                world->sequel.happenings.count + norn_range_length (autos));
}

static void
keep_sequel (NornWorld *world, const NornDraft *draft, NornScene *scene)
{
  const NornSequel *sequel = &world->sequel;

  scene->time = draft->time;
  for (uint32_t i = draft->event != NORN_NONE; i < sequel->happenings.count; i++)
    {
      NornHappening happening = sequel->happenings.at[i];

      if (happening.event == NORN_NONE)
        continue;
      if (scene->autos.end != world->autos.count)
        {
          uint32_t start = world->autos.count;

          for (uint32_t earlier = scene->autos.start; earlier < scene->autos.end; earlier++)
            world->autos.at[world->autos.count++] = world->autos.at[earlier];
          scene->autos.start = start;
        }
      happening.cast += world->casts.count;
      world->autos.at[world->autos.count++] = happening;
      scene->autos.end = world->autos.count;
    }
  norn_array_copy (&world->config.allocator, &world->casts, &sequel->casts);
}

/* There must be room for all that it keeps. */
static void
record (NornWorld *world, NornBranch *branch, const NornDraft *draft, const NornAct *act)
{
  NornScene before = norn_history_scene (&world->history, world->place);
  NornScene scene = { .step = world->place.step,
                      .act = act != NULL ? world->rules.acts.count + 1 : before.act,
                      .outcome = draft->outcome,
                      .cast = world->casts.count,
                      .time = before.time };
  bool is_move = draft->choice.kind == NORN_STEP_MOVED && !draft->choice.is_void;

  norn_saga_notice_step (world, is_move ? &draft->move : NULL, act);
  scene.chapter = world->saga.current;
  if (draft->has_sequel)
    keep_sequel (world, draft, &scene);
  if (act != NULL || scene.chapter != before.chapter || scene.outcome != NORN_NONE
      || scene.cast < world->casts.count || norn_range_length (scene.autos) > 0)
    branch->scenes.at[branch->scenes.count++] = scene;
  if (world->program->has_rounds)
    branch->rounds.at[branch->rounds.count++] =
        (NornRound){ draft->storyline, draft->last_drawer, world->fortune };
  if (draft->choice.kind != NORN_STEP_DRAWN || draft->choice.wishes > 0)
    {
      NornChoice *choice = &branch->choices.at[branch->choices.count++];

      *choice = draft->choice;
      choice->turn = norn_branch_turns (branch);
      choice->step = world->place.step;
    }
}

static NornStatus
append_draft (NornWorld *world, NornBranch *branch, const NornDraft *draft, const NornAct *act)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornStatus status = make_room (world, branch);
  uint32_t changes = branch->changes.count;

  if (status != NORN_OK)
    return status;
  if (!norn_array_reserve (allocator, &branch->choices, 1)
      || !norn_array_reserve (allocator, &branch->scenes, 1)
      || !norn_array_reserve (allocator, &branch->rounds, (uint32_t) world->program->has_rounds)
      || (draft->has_sequel && !reserve_sequel (world, (NornRange){ 0 }))
      || !norn_saga_reserve (world))
    return NORN_NO_MEMORY;
  status = norn_apply_draft (world, &branch->changes, draft);
  finish_step (world, branch, changes, status, draft->event, draft->stream);
  norn_world_settle_odds (world);
  if (status != NORN_OK)
    return status;
  record (world, branch, draft, act);
  world->last_drawer = draft->last_drawer;
  norn_world_note_end (world, draft->event, draft->outcome);
  return NORN_OK;
}

/* Takes a draft, or else `draws` plain steps, on a new branch if the world stands in the past. */
static NORN_APART NornStatus
go_on (NornWorld *world, const NornDraft *draft, const NornAct *act, uint32_t draws)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornHistory *history = &world->history;
  NornPlace before = world->place;
  bool forks =
      NORN_FOR_TOOLS && before.step < norn_branch_length (&history->branches.at[before.branch]);
  NornBranch *branch;
  NornStatus status;

  if (forks && norn_world_fork (world) != NORN_OK)
    return NORN_NO_MEMORY;
  branch = &history->branches.at[world->place.branch];
  status = draft != NULL ? append_draft (world, branch, draft, act)
                         : append_draws (world, branch, draws);
  if (forks && branch->steps.count == 0)
    {
      norn_history_pop_branch (allocator, history);
      world->place = before;
    }
  return status;
}

/* No step follows one that has yet to settle, so it is the last of its branch, and has a scene. */
NornStatus
norn_world_amend (NornWorld *world, const NornDraft *draft, const NornAct *act)
{
  NornHistory *history = &world->history;
  NornBranch *branch = &history->branches.at[norn_history_home (history, world->place).branch];
  bool is_start = world->place.step == 0;
  NornScene *scene = is_start ? &history->start : &branch->scenes.at[branch->scenes.count - 1];
  NornChanges *log = is_start ? &history->start_changes : &branch->changes;
  uint32_t first = log->count;
  NornStatus status =
      reserve_sequel (world, scene->autos) ? norn_apply_draft (world, log, draft) : NORN_NO_MEMORY;

  if (status == NORN_OK && is_start && !norn_world_keep_start (world, first))
    status = NORN_NO_MEMORY;
  if (status != NORN_OK)
    norn_roll_back (world, log, first);
  norn_world_settle_odds (world);
  if (status != NORN_OK)
    return status;
  keep_sequel (world, draft, scene);
  if (!is_start)
    branch->steps.at[branch->steps.count - 1].changes_end = log->count;
  if (act != NULL)
    scene->act = world->rules.acts.count + 1;
  /* Their dice and outcomes depend on the seed. */
  world->rules.starts_by_chance |= is_start && norn_range_length (scene->autos) > 0;
  if (world->program->has_rounds)
    norn_world_note_end (world, NORN_NONE, NORN_NONE);
  return NORN_OK;
}

NornStatus
norn_world_take (NornWorld *world, const NornDraft *draft, const NornAct *act)
{
  world->changes.count = 0;
  if (draft->choice.kind == NORN_STEP_MOVED && !draft->choice.is_void
      && !norn_saga_list_changes (world, &draft->move, false))
    return NORN_NO_MEMORY;
  if (act != NULL)
    norn_mirror_act (world, act);
  if (act != NULL && world->rules.values.lacks_memory)
    return NORN_NO_MEMORY;
  return draft->amends ? norn_world_amend (world, draft, act) : go_on (world, draft, act, 0);
}

NornStatus
norn_world_draw (NornWorld *world, uint32_t steps)
{
  return go_on (world, NULL, NULL, steps);
}
