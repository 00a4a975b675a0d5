/* The graphs of relations and of proofs. */
#include "analysis/dependencies.h"
#include "analysis/proof.h"
#include "compiler/rules/request.h"
#include "support/worlds.h"

static char *
list_links (const NornDependencies *dependencies)
{
  static const char *const kinds[] = { ">", "not", "sum", "over" };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < dependencies->links->len; i++)
    {
      const NornDependency *link = &g_array_index (dependencies->links, NornDependency, i);

      g_string_append_printf (text, "%s%s %s %s", i > 0 ? ", " : "",
                              norn_dependencies_relation (dependencies, link->from)->name,
                              kinds[link->kind],
                              norn_dependencies_relation (dependencies, link->to)->name);
    }
  return g_string_free (text, FALSE);
}

static void
test_dependencies_tell_kinds_apart (void)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text (
      "rules.ent", "road(A, B). shut(C). way(A, A).\n"
                   "way(x, z) :- way(x, y) & road(y, z) & ~(shut(z) | shut(y)).\n"
                   "way(x, y) :- road(x, y).\n"
                   "~way(x, x) :- shut(x).\n"
                   "ways(Count(y)) :- way(A, y).\n"
                   "? ghost(x).\n");
  g_autoptr (NornDependencies) found = norn_dependencies_new (compilation);
  const NornDependent *way =
      norn_dependencies_relation (found, norn_dependencies_find (found, "way"));
  const NornDependent *shut =
      norn_dependencies_relation (found, norn_dependencies_find (found, "~shut(C) & way(A, x)"));

  test_assert_text (list_links (found),
                    "road > way, shut not way, shut over way, way > way, way sum ways");
  g_assert_true (way->is_stated && way->is_derived && shut->is_stated && !shut->is_derived);
  g_assert_cmpuint (way->source.line, ==, 2);
  g_assert_cmpuint (shut->source.line, ==, 1);
  g_assert_cmpuint (
      norn_dependencies_relation (found, norn_dependencies_find (found, "ghost"))->source.line, ==,
      6);
  g_assert_cmpuint (norn_dependencies_find (found, "1 < 2"), ==, NORN_NONE);
}

/* Each node, with ! if it fails, + if it is closed, . if it is stated, and then its premises. */
static char *
tell_proof (const char *rules, const char *clause, const char *opened_key)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text ("rules.ent", rules);
  g_autoptr (NornRequest) request = norn_request_parse_clause (clause, NULL);
  g_autoptr (GHashTable) opened = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (NornWorld) world = NULL;
  GString *text = g_string_new (NULL);
  NornReason *root;
  NornProof *proof;

  g_assert_cmpint (norn_world_new (compilation->program, &(NornWorldConfig){ 0 }, &world), ==,
                   NORN_OK);
  g_assert_cmpint (norn_world_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpint (norn_why_clause (world, request, NORN_UNLIMITED, NULL, &root), ==, NORN_OK);
  g_hash_table_add (opened, (gpointer) opened_key);
  proof = norn_proof_new (world, root, opened, NORN_UNLIMITED);
  for (guint i = 0; i < proof->nodes->len; i++)
    {
      const NornProofNode *node = norn_proof_node (proof, i);

      g_string_append_printf (
          text, "%s%s%s%s%s", i > 0 ? " | " : "",
          node->reason->fact != NULL               ? node->reason->fact
          : node->reason->kind == NORN_REASON_RULE ? "rule"
                                                   : "test",
          node->fails ? "!" : "", node->is_closed ? "+" : "",
          node->ground != NULL && node->ground->kind == NORN_REASON_ORIGIN ? "." : "");
      for (guint j = 0; j < proof->links->len; j++)
        if (g_array_index (proof->links, NornProofLink, j).conclusion == i)
          g_string_append_printf (text, " %u",
                                  g_array_index (proof->links, NornProofLink, j).premise);
      if (node->left_out > 0)
        g_string_append_printf (text, " and %u", node->left_out);
    }
  norn_proof_free (proof);
  norn_reason_free (world, root);
  return g_string_free (text, FALSE);
}

static void
test_a_proof_has_each_fact_once (void)
{
  test_assert_text (
      tell_proof ("a(X). b(x) :- a(x). c(x) :- a(x). d(x) :- b(x) & c(x).", "d(X)", ""),
      "d(X) 1 2 | b(X) 3 | c(X) 3 | a(X).");
}

static void
test_a_proof_marks_what_fails (void)
{
  test_assert_text (tell_proof ("n(X, 1). big(x) :- n(x, v) & v > 2.", "big(X)", ""),
                    "big(X)! 1 | rule! 2 3 | n(X, 1). | test!");
  test_assert_text (tell_proof ("a(X). c(X). b(x) :- a(x). ~b(x) :- c(x).", "b(X)", ""),
                    "b(X)! 1 2 | rule 3 | a(X). | c(X).");
}

static void
test_a_proof_opens_only_so_far (void)
{
  const char *rules = "n(0). n(x + 1) :- n(x) & x < 99. all(Count(x)) :- n(x). ok(c) :- all(c).";
  g_autofree char *opened = tell_proof (rules, "ok(100)", "all(100)");

  test_assert_text (tell_proof (rules, "ok(100)", ""), "ok(100) 1 | all(100)+");
  g_assert_nonnull (strstr (opened, " 41 and 61 | "));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rule-graphs/dependencies-tell-kinds-apart",
                   test_dependencies_tell_kinds_apart);
  g_test_add_func ("/rule-graphs/a-proof-has-each-fact-once", test_a_proof_has_each_fact_once);
  g_test_add_func ("/rule-graphs/a-proof-marks-what-fails", test_a_proof_marks_what_fails);
  g_test_add_func ("/rule-graphs/a-proof-opens-only-so-far", test_a_proof_opens_only_so_far);
  return g_test_run ();
}
