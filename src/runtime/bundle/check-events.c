/* Tests and effects name their own labels, and casts are as program.h describes them. */
#include "runtime/bundle/check.h"

#define MAX_CAST (NORN_MAX_FIELDS - 1)

static bool
check_label (const NornCatalog *catalog, NornTerm tag, NornTerm fact, bool has_label)
{
  return tag != NORN_NONE && norn_catalog_is_tag (catalog, tag)
         && (has_label
                 ? fact != NORN_NONE && fact != tag && norn_catalog_relation (catalog, fact) == tag
                 : fact == NORN_NONE);
}

/* Whether a claim is like `gold(number) & number >= 5`, as explanations take it apart. */
static bool
is_comparison (const NornSyntax *phrases, uint32_t phrase)
{
  const NornNode *nodes = phrases->nodes.at, *body = &nodes[phrases->statements.at[phrase].body];

  return body->kind == NORN_NODE_CALL && body->op == NORN_OP_ALL
         && nodes[body->first].kind == NORN_NODE_PATTERN && nodes[body->first].first != NORN_NONE
         && norn_op_compares (nodes[nodes[body->first].next].op);
}

static bool
check_test (const NornProgram *program, const NornTest *test)
{
  if (test->kind != NORN_TEST_CLAUSE)
    return check_label (&program->catalog, test->tag, test->fact, test->kind <= NORN_TEST_LACKS);
  return test->clause < program->ties.clauses.count
         && (test->tag == NORN_NONE
             || (norn_catalog_is_tag (&program->catalog, test->tag)
                 && is_comparison (&program->phrases,
                                   program->ties.clauses.at[test->clause].phrase)));
}

static bool
check_labels (const NornProgram *program)
{
  bool is_sound = true;

  for (uint32_t i = 0; i < program->tests.count; i++)
    is_sound &= check_test (program, &program->tests.at[i]);
  for (uint32_t i = 0; i < program->effects.count; i++)
    {
      const NornEffect *effect = &program->effects.at[i];

      is_sound &= check_label (&program->catalog, effect->tag, effect->fact,
                               effect->kind != NORN_EFFECT_CLEAR);
    }
  for (uint32_t i = 0; i < program->starting_state.count; i++)
    {
      const NornEffect *effect = &program->starting_state.at[i];

      is_sound &= effect->kind == NORN_EFFECT_ADD
                  && check_label (&program->catalog, effect->tag, effect->fact, true);
    }
  return is_sound;
}

static NornSlots
first_slots (uint32_t count)
{
  return (NornSlots){ { (UINT64_C (1) << count) - 1 } };
}

static bool
check_phrase (const NornProgram *program, uint32_t phrase, NornStatementKind kind, uint32_t given,
              uint32_t wanted)
{
  const NornStatement *statement = &program->phrases.statements.at[phrase];
  NornSlots given_slots = first_slots (given), wanted_slots = first_slots (wanted);

  return statement->kind == kind && statement->slots >= wanted
         && norn_statement_binds (&program->phrases, statement, &given_slots, &wanted_slots);
}

/* A `when` that is given the start of a cast, and binds the rest of it. It may be NORN_NONE. */
static bool
check_when (const NornProgram *program, uint32_t phrase, NornRange cast, uint32_t given)
{
  uint32_t length = norn_range_length (cast);

  if (phrase == NORN_NONE)
    return length == given;
  if (length < given || !check_phrase (program, phrase, NORN_STATEMENT_CLAIM, given, length))
    return false;
  for (uint32_t slot = given; slot < length; slot++)
    if (norn_node_find_variable (&program->phrases, program->phrases.statements.at[phrase].body,
                                 program->variables.at[cast.start + slot])
        != slot)
      return false;
  return true;
}

static bool
check_casting_clause (const NornProgram *program, uint32_t index, uint32_t ruleset, NornRange cast,
                      uint32_t given)
{
  const NornClause *clause = &program->ties.clauses.at[index];

  return clause->ruleset == ruleset && norn_range_length (cast) > given
         && program->rulebook.relations.all.at[clause->relation].width
                == 1 + norn_range_length (cast)
         && check_when (program, clause->phrase, cast, given);
}

static bool
check_ruleset (const NornProgram *program, uint32_t index)
{
  const NornRuleset *ruleset = &program->rulesets.at[index];

  if (index == NORN_MAIN)
    return ruleset->variables.end == 0 && ruleset->rules.end == 0;
  for (uint32_t i = ruleset->events.start; i < ruleset->events.end; i++)
    if (program->events.at[i].ruleset != index)
      return false;
  for (uint32_t i = ruleset->rules.start; i < ruleset->rules.end; i++)
    if (program->rulebook.syntax.statements.at[i].kind != NORN_STATEMENT_RULE)
      return false;
  for (uint32_t other = 1; other < index; other++)
    if (program->rulesets.at[other].name == ruleset->name)
      return false;
  return ruleset->clause < program->ties.clauses.count
         && norn_range_length (ruleset->variables) <= NORN_MAX_BINDING
         && check_casting_clause (program, ruleset->clause, index, ruleset->variables, 0);
}

static bool
check_doing (const NornProgram *program, const NornDoing *doing, uint32_t cast)
{
  const NornSyntax *phrases = &program->phrases;

  if (doing->kind > NORN_DOING_WITHDRAW)
    return check_phrase (program, doing->phrase, NORN_STATEMENT_ODDS, cast, 0);
  return check_phrase (program, doing->phrase,
                       doing->kind == NORN_DOING_STATE ? NORN_STATEMENT_STATE
                                                       : NORN_STATEMENT_WITHDRAW,
                       cast, 0)
         && phrases->nodes.at[phrases->statements.at[doing->phrase].head].value
                == program->rulebook.relations.all.at[doing->relation].name;
}

static bool
check_doings (const NornProgram *program, NornRange doings, NornRange cast)
{
  for (uint32_t i = doings.start; i < doings.end; i++)
    if (!check_doing (program, &program->doings.at[i], norn_range_length (cast)))
      return false;
  return true;
}

static bool
has_precondition (const NornProgram *program, const NornEvent *event, uint32_t clause)
{
  for (uint32_t i = event->preconditions.start; i < event->preconditions.end; i++)
    if (program->tests.at[i].kind == NORN_TEST_CLAUSE && program->tests.at[i].clause == clause)
      return true;
  return false;
}

/* Each has a place of its own, and they include the open ones. */
static bool
check_params (const NornProgram *program, const NornEvent *event, uint32_t width)
{
  uint64_t places = 0, open = ((UINT64_C (1) << event->open_params) - 1) << width;

  for (uint32_t i = event->params.start; i < event->params.end; i++)
    {
      uint32_t place = program->params.at[i];

      if (place >= norn_event_count_bound (event) || (places >> place & 1))
        return false;
      places |= UINT64_C (1) << place;
    }
  return (places & open) == open && norn_range_length (event->params) <= NORN_MAX_PARAMETERS
         && (places == 0 || event->trigger == NORN_TRIGGER_PLAYER);
}

static bool
check_cast (const NornProgram *program, const NornEvent *event)
{
  uint32_t width = norn_ruleset_width (program, event->ruleset);
  uint32_t length = norn_range_length (event->variables), known = norn_event_count_bound (event);
  NornRange bound = { event->variables.start, event->variables.start + known };

  if (length > MAX_CAST || norn_range_length (event->rolls) > length
      || !check_params (program, event, width)
      || (event->open_params > 0 ? event->clause : event->open_when) != NORN_NONE)
    return false;
  for (uint32_t i = event->rolls.start; i < event->rolls.end; i++)
    if (!check_phrase (program, program->rolls.at[i], NORN_STATEMENT_ODDS, known++, 0))
      return false;
  if (event->clause == NORN_NONE)
    return check_when (program, event->open_when, bound, width + event->open_params);
  return has_precondition (program, event, event->clause)
         && check_casting_clause (program, event->clause, event->ruleset, bound, width);
}

static bool
check_event (const NornProgram *program, uint32_t index)
{
  const NornEvent *event = &program->events.at[index];

  if ((event->ruleset != NORN_MAIN
       && !norn_range_has (program->rulesets.at[event->ruleset].events, index))
      || !check_cast (program, event) || !check_doings (program, event->doings, event->variables))
    return false;
  for (uint32_t i = event->outcomes.start; i < event->outcomes.end; i++)
    {
      const NornEventOutcome *outcome = &program->outcomes.at[i];

      if (norn_range_length (outcome->variables) > MAX_CAST
          || !check_when (program, outcome->when, outcome->variables,
                          norn_range_length (event->variables))
          || !check_doings (program, outcome->doings, outcome->variables))
        return false;
    }
  return true;
}

bool
norn_check_events (const NornProgram *program)
{
  for (uint32_t i = 0; i < program->rulesets.count; i++)
    if (!check_ruleset (program, i))
      return false;
  for (uint32_t i = 0; i < program->ties.clauses.count; i++)
    {
      const NornClause *clause = &program->ties.clauses.at[i];
      uint32_t width = norn_ruleset_width (program, clause->ruleset);

      if (!check_phrase (program, clause->phrase, NORN_STATEMENT_CLAIM, width, width))
        return false;
    }
  if (!check_labels (program))
    return false;
  for (uint32_t i = 0; i < program->events.count; i++)
    if (!check_event (program, i))
      return false;
  return true;
}

/* ---- Each storyline keeps to its own tags, clauses and variables. ---- */

static const NornTie *
find_tie (const NornProgram *program, NornTerm tag)
{
  return norn_ties_find (&program->ties, &program->ties.by_tag, tag);
}

static bool
has_tag (const NornProgram *program, uint32_t ruleset, NornTerm tag)
{
  return norn_tie_has_binding (find_tie (program, tag), norn_ruleset_width (program, ruleset));
}

static bool
is_variable (const NornTie *tie, uint32_t length)
{
  return tie != NULL && tie->is_variable && norn_tie_has_binding (tie, length);
}

static bool
has_tests (const NornProgram *program, uint32_t ruleset, NornRange tests)
{
  for (uint32_t i = tests.start; i < tests.end; i++)
    {
      const NornTest *test = &program->tests.at[i];

      if (test->kind != NORN_TEST_CLAUSE
              ? !has_tag (program, ruleset, test->tag)
              : program->ties.clauses.at[test->clause].ruleset != ruleset
                    || (test->tag != NORN_NONE && !find_tie (program, test->tag)->is_variable))
        return false;
    }
  return true;
}

static bool
has_results (const NornProgram *program, uint32_t ruleset, NornRange effects, NornRange doings)
{
  for (uint32_t i = effects.start; i < effects.end; i++)
    if (!has_tag (program, ruleset, program->effects.at[i].tag))
      return false;
  for (uint32_t i = doings.start; i < doings.end; i++)
    {
      const NornDoing *doing = &program->doings.at[i];
      const NornRelation *relation = &program->rulebook.relations.all.at[doing->relation];

      if (doing->kind > NORN_DOING_WITHDRAW
          && (!is_variable (norn_ties_of (&program->ties, relation), doing->binding)
              || (doing->binding > 0 && doing->binding != norn_ruleset_width (program, ruleset))))
        return false;
    }
  return true;
}

static bool
keeps_to_its_own (const NornProgram *program, const NornEvent *event)
{
  uint32_t ruleset = event->ruleset;
  bool is_sound = has_tests (program, ruleset, event->preconditions)
                  && has_results (program, ruleset, event->effects, event->doings);

  for (uint32_t i = event->influences.start; is_sound && i < event->influences.end; i++)
    is_sound = has_tests (program, ruleset, program->influences.at[i].tests);
  for (uint32_t i = event->outcomes.start; is_sound && i < event->outcomes.end; i++)
    is_sound = has_results (program, ruleset, program->outcomes.at[i].effects,
                            program->outcomes.at[i].doings);
  return is_sound;
}

bool
norn_check_sealed_events (const NornProgram *program)
{
  for (NornTerm term = 0; term < program->stated.terms; term++)
    if (norn_catalog_is_tag (&program->catalog, term) && find_tie (program, term) == NULL)
      return false;
  for (uint32_t i = 0; i < program->starting_state.count; i++)
    if (!has_tag (program, program->starting_state.at[i].ruleset,
                  program->starting_state.at[i].tag))
      return false;
  for (uint32_t i = 0; i < program->events.count; i++)
    if (program->event_by_name.at[program->events.at[i].name] != i
        || (program->is_joined && !keeps_to_its_own (program, &program->events.at[i])))
      return false;
  return program->clock == NORN_NONE || is_variable (find_tie (program, program->clock), 0);
}
