/* Applying an action: at the start of a world, or as a step. */
#include "runtime/quests/facts.h"
#include "runtime/ties/mirror.h"

/* A fact that it removes and adds stays. */
static bool
list_atoms (NornWorld *world, NornRange atoms, const NornMove *move, bool adds, bool is_init)
{
  const NornProgram *program = world->program;

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact fact;
      NornTerm term;

      norn_atom_bind (&program->questbook, &program->questbook.atoms.at[i], move->objects, &fact);
      if (!is_init && norn_ties_join_quest_relation (&program->ties, fact.relation) != NORN_NONE)
        continue;
      term = adds ? norn_quest_fact_intern (world, &fact) : norn_quest_fact_find (world, &fact);
      if (adds && (term == NORN_NONE || !norn_saga_cover_marks (world)))
        return false;
      if (term != NORN_NONE && norn_saga_mark (&world->saga, term)
          && norn_store_holds (&world->store, term) != adds
          && !norn_array_push (&world->config.allocator, &world->changes,
                               ((NornChange){ term, adds ? 1 : -1 })))
        return false;
    }
  return true;
}

bool
norn_saga_list_changes (NornWorld *world, const NornMove *move, bool is_init)
{
  const NornAction *action = &world->program->questbook.actions.at[move->action];

  return norn_saga_clear_marks (world) && list_atoms (world, action->add, move, true, is_init)
         && list_atoms (world, action->rem, move, false, is_init);
}

bool
norn_world_allows_move (const NornWorld *world, const NornMove *move)
{
  const NornQuestbook *book = &world->program->questbook;

  return !world->ended && norn_move_is_well_typed (book, move)
         && !book->actions.at[move->action].is_abstract
         && norn_atoms_hold (world, book->actions.at[move->action].pre, move->objects, NULL);
}

bool
norn_world_allows_grant (const NornWorld *world, const NornMove *wait)
{
  NornQuestFact fact;

  return !world->ended && norn_program_move_awaits (world->program, wait, &fact)
         && !norn_world_has_quest_fact (world, &fact);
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
  world->changes.count = 0;
  if (!norn_saga_list_changes (world, move, true)
      || !norn_array_reserve (allocator, &saga->moves, 1 + NORN_MAX_PARAMETERS)
      || !norn_array_push (allocator, &saga->plan_steps, saga->moves.count))
    return false;
  keep_move (world, move);
  saga->opening.length++;
  saga->start_moves = saga->opening_words = saga->moves.count;
  saga->start_plan_steps = saga->opening_steps = saga->plan_steps.count;
  for (uint32_t i = 0; i < world->changes.count; i++)
    {
      NornChange change = world->changes.at[i];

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

/* So that the preconditions of init actions see the starting state. */
static bool
share_starting_state (NornWorld *world)
{
  const NornProgram *program = world->program;

  for (uint32_t i = 0; i < program->rulesets.at[NORN_MAIN].starting_state.end; i++)
    {
      const NornEffect *label = &program->starting_state.at[i];
      const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_tag, label->tag);
      NornValue fields[] = { norn_program_constant (
                                 program, norn_catalog_symbol (world->catalog, label->fact)),
                             NORN_ABSENT };
      NornQuestFact fact;
      NornTerm term;

      if (tie == NULL || tie->quest_relation == NORN_NONE
          || !norn_mirror_read_fact (program, tie->quest_relation, fields, &fact))
        continue;
      if ((term = norn_quest_fact_intern (world, &fact)) == NORN_NONE)
        return false;
      if (!norn_store_holds (&world->store, term))
        norn_store_change (world->store.at, norn_catalog_relation (world->catalog, term), term, 1);
    }
  return true;
}

bool
norn_saga_begin (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  const NornQuestbook *book = &world->program->questbook;
  NornSaga *saga = &world->saga;

  saga->refused_init = NORN_NONE;
  if (!norn_array_append (allocator, &saga->chapters, NULL, 1)
      || !norn_array_append (allocator, &saga->standings, NULL, book->quests.count)
      || (world->program->is_joined && !share_starting_state (world)))
    return false;
  norn_saga_undo_start (world);

  if (world->config.has_init && !apply_init (world, &world->config.init, book->inits.count))
    return false;
  for (uint32_t i = 0; i < book->inits.count && saga->refused_init == NORN_NONE; i++)
    if (!is_replaced (world, &book->inits.at[i].move)
        && !apply_init (world, &book->inits.at[i].move, i))
      return false;
  return true;
}

bool
norn_saga_reserve (NornWorld *world)
{
  return world->program->questbook.realms.count == 0
         || (norn_array_reserve (&world->config.allocator, &world->saga.chapters, 1)
             && norn_array_reserve (&world->config.allocator, &world->saga.moves,
                                    1 + NORN_MAX_PARAMETERS));
}

static bool
changes_quest_fact (const NornWorld *world)
{
  const NornQuestbook *book = &world->program->questbook;

  for (uint32_t i = 0; i < world->changes.count; i++)
    if (norn_catalog_relation (world->catalog, world->changes.at[i].fact) - book->first_term
        < book->relations.count)
      return true;
  return false;
}

void
norn_saga_notice_step (NornWorld *world, const NornMove *move, const NornAct *act)
{
  NornSaga *saga = &world->saga;

  if (move == NULL && !changes_quest_fact (world) && (act == NULL || !norn_saga_cares (world, act)))
    return;
  saga->chapters.at[saga->chapters.count] = (NornChapter){
    .parent = saga->current,
    .depth = saga->chapters.at[saga->current].depth + 1,
    .step = world->place.step,
    .move = move != NULL ? saga->moves.count : NORN_NONE,
    .goal = NORN_NONE,
  };
  saga->current = saga->chapters.count++;
  if (move != NULL)
    keep_move (world, move);
}
