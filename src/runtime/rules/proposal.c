/* Makes a proposed step in the net, and takes it once that has settled. */
#include "runtime/casting.h"
#include "runtime/mirror.h"
#include "runtime/occurrence.h"
#include "runtime/rules/evaluate.h"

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
  const NornTies *ties = &world->program->ties;
  const NornNode *head = &syntax->nodes.at[syntax->statements.at[0].head];
  const NornTie *tie = norn_ties_find (ties, &ties->by_name, head->value >> 2);

  if (tie != NULL && tie->is_variable && head->first != NORN_NONE
      && syntax->nodes.at[head->first].next == NORN_NONE)
    norn_edits_replace (editing, tie->relation, &syntax->nodes.at[head->first].value, 1);
}

static NornStatus
make_request (NornWorld *world, const NornChoice *choice, NornEditing *editing)
{
  NornRules *rules = &world->rules;
  const NornSyntax *syntax = &rules->requests.at[choice->request].syntax;
  uint32_t head = syntax->statements.at[0].head;
  uint64_t turn = norn_history_turn (&world->history, world->place) + 1;
  NornStream stream = norn_stream_turn (norn_stream_new (world->config.seed, NORN_STREAM_DICE),
                                        turn << 32 | choice->luck);
  NornEditing request = { rules,   syntax,       syntax->statements.at,
                          &stream, editing->log, editing->budget };
  NornStatus status = norn_mirror_lend (world, syntax);

  if (head != NORN_NONE && syntax->nodes.at[head].kind == NORN_NODE_PATTERN
      && find_kept (world, syntax->nodes.at[head].value) != NULL)
    return norn_rules_fail (
        rules, syntax,
        norn_fault_new (&rules->values, NORN_FAULT_KEPT, head, syntax->nodes.at[head].value));
  if (status == NORN_OK)
    status = norn_edits_make (&request);
  if (status == NORN_OK && request.statement->kind == NORN_STATEMENT_STATE)
    drop_old_number (world, syntax, &request);
  editing->budget = request.budget;
  return status;
}

/* Makes the proposal's edits, or goes on to those of its outcome. */
static NornStatus
make_proposal (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornDraft *draft = &rules->proposal.draft;
  bool begins = rules->proposal.state == NORN_PROPOSAL_WAITING;
  NornEditing editing = { rules, .log = &rules->log };
  NornStatus status;

  if (!norn_rules_afford (rules, budget, &editing.budget))
    return NORN_BUDGET_SPENT;
  if (begins)
    rules->tentative = rules->log.count;
  if (!begins)
    status = norn_occurrence_conclude (world, draft, &editing);
  else if (draft->choice.kind == NORN_STEP_PROPOSED)
    status = make_request (world, &draft->choice, &editing);
  else
    status = norn_occurrence_make (world, draft, &editing);
  norn_rules_pay (rules, status, budget, editing.budget);
  if (status != NORN_OK)
    return status;
  rules->net->logs_changes = true;
  rules->proposal.state =
      begins && draft->event != NORN_NONE
              && norn_range_length (world->program->events.at[draft->event].outcomes) > 0
          ? NORN_PROPOSAL_BEGUN
          : NORN_PROPOSAL_MADE;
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
  const NornDraft *draft = &rules->proposal.draft;
  NornAct act = { rules->applied,
                  norn_rules_depth (rules, rules->applied) + 1,
                  world->place.step + !draft->amends,
                  draft->choice.kind == NORN_STEP_PROPOSED
                      && rules->requests.at[draft->choice.request].syntax.statements.at[0].kind
                             == NORN_STATEMENT_DRAW,
                  { rules->tentative, rules->log.count } };
  bool has_act = norn_range_length (act.edits) > 0;
  NornStatus status;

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
  rules->tentative = NORN_NONE;
  rules->net->logs_changes = false;
  norn_net_forget_changes (rules->net);
  return NORN_OK;
}

NornStatus
norn_proposal_refuse (NornWorld *world)
{
  NornRules *rules = &world->rules;
  NornDraft nothing = { rules->proposal.draft.choice, NORN_NONE, NORN_NONE,
                        rules->proposal.draft.stream };
  NornStatus status = NORN_REFUSED;

  nothing.choice.is_void = true;
  rules->proposal.state = NORN_PROPOSAL_WAITING;
  if (rules->proposal.draft.is_replayed)
    status = norn_world_take (world, &nothing, NULL);
  if (status != NORN_NO_MEMORY)
    rules->proposal.state = NORN_PROPOSAL_NONE;
  return status == NORN_OK ? NORN_BUDGET_SPENT : status;
}

NornStatus
norn_proposal_advance (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornStatus status = NORN_OK;

  if (rules->proposal.state != NORN_PROPOSAL_WAITING)
    status = norn_rules_quiet (rules, &rules->log, budget);
  if (status != NORN_OK)
    return status;
  return rules->proposal.state == NORN_PROPOSAL_MADE ? take_step (world)
                                                     : make_proposal (world, budget);
}
