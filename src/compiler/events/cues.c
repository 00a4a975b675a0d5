/* For an `auto` event of a ruleset with `each`, a cue is such as:
 *
 *   cue(7, c, who) :- each(0, c) & settlement(c, City) & ~plague(c, ?) & matches(3, c, who).
 */
#include "compiler/events/cues.h"

#include "compiler/events/hidden.h"
#include "compiler/events/scope.h"
#include "runtime/ties/mirror.h"

/* The facts of one tag in one ruleset. */
typedef struct
{
  NornHiddenRule *rule;
  NornValue name;
  const NornValue *binding;
  guint length;
  gboolean has_longer; /* another ruleset's facts of it have more fields */
} Tag;

static void
end_cue (NornHiddenRule *rule, NornValue name, gint32 number, NornRange cast, guint32 body)
{
  NornProgram *program = rule->build->program;
  guint count = norn_range_length (cast);
  guint32 relation = norn_add_hidden_relation (rule->build, name, 1 + count);

  program->rulebook.relations.all.at[relation].is_cue = TRUE;
  norn_hidden_rule_end (
      rule,
      norn_hidden_row (rule, relation,
                       norn_hidden_leaf (rule, NORN_NODE_VALUE, norn_small (number)),
                       count > 0 ? program->variables.at + cast.start : NULL, count),
      body);
}

void
norn_add_ruleset_cue (NornBuild *build, guint32 ruleset)
{
  const NornRuleset *at = &build->program->rulesets.at[ruleset];
  NornHiddenRule rule = norn_hidden_rule_begin (build, at->span);

  end_cue (&rule, norn_hidden_name (build, "begins", ruleset), -(gint32) ruleset, at->variables,
           norn_hidden_guard (&rule, ruleset));
}

static guint32
negate (NornHiddenRule *rule, guint32 node)
{
  return norn_hidden_call (rule, NORN_OP_NOT, &node, 1);
}

static guint32
add_fact (const Tag *tag, NornNodeKind kind, NornValue label, gboolean is_longer)
{
  guint32 fields[NORN_MAX_BINDING + 2], count = 0;

  for (; tag->binding != NULL && count < tag->length; count++)
    fields[count] = norn_hidden_leaf (tag->rule, NORN_NODE_VARIABLE, tag->binding[count]);
  fields[count++] = norn_hidden_leaf (tag->rule, kind, label);
  if (is_longer)
    fields[count++] = norn_hidden_leaf (tag->rule, NORN_NODE_ANY, NORN_ABSENT);
  return norn_hidden_pattern (tag->rule, tag->name, fields, count);
}

static NornValue
value_of_label (NornProgram *program, NornTerm label)
{
  NornNumber number;

  return norn_label_read_number (norn_catalog_name (&program->catalog, label), &number)
             ? norn_values_add_number (&program->rulebook.values, number)
             : norn_program_constant (program, norn_catalog_symbol (&program->catalog, label));
}

/* That the tag has a label, or any if that is NORN_NONE. A pattern matches longer facts too, so
 * another ruleset's binding must not pass for a label. */
static guint32
add_holding (const Tag *tag, NornTerm label)
{
  NornBuild *build = tag->rule->build;
  NornNodeKind kind = label != NORN_NONE ? NORN_NODE_VALUE
                      : tag->has_longer  ? NORN_NODE_VARIABLE
                                         : NORN_NODE_ANY;
  NornValue value = label != NORN_NONE ? value_of_label (build->program, label) : NORN_ABSENT;
  guint32 parts[2], count = 0;

  if (kind == NORN_NODE_VARIABLE)
    value = norn_hidden_name (build, "label",
                              tag->rule->parser.syntax->nodes.count - tag->rule->parser.first_node);
  parts[count++] = add_fact (tag, kind, value, FALSE);
  if (tag->has_longer)
    parts[count++] = negate (tag->rule, add_fact (tag, kind, value, TRUE));
  return norn_hidden_call (tag->rule, NORN_OP_ALL, parts, count);
}

static void
add_label_test (NornHiddenRule *rule, guint32 ruleset, const NornTest *test, GArray *parts)
{
  const NornProgram *program = rule->build->program;
  NornTagUse use = norn_tag_use (rule->build, test->tag);
  guint length = norn_binding_length (program, ruleset);
  Tag tag = { rule, program->rulebook.relations.all.at[use.relation].name,
              norn_binding_names (program, ruleset), length, use.bindings >> length > 1 };
  NornDemand demands[2];

  for (guint i = 0, count = norn_test_demands (test, demands); i < count; i++)
    {
      guint32 part = add_holding (&tag, demands[i].term != test->tag ? demands[i].term : NORN_NONE);

      g_array_append_val (parts, (guint32){ demands[i].holds ? part : negate (rule, part) });
    }
}

static guint32
add_truth (NornHiddenRule *rule)
{
  guint32 left = norn_hidden_leaf (rule, NORN_NODE_VALUE, norn_small (0));
  guint32 right = norn_hidden_leaf (rule, NORN_NODE_VALUE, norn_small (0));

  return norn_hidden_call (rule, NORN_OP_EQUAL, (guint32[]){ left, right }, 2);
}

void
norn_add_event_cue (NornBuild *build, guint32 event)
{
  const NornProgram *program = build->program;
  const NornEvent *at = &program->events.at[event];
  NornRange cast = { at->variables.start, at->variables.end - norn_range_length (at->rolls) };
  const NornValue *names = cast.start < cast.end ? program->variables.at + cast.start : NULL;
  NornHiddenRule rule = norn_hidden_rule_begin (build, at->name_span);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (at->ruleset > 0)
    g_array_append_val (parts, (guint32){ norn_hidden_guard (&rule, at->ruleset) });
  for (guint32 i = at->preconditions.start; i < at->preconditions.end; i++)
    {
      const NornTest *test = &program->tests.at[i];
      guint count = test->clause == at->clause ? norn_range_length (cast)
                                               : norn_binding_length (program, at->ruleset);

      if (test->kind == NORN_TEST_CLAUSE)
        g_array_append_val (parts,
                            (guint32){ norn_hidden_match (&rule, test->clause, names, count) });
      else
        add_label_test (&rule, at->ruleset, test, parts);
    }
  if (parts->len == 0)
    g_array_append_val (parts, (guint32){ add_truth (&rule) });
  end_cue (&rule, norn_hidden_name (build, "cue", event), (gint32) event, cast,
           norn_hidden_call (&rule, NORN_OP_ALL, (guint32 *) parts->data, parts->len));
}
