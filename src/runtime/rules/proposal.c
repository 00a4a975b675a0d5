/* Makes a proposed step in the net, and takes it once that has settled. */
#include "runtime/events/casting.h"
#include "runtime/events/occurrence.h"
#include "runtime/rules/evaluate.h"
#include "runtime/rules/past.h"
#include "runtime/ties/mirror.h"

/* The world's own relation of that name, or NULL. */
static const NornTie *
find_kept (const NornWorld *world, NornValue name)
{
  const NornTies *ties = &world->program->ties;
  const NornTie *tie = norn_ties_find (ties, &ties->by_name, name >> 2);

  return tie != NULL && tie->kind != NORN_TIE_STATED ? tie : NULL;
}

/* A variable holds one number, so stating it withdraws the one before. */
static void
drop_old_number (const NornWorld *world, const NornSyntax *syntax, NornEditing *editing)
{
  uint32_t head = syntax->statements.at[0].head, count = 0;
  NornValue fields[NORN_MAX_FIELDS];

  norn_for_children (field, syntax, head)
    fields[count++] = syntax->nodes.at[field].value;
  norn_occurrence_state (
      world, editing, norn_relations_find (&world->rules.relations, syntax->nodes.at[head].value),
      fields, count);
}

static NornStatus
check_clock (NornWorld *world, const NornSyntax *syntax)
{
  NornRules *rules = &world->rules;
  NornValue time = norn_occurrence_read_clock (world);

  if (norn_is_number (&rules->values, time))
    return NORN_OK;
  return norn_rules_fail (
      rules, syntax,
      norn_fault_new (&rules->values, NORN_FAULT_NO_TIME, syntax->statements.at[0].head, time));
}

static NornStatus
make_request (NornWorld *world, const NornChoice *choice, NornEditing *editing)
{
  NornRules *rules = &world->rules;
  const NornSyntax *syntax = &rules->requests.at[choice->request].syntax;
  uint32_t head = syntax->statements.at[0].head;
  uint64_t turn = world->origin.turns + norn_history_turn (&world->history, world->place) + 1;
  NornStream stream = norn_stream_turn (norn_stream_new (world->config.seed, NORN_STREAM_DICE),
                                        turn << 32 | choice->luck);
  NornEditing request = { rules,           syntax, syntax->statements.at, &stream, editing->log,
                          editing->budget, world };
  NornStatus status = norn_mirror_lend (world, syntax);

  if (head != NORN_NONE && syntax->nodes.at[head].kind == NORN_NODE_PATTERN
      && find_kept (world, syntax->nodes.at[head].value) != NULL)
    return norn_rules_fail (
        rules, syntax,
        norn_fault_new (&rules->values, NORN_FAULT_KEPT, head, syntax->nodes.at[head].value));
  if (status == NORN_OK)
    status = norn_edits_make (&request);
  if (status == NORN_OK && request.statement->kind == NORN_STATEMENT_STATE)
    {
      drop_old_number (world, syntax, &request);
      status = check_clock (world, syntax);
    }
  editing->budget = request.budget;
  return status;
}

/* For when the last edits have been made: whether they were those of an event that has outcomes. */
static void
note_stage (NornWorld *world)
{
  const NornSequel *sequel = &world->sequel;
  const NornHappening *last =
      sequel->owes_cast ? &sequel->happenings.at[sequel->happenings.count - 1] : NULL;

  world->rules.proposal.state =
      last != NULL && norn_range_length (world->program->events.at[last->event].outcomes) > 0
          ? NORN_PROPOSAL_BEGUN
          : NORN_PROPOSAL_MADE;
}

static NornStatus
begin_proposal (NornWorld *world, NornEditing *editing)
{
  NornRules *rules = &world->rules;
  NornDraft *draft = &rules->proposal.draft;

  rules->tentative = rules->log.count;
  draft->has_sequel = true;
  norn_sequel_clear (world);
  if (draft->amends)
    world->sequel.autos =
        norn_range_length (norn_history_scene (&world->history, world->place).autos);
  else
    norn_forks_clear (&world->forks);
  if (!world->is_started)
    norn_sequel_call_all (world);
  if (draft->choice.is_void)
    return NORN_OK;
  return draft->choice.kind == NORN_STEP_PROPOSED ? make_request (world, &draft->choice, editing)
                                                  : norn_occurrence_make (world, draft, editing);
}

/* Makes the proposal's own edits, or goes on to those of an outcome. */
static NornStatus
make_proposal (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  bool begins = rules->proposal.state == NORN_PROPOSAL_WAITING;
  NornEditing editing = { rules, .log = &rules->log };
  NornStatus status;

  if (!norn_rules_afford (rules, budget, &editing.budget))
    return NORN_BUDGET_SPENT;
  status = (begins ? begin_proposal : norn_occurrence_conclude) (world, &editing);
  norn_rules_pay (rules, status, budget, editing.budget);
  if (status != NORN_OK)
    return status;
  rules->net->logs_changes = true;
  if (begins)
    note_stage (world);
  else
    rules->proposal.state = NORN_PROPOSAL_MADE;
  return NORN_OK;
}

/* Of the designer's own relations. */
static void
log_changes (NornWorld *world, NornAct *act)
{
  NornRules *rules = &world->rules;
  const NornNet *net = rules->net;

  for (uint32_t i = 0; i < net->changed_tables.count; i++)
    {
      const NornTable *table = &net->tables.at[net->changed_tables.at[i]];
      const NornRelation *shape = &rules->relations.all.at[table->relation];

      if (shape->is_hidden || find_kept (world, shape->name) != NULL)
        continue;
      for (uint32_t row = 0; row < table->changes.count; row++)
        {
          const NornValue *fields = norn_rows_at (&table->changes, row);
          uint32_t sign = *norn_rows_extra (&table->changes, row);

          if (sign == 0)
            continue;
          norn_log_add (rules, &rules->log,
                        sign == 1 ? norn_rules_describe (rules, table->relation, fields)
                                  : NORN_FLAG_WENT,
                        table->relation, fields, false);
          ++*(sign == 1 ? &act->came : &act->went);
        }
    }
  act->changes = (NornRange){ act->edits.end, rules->log.count };
}

static NornStatus
take_step (NornWorld *world)
{
  NornRules *rules = &world->rules;
  NornDraft *draft = &rules->proposal.draft;
  NornAct act = { rules->applied,
                  norn_rules_depth (rules, rules->applied) + 1,
                  world->place.step + !draft->amends,
                  draft->choice.kind == NORN_STEP_PROPOSED
                      && rules->requests.at[draft->choice.request].syntax.statements.at[0].kind
                             == NORN_STATEMENT_DRAW,
                  { rules->tentative, rules->log.count } };
  bool has_act = norn_range_length (act.edits) > 0;
  NornStatus status;

  draft->time = norn_occurrence_read_clock (world);
  if (draft->event != NORN_NONE)
    draft->outcome = world->sequel.happenings.at[0].outcome;
  log_changes (world, &act);
  if (rules->values.lacks_memory || !norn_array_reserve (&world->config.allocator, &rules->acts, 1))
    return NORN_NO_MEMORY;
  status = norn_world_take (world, draft, has_act ? &act : NULL);
  if (status == NORN_NO_MEMORY)
    return status;
  rules->proposal.state = NORN_PROPOSAL_NONE;
  if (status != NORN_OK)
    {
      rules->log.count = act.edits.end;
      norn_rosters_drop (rules);
      return status;
    }
  if (has_act)
    {
      rules->acts.at[rules->acts.count++] = act;
      rules->applied = rules->acts.count;
    }
  world->is_started = true;
  rules->tentative = NORN_NONE;
  rules->net->logs_changes = false;
  norn_net_forget_changes (rules->net);
  return NORN_OK;
}

NornStatus
norn_proposal_refuse (NornWorld *world)
{
  NornRules *rules = &world->rules;
  const NornDraft *draft = &rules->proposal.draft;
  NornStatus status = NORN_REFUSED;

  rules->proposal.state = NORN_PROPOSAL_NONE;
  if (draft->is_replayed)
    status = norn_world_take_void (world, &draft->choice, draft->stream);
  if (status == NORN_NO_MEMORY)
    rules->proposal.state = NORN_PROPOSAL_WAITING;
  return status == NORN_OK ? NORN_BUDGET_SPENT : status;
}

NornStatus
norn_proposal_advance (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornStatus status = NORN_OK;
  bool is_over;

  if (rules->proposal.state != NORN_PROPOSAL_WAITING)
    {
      norn_past_follow_clock (world, &rules->log,
                              world->place.step + !rules->proposal.draft.amends);
      status = norn_rules_quiet (rules, &rules->log, budget);
      if (status == NORN_OK && world->steering.on_quiet != NULL)
        world->steering.on_quiet (world->steering.listener);
    }
  if (status != NORN_OK)
    return status;
  if (rules->proposal.state != NORN_PROPOSAL_MADE)
    return make_proposal (world, budget);
  status = norn_sequel_advance (world, budget, &is_over);
  if (status != NORN_OK)
    return status;
  note_stage (world);
  return is_over ? take_step (world) : NORN_OK;
}
