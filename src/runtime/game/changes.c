/* The steps that a game asks for. */
#include "runtime/events/rounds.h"
#include "runtime/game/detour.h"
#include "runtime/game/phrasing.h"
#include "runtime/rules/evaluate.h"

bool
norn_world_has_ended (const NornWorld *world)
{
  return world->ended;
}

NornStatus
norn_world_step_storyline (NornWorld *world, uint32_t storyline)
{
  NornStatus status = norn_world_check_caught_up (world);
  NornDraft draft;

  if (storyline >= world->storylines.all.count)
    return NORN_INVALID;
  if (status != NORN_OK)
    return status;
  if (world->ended || norn_world_storyline (world, storyline).has_ended)
    return NORN_ENDED;
  if (storyline == norn_world_next_storyline (world))
    return norn_world_step (world);
  if (!(norn_odds_total (&world->storylines.all.at[storyline].odds) > 0))
    return NORN_STALLED;
  norn_rounds_aim_draw (world, storyline, 0, &draft);
  return norn_world_force (world, storyline, norn_rounds_draw (world, &draft));
}

/* The least budget makes a proposal's own edits, so what is wrong with those is known at once. */
static NornStatus
try_proposal (NornWorld *world)
{
  NornRules *rules = &world->rules;
  NornStatus status = norn_world_settle (world, 1);
  NornFaultKind fault;

  if (status == NORN_NO_MEMORY)
    rules->proposal.state = NORN_PROPOSAL_NONE;
  if (status != NORN_REFUSED)
    return status == NORN_BUDGET_SPENT ? NORN_OK : status;
  fault = norn_fault_kind (&rules->values, rules->fault);
  status = norn_world_settle (world, NORN_UNLIMITED);
  return status != NORN_OK || fault == NORN_FAULT_STATED_ALREADY || fault == NORN_FAULT_NOT_STATED
             ? status
             : NORN_REFUSED;
}

static NornStatus
propose (const NornPhrasing *phrasing, NornStatementKind kind)
{
  NornWorld *world = phrasing->world;
  NornStatus status = norn_world_check_caught_up (world);
  NornFactPattern pattern;
  NornRequest *request;

  if (status != NORN_OK || (status = norn_phrasing_as_fact (phrasing, &pattern)) != NORN_OK)
    return status;
  for (uint32_t i = 0; kind == NORN_STATEMENT_STATE && i < pattern.count; i++)
    if (pattern.fields[i] == NORN_UNBOUND)
      return NORN_INVALID;
  if ((request = norn_request_from_pattern (world, kind, &pattern)) == NULL)
    return NORN_NO_MEMORY;
  status = norn_world_propose (world, request, 0);
  norn_request_free (request);
  return status == NORN_OK ? try_proposal (world) : status;
}

static NornStatus
change_fact (NornWorld *world, NornStatementKind kind, const char *pattern, va_list *arguments)
{
  NornRules *rules = &world->rules;
  uint32_t requests = rules->requests.count, step = world->place.step;
  NornPhrasing phrasing;
  NornStatus status = norn_phrasing_read (&phrasing, world, false, pattern, arguments);

  if (status == NORN_OK)
    status = propose (&phrasing, kind);
  norn_phrasing_free (&phrasing);
  /* A game may state the same in every frame, so a request that came to nothing is not kept. */
  if (rules->requests.count > requests && world->place.step == step
      && !norn_world_has_proposal (world))
    norn_syntax_free (&world->config.allocator,
                      &rules->requests.at[--rules->requests.count].syntax);
  return status;
}

NornStatus
norn_world_state (NornWorld *world, const char *fact, ...)
{
  NornStatus status;
  va_list arguments;

  va_start (arguments, fact);
  status = change_fact (world, NORN_STATEMENT_STATE, fact, &arguments);
  va_end (arguments);
  return status;
}

NornStatus
norn_world_withdraw (NornWorld *world, const char *pattern, ...)
{
  NornStatus status;
  va_list arguments;

  va_start (arguments, pattern);
  status = change_fact (world, NORN_STATEMENT_WITHDRAW, pattern, &arguments);
  va_end (arguments);
  return status;
}

static NornStatus
make_move (const NornPhrasing *phrasing)
{
  NornWorld *world = phrasing->world;
  NornStatus status = norn_world_check_caught_up (world);
  NornPlay play;
  NornMove move;

  if (norn_phrasing_as_play (phrasing, &play))
    return status == NORN_OK ? norn_world_play (world, &play, 0) : status;
  if (!norn_phrasing_as_move (phrasing, &move))
    return NORN_INVALID;
  if (status != NORN_OK)
    return status;
  return norn_action_is_init (world, move.action) ? NORN_NOT_ELIGIBLE
                                                  : norn_world_move (world, &move);
}

NornStatus
norn_world_make_move (NornWorld *world, const char *move, ...)
{
  NornPhrasing phrasing;
  NornStatus status;
  va_list arguments;

  va_start (arguments, move);
  status = norn_phrasing_read (&phrasing, world, true, move, &arguments);
  va_end (arguments);
  if (status == NORN_OK)
    status = make_move (&phrasing);
  norn_phrasing_free (&phrasing);
  return status;
}
