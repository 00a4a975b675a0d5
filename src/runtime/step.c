/* Taking a step. Every change is logged before it is made, so a step that fails part of the way
 * is undone from its own log. */
#include "runtime/mirror.h"

#define MAX_COPIES 100000000U

/* Checkpoints are this many changes apart, plus CHANGES_PER_TERM for each term: the changes
 * between two then take twice the room of one. */
#define MIN_CHANGES_PER_CHECKPOINT 8192U
#define CHANGES_PER_TERM 3U

static inline NornStatus
change (NornWorld *world, NornBranch *branch, NornTerm relation, NornTerm fact, int32_t copies)
{
  NornChange logged = { fact, copies };

  if (!norn_array_push (&world->config.allocator, &branch->changes, logged))
    return NORN_NO_MEMORY;
  norn_world_apply (world, relation, fact, copies);
  return NORN_OK;
}

/* Removes all of a tag's labels, but for one copy of `kept`. */
static inline NornStatus
clear_tag (NornWorld *world, NornBranch *branch, NornTerm tag, NornTerm kept)
{
  const NornCell *cells = world->store.at;
  NornStatus status = NORN_OK;

  for (NornTerm fact = cells[tag].next, next; fact != tag && status == NORN_OK; fact = next)
    {
      uint32_t spare = cells[fact].count - (fact == kept);

      next = cells[fact].next;
      if (spare > 0)
        status = change (world, branch, tag, fact, -(int32_t) spare);
    }
  return status;
}

static inline NornStatus
apply_effect (NornWorld *world, NornBranch *branch, const NornEffect *effect)
{
  const NornCell *cells = world->store.at;
  NornStatus status = NORN_OK;

  switch (effect->kind)
    {
    case NORN_EFFECT_ADD:
      if (cells[effect->fact].count >= MAX_COPIES)
        return NORN_PAST_LIMIT;
      return change (world, branch, effect->tag, effect->fact, 1);
    case NORN_EFFECT_REMOVE:
      return cells[effect->fact].count > 0 ? change (world, branch, effect->tag, effect->fact, -1)
                                           : NORN_OK;
    case NORN_EFFECT_REPLACE:
      /* Adding first keeps the tag from emptying, which would wake all that watch it. */
      if (cells[effect->fact].count == 0)
        status = change (world, branch, effect->tag, effect->fact, 1);
      break;
    case NORN_EFFECT_CLEAR:
      break;
    }
  return status == NORN_OK ? clear_tag (world, branch, effect->tag, effect->fact) : status;
}

/* Those on joined tags reach the store through the rules. */
static NORN_INLINE NornStatus
apply_effects (NornWorld *world, NornBranch *branch, const NornEffect *effects, NornRange range,
               bool is_joined)
{
  NornStatus status = NORN_OK;

  for (uint32_t i = range.start; i < range.end && status == NORN_OK; i++)
    if (!is_joined || norn_ties_join_tag (&world->program->ties, effects[i].tag) == NORN_NONE)
      status = apply_effect (world, branch, &effects[i]);
  return status;
}

static NORN_INLINE NornStatus
apply_event (NornWorld *world, NornBranch *branch, const NornEvent *event, bool is_joined)
{
  NornStatus status =
      apply_effects (world, branch, world->program->effects.at, event->effects, is_joined);

  if (status != NORN_OK)
    return status;
  if (event->repeats == NORN_REPEATS_NEVER
      || (event->repeats == NORN_REPEATS_BY_DEFAULT && world->config.no_repeat))
    return change (world, branch, norn_catalog_relation (world->catalog, event->mark), event->mark,
                   1);
  return NORN_OK;
}

static NornStatus
apply_listed (NornWorld *world, NornBranch *branch)
{
  NornStatus status = NORN_OK;

  for (uint32_t i = 0; i < world->changes.count && status == NORN_OK; i++)
    {
      NornChange wanted = world->changes.at[i];

      status = change (world, branch, norn_catalog_relation (world->catalog, wanted.fact),
                       wanted.fact, wanted.copies);
    }
  return status;
}

static void
roll_back (NornWorld *world, NornBranch *branch, uint32_t changes)
{
  while (branch->changes.count > changes)
    {
      NornChange undone = branch->changes.at[--branch->changes.count];

      norn_world_apply (world, norn_catalog_relation (world->catalog, undone.fact), undone.fact,
                        -undone.copies);
    }
}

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
static inline NornStatus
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
    roll_back (world, branch, changes);
  norn_storyline_settle (&world->storyline, &world->store);
  return status;
}

static inline NornStatus
get_status (const NornWorld *world)
{
  if (world->ended)
    return NORN_ENDED;
  return norn_odds_total (&world->storyline.odds) > 0 ? NORN_OK : NORN_STALLED;
}

static inline uint32_t
draw (const NornWorld *world, NornStream stream)
{
  return norn_odds_pick (&world->storyline.odds, norn_stream_read (stream));
}

/* Takes up to `steps` plain draws at the end of a branch. */
static NornStatus
append_draws (NornWorld *world, NornBranch *branch, uint32_t steps)
{
  for (; steps > 0; steps--)
    {
      NornStream stream = norn_world_next_stream (world, 0);
      NornStatus status = get_status (world);
      uint32_t changes = branch->changes.count, index;
      const NornEvent *event;

      if (status == NORN_OK)
        status = make_room (world, branch);
      if (status != NORN_OK)
        return status;

      index = draw (world, stream);
      event = &world->program->events.at[index];
      status = finish_step (world, branch, changes, apply_event (world, branch, event, false),
                            index, stream);
      if (status != NORN_OK)
        return status;
      world->ended = event->ends;
    }
  return NORN_OK;
}

static NornStatus
apply_draft (NornWorld *world, NornBranch *branch, const NornDraft *draft)
{
  const NornProgram *program = world->program;
  NornStatus status = NORN_OK;
  NornEffect effect;

  if (draft->event != NORN_NONE)
    status = apply_event (world, branch, &program->events.at[draft->event], true);
  else if (draft->choice.kind == NORN_STEP_EDITED && !draft->choice.is_void)
    status = norn_world_intern_effect (world, &draft->choice, &effect)
                 ? apply_effects (world, branch, &effect, (NornRange){ 0, 1 }, true)
                 : NORN_NO_MEMORY;
  if (status == NORN_OK && draft->outcome != NORN_NONE)
    status = apply_effects (world, branch, program->effects.at,
                            program->outcomes.at[draft->outcome].effects, true);
  return status == NORN_OK ? apply_listed (world, branch) : status;
}

/* There must be room for all that it keeps. */
static void
record (NornWorld *world, NornBranch *branch, const NornDraft *draft, const NornAct *act)
{
  NornScene before = norn_history_scene (&world->history, world->place);
  NornScene scene = { world->place.step, act != NULL ? world->rules.acts.count + 1 : before.act, 0,
                      draft->outcome, world->casts.count };
  uint32_t cast = draft->event != NORN_NONE ? world->cast.count : 0;
  NornChoice choice = draft->choice;
  bool is_move = choice.kind == NORN_STEP_MOVED && !choice.is_void;

  norn_saga_notice_step (world, is_move ? &draft->move : NULL, act);
  scene.chapter = world->saga.current;
  norn_array_append (&world->config.allocator, &world->casts, world->cast.at, cast);
  if (act != NULL || scene.chapter != before.chapter || scene.outcome != NORN_NONE || cast > 0)
    branch->scenes.at[branch->scenes.count++] = scene;
  choice.turn = norn_branch_turns (branch);
  choice.step = world->place.step;
  if (choice.kind != NORN_STEP_DRAWN)
    branch->choices.at[branch->choices.count++] = choice;
}

static NornStatus
append_draft (NornWorld *world, NornBranch *branch, const NornDraft *draft, const NornAct *act)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornProgram *program = world->program;
  NornStatus status = make_room (world, branch);
  uint32_t changes = branch->changes.count;

  if (status != NORN_OK)
    return status;
  if (!norn_array_reserve (allocator, &branch->choices, 1)
      || !norn_array_reserve (allocator, &branch->scenes, 1)
      || !norn_array_reserve (allocator, &world->casts, world->cast.count)
      || !norn_saga_reserve (world))
    return NORN_NO_MEMORY;
  status = finish_step (world, branch, changes, apply_draft (world, branch, draft), draft->event,
                        draft->stream);
  if (status != NORN_OK)
    return status;
  record (world, branch, draft, act);
  world->ended = (draft->event != NORN_NONE && program->events.at[draft->event].ends)
                 || (draft->outcome != NORN_NONE && program->outcomes.at[draft->outcome].ends);
  return NORN_OK;
}

/* Takes a draft, or else `draws` plain steps, on a new branch if the world stands in the past. */
static NornStatus
go_on (NornWorld *world, const NornDraft *draft, const NornAct *act, uint32_t draws)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornHistory *history = &world->history;
  NornPlace before = world->place;
  bool forks = before.step < norn_branch_length (&history->branches.at[before.branch]);
  NornBranch *branch;
  NornStatus status;

  if (forks)
    {
      if (!norn_history_add_branch (allocator, history, norn_history_home (history, before),
                                    norn_history_turn (history, before)))
        return NORN_NO_MEMORY;
      world->place.branch = history->branches.count - 1;
    }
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

/* No step follows one whose quests have yet to settle, so it is the last of its branch. */
static NornStatus
amend (NornWorld *world)
{
  NornHistory *history = &world->history;
  NornBranch *branch = &history->branches.at[norn_history_home (history, world->place).branch];
  NornScene *scene = &history->start;

  if (world->place.step == 0
          ? norn_world_amend_start (world) != NORN_OK
          : !norn_array_reserve (&world->config.allocator, &branch->changes, world->changes.count))
    return NORN_NO_MEMORY;
  if (world->place.step > 0)
    {
      apply_listed (world, branch);
      norn_storyline_settle (&world->storyline, &world->store);
      branch->steps.at[branch->steps.count - 1].changes_end = branch->changes.count;
      scene = &branch->scenes.at[branch->scenes.count - 1];
    }
  scene->act = world->rules.acts.count + 1;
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
  return draft->amends ? amend (world) : go_on (world, draft, act, 0);
}

NornStatus
norn_world_draw (NornWorld *world, uint32_t steps)
{
  return go_on (world, NULL, NULL, steps);
}

NornStatus
norn_world_status (const NornWorld *world)
{
  return world->is_started ? get_status (world) : NORN_UNSETTLED;
}

uint32_t
norn_world_peek (const NornWorld *world, uint32_t luck)
{
  return norn_world_status (world) == NORN_OK ? draw (world, norn_world_next_stream (world, luck))
                                              : NORN_NONE;
}
