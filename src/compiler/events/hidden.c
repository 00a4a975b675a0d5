#include "compiler/events/hidden.h"

#include "compiler/events/scope.h"
#include "compiler/rules/resolve.h"
#include "compiler/rules/rulebook.h"

NornValue
norn_hidden_name (NornBuild *build, const char *word, guint number)
{
  g_autofree char *name = g_strdup_printf ("(%s %u)", word, number);

  return norn_name (norn_build_symbol (build, name));
}

guint32
norn_add_hidden_relation (NornBuild *build, NornValue name, guint fields)
{
  guint32 relation = norn_rulebook_add_relation (build, name, fields, TRUE);

  build->program->rulebook.relations.all.at[relation].is_hidden = TRUE;
  return relation;
}

NornHiddenRule
norn_hidden_rule_begin (NornBuild *build, NornSpan span)
{
  return (NornHiddenRule){ build, norn_build_parser (build, &build->program->rulebook.syntax),
                           span };
}

void
norn_hidden_rule_end (NornHiddenRule *rule, guint32 head, guint32 body)
{
  NornStatement statement = { NORN_STATEMENT_RULE, .head = head, .body = body, .span = rule->span };

  if (norn_resolve (&rule->parser, &statement))
    norn_parser_add (&rule->parser, statements, statement);
}

guint32
norn_hidden_leaf (NornHiddenRule *rule, NornNodeKind kind, NornValue value)
{
  return norn_parser_add_tree (&rule->parser,
                               (NornNode){ kind, .value = value, .span = rule->span }, NULL, 0);
}

guint32
norn_hidden_call (NornHiddenRule *rule, NornOp op, const guint32 *operands, guint count)
{
  if (op == NORN_OP_ALL && count == 1)
    return *operands;
  return norn_parser_add_tree (
      &rule->parser, (NornNode){ NORN_NODE_CALL, op, .value = NORN_ABSENT, .span = rule->span },
      operands, count);
}

guint32
norn_hidden_pattern (NornHiddenRule *rule, NornValue name, const guint32 *fields, guint count)
{
  return norn_parser_add_tree (&rule->parser,
                               (NornNode){ NORN_NODE_PATTERN, .value = name, .span = rule->span },
                               fields, count);
}

guint32
norn_hidden_row (NornHiddenRule *rule, guint32 relation, guint32 first, const NornValue *variables,
                 guint count)
{
  guint32 fields[NORN_MAX_FIELDS] = { first };

  for (guint i = 0; i < count; i++)
    fields[1 + i] = norn_hidden_leaf (rule, NORN_NODE_VARIABLE, variables[i]);
  return norn_hidden_pattern (rule, rule->build->program->rulebook.relations.all.at[relation].name,
                              fields, 1 + count);
}

guint32
norn_hidden_match (NornHiddenRule *rule, guint32 clause, const NornValue *variables, guint count)
{
  return norn_hidden_row (rule, rule->build->program->ties.clauses.at[clause].relation,
                          norn_hidden_leaf (rule, NORN_NODE_VALUE, norn_small ((gint32) clause)),
                          variables, count);
}

guint32
norn_hidden_guard (NornHiddenRule *rule, guint32 ruleset)
{
  const NornProgram *program = rule->build->program;

  return norn_hidden_match (rule, program->rulesets.at[ruleset].clause,
                            norn_binding_names (program, ruleset),
                            norn_binding_length (program, ruleset));
}
