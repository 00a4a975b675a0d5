/* The hidden rules of events' clauses, against asking each clause by itself. */
#include <string.h>

#include "support/project.h"
#include "support/scratch.h"

#define EVENTS 24
#define STEPS 30

/* @ stands for a name, and # for a number. */
static const char *const shapes[] = {
  "at(p, @) & hp(p, h) & h > #",
  "at(q, @) & hp(q, g) & g > #",
  "hp(p, #) & ~at(p, @)",
  "at(@, @) | hp(@, #)",
  "at(p, @) ^ hp(p, #)",
  "hp(p, h) & ~(hp(o, m) & at(o, @) & m > h + #)",
  "at(p, @) & hp(p, h) & t = Sum(h) & t >= #",
  "at(?, @) & Count() > #",
  "hp(p, h) & (x = # | x = h + 1) & x < #",
  "hp(p, h) & hp(@, h - 1) & p != @",
  "hp(p, h) & h = # & Pr(1d4 > h) < 1 / (1 + #)",
  "~hp(@, ?) & # <= #",
  "(at(p, @) | at(p, @) | hp(p, #)) & (at(p, @) | at(p, @) | hp(p, #)) & (at(p, @) | hp(p, #))",
};

static char *
fill_in (GRand *rand, const char *shape)
{
  char *text = g_strdup (shape);

  for (char *at = text; (at = strpbrk (at, "@#")) != NULL;)
    *at = (char) ((*at == '@' ? 'A' : '0') + g_rand_int_range (rand, 0, 3));
  return text;
}

static gboolean
holds (NornWorld *world, const char *clause)
{
  g_autoptr (NornRequest) request = test_clause (clause);
  g_autoptr (NornFacts) facts = NULL;

  g_assert_cmpint (norn_world_query (world, request, NORN_UNLIMITED, &facts), ==, NORN_OK);
  return norn_facts_matched (facts);
}

/* It has no effects, so its cast must still meet its clause. */
static void
check_cast (NornWorld *world, guint event, const char *clause)
{
  g_autofree char *name = g_strdup_printf ("E%u", event), *cast = NULL;
  g_autoptr (GString) claim = NULL;

  g_assert_cmpint (test_play (world, name), ==, NORN_OK);
  cast = test_cast (world);
  claim = g_string_new (cast);
  g_string_replace (claim, ",", " &", 0);
  g_string_append_printf (claim, "%s%s%s%s", *cast != '\0' ? " & " : "",
                          strstr (clause, "Sum") ? "" : "(", clause,
                          strstr (clause, "Sum") ? "" : ")");
  g_assert_true (holds (world, claim->str));
}

static void
try_clauses (guint32 seed, guint *eligible)
{
  static const char *const changes[] = { "at(@, @)", "hp(@, #)", "~at(@, ?)", "~hp(@, ?)",
                                         "at(@, @)" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) clauses = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) events = g_string_new ("{'events': [");
  g_auto (TestRules) project = { 0 };

  for (guint i = 0; i < EVENTS; i++)
    {
      char *clause =
          fill_in (rand, shapes[(seed + g_rand_int_range (rand, 0, 6)) % G_N_ELEMENTS (shapes)]);

      g_string_append_printf (events, "{'name': 'E%u', 'when': '%s'},", i, clause);
      g_ptr_array_add (clauses, clause);
    }
  project = test_project_start (g_string_append (events, "]}")->str, "at(A, B). hp(A, 2).", NULL);
  for (guint step = 0; step < STEPS; step++)
    {
      g_autofree char *change = fill_in (rand, changes[g_rand_int (rand) % G_N_ELEMENTS (changes)]);

      for (guint i = 0; i < EVENTS; i++)
        {
          const char *clause = g_ptr_array_index (clauses, i);

          if (norn_world_is_eligible (project.world, NORN_MAIN, i) != holds (project.world, clause))
            g_error ("Seed %u, step %u: %s", seed, step, clause);
          *eligible += norn_world_is_eligible (project.world, NORN_MAIN, i);
          if (i == step && norn_world_is_eligible (project.world, NORN_MAIN, i))
            check_cast (project.world, i, clause);
        }
      test_play (project.world, change);
    }
}

static void
test_shared_rules_agree_with_claims (void)
{
  guint eligible = 0, seeds = 4 * G_N_ELEMENTS (shapes);

  for (guint32 seed = 0; seed < seeds; seed++)
    try_clauses (seed, &eligible);
  g_assert_cmpuint (eligible, >, seeds * STEPS * EVENTS / 5);
  g_assert_cmpuint (eligible, <, seeds * STEPS * EVENTS * 4 / 5);
}

static void
test_clauses_of_one_shape_have_one_rule (void)
{
  g_autoptr (GString) events = g_string_new ("{'variables': {'gold': 1}, 'events': [");
  g_autoptr (NornCompilation) compilation = NULL;
  const NornSyntax *syntax;
  guint rules = 0;

  for (guint i = 0; i < 1000; i++)
    g_string_append_printf (events,
                            "{'name': 'E%u', 'preconditions': {'gold': '>= %u'},"
                            "'when': 'lives(p, Town%u) & hp(p, h) & h > %u'},",
                            i, i % 10, i % 500, i % 5);
  compilation =
      test_project (g_string_append (events, "]}")->str, "lives(A, Town1). hp(A, 1).", NULL);
  syntax = &compilation->program->rulebook.syntax;
  for (guint i = 0; i < syntax->statements.count; i++)
    rules += syntax->statements.at[i].kind == NORN_STATEMENT_RULE;
  g_assert_cmpuint (compilation->program->ties.clauses.count, ==, 10 + 500);
  g_assert_cmpuint (rules, ==, 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/clauses/shared-rules-agree-with-claims", test_shared_rules_agree_with_claims);
  g_test_add_func ("/clauses/clauses-of-one-shape-have-one-rule",
                   test_clauses_of_one_shape_have_one_rule);
  return g_test_run ();
}
