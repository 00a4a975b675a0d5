/* Brings the net to where the world stands: through the rule files, along the acts, and then on to
 * a proposed step. Each stage can stop when the budget is spent, and is entered again. */
#include "runtime/events/casting.h"
#include "runtime/events/occurrence.h"
#include "runtime/rules/evaluate.h"

/* Below this, running out of budget would waste more than it spares. */
#define MIN_ALLOWANCE 4096
#define WORK_TO_LOWER 25 /* a literal */

void
norn_rules_drop_net (NornWorld *world)
{
  NornRules *rules = &world->rules;

  norn_script_free (world);
  rules->needs_counts |= rules->net != NULL && rules->net->lacks_counts;
  if (rules->net != NULL)
    norn_net_free (rules->net);
  norn_release (&world->config.allocator, rules->net, sizeof *rules->net);
  rules->net = NULL;
  norn_rosters_drop (rules);
  norn_pool_free (&world->config.allocator, &rules->spares);
  rules->spares = (NornPool){ 0 };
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
make_net (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  uint32_t max_facts = world->config.max_facts > 0 ? world->config.max_facts : NORN_MAX_FACTS;

  rules->script.stream = norn_stream_new (norn_world_first_seed (world), NORN_STREAM_DICE);
  rules->net = norn_allocate (&world->config.allocator, sizeof *rules->net);
  if (rules->net == NULL
      || !norn_net_init (rules->net, &rules->values, &world->program->rulebook.syntax,
                         &rules->relations, max_facts))
    return false;
  if (norn_world_is_read_only (world))
    norn_net_expect_no_changes (rules->net);
  if (norn_world_is_read_only (world) && !world->program->is_joined && !rules->needs_counts)
    norn_net_allow_piles (rules->net);
  norn_net_expect_facts (rules->net, &rules->relations);
  if (world->program->is_joined)
    norn_occurrence_open (world);
  for (uint32_t i = 1; i < world->program->rulesets.count; i++)
    for (NornRange own = world->program->rulesets.at[i].rules; own.start < own.end; own.start++)
      norn_net_activate (rules->net, own.start);
  rules->values.work += (uint64_t) WORK_TO_LOWER * rules->net->literals.count;
  norn_net_charge (rules->net, budget);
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

NORN_APART NornStatus
norn_rules_check_settled (const NornRules *rules)
{
  if (rules->is_stuck)
    return NORN_FAULT;
  return rules->is_settled && !rules->values.lacks_memory ? NORN_OK : NORN_UNSETTLED;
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
    if (norn_rules_depth (rules, goal) > norn_rules_depth (rules, rules->applied))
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
  if (status == NORN_OK && !world->is_started && rules->proposal.state == NORN_PROPOSAL_NONE)
    status = norn_world_start (world, budget);
  while (status == NORN_OK && rules->proposal.state != NORN_PROPOSAL_NONE)
    status = norn_proposal_advance (world, budget);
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
      status =
          rules->net != NULL || make_net (world, budget) ? work (world, budget) : NORN_NO_MEMORY;
      if (rules->values.lacks_memory)
        status = NORN_NO_MEMORY;
    }
  if (status == NORN_FAULT && rules->net->tasks.count == 0 && rules->net->batch_table == NORN_NONE
      && !rules->net->is_worn_out)
    norn_locate_clause_fault (world);
  rules->is_stuck |= status == NORN_FAULT && !world->is_started;
  if (status == NORN_FAULT && !rules->is_stuck && rules->proposal.state != NORN_PROPOSAL_NONE)
    status = norn_proposal_refuse (world);
  if (status == NORN_NO_MEMORY)
    norn_rules_drop_net (world);
  rules->is_settled = status == NORN_OK;
  rules->has_settled |= rules->is_settled;
  return status;
}

NORN_APART NornStatus
norn_world_settle (NornWorld *world, int64_t budget)
{
  return norn_rules_catch_up (world, &budget);
}

bool
norn_world_is_settled (const NornWorld *world)
{
  return norn_rules_check_settled (&world->rules) == NORN_OK;
}
