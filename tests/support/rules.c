#include "support/rules.h"

#include "compiler/review.h"

#define TEST_MAX_FACTS 1000000

TestRules
test_rules (const char *text, guint64 seed)
{
  TestRules rules = { norn_compile_text ("w.ent", text) };

  if (rules.compilation->errors > 0)
    g_error ("%s", test_review (rules.compilation));
  g_assert_cmpint (norn_world_new (rules.compilation->program,
                                   &(NornWorldConfig){ .seed = seed, .max_facts = TEST_MAX_FACTS },
                                   &rules.world),
                   ==, NORN_OK);
  if (test_settle (rules.world, NORN_UNLIMITED) != NORN_OK)
    g_error ("%s", norn_describe_fault (rules.world));
  for (guint32 i = 0; i < norn_world_count_verdicts (rules.world); i++)
    {
      NornVerdict verdict = norn_world_verdict (rules.world, i);

      if (verdict.kind == NORN_VERDICT_CLAIM && verdict.is_strict && !verdict.holds)
        g_error ("%s", verdict.reason->text);
    }
  return rules;
}

void
test_rules_clear (TestRules *rules)
{
  norn_world_free (rules->world);
  g_clear_pointer (&rules->compilation, norn_compilation_unref);
}

NornStatus
test_settle (NornWorld *world, gint64 budget)
{
  NornStatus status;

  do
    status = norn_world_settle (world, budget);
  while (status == NORN_BUDGET_SPENT);
  return status;
}

NornStatus
test_do (NornWorld *world, const char *statement)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request = norn_request_parse (statement, &error);
  NornStatus status;

  g_assert_no_error (error);
  status = norn_world_propose (world, request, 0);
  if (status == NORN_OK)
    status = test_settle (world, NORN_UNLIMITED);
  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  return status;
}

char *
test_facts (NornFacts *facts)
{
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < norn_facts_count (facts); i++)
    {
      NornFact fact = norn_facts_read (facts, i);

      g_string_append_printf (text, "%s%s%s", i > 0 ? " " : "", fact.went ? "-" : "", fact.text);
    }
  norn_facts_free (facts);
  return g_string_free (text, FALSE);
}

NornRequest *
test_clause (const char *clause)
{
  g_autoptr (GError) error = NULL;
  NornRequest *request = norn_request_parse_clause (clause, &error);

  if (request == NULL)
    g_error ("%s: %s", clause, error->message);
  return request;
}

NornRequest *
test_numbered_request (const char *template, guint number)
{
  g_autoptr (GString) text = g_string_new (template);
  g_autofree char *digits = g_strdup_printf ("%u", number);

  g_string_replace (text, "{}", digits, 0);
  return norn_request_parse (text->str, NULL);
}

char *
test_query (NornWorld *world, const char *clause)
{
  g_autoptr (NornRequest) request = test_clause (clause);
  NornFacts *facts;
  guint32 count;

  g_assert_cmpint (norn_world_query (world, request, NORN_UNLIMITED, &facts), ==, NORN_OK);
  g_assert_cmpint (norn_world_count (world, request, NORN_UNLIMITED, &count), ==, NORN_OK);
  g_assert_cmpuint (count, ==, norn_facts_count (facts));
  return test_facts (facts);
}

char *
test_changes (const NornWorld *world)
{
  NornFacts *facts;

  g_assert_cmpint (norn_world_list_changes (world, norn_world_place (world), &facts), ==, NORN_OK);
  return test_facts (facts);
}

static void
append_reason (GString *text, NornWorld *world, NornReason *reason, guint indent, guint depth)
{
  g_string_append_printf (text, "%*s%c %s", indent, "", reason->holds ? '+' : '-', reason->text);
  if (reason->kind == NORN_REASON_ORIGIN && reason->source.line > 0)
    g_string_append_printf (text, " @%u", reason->source.line);
  g_string_append_c (text, '\n');
  if (reason->can_open && depth-- > 0)
    g_assert_cmpint (norn_reason_open (world, reason, NORN_UNLIMITED, NULL), ==, NORN_OK);
  for (NornReason *child = reason->first_child; child != NULL; child = child->next)
    append_reason (text, world, child, indent + 1, depth);
}

char *
test_why (NornWorld *world, const char *clause, guint depth)
{
  g_autoptr (NornRequest) request = test_clause (clause);
  GString *text = g_string_new (NULL);
  NornReason *reason;

  g_assert_cmpint (norn_why_clause (world, request, NORN_UNLIMITED, NULL, &reason), ==, NORN_OK);
  append_reason (text, world, reason, 0, depth);
  norn_reason_free (world, reason);
  return g_string_free (text, FALSE);
}

char *
test_review (NornCompilation *compilation)
{
  g_autoptr (NornCompilation) compiled = compilation, reviewed = NULL;
  g_autoptr (NornWorld) world = NULL;
  GString *text = g_string_new (NULL);

  if (compiled->program != NULL)
    {
      g_assert_cmpint (norn_world_new (compiled->program,
                                       &(NornWorldConfig){ .max_facts = TEST_MAX_FACTS }, &world),
                       ==, NORN_OK);
      reviewed = norn_compilation_review (compiled, world, test_settle (world, 100000));
      compilation = reviewed;
    }
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (compilation->diagnostics, NornDiagnostic, i);
      NornPosition position = norn_source_position (
          norn_compilation_source (compilation, problem->span.file), problem->span.start);

      g_string_append_printf (
          text, "%s%u:%u: %s: %s", i > 0 ? "\n" : "", position.line, position.column,
          problem->severity == NORN_SEVERITY_ERROR ? "error" : "warning", problem->message);
      if (problem->fix != NULL)
        g_string_append_printf (text, " [%s]", problem->fix);
    }
  return g_string_free (text, FALSE);
}
