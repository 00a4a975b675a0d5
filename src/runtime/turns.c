/* Asking for a step. It is taken at once if it needs no rules, and else proposed to them. */
#include "runtime/mirror.h"

static bool
names_quest_relation (const NornWorld *world, const NornSyntax *request)
{
  const NornTies *ties = &world->program->ties;

  for (uint32_t i = 0; i < request->nodes.count; i++)
    if (request->nodes.at[i].kind == NORN_NODE_PATTERN)
      {
        const NornTie *tie = norn_ties_find (ties, &ties->by_name, request->nodes.at[i].value >> 2);

        if (tie != NULL && tie->quest_relation != NORN_NONE)
          return true;
      }
  return false;
}

/* Quests must have caught up before any step that may touch them. */
static bool
must_wait (const NornWorld *world, const NornChoice *choice)
{
  return !norn_world_is_ready (world)
         && (world->program->is_joined || choice->kind == NORN_STEP_MOVED
             || (choice->kind == NORN_STEP_PROPOSED
                 && names_quest_relation (world,
                                          &world->rules.requests.at[choice->request].syntax)));
}

/* A forced event uses up its draw, so that the draws after it stay as they were. */
static NornStatus
choose_event (const NornWorld *world, NornDraft *draft)
{
  NornChoice *choice = &draft->choice;
  NornStatus status = norn_world_status (world);

  if (status != NORN_OK)
    return status;
  draft->stream = norn_world_next_stream (world, choice->luck);
  if (choice->kind == NORN_STEP_FORCED)
    draft->event =
        norn_program_find_event (world->program, norn_catalog_text (world->catalog, choice->name));
  if (!norn_world_is_eligible (world, NORN_MAIN, draft->event))
    draft->event = norn_world_peek (world, choice->luck);
  if (choice->kind == NORN_STEP_REROLLED)
    choice->name = world->program->events.at[draft->event].name;
  return NORN_OK;
}

static NornStatus
ask (NornWorld *world, NornChoice choice, const NornMove *move, bool is_replayed)
{
  NornDraft draft = { choice, NORN_NONE, NORN_NONE, world->stream, .is_replayed = is_replayed };
  NornStatus status = world->ended                 ? NORN_ENDED
                      : must_wait (world, &choice) ? NORN_UNSETTLED
                                                   : NORN_OK;

  if (move != NULL)
    draft.move = *move;
  if (status == NORN_OK && choice.kind <= NORN_STEP_FORCED)
    status = choose_event (world, &draft);
  if (status != NORN_OK)
    return status;
  if (choice.is_void || (!world->program->is_joined && choice.kind != NORN_STEP_PROPOSED))
    return norn_world_take (world, &draft, NULL);
  norn_rules_propose (world, &draft);
  return NORN_OK;
}

NornStatus
norn_world_replay_choice (NornWorld *world, NornChoice choice)
{
  NornMove move;

  choice.is_void =
      choice.kind == NORN_STEP_MOVED
      && !(norn_program_read_move (world->program, norn_catalog_text (world->catalog, choice.name),
                                   &move)
           && (norn_world_allows_move (world, &move) || norn_world_allows_grant (world, &move)));
  return ask (world, choice, choice.kind == NORN_STEP_MOVED && !choice.is_void ? &move : NULL,
              true);
}

NornStatus
norn_world_catch_up (NornWorld *world, int64_t budget)
{
  NornStatus status = norn_rules_catch_up (world, &budget);

  return status == NORN_OK ? norn_world_plan (world, budget) : status;
}

NornStatus
norn_world_step (NornWorld *world)
{
  return world->program->is_joined ? ask (world, (NornChoice){ NORN_STEP_DRAWN }, NULL, false)
                                   : norn_world_draw (world, 1);
}

static NornStatus
run_joined (NornWorld *world, uint32_t steps)
{
  NornStatus status = norn_world_catch_up (world, NORN_UNLIMITED);

  for (; steps > 0 && status == NORN_OK; steps--)
    if ((status = norn_world_step (world)) == NORN_OK)
      status = norn_world_catch_up (world, NORN_UNLIMITED);
  return status;
}

NornStatus
norn_world_run (NornWorld *world, uint32_t steps, uint32_t *out_taken)
{
  uint32_t before = world->place.step;
  NornStatus status = (world->program->is_joined ? run_joined : norn_world_draw) (world, steps);

  if (out_taken != NULL)
    *out_taken = world->place.step - before;
  return status;
}

NornStatus
norn_world_reroll (NornWorld *world, uint32_t luck)
{
  return ask (world, (NornChoice){ NORN_STEP_REROLLED, .luck = luck }, NULL, false);
}

NornStatus
norn_world_force (NornWorld *world, uint32_t storyline, uint32_t event)
{
  NornChoice choice = { NORN_STEP_FORCED };

  if (event >= world->program->events.count)
    return NORN_INVALID;
  if (!world->ended && !must_wait (world, &choice)
      && !norn_world_is_eligible (world, NORN_MAIN, event))
    return NORN_NOT_ELIGIBLE;
  choice.name = world->program->events.at[event].name;
  return ask (world, choice, NULL, false);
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

  return status == NORN_OK ? ask (world, choice, NULL, false) : status;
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
  NornChoice choice = { NORN_STEP_MOVED };

  if (!norn_move_is_well_typed (&world->program->questbook, move))
    return NORN_INVALID;
  if (world->ended)
    return NORN_ENDED;
  /* Only in a joined world can the quests still change the facts. */
  if (!norn_world_allows_move (world, move)
      && (!world->program->is_joined || norn_world_is_ready (world)))
    return NORN_NOT_ELIGIBLE;
  choice.name = intern_move (world, move);
  return choice.name != NORN_NONE ? ask (world, choice, move, false) : NORN_NO_MEMORY;
}

NornStatus
norn_world_grant (NornWorld *world, const NornMove *wait)
{
  NornChoice choice = { NORN_STEP_MOVED };

  if (!norn_world_allows_grant (world, wait))
    return world->ended ? NORN_ENDED : NORN_NOT_ELIGIBLE;
  choice.name = intern_move (world, wait);
  return choice.name != NORN_NONE ? ask (world, choice, wait, false) : NORN_NO_MEMORY;
}

NornStatus
norn_world_propose (NornWorld *world, const NornRequest *request, uint32_t luck)
{
  NornStatementKind kind = request->syntax.statements.at[0].kind;
  NornChoice choice = { NORN_STEP_PROPOSED, .luck = luck };

  if (kind != NORN_STATEMENT_STATE && kind != NORN_STATEMENT_WITHDRAW
      && (kind < NORN_STATEMENT_ROLL || kind > NORN_STATEMENT_SHUFFLE))
    return NORN_INVALID;
  choice.request = norn_rules_keep_request (world, &request->values,
                                            &(NornKeptRequest){ request->syntax, request->text });
  if (choice.request == NORN_NONE)
    return NORN_NO_MEMORY;
  norn_mirror_respell (world->program, request, &world->rules.requests.at[choice.request].syntax);
  return ask (world, choice, NULL, false);
}
