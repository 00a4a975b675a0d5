/* Reads the rule files' statements in order. Facts and rules are only handed to the net; it settles
 * when a statement has to see what follows from those before it. */
#include "runtime/rules/ask.h"
#include "runtime/rules/edits.h"
#include "runtime/rules/explain.h"
#include "runtime/rules/past.h"
#include "runtime/world.h"

/* Each failed claim is explained on the spot, since the world moves on. */
#define MAX_EXPLAINED 200
#define WORK_PER_EXPLANATION 2000000

static void
free_verdict (NornWorld *world, NornVerdict *verdict)
{
  norn_facts_free (verdict->facts);
  norn_reason_free (world, (NornReason *) verdict->reason);
}

void
norn_script_free (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornScript *script = &world->rules.script;

  for (uint32_t i = 0; i < script->verdicts.count; i++)
    free_verdict (world, &script->verdicts.at[i]);
  norn_arrays_free (allocator, NornScript, script, verdicts, asked, deeds, log, has_begun, resumed);
  *script = (NornScript){ 0 };
}

static NornStatus
add_verdict (NornWorld *world, uint32_t statement, NornVerdict *verdict)
{
  NornRules *rules = &world->rules;

  if (verdict->facts != NULL)
    norn_facts_cut (verdict->facts, NORN_MAX_VERDICT_FACTS);
  if (norn_net_push (rules->net, &rules->script.asked, statement)
      && norn_net_push (rules->net, &rules->script.verdicts, *verdict))
    return NORN_OK;
  free_verdict (world, verdict);
  return NORN_NO_MEMORY;
}

/* Whether the world is to stop before its next verdict, which would be on this statement. */
static bool
stops_at (NornWorld *world, uint32_t statement)
{
  NornScript *script = &world->rules.script;

  script->is_read = script->has_stopped =
      NORN_FOR_TOOLS && world->config.stops_at_verdict == script->verdicts.count + 1;
  script->last_asked = statement;
  return script->is_read;
}

/* `verify` is NULL, or the statement that asks it again, which gives a verdict only if it fails. */
static NornStatus
judge_claim (NornWorld *world, uint32_t index, const NornStatement *verify, int64_t *budget)
{
  NornRules *rules = &world->rules;
  const NornSyntax *syntax = &world->program->rulebook.syntax;
  const NornStatement *claim = &syntax->statements.at[index];
  NornVerdict verdict = { NORN_VERDICT_CLAIM, claim->span,
                          verify != NULL ? verify->span : (NornSpan){ 0 },
                          .is_strict = (verify != NULL ? verify : claim)->is_strict };
  NornStatus status = norn_ask_claim (rules, syntax, claim, budget, &verdict.holds);
  NornReason *reason = NULL;

  if (status != NORN_OK || (verify != NULL && verdict.holds) || stops_at (world, index))
    return status;
  if (NORN_FOR_TOOLS && !verdict.holds && rules->script.explained++ < MAX_EXPLAINED
      && norn_explain_clause (world, syntax, claim, WORK_PER_EXPLANATION, world->config.translate,
                              &reason)
             == NORN_NO_MEMORY)
    return NORN_NO_MEMORY;
  verdict.reason = reason;
  return add_verdict (world, index, &verdict);
}

static NornStatus
verify (NornWorld *world, const NornStatement *statement, int64_t *budget)
{
  NornScript *script = &world->rules.script;

  for (; script->verified < script->verdicts.count && !script->is_read; script->verified++)
    {
      const NornVerdict *earlier = &script->verdicts.at[script->verified];
      NornStatus status =
          earlier->kind == NORN_VERDICT_CLAIM && earlier->verified_at.line == 0
              ? judge_claim (world, script->asked.at[script->verified], statement, budget)
              : NORN_OK;

      if (status != NORN_OK)
        return status;
    }
  script->verified = 0;
  return NORN_OK;
}

static NornStatus
answer_query (NornWorld *world, uint32_t index, int64_t *budget)
{
  const NornSyntax *syntax = &world->program->rulebook.syntax;
  NornVerdict verdict = { NORN_VERDICT_QUERY, syntax->statements.at[index].span };
  NornStatus status;

  if (stops_at (world, index))
    return NORN_OK;
  status = norn_ask_query (&world->rules, syntax, &syntax->statements.at[index], budget,
                           &verdict.facts, &verdict.count);
  if (status != NORN_OK)
    return status;
  verdict.holds = norn_facts_matched (verdict.facts);
  return add_verdict (world, index, &verdict);
}

/* The facts that the last deed stated or that its rolls gave, as far as they hold. A roll lapses at
 * once if its fact followed from another that was rolled with it. */
static NornStatus
report_deed (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornScript *script = &rules->script;
  NornDeed deed = script->deeds.at[script->deeds.count - 1];
  NornVerdict verdict = { NORN_VERDICT_CHANGE,
                          world->program->rulebook.syntax.statements.at[deed.statement].span,
                          .holds = true };
  NornStatus status = norn_rules_quiet (rules, &script->log, budget);
  NornFacts *facts;

  if (!NORN_FOR_TOOLS)
    {
      script->owes_verdict = status != NORN_OK;
      return status;
    }
  facts = status == NORN_OK ? norn_facts_new (rules) : NULL;
  for (uint32_t at = deed.edits.start; at < deed.edits.end && facts != NULL;
       at += norn_entry_size (script->log.at + at, true))
    {
      const uint32_t *entry = script->log.at + at,
                     *made = entry + norn_entry_size (entry, true) - entry[NORN_ENTRY_COUNT];
      NornTable *shown =
          norn_rules_table (rules, rules->net->layers.at[entry[NORN_ENTRY_RELATION]].shown);
      NornValue fields[NORN_MAX_FIELDS];
      uint32_t row;

      norn_pad_fields (fields, NORN_MAX_FIELDS, made, entry[NORN_ENTRY_COUNT]);
      row = norn_table_find (&rules->values, shown, fields);
      if (row != NORN_NONE && (entry[NORN_ENTRY_FLAGS] & NORN_FLAG_WENT) == 0)
        norn_facts_add_row (facts, rules, entry[NORN_ENTRY_RELATION], row);
    }
  status = norn_facts_finish (facts, status, &verdict.facts);
  if (status != NORN_OK)
    return status;
  script->owes_verdict = false;
  verdict.count = verdict.facts->count;
  return add_verdict (world, deed.statement, &verdict);
}

/* Withdrawing or rolling nothing is only worth a warning, and a new deck may well be shuffled. */
static NornStatus
change_facts (NornWorld *world, uint32_t index, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornScript *script = &rules->script;
  const NornSyntax *syntax = &world->program->rulebook.syntax;
  NornEditing editing = { rules,           syntax,       &syntax->statements.at[index],
                          &script->stream, &script->log, *budget };
  NornStatementKind kind = editing.statement->kind;
  NornVerdict verdict = { NORN_VERDICT_CHANGE, editing.statement->span };
  NornDeed deed = { index, { script->log.count } };
  NornStatus status = norn_edits_make (&editing);
  NornFaultKind fault = status == NORN_FAULT ? norn_fault_kind (&rules->values, rules->fault) : 0;
  NornReason *reason;

  *budget = editing.budget;
  rules->starts_by_chance |=
      !world->origin.is_save && (kind == NORN_STATEMENT_ROLL || kind == NORN_STATEMENT_DRAW);
  if (fault == NORN_FAULT_NOTHING_DRAWN)
    return NORN_OK;
  if (fault == NORN_FAULT_NOT_STATED || fault == NORN_FAULT_NO_DICE)
    {
      if (!NORN_FOR_TOOLS)
        return NORN_OK;
      status = norn_why_fault (world, world->config.translate, &reason);
      verdict.reason = reason;
      return status == NORN_OK ? add_verdict (world, index, &verdict) : status;
    }
  deed.edits.end = script->log.count;
  script->owes_verdict = status == NORN_OK && norn_net_push (rules->net, &script->deeds, deed)
                         && (kind == NORN_STATEMENT_ROLL || kind == NORN_STATEMENT_DRAW);
  return status;
}

static NornStatus
act (NornWorld *world, uint32_t index, int64_t *budget)
{
  const NornStatement *statement = &world->program->rulebook.syntax.statements.at[index];
  NornStatus status;
  int64_t allowance;

  if (!norn_rules_afford (&world->rules, budget, &allowance))
    return NORN_BUDGET_SPENT;
  if (statement->kind == NORN_STATEMENT_CLAIM)
    status = judge_claim (world, index, NULL, &allowance);
  else if (statement->kind == NORN_STATEMENT_VERIFY)
    status = verify (world, statement, &allowance);
  else if (statement->kind == NORN_STATEMENT_QUERY)
    status = answer_query (world, index, &allowance);
  else
    status = change_facts (world, index, &allowance);
  norn_rules_pay (&world->rules, status, budget, allowance);
  return status;
}

/* Settles the net, with the starting states of the storylines that it gives. */
static NornStatus
settle (NornWorld *world, bool drops_rolls, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornStatus status = NORN_OK;

  for (bool is_over = false; !is_over && status == NORN_OK;)
    {
      norn_past_follow_clock (world, NULL, 0);
      status = drops_rolls ? norn_rules_quiet (rules, &rules->script.log, budget)
                           : norn_rules_settle_net (rules, budget);
      if (status == NORN_OK)
        status = norn_sequel_begin_early (world, &is_over);
    }
  return status;
}

/* Those of an `each` are active from the start. */
static bool
is_active (const NornProgram *program, uint32_t statement)
{
  for (uint32_t i = 1; i < program->rulesets.count; i++)
    if (statement - program->rulesets.at[i].rules.start
        < norn_range_length (program->rulesets.at[i].rules))
      return true;
  return false;
}

static NornStatus
read_statement (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornScript *script = &rules->script;
  const NornRulebook *rulebook = &world->program->rulebook;
  const NornStatement *statement = &rulebook->syntax.statements.at[script->statement];
  bool follows_withdrawal = script->statement > 0 && statement[-1].kind == NORN_STATEMENT_WITHDRAW;
  bool uses_chance =
      statement->kind >= NORN_STATEMENT_ROLL && statement->kind <= NORN_STATEMENT_SHUFFLE;
  NornStatus status = NORN_OK;

  /* A roll lapses when its fact is withdrawn, even if that is stated again at once. Claims and
   * queries only look, so that adding one changes nothing. */
  if (uses_chance
      || (rules->rolled > 0 && script->fact == 0
          && (follows_withdrawal || statement->kind == NORN_STATEMENT_WITHDRAW)))
    status = settle (world, true, budget);
  else if (statement->kind > NORN_STATEMENT_WITHDRAW
           || (statement->kind == NORN_STATEMENT_WITHDRAW && world->program->rulesets.count > 1))
    status = settle (world, false, budget);
  if (status != NORN_OK)
    return status;
  if (statement->kind >= NORN_STATEMENT_WITHDRAW)
    return act (world, script->statement, budget);
  if (statement->kind != NORN_STATEMENT_FACTS)
    {
      if (!is_active (world->program, script->statement))
        norn_net_activate (rules->net, script->statement);
      return NORN_OK;
    }
  script->fact = norn_max (script->fact, statement->facts.start);
  norn_net_state_facts (rules->net, &rulebook->facts, &script->fact, statement->facts.end, budget);
  if (script->fact < statement->facts.end)
    return NORN_BUDGET_SPENT;
  script->fact = 0;
  return NORN_OK;
}

NornStatus
norn_script_run (NornWorld *world, int64_t *budget)
{
  NornRules *rules = &world->rules;
  NornScript *script = &rules->script;
  NornStatus status = NORN_OK;

  while (!script->is_read && script->statement < world->program->rulebook.syntax.statements.count)
    {
      if (!script->owes_verdict)
        status = *budget > 0 ? read_statement (world, budget) : NORN_BUDGET_SPENT;
      if (script->owes_verdict && !rules->values.lacks_memory)
        status = report_deed (world, budget);
      if (status != NORN_OK || rules->values.lacks_memory)
        return status;
      script->statement++;
      --*budget;
    }
  script->is_read = true;
  status = settle (world, true, budget);
  if (status == NORN_OK && world->origin.is_save && !script->has_save)
    {
      norn_origin_tell_rules (world);
      status = rules->values.lacks_memory ? NORN_NO_MEMORY : settle (world, true, budget);
    }
  if (status == NORN_OK && !script->has_past && norn_relations_have_past (&rules->relations))
    {
      script->has_past = true;
      norn_past_begin (rules);
      status = norn_rules_settle_net (rules, budget);
    }
  if (status == NORN_OK && !norn_world_is_read_only (world))
    status = norn_net_prepare (rules->net, &script->prepared, budget);
  script->is_done = status == NORN_OK;
  if (script->is_done)
    norn_net_watch_all (rules->net);
  return status;
}

uint32_t
norn_world_count_verdicts (const NornWorld *world)
{
  return world->rules.script.verdicts.count;
}

NornVerdict
norn_world_verdict (const NornWorld *world, uint32_t verdict)
{
  return world->rules.script.verdicts.at[verdict];
}
