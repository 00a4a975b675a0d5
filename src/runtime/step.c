/* Taking a step. Every change is logged before it is made, so a step that fails part of the way
 * is undone from its own log. */
#include "runtime/world.h"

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

static inline NornStatus
apply_event (NornWorld *world, NornBranch *branch, const NornEvent *event)
{
  for (uint32_t i = event->effects.start; i < event->effects.end; i++)
    {
      NornStatus status = apply_effect (world, branch, &world->program->effects.at[i]);

      if (status != NORN_OK)
        return status;
    }
  if (event->repeats == NORN_REPEATS_NEVER
      || (event->repeats == NORN_REPEATS_BY_DEFAULT && world->config.no_repeat))
    return change (world, branch, norn_catalog_relation (world->catalog, event->mark), event->mark,
                   1);
  return NORN_OK;
}

static NornStatus
apply_move (NornWorld *world, NornBranch *branch)
{
  NornStatus status = NORN_OK;

  for (uint32_t i = 0; i < world->saga.changes.count && status == NORN_OK; i++)
    {
      NornChange wanted = world->saga.changes.at[i];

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

static inline NornStream
next_stream (const NornWorld *world, uint32_t luck)
{
  return norn_stream_advance (norn_stream_turn (world->stream, luck));
}

/* Takes up to `steps` event steps at the end of a branch. `luck` and `forced` apply to each. A
 * forced event uses up its draw, so that the draws after it stay as they were. */
static NornStatus
append_events (NornWorld *world, NornBranch *branch, uint32_t steps, uint32_t luck, uint32_t forced)
{
  for (; steps > 0; steps--)
    {
      NornStream stream = next_stream (world, luck);
      NornStatus status = get_status (world);
      uint32_t changes = branch->changes.count, index;
      const NornEvent *event;

      if (status == NORN_OK)
        status = make_room (world, branch);
      if (status != NORN_OK)
        return status;

      index = forced != NORN_NONE ? forced : draw (world, stream);
      event = &world->program->events.at[index];
      status =
          finish_step (world, branch, changes, apply_event (world, branch, event), index, stream);
      if (status != NORN_OK)
        return status;
      world->ended = event->ends;
    }
  return NORN_OK;
}

static NornStatus
append_edit (NornWorld *world, NornBranch *branch, const NornChoice *choice)
{
  NornStatus status = world->ended ? NORN_ENDED : make_room (world, branch);
  uint32_t changes = branch->changes.count;
  NornEffect effect;

  if (status != NORN_OK)
    return status;
  if (choice->kind != NORN_STEP_EDITED)
    return finish_step (world, branch, changes,
                        choice->kind == NORN_STEP_MOVED ? apply_move (world, branch) : NORN_OK,
                        NORN_NONE, world->stream);
  if (!norn_world_intern_effect (world, choice, &effect))
    return NORN_NO_MEMORY;
  return finish_step (world, branch, changes, apply_effect (world, branch, &effect), NORN_NONE,
                      world->stream);
}

static NornStatus
append_choice (NornWorld *world, NornBranch *branch, NornChoice choice)
{
  uint32_t forced = NORN_NONE;
  NornStatus status;

  if (!norn_array_reserve (&world->config.allocator, &branch->choices, 1))
    return NORN_NO_MEMORY;
  if (choice.kind == NORN_STEP_FORCED)
    forced =
        norn_program_find_event (world->program, norn_catalog_text (world->catalog, choice.name));
  if (choice.kind != NORN_STEP_PROPOSED)
    choice.act = norn_history_act (&world->history, world->place);
  if (choice.kind != NORN_STEP_MOVED)
    choice.chapter = world->saga.current;
  if (choice.kind != NORN_STEP_REROLLED && choice.kind != NORN_STEP_FORCED)
    status = append_edit (world, branch, &choice);
  else
    status = append_events (world, branch, 1, choice.luck,
                            norn_world_is_eligible (world, forced) ? forced : NORN_NONE);

  if (status == NORN_OK)
    {
      choice.turn = norn_branch_turns (branch);
      choice.step = world->place.step;
      branch->choices.at[branch->choices.count++] = choice;
    }
  return status;
}

/* Takes a choice, or else `draws` plain steps, on a new branch if the world stands in the past. */
static NornStatus
go_on (NornWorld *world, const NornChoice *choice, uint32_t draws)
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
  status = choice != NULL ? append_choice (world, branch, *choice)
                          : append_events (world, branch, draws, 0, NORN_NONE);
  if (forks && branch->steps.count == 0)
    {
      norn_history_pop_branch (allocator, history);
      world->place = before;
    }
  return status;
}

NornStatus
norn_world_status (const NornWorld *world)
{
  return get_status (world);
}

NornStatus
norn_world_choose (NornWorld *world, NornChoice choice)
{
  return go_on (world, &choice, 0);
}

NornStatus
norn_world_step (NornWorld *world)
{
  return go_on (world, NULL, 1);
}

NornStatus
norn_world_run (NornWorld *world, uint32_t steps, uint32_t *out_taken)
{
  uint32_t before = world->place.step;
  NornStatus status = go_on (world, NULL, steps);

  if (out_taken != NULL)
    *out_taken = world->place.step - before;
  return status;
}

NornStatus
norn_world_reroll (NornWorld *world, uint32_t luck)
{
  return norn_world_choose (world, (NornChoice){ .kind = NORN_STEP_REROLLED, .luck = luck });
}

uint32_t
norn_world_peek (const NornWorld *world, uint32_t luck)
{
  return norn_world_status (world) == NORN_OK ? draw (world, next_stream (world, luck)) : NORN_NONE;
}

NornStatus
norn_world_force (NornWorld *world, uint32_t event)
{
  if (event >= world->program->events.count)
    return NORN_INVALID;
  if (!norn_world_is_eligible (world, event))
    return world->ended ? NORN_ENDED : NORN_NOT_ELIGIBLE;
  return norn_world_choose (world, (NornChoice){ .kind = NORN_STEP_FORCED,
                                                 .name = world->program->events.at[event].name });
}

NornStatus
norn_world_prepare_edit (NornWorld *world, const NornEdit *edit, NornChoice *choice)
{
  bool has_label = edit->kind != NORN_EFFECT_CLEAR;

  if (edit->tag == NULL || (has_label && (edit->label == NULL || *edit->label == '\0')))
    return NORN_INVALID;

  /* Adding a name moves the world's text, and the caller's label may be part of that. */
  choice->kind = NORN_STEP_EDITED;
  choice->effect = edit->kind;
  choice->label = has_label ? norn_catalog_find_symbol (world->catalog, edit->label) : NORN_NONE;
  choice->name = norn_world_intern (world, edit->tag);
  if (has_label && choice->label == NORN_NONE)
    choice->label = norn_world_intern (world, edit->label);
  return choice->name == NORN_NONE || (has_label && choice->label == NORN_NONE) ? NORN_NO_MEMORY
                                                                                : NORN_OK;
}

NornStatus
norn_world_edit (NornWorld *world, const NornEdit *edit)
{
  NornChoice choice = { 0 };
  NornStatus status = norn_world_prepare_edit (world, edit, &choice);

  return status == NORN_OK ? norn_world_choose (world, choice) : status;
}
