/* Applying an action: at the start of a world, or as a step. */
#include "runtime/quests/facts.h"

/* Lists what a move would change. A fact that it removes and adds stays. */
static bool
list_changes (NornWorld *world, const NornMove *move)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornQuestbook *book = &world->program->questbook;
  const NornAction *action = &book->actions.at[move->action];
  NornSaga *saga = &world->saga;
  uint32_t adds = norn_range_length (action->add), kept = 0;
  NornQuestFact fact;

  saga->changes.count = 0;
  if (!norn_array_reserve (allocator, &saga->changes, adds + norn_range_length (action->rem)))
    return false;
  for (uint32_t i = action->add.start; i < action->add.end; i++)
    {
      norn_atom_bind (book, &book->atoms.at[i], move->objects, &fact);
      saga->changes.at[i - action->add.start].fact = norn_quest_fact_intern (world, &fact);
      if (saga->changes.at[i - action->add.start].fact == NORN_NONE)
        return false;
    }
  if (!norn_saga_clear_marks (world))
    return false;

  for (uint32_t i = 0; i < adds; i++)
    {
      NornTerm term = saga->changes.at[i].fact;

      if (norn_saga_mark (saga, term) && !norn_store_holds (&world->store, term))
        saga->changes.at[kept++] = (NornChange){ term, 1 };
    }
  for (uint32_t i = action->rem.start; i < action->rem.end; i++)
    {
      NornTerm term;

      norn_atom_bind (book, &book->atoms.at[i], move->objects, &fact);
      term = norn_quest_fact_find (world, &fact);
      if (norn_store_holds (&world->store, term) && norn_saga_mark (saga, term))
        saga->changes.at[kept++] = (NornChange){ term, -1 };
    }
  saga->changes.count = kept;
  return true;
}

bool
norn_world_allows_move (const NornWorld *world, const NornMove *move)
{
  const NornQuestbook *book = &world->program->questbook;

  return !world->ended && norn_move_is_well_typed (book, move)
         && !book->actions.at[move->action].is_abstract
         && norn_atoms_hold (world, book->actions.at[move->action].pre, move->objects, NULL);
}

/* There must be room for it. */
static void
keep_move (NornWorld *world, const NornMove *move)
{
  NornIndices *moves = &world->saga.moves;

  moves->at[moves->count++] = move->action;
  norn_array_append (&world->config.allocator, moves, move->objects,
                     norn_action_arity (&world->program->questbook, move->action));
}

/* False means no memory. */
static bool
apply_init (NornWorld *world, const NornMove *move, uint32_t index)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornSaga *saga = &world->saga;

  if (!norn_world_allows_move (world, move))
    {
      saga->refused_init = index;
      return true;
    }
  if (!list_changes (world, move)
      || !norn_array_reserve (allocator, &saga->moves, 1 + NORN_MAX_PARAMETERS)
      || !norn_array_push (allocator, &saga->plan_steps, saga->moves.count))
    return false;
  keep_move (world, move);
  saga->opening.length++;
  for (uint32_t i = 0; i < saga->changes.count; i++)
    {
      NornChange change = saga->changes.at[i];

      norn_store_change (world->store.at, norn_catalog_relation (world->catalog, change.fact),
                         change.fact, change.copies);
    }
  return true;
}

static bool
is_replaced (const NornWorld *world, const NornMove *init)
{
  const NornAction *actions = world->program->questbook.actions.at;

  return world->config.has_init
         && actions[init->action].declared.realm
                == actions[world->config.init.action].declared.realm;
}

bool
norn_saga_begin (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornQuestbook *book = &world->program->questbook;
  uint32_t quests = book->quests.count;
  NornChapter start = { .move = NORN_NONE, .goal = NORN_NONE, .is_planned = quests == 0 };
  NornSaga *saga = &world->saga;

  saga->refused_init = NORN_NONE;
  if (!norn_array_push (allocator, &saga->chapters, start)
      || !norn_array_append (allocator, &saga->standings, NULL, quests))
    return false;
  for (uint32_t i = 0; i < quests; i++)
    saga->standings.at[i].parent = NORN_NONE;

  if (world->config.has_init && !apply_init (world, &world->config.init, book->inits.count))
    return false;
  for (uint32_t i = 0; i < book->inits.count && saga->refused_init == NORN_NONE; i++)
    if (!is_replaced (world, &book->inits.at[i].move)
        && !apply_init (world, &book->inits.at[i].move, i))
      return false;
  return true;
}

/* A history keeps a move as its text, which a replay reads again. */
static NornSymbol
intern_move (NornWorld *world, const NornMove *move)
{
  size_t size = norn_program_write_move (world->program, move, NULL, 0) + 1;
  char *text = norn_allocate (&world->config.allocator, size);
  NornSymbol symbol;

  if (text == NULL)
    return NORN_NONE;
  norn_program_write_move (world->program, move, text, size);
  symbol = norn_world_intern (world, text);
  norn_release (&world->config.allocator, text, size);
  return symbol;
}

NornStatus
norn_world_move (NornWorld *world, const NornMove *move)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornQuestbook *book = &world->program->questbook;
  NornSaga *saga = &world->saga;
  NornChoice choice = { NORN_STEP_MOVED, .chapter = saga->chapters.count };
  NornStatus status;

  if (!norn_move_is_well_typed (book, move))
    return NORN_INVALID;
  if (!norn_world_allows_move (world, move))
    return world->ended ? NORN_ENDED : NORN_NOT_ELIGIBLE;
  if (!norn_world_is_planned (world))
    return NORN_UNSETTLED;

  choice.name = intern_move (world, move);
  if (choice.name == NORN_NONE || !list_changes (world, move)
      || !norn_array_reserve (allocator, &saga->chapters, 1)
      || !norn_array_reserve (allocator, &saga->moves, 1 + NORN_MAX_PARAMETERS))
    return NORN_NO_MEMORY;
  status = norn_world_choose (world, choice);
  if (status != NORN_OK)
    return status;

  saga->chapters.at[saga->chapters.count++] = (NornChapter){
    .parent = saga->current,
    .depth = saga->chapters.at[saga->current].depth + 1,
    .step = world->place.step,
    .move = saga->moves.count,
    .goal = NORN_NONE,
  };
  saga->current = choice.chapter;
  keep_move (world, move);
  return NORN_OK;
}

NornStatus
norn_saga_replay_move (NornWorld *world, const char *text)
{
  NornChoice choice = { NORN_STEP_VOID_MOVE };
  NornMove move;

  if (norn_program_read_move (world->program, text, &move) && norn_world_allows_move (world, &move))
    return norn_world_move (world, &move);
  choice.name = norn_world_intern (world, text);
  return choice.name != NORN_NONE ? norn_world_choose (world, choice) : NORN_NO_MEMORY;
}
