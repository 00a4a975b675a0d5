/* Brings the net to where the world stands: through the rule files, along the acts, and then on to
 * a proposed step. Each stage can stop when the budget is spent, and is entered again. */
#include "runtime/casting.h"
#include "runtime/mirror.h"
#include "runtime/occurrence.h"
#include "runtime/rules/evaluate.h"

/* Below this, running out of budget would waste more than it spares. */
#define MIN_ALLOWANCE 4096

void
norn_rules_drop_net (NornWorld *world)
{
  NornRules *rules = &world->rules;

  norn_script_free (world);
  if (rules->net != NULL)
    norn_net_free (rules->net);
  norn_release (&world->config.allocator, rules->net, sizeof *rules->net);
  rules->net = NULL;
  norn_rosters_drop (rules);
  norn_rows_free (&world->config.allocator, &rules->spares);
  rules->spares = norn_rows_new (2, 1);
  if (rules->tentative != NORN_NONE)
    rules->log.count = rules->tentative;
  if (rules->proposal.state != NORN_PROPOSAL_NONE)
    rules->proposal.state = NORN_PROPOSAL_WAITING;
  rules->tentative = NORN_NONE;
  rules->applied = rules->rolled = 0;
  rules->is_settled = rules->is_stuck = rules->values.lacks_memory = false;
  rules->values.fault = NORN_FAULT_NONE;
}

static bool
make_net (NornWorld *world)
{
  NornRules *rules = &world->rules;
  uint32_t max_facts = world->config.max_facts > 0 ? world->config.max_facts : NORN_MAX_FACTS;

  rules->script.stream = norn_stream_new (world->config.seed, NORN_STREAM_DICE);
  rules->net = norn_allocate (&world->config.allocator, sizeof *rules->net);
  if (rules->net == NULL
      || !norn_net_init (rules->net, &rules->values, &world->program->rulebook.syntax,
                         &rules->relations, max_facts))
    return false;
  if (world->program->is_joined)
    norn_occurrence_open (world);
  return !rules->values.lacks_memory;
}

NornStatus
norn_rules_fail (NornRules *rules, const NornSyntax *syntax, NornValue fault)
{
  uint32_t node;

  if (rules->values.lacks_memory)
    return NORN_NO_MEMORY;
  node = norn_fault_node (&rules->values, fault);
  rules->fault = fault;
  rules->fault_span = node != NORN_NONE ? syntax->nodes.at[node].span : (NornSpan){ 0 };
  return NORN_FAULT;
}

NornStatus
norn_rules_settle_net (NornRules *rules, int64_t *budget)
{
  NornStatus status = norn_net_settle (rules->net, budget);

  return status == NORN_FAULT ? norn_rules_fail (rules, rules->net->syntax, rules->net->fault)
                              : status;
}

/* Whether there were any. */
static bool
drop_lapsed_rolls (NornRules *rules, NornIndices *log)
{
  uint32_t before = log->count;

  for (uint32_t i = 0; rules->rolled > 0 && i < rules->net->rolled_relations.count; i++)
    {
      uint32_t relation = rules->net->rolled_relations.at[i];
      const NornTable *table = norn_rules_table (rules, rules->net->layers.at[relation].lapsed);

      for (uint32_t row = 0; table->holding > 0 && row < table->rows.words.count; row++)
        if (norn_table_holds (table, row))
          norn_log_add (rules, log, NORN_FLAG_ROLL | NORN_FLAG_WENT, relation,
                        norn_rows_at (&table->rows, row), true);
    }
  norn_edits_apply (rules, log, (NornRange){ before, log->count }, false);
  return log->count > before || rules->values.lacks_memory;
}

NornStatus
norn_rules_quiet (NornRules *rules, NornIndices *log, int64_t *budget)
{
  NornStatus status;

  do
    status = norn_rules_settle_net (rules, budget);
  while (status == NORN_OK && drop_lapsed_rolls (rules, log));
  return status;
}

bool
norn_rules_afford (NornRules *rules, int64_t *budget, int64_t *out_allowance)
{
  int64_t given = *budget > 0 ? *budget : 0;

  rules->saved = given < INT64_MAX - rules->saved ? rules->saved + given : INT64_MAX;
  *budget = 0;
  *out_allowance = rules->saved > MIN_ALLOWANCE ? rules->saved : MIN_ALLOWANCE;
  rules->lent = given;
  return *out_allowance / 2 >= rules->cost;
}

void
norn_rules_pay (NornRules *rules, NornStatus status, int64_t *budget, int64_t left)
{
  int64_t allowance = rules->saved > MIN_ALLOWANCE ? rules->saved : MIN_ALLOWANCE;
  int64_t used = allowance - (left > 0 ? left : 0);

  rules->cost = status == NORN_BUDGET_SPENT && left <= 0 ? allowance : 0;
  rules->saved = 0;
  *budget = rules->lent - used;
}

NornStatus
norn_rules_check_settled (const NornRules *rules)
{
  if (rules->is_stuck)
    return NORN_FAULT;
  return rules->is_settled && !rules->values.lacks_memory ? NORN_OK : NORN_UNSETTLED;
}

static uint32_t
depth_of (const NornRules *rules, uint32_t act)
{
  return act > 0 ? rules->acts.at[act - 1].depth : 0;
}

static void
undo_proposal (NornRules *rules)
{
  norn_edits_apply (rules, &rules->log, (NornRange){ rules->tentative, rules->log.count }, true);
  rules->log.count = rules->tentative;
  rules->tentative = NORN_NONE;
  rules->net->logs_changes = false;
  norn_net_forget_changes (rules->net);
}

void
norn_rules_move_net (NornRules *rules, uint32_t act)
{
  NornIndices ahead = { 0 };

  if (rules->tentative != NORN_NONE)
    undo_proposal (rules);
  if (act == rules->applied)
    return;
  norn_rosters_drop (rules);
  for (uint32_t goal = act; goal != rules->applied;)
    if (depth_of (rules, goal) > depth_of (rules, rules->applied))
      {
        norn_net_push (rules->net, &ahead, goal);
        goal = rules->acts.at[goal - 1].parent;
      }
    else
      {
        norn_edits_apply (rules, &rules->log, rules->acts.at[rules->applied - 1].edits, true);
        rules->applied = rules->acts.at[rules->applied - 1].parent;
      }
  while (ahead.count > 0)
    norn_edits_apply (rules, &rules->log, rules->acts.at[ahead.at[--ahead.count] - 1].edits, false);
  rules->applied = act;
  norn_array_free (rules->values.allocator, &ahead);
}

/* The world's own relation of that name, or NULL. */
static const NornTie *
find_kept (const NornWorld *world, NornValue name)
{
  const NornTies *ties = &world->program->ties;
  const NornTie *tie = norn_ties_find (ties, &ties->by_name, name >> 2);

  return tie != NULL && tie->kind != NORN_TIE_STATED ? tie : NULL;
}

static NornStatus
make_request (NornWorld *world, const NornChoice *choice, NornEditing *editing)
{
  NornRules *rules = &world->rules;
  NornSyntax *syntax = &rules->requests.at[choice->request].syntax;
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
                  depth_of (rules, rules->applied) + 1,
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

static NornStatus
refuse (NornWorld *world)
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

static NornStatus
work (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornStatus status = rules->script.is_done ? NORN_OK : norn_script_run (world, budget);

  /* A net that wears out so soon would only do so again. */
  if (status == NORN_BUDGET_SPENT && rules->net->clock > INT32_MAX)
    status = norn_rules_fail (rules, rules->net->syntax,
                              norn_fault_new (&rules->values, NORN_FAULT_MANY_FACTS, NORN_NONE,
                                              norn_small (NORN_MAX_FACTS)));
  rules->is_stuck = status == NORN_FAULT;
  if (status != NORN_OK || rules->values.lacks_memory)
    return status;
  if (rules->proposal.state <= NORN_PROPOSAL_WAITING)
    {
      norn_rules_move_net (rules, norn_history_scene (&world->history, world->place).act);
      status = norn_rules_settle_net (rules, budget);
    }
  if (status == NORN_OK && !world->is_started)
    status = norn_world_start (world);
  while (status == NORN_OK && rules->proposal.state != NORN_PROPOSAL_NONE)
    {
      if (rules->proposal.state != NORN_PROPOSAL_WAITING)
        status = norn_rules_quiet (rules, &rules->log, budget);
      if (status == NORN_OK)
        status = rules->proposal.state == NORN_PROPOSAL_MADE ? take_step (world)
                                                             : make_proposal (world, budget);
    }
  return status;
}

NornStatus
norn_rules_catch_up (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornStatus status = norn_rules_check_settled (rules);

  /* Steps of events do not stop to look for a proposal. */
  if (rules->proposal.step != world->place.step)
    rules->proposal.state = NORN_PROPOSAL_NONE;
  while (status == NORN_UNSETTLED || (status == NORN_BUDGET_SPENT && *budget > 0))
    {
      if (rules->values.lacks_memory || (rules->net != NULL && rules->net->is_worn_out))
        norn_rules_drop_net (world);
      status = rules->net != NULL || make_net (world) ? work (world, budget) : NORN_NO_MEMORY;
      if (rules->values.lacks_memory)
        status = NORN_NO_MEMORY;
    }
  if (status == NORN_FAULT && rules->net->tasks.count == 0 && rules->net->batch_table == NORN_NONE
      && !rules->net->is_worn_out)
    norn_locate_clause_fault (world);
  if (status == NORN_FAULT && rules->proposal.state != NORN_PROPOSAL_NONE)
    status = refuse (world);
  if (status == NORN_NO_MEMORY)
    norn_rules_drop_net (world);
  rules->is_settled = status == NORN_OK;
  return status;
}

NornStatus
norn_world_settle (NornWorld *world, int64_t budget)
{
  return norn_rules_catch_up (world, &budget);
}

bool
norn_world_is_settled (const NornWorld *world)
{
  return norn_rules_check_settled (&world->rules) == NORN_OK;
}
