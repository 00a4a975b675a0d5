/* Asking for a step. It is taken at once if it needs no rules, and else proposed to them. */
#include "runtime/events/plays.h"
#include "runtime/events/rounds.h"
#include "runtime/ties/mirror.h"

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

/* Quests must have caught up before any step that may touch them, and rules before a play. */
static NORN_APART bool
must_wait (const NornWorld *world, const NornChoice *choice)
{
  if (choice->kind == NORN_STEP_PLAYED && !norn_world_is_settled (world))
    return true;
  return !norn_world_is_ready (world)
         && (world->program->is_joined || choice->kind == NORN_STEP_MOVED
             || (choice->kind == NORN_STEP_PROPOSED
                 && names_quest_relation (world,
                                          &world->rules.requests.at[choice->request].syntax)));
}

static bool
can_force (const NornWorld *world, uint32_t storyline, uint32_t event)
{
  return norn_world_is_eligible (world, storyline, event)
         && world->program->events.at[event].trigger == NORN_TRIGGER_CHANCE;
}

/* The storyline in which a choice forces an event, or NORN_NONE if it cannot. */
static uint32_t
find_forced (const NornWorld *world, const NornChoice *choice, uint32_t *out_event)
{
  const NornProgram *program = world->program;
  uint32_t event =
      norn_program_find_event (program, norn_catalog_text (world->catalog, choice->name));
  uint32_t storyline = event != NORN_NONE ? norn_storyline_find_by_name (
                           world, program->events.at[event].ruleset, choice->storyline - 1)
                                          : NORN_NONE;

  if (!can_force (world, storyline, event))
    return NORN_NONE;
  *out_event = event;
  return storyline;
}

/* A forced event uses up its draw, so that the draws after it stay as they were. */
static NornStatus
choose_turn (const NornWorld *world, NornDraft *draft)
{
  NornChoice *choice = &draft->choice;
  uint32_t next = norn_world_next_storyline (world);
  uint32_t forced =
      choice->kind == NORN_STEP_FORCED ? find_forced (world, choice, &draft->event) : NORN_NONE;

  if (next == NORN_NONE && forced == NORN_NONE)
    {
      if (world->program->clock == NORN_NONE)
        return NORN_STALLED;
      if (choice->kind != NORN_STEP_DRAWN)
        return NORN_NOT_ELIGIBLE;
      draft->last_drawer = NORN_NONE;
      return NORN_OK;
    }
  norn_rounds_aim_draw (world, forced != NORN_NONE ? forced : next, choice->luck, draft);
  if (forced == NORN_NONE)
    draft->event = norn_rounds_draw (world, draft);
  if (draft->storyline == next && world->program->has_rounds)
    draft->last_drawer = next;
  if (choice->kind == NORN_STEP_FORCED && forced != NORN_NONE)
    choice->storyline = norn_storyline_mark (&world->storylines, forced);
  if (choice->kind == NORN_STEP_REROLLED)
    choice->name = world->program->events.at[draft->event].name;
  return NORN_OK;
}

/* It is cast again when the rules take it up, as their net may be made anew before then. */
static NornStatus
choose_play (NornWorld *world, NornDraft *draft)
{
  NornPlay play;
  NornStatus status;

  if (!norn_play_read (world, &draft->choice, &play))
    return NORN_NOT_ELIGIBLE;
  status = norn_play_cast (world, &play, 0, &(int64_t){ NORN_UNLIMITED });
  draft->event = play.event;
  draft->stream = norn_stream_turn (
      norn_rounds_stream (world, NORN_MAIN, NORN_STREAM_PLAYS,
                          world->store.at[world->program->rulesets.at->plays].count),
      draft->choice.luck);
  return status == NORN_FAULT ? NORN_OK : status;
}

/* A storyline can be edited once it has begun, in the tags that it has. */
static NornStatus
choose_edit (const NornWorld *world, NornDraft *draft)
{
  NornTerm tag = norn_catalog_find_relation (
      world->catalog, norn_catalog_text (world->catalog, draft->choice.name));

  for (uint32_t i = 1; draft->choice.storyline > 0 && i < world->program->rulesets.count; i++)
    {
      uint32_t storyline = norn_storyline_find_by_name (world, i, draft->choice.storyline - 1);

      if (storyline != NORN_NONE && norn_world_storyline (world, storyline).has_begun
          && norn_storyline_term (world, storyline, tag) != NORN_NONE)
        {
          draft->storyline = storyline;
          return NORN_OK;
        }
    }
  return draft->choice.storyline > 0 ? NORN_NOT_ELIGIBLE : NORN_OK;
}

static NornStatus
choose (NornWorld *world, NornDraft *draft)
{
  const NornChoice *choice = &draft->choice;

  if (choice->kind <= NORN_STEP_FORCED)
    return choose_turn (world, draft);
  if (choice->kind == NORN_STEP_PLAYED)
    return choose_play (world, draft);
  if (norn_choice_is_edit (choice))
    return choose_edit (world, draft);
  if (choice->kind != NORN_STEP_MOVED || !draft->is_replayed)
    return NORN_OK;
  return norn_program_read_move (world->program, norn_catalog_text (world->catalog, choice->name),
                                 &draft->move)
                 && (norn_world_allows_move (world, &draft->move)
                     || (NORN_FOR_TOOLS && norn_world_allows_grant (world, &draft->move)))
             ? NORN_OK
             : NORN_NOT_ELIGIBLE;
}

static bool
needs_rules (const NornProgram *program, const NornDraft *draft)
{
  return draft->event != NORN_NONE ? !program->events.at[draft->event].is_loose
                                   : program->is_joined || draft->choice.kind == NORN_STEP_PROPOSED;
}

static NornStatus
ask (NornWorld *world, const NornChoice *choice, const NornMove *move, bool is_replayed)
{
  NornDraft draft = norn_world_draft (world, *choice);
  NornStatus status;

  if (!is_replayed)
    draft.choice.wishes = world->forks.wishes;
  world->forks.wishes = 0;
  if (world->ended)
    return NORN_ENDED;
  if (must_wait (world, choice))
    return NORN_UNSETTLED;
  if (move != NULL)
    draft.move = *move;
  draft.is_replayed = is_replayed;
  status = choose (world, &draft);
  if (status == NORN_NOT_ELIGIBLE && is_replayed)
    return norn_world_take_void (world, choice, world->stream);
  if (status != NORN_OK)
    return status;
  if (!needs_rules (world->program, &draft))
    return norn_world_take (world, &draft, NULL);
  norn_rules_propose (world, &draft);
  return NORN_OK;
}

NornStatus
norn_world_take_void (NornWorld *world, const NornChoice *choice, NornStream stream)
{
  NornDraft nothing = norn_world_draft (world, *choice);

  nothing.choice.is_void = true;
  nothing.stream = stream;
  if (choice->is_void || !norn_program_counts_steps (world->program))
    return norn_world_take (world, &nothing, NULL);
  nothing.is_replayed = true;
  norn_rules_propose (world, &nothing);
  return NORN_OK;
}

NornStatus
norn_world_replay_choice (NornWorld *world, NornChoice choice)
{
  choice.is_void = false;
  return ask (world, &choice, NULL, true);
}

NornStatus
norn_world_catch_up (NornWorld *world, int64_t budget)
{
  NornStatus status;

  for (uint32_t i = 0; i < world->setbacks && budget > 0 && budget < NORN_UNLIMITED / 2; i++)
    budget *= 2;
  status = norn_rules_catch_up (world, &budget);
  if (status == NORN_OK)
    status = norn_world_plan (world, budget);
  if (world->rules.proposal.state == NORN_PROPOSAL_NONE)
    world->setbacks = 0;
  return status;
}

NornStatus
norn_world_step (NornWorld *world)
{
  if (norn_world_has_proposal (world))
    return NORN_UNSETTLED;
  return world->program->is_joined ? ask (world, &(NornChoice){ NORN_STEP_DRAWN }, NULL, false)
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
  return ask (world, &(NornChoice){ NORN_STEP_REROLLED, .luck = luck }, NULL, false);
}

NornStatus
norn_world_force (NornWorld *world, uint32_t storyline, uint32_t event)
{
  NornChoice choice = { NORN_STEP_FORCED };

  if (event >= world->program->events.count || storyline >= world->storylines.all.count)
    return NORN_INVALID;
  if (!world->ended && !must_wait (world, &choice) && !can_force (world, storyline, event))
    return NORN_NOT_ELIGIBLE;
  choice.name = world->program->events.at[event].name;
  choice.storyline = norn_storyline_mark (&world->storylines, storyline);
  return ask (world, &choice, NULL, false);
}

NornStatus
norn_world_play (NornWorld *world, const NornPlay *play, uint32_t luck)
{
  const NornProgram *program = world->program;
  NornChoice choice = { NORN_STEP_PLAYED, .luck = luck };

  if (play->event >= program->events.count
      || program->events.at[play->event].trigger != NORN_TRIGGER_PLAYER)
    return NORN_INVALID;
  for (uint32_t i = 0; i < norn_program_count_params (program, play->event); i++)
    if (play->arguments[i] == NULL)
      return NORN_INVALID;
  return norn_play_keep (world, play, &choice) ? ask (world, &choice, NULL, false) : NORN_NO_MEMORY;
}

static NornStatus
prepare_edit (NornWorld *world, const NornEdit *edit, NornChoice *choice)
{
  bool has_label = edit->kind != NORN_EFFECT_CLEAR;

  if (edit->storyline >= world->storylines.all.count || edit->tag == NULL
      || (has_label && (edit->label == NULL || *edit->label == '\0')))
    return NORN_INVALID;

  /* Adding a name moves the world's text, and the caller's label may be part of that. */
  choice->kind = NORN_STEP_EDITED;
  choice->effect = edit->kind;
  choice->storyline = norn_storyline_mark (&world->storylines, edit->storyline);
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
  NornStatus status = prepare_edit (world, edit, &choice);

  return status == NORN_OK ? ask (world, &choice, NULL, false) : status;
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
  return choice.name != NORN_NONE ? ask (world, &choice, move, false) : NORN_NO_MEMORY;
}

NornStatus
norn_world_grant (NornWorld *world, const NornMove *wait)
{
  NornChoice choice = { NORN_STEP_MOVED };

  if (!norn_world_allows_grant (world, wait))
    return world->ended ? NORN_ENDED : NORN_NOT_ELIGIBLE;
  choice.name = intern_move (world, wait);
  return choice.name != NORN_NONE ? ask (world, &choice, wait, false) : NORN_NO_MEMORY;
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
  return ask (world, &choice, NULL, false);
}
