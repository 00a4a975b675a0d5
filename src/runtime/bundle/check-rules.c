/* Relations, the rule files' statements, and the hidden rules, whose rows the runtime reads as the
 * numbers of clauses, events and rulesets (ties.h). */
#include "runtime/bundle/check.h"

#define DRAWN_FIELDS 3
#define BUILT_IN_FIELDS 2

static bool
check_past (const NornProgram *program, const NornRelation *relation, uint32_t place)
{
  static const uint8_t widths[] = { 2, 2, 2, 4 };
  const NornRelation *subject = norn_relation_named (program, relation->subject);

  if (!relation->is_hidden || relation->is_cue || relation->facts > 0 || relation->name == 0)
    return false;
  if (place < sizeof widths)
    return !relation->is_spans && relation->width == widths[place];
  return relation->is_spans && subject != NULL && subject->spans == relation->name
         && relation->width == 1 + subject->width;
}

static bool
check_relation (const NornProgram *program, const NornRelation *relation)
{
  const NornRelation *spans = norn_relation_named (program, relation->spans);

  if (relation->least_width > relation->width && relation->least_width != NORN_MAX_FIELDS)
    return false;
  if (!relation->is_hidden)
    return !relation->is_cue && !relation->is_spans
           && (relation->spans == 0
               || (spans != NULL && spans->is_spans && spans->subject == relation->name));
  return *norn_name_text (&program->rulebook.values, relation->name) == '(' && relation->width > 0
         && relation->least_width == relation->width && relation->spans == 0
         && !relation->is_overridden && !relation->is_rolled
         && (relation->is_of_past || !relation->is_spans)
         && (!relation->is_cue || relation->facts == 0);
}

/* Those of the past come last. */
bool
norn_check_relations (const NornProgram *program)
{
  const NornRelations *relations = &program->rulebook.relations;
  uint32_t of_past = 0;

  for (uint32_t i = 0; i < relations->all.count; i++)
    {
      const NornRelation *relation = &relations->all.at[i];

      if (!check_relation (program, relation)
          || (relation->is_of_past ? !check_past (program, relation, of_past++) : of_past > 0))
        return false;
    }
  return of_past == 0 || relations->all.at[relations->all.count - 1].is_spans;
}

static bool
has_matches (const NornRelation *relation)
{
  return relation->is_hidden && !relation->is_cue && !relation->is_of_past && relation->facts == 0;
}

/* NULL if the value is not the number of one. */
static const NornClause *
find_clause (const NornProgram *program, NornValue number)
{
  uint32_t index = (uint32_t) norn_small_number (number);

  return norn_is_small (number) && index < program->ties.clauses.count
             ? &program->ties.clauses.at[index]
             : NULL;
}

/* Any row of a table of constants is for a clause of the relation just before that table. */
static bool
check_constants (const NornProgram *program)
{
  const NornRulebook *rulebook = &program->rulebook;

  for (uint32_t at = 0; at < rulebook->facts.count;)
    {
      const uint32_t *fact = rulebook->facts.at + at;
      uint32_t relation = fact[NORN_FACT_HEAD] / 256;
      const NornClause *clause;

      if (rulebook->relations.all.at[relation].is_hidden
          && ((clause = find_clause (program, fact[NORN_FACT_FIELDS])) == NULL
              || clause->relation + 1 != relation))
        return false;
      at += NORN_FACT_FIELDS + fact[NORN_FACT_HEAD] % 256;
    }
  return true;
}

/* Whether a part reads a relation with the variables of the head in its fields up to `end`. The
 * first is `number` instead, unless that is NORN_UNBOUND. */
static bool
passes_on (const NornProgram *program, const NornPart *part, uint32_t head, uint32_t relation,
           NornValue number, uint32_t end)
{
  const NornNode *nodes = program->rulebook.syntax.nodes.at;
  uint32_t own = nodes[part->node].first, passed = nodes[head].first;

  if (part->kind != NORN_PART_PATTERN || part->is_negated
      || nodes[part->node].value != program->rulebook.relations.all.at[relation].name)
    return false;
  for (uint32_t i = 0; i < end; i++, own = nodes[own].next, passed = nodes[passed].next)
    if (own == NORN_NONE
        || (i == 0 && number != NORN_UNBOUND
                ? nodes[own].kind != NORN_NODE_VALUE || nodes[own].value != number
                : nodes[own].kind != NORN_NODE_VARIABLE || nodes[own].slot != nodes[passed].slot))
      return false;
  return true;
}

/* Whether each of a rule's ways has such a part. */
static bool
always_passes_on (const NornProgram *program, const NornStatement *rule, uint32_t relation,
                  NornValue number, uint32_t end)
{
  const NornSyntax *syntax = &program->rulebook.syntax;

  for (uint32_t way = rule->ways.start; way < rule->ways.end; way++)
    {
      NornRange left = syntax->ways.at[way];

      while (
          left.start < left.end
          && !passes_on (program, &syntax->parts.at[left.start], rule->head, relation, number, end))
        left.start++;
      if (left.start == left.end)
        return false;
    }
  return true;
}

static bool
check_cue (const NornProgram *program, const NornStatement *rule, int32_t number, uint32_t width)
{
  const NornEvent *event =
      (uint32_t) number < program->events.count ? &program->events.at[number] : NULL;
  uint32_t ruleset = event != NULL ? event->ruleset : 0U - (uint32_t) number, clause;

  if (event != NULL ? event->trigger != NORN_TRIGGER_AUTO || width != norn_event_count_bound (event)
                    : number >= 0 || ruleset >= program->rulesets.count
                          || width != norn_ruleset_width (program, ruleset))
    return false;
  clause = program->rulesets.at[ruleset].clause;
  return ruleset == NORN_MAIN
         || always_passes_on (program, rule, program->ties.clauses.at[clause].relation,
                              norn_small ((int32_t) clause),
                              1 + norn_ruleset_width (program, ruleset));
}

static bool
check_rule (const NornProgram *program, const NornStatement *rule)
{
  const NornRelations *relations = &program->rulebook.relations;
  const NornNode *nodes = program->rulebook.syntax.nodes.at, *first;
  uint32_t index = norn_relations_find (relations, nodes[rule->head].value);
  const NornRelation *relation = &relations->all.at[index];
  const NornClause *clause;

  if (!relation->is_hidden)
    return true;
  first = &nodes[nodes[rule->head].first];
  if (relation->is_cue)
    return first->kind == NORN_NODE_VALUE && norn_is_small (first->value)
           && check_cue (program, rule, norn_small_number (first->value), relation->width - 1);
  if (!has_matches (relation))
    return false;
  if (first->kind == NORN_NODE_VALUE)
    return (clause = find_clause (program, first->value)) != NULL && clause->relation == index;
  return index + 1 < relations->all.count && relation[1].is_hidden && relation[1].facts > 0
         && always_passes_on (program, rule, index + 1, NORN_UNBOUND, 1);
}

static bool
check_statement (const NornProgram *program, const NornStatement *statement)
{
  const NornSlots none = { 0 };
  const NornRelation *drawn;

  if (statement->kind > NORN_STATEMENT_VERIFY
      || !norn_statement_binds (&program->rulebook.syntax, statement, &none, &none))
    return false;
  if (statement->kind == NORN_STATEMENT_RULE)
    return check_rule (program, statement);
  if (statement->kind != NORN_STATEMENT_DRAW && statement->kind != NORN_STATEMENT_SHUFFLE)
    return true;
  drawn = norn_relation_named (program,
                               norn_name (norn_catalog_find_symbol (&program->catalog, "drawn")));
  return drawn != NULL && norn_relation_takes (drawn, DRAWN_FIELDS);
}

bool
norn_check_rules (const NornProgram *program)
{
  const NornRulebook *rulebook = &program->rulebook;

  for (uint32_t i = 0; i < program->ties.clauses.count; i++)
    {
      const NornClause *clause = &program->ties.clauses.at[i];
      const NornRelation *relation = &rulebook->relations.all.at[clause->relation];

      if (!has_matches (relation)
          || relation->width <= norn_ruleset_width (program, clause->ruleset))
        return false;
    }
  for (uint32_t i = 0; i < rulebook->syntax.statements.count; i++)
    if (!check_statement (program, &rulebook->syntax.statements.at[i]))
      return false;
  return check_constants (program);
}

/* Whether its relation takes the facts that each of its other languages gives. */
static bool
check_joined (const NornProgram *program, const NornTie *tie, const NornRelation *relation)
{
  bool is_sound = !relation->is_hidden && relation->name == norn_name (tie->name);

  for (uint32_t length = 0; length <= NORN_MAX_BINDING; length++)
    is_sound &= !(tie->bindings >> length & 1) || norn_relation_takes (relation, length + 1);
  for (uint32_t i = 0; tie->kind == NORN_TIE_HAPPENED && i < program->rulesets.count; i++)
    is_sound &= norn_relation_takes (relation, BUILT_IN_FIELDS + norn_ruleset_width (program, i));
  return is_sound
         && (tie->kind != NORN_TIE_QUEST_STATUS || norn_relation_takes (relation, BUILT_IN_FIELDS))
         && (tie->quest_relation == NORN_NONE
             || norn_relation_takes (
                 relation, norn_relation_arity (&program->questbook, tie->quest_relation)));
}

static bool
check_tie (const NornProgram *program, const NornTie *tie)
{
  const NornQuestbook *book = &program->questbook;
  bool has_tag = tie->tag != NORN_NONE, is_of_quests = tie->quest_relation != NORN_NONE;

  if ((has_tag ? !norn_catalog_is_tag (&program->catalog, tie->tag) || tie->bindings == 0
               : tie->bindings != 0 || tie->is_variable)
      || (is_of_quests && book->relations.at[tie->quest_relation].declared.realm != 0)
      || (tie->kind == NORN_TIE_QUEST_STATUS && book->quests.count == 0))
    return false;
  if (tie->relation != NORN_NONE)
    return check_joined (program, tie, &program->rulebook.relations.all.at[tie->relation]);
  return has_tag + is_of_quests + (tie->kind != NORN_TIE_STATED) == 1 && !tie->is_variable;
}

bool
norn_check_ties (const NornProgram *program)
{
  for (uint32_t i = 0; i < program->ties.all.count; i++)
    if (!check_tie (program, &program->ties.all.at[i]))
      return false;
  return true;
}
