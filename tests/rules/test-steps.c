/* Stating, withdrawing, rolling and drawing as steps of a history. */
#include <string.h>

#include "compiler/review.h"
#include "support/heap.h"
#include "support/rules.h"
#include "support/scratch.h"

#define GAME                                                                                       \
  "has(Ida, Axe). dmg(Axe, 1d100). weight(Axe, 3). weight(Mail, 0.5). card(T, X). card(T, Y).\n"   \
  "hit(c, d + 1) :- has(c, g) & dmg(g, d). ~hit(c) :- asleep(c).\n"                                \
  "weight(c, Sum(w)) :- has(c, g) & weight(g, w). best(Max(w)) :- weight(?, w).\n"                 \
  "win(x) :- has(x, y) & ~win(y). asleep(Bo).\n"                                                   \
  "ergo weight(Ida, 3) & Pr(4d6kh3 > 1d8!) > 0. ? has(?, ?). set(strict, false). ergo hit(Bo).\n"
#define EVERYTHING "has | dmg | weight | hit | best | win | drawn | other"

static void
seek (NornWorld *world, guint32 branch, guint32 step)
{
  g_assert_cmpint (norn_world_seek (world, (NornPlace){ branch, step }), ==, NORN_OK);
  g_assert_cmpint (test_settle (world, 7), ==, NORN_OK);
}

static void
test_a_step_shows_what_came_and_went (void)
{
  g_auto (TestRules) rules = test_rules (GAME, 1);

  g_assert_cmpint (test_do (rules.world, "has(Ida,\nMail)."), ==, NORN_OK);
  g_assert_cmpstr (norn_world_step_info (rules.world, (NornPlace){ 0, 1 }).statement, ==,
                   "has(Ida, Mail)");
  test_assert_text (test_changes (rules.world),
                    "-best(3) best(3.5) has(Ida, Mail) -weight(Ida, 3) weight(Ida, 3.5)");
}

static void
test_a_refused_step_leaves_no_trace (void)
{
  const char *const refused[] = { "has(Axe, Ida)", "weight(Axe, Heavy)",
                                  "has(Ida, Axe)", "~weight(Ida, 3)",
                                  "roll has",      "draw U",
                                  "n(0)",          "m(1)" };
  g_auto (TestRules) rules = test_rules (GAME "n(x + 1) :- n(x). m(x * 2) :- m(x).", 1);
  g_autofree char *before = test_query (rules.world, EVERYTHING);

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_assert_cmpint (test_do (rules.world, refused[i]), ==, NORN_REFUSED);
      g_assert_cmpuint (norn_world_branch (rules.world, 0).length, ==, 0);
      test_assert_text (test_query (rules.world, EVERYTHING), before);
    }
}

static void
test_a_roll_lasts_until_its_fact_goes (void)
{
  g_auto (TestRules) rules = test_rules (GAME, 1);
  g_autofree char *first = NULL, *second = NULL;

  g_assert_cmpint (test_do (rules.world, "roll hit(Ida, ?)"), ==, NORN_OK);
  first = test_query (rules.world, "hit");
  g_assert_cmpint (test_do (rules.world, "roll hit(Ida, ?)"), ==, NORN_OK);
  second = test_query (rules.world, "hit");
  g_assert_null (strchr (first + strlen ("hit(Ida"), 'd'));
  g_assert_cmpstr (first, !=, second);

  g_assert_cmpint (test_do (rules.world, "asleep(Ida)"), ==, NORN_OK);
  g_assert_cmpint (test_do (rules.world, "~asleep(Ida)"), ==, NORN_OK);
  test_assert_text (test_query (rules.world, "hit"), "hit(Ida, 1d100+1)");
  seek (rules.world, 0, 1);
  test_assert_text (test_query (rules.world, "hit"), first);
  seek (rules.world, 0, 2);
  test_assert_text (test_query (rules.world, "hit"), second);
}

static void
test_a_rolled_fact_names_its_dice (void)
{
  g_auto (TestRules) rules =
      test_rules ("f(A, 1d1000, 1). f(A, 1d1000, 2). g(2d1). g(1d1+1). roll f | g.", 1);
  g_autoptr (NornRequest) clause = test_clause ("f(A, ?, 2)");
  g_autofree char *other = test_query (rules.world, "f(A, ?, 1)"), *changes = NULL;
  g_autoptr (NornFacts) facts = NULL;

  g_assert_cmpint (norn_world_query (rules.world, clause, NORN_UNLIMITED, &facts), ==, NORN_OK);
  g_assert_cmpstr (norn_facts_read (facts, 0).dice, ==, "f(A, 1d1000, 2)");
  g_assert_cmpint (test_do (rules.world, "roll f(A, 1d1000, 2)"), ==, NORN_OK);
  changes = test_changes (rules.world);
  g_assert_nonnull (strstr (changes, norn_facts_read (facts, 0).text));
  test_assert_text (test_query (rules.world, "f(A, ?, 1)"), other);

  /* Two facts that have come to the same are still two. */
  g_assert_cmpint (test_do (rules.world, "roll g(2)"), ==, NORN_OK);
  g_assert_cmpint (test_do (rules.world, "~g(2d1)"), ==, NORN_OK);
  test_assert_text (test_query (rules.world, "g"), "g(2)");
}

static void
test_a_roll_tells_only_of_results_that_hold (void)
{
  g_auto (TestRules) rules =
      test_rules ("h(A, 1d1). h(B, x + 1d1000 + 9) :- h(A, x) & x = 1. roll h(?, ?).", 1);
  NornVerdict verdict = norn_world_verdict (rules.world, 0);

  g_assert_cmpuint (verdict.count, ==, 1);
  g_assert_cmpstr (norn_facts_read (verdict.facts, 0).text, ==, "h(A, 1)");
}

static void
test_each_card_is_as_likely (void)
{
  g_auto (TestRules) rules =
      test_rules ("card(T, X). card(T, Y, 1). card(T, Y, 2). card(T, 7). draw T.", 0);
  guint doubled = 0, plain = 0;

  for (guint seed = 0; seed < 4000; seed++)
    {
      const char *drawn;

      norn_world_restart (rules.world, seed);
      g_assert_cmpint (test_settle (rules.world, NORN_UNLIMITED), ==, NORN_OK);
      drawn = norn_facts_read (norn_world_verdict (rules.world, 0).facts, 0).text;
      doubled += g_str_equal (drawn, "drawn(T, Y, 1)");
      plain += g_str_equal (drawn, "drawn(T, X, 1)");
    }
  g_assert_cmpfloat_with_epsilon (doubled, 2000, 100);
  g_assert_cmpfloat_with_epsilon (plain, 1000, 90);
}

static void
test_a_fact_may_have_a_new_shape (void)
{
  g_auto (TestRules) rules = test_rules ("p(A, 1). q(x, n) :- p(x, n). r(x) :- p(x).", 1);

  g_assert_cmpint (test_do (rules.world, "other(\"new name\", 2/3)"), ==, NORN_OK);
  g_assert_cmpint (test_do (rules.world, "p(B)"), ==, NORN_OK);
  g_assert_cmpint (test_do (rules.world, "p(C, 2, 3)"), ==, NORN_OK);
  test_assert_text (test_changes (rules.world), "p(C, 2, 3) q(C, 2) r(C)");
  test_assert_text (test_query (rules.world, "other | q | r"),
                    "other(\"new name\", 2/3) q(A, 1) q(C, 2) r(A) r(B) r(C)");
}

static void
test_a_replay_takes_the_same_steps_under_new_rules (void)
{
  g_auto (TestRules) old = test_rules ("d(A, 1d1). p(A).", 1),
                     same = test_rules ("x(1). p(A). d(A, 1d1).", 1);
  g_auto (TestRules) other = test_rules ("d(A, 5d1).", 1);
  g_autoptr (NornWorld) unchanged = NULL, changed = NULL;

  test_do (old.world, "p(B)");
  test_do (old.world, "~p(A)");
  test_do (old.world, "roll d(A, ?)");
  unchanged = test_replay (old.world, same.compilation, 1);
  g_assert_cmpuint (norn_world_branch (unchanged, 0).first_difference, ==, NORN_NONE);

  changed = test_replay (old.world, other.compilation, 1);
  g_assert_cmpint (test_settle (changed, 1), ==, NORN_OK);
  g_assert_cmpuint (norn_world_branch (changed, 0).first_difference, ==, 2);
  g_assert_cmpint (norn_world_step_info (changed, (NornPlace){ 0, 2 }).kind, ==, NORN_STEP_VOID);
  test_assert_text (test_query (changed, "d | p"), "d(A, 5) p(B)");
}

static void
test_steps_mix_with_events_and_leave_their_draws_alone (void)
{
  g_autofree char *events = test_json ("{'events': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}]}");
  g_autofree char *folder = test_scratch_path ("game");
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) mixed = NULL, plain = NULL;

  g_free (test_write ("game/e.json", events, -1));
  g_free (test_write ("game/r.ent", "d(1d6). roll d(?).", -1));
  compilation = test_load (folder);
  mixed = test_world (compilation, 5);
  plain = test_world (compilation, 5);
  for (guint i = 0; i < 10; i++)
    {
      g_assert_cmpint (test_do (mixed, i == 0 ? "p(A)" : "roll d(?)"), ==, NORN_OK);
      g_assert_cmpint (norn_world_step (mixed), ==, NORN_OK);
      g_assert_cmpint (norn_world_step (plain), ==, NORN_OK);
      g_assert_cmpuint (norn_world_step_info (mixed, norn_world_place (mixed)).event, ==,
                        norn_world_step_info (plain, norn_world_place (plain)).event);
    }
  seek (mixed, 0, 2);
  g_assert_cmpint (norn_world_step (mixed), ==, NORN_OK);
  seek (mixed, 0, 0);
  test_assert_text (test_query (mixed, "p"), "");
  seek (mixed, 1, 3);
  test_assert_text (test_query (mixed, "p"), "p(A)");
}

/* The budget is far below the size of the world. */
static void
test_a_change_costs_what_it_changes (void)
{
  const char *const edits[] = { "~road(0, 1)", "road(0, 1)", "~gold(49999, 49999)", "gold(7, 0.5)",
                                "~road(500, 501)" };
  g_autoptr (GString) text = g_string_new ("near(x) :- home(x). near(y) :- near(x) & road(x, y).\n"
                                           "purse(Sum(g), Max(g)) :- gold(?, g). home(0).\n");
  g_auto (TestRules) rules = { 0 };

  for (guint i = 0; i < 50000; i++)
    g_string_append_printf (text, "road(%u, %u). road(%u, %u). gold(%u, %u).\n", i, (i + 1) % 50000,
                            i, (i + 2) % 50000, i, i);
  g_string_append (text, "road(2, 1). road(3, 1).");
  rules = test_rules (text->str, 1);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (NornRequest) request = norn_request_parse (edits[i], NULL);

      g_assert_cmpint (norn_world_propose (rules.world, request, 0), ==, NORN_OK);
      g_assert_cmpint (norn_world_settle (rules.world, 500), ==, NORN_OK);
    }
  test_assert_text (test_query (rules.world, "purse"), "purse(1249925001.5, 49998)");
}

/* Each call is made again for as long as it lacks memory. */
#define PERSIST(call)                                                                              \
  for (NornStatus status; (status = (call)) != NORN_OK;)                                           \
  g_assert_true (status == NORN_NO_MEMORY || status == NORN_BUDGET_SPENT || status == NORN_REFUSED)

static void
describe (NornWorld *world, GString *story)
{
  g_autoptr (NornRequest) all = test_clause (EVERYTHING),
                          clause = test_clause ("weight(Ida, w) & ~hit(Bo) & ~win(Axe)");
  NornReason *reason;
  NornFacts *facts;

  PERSIST (norn_world_settle (world, 1000) == NORN_OK
               ? norn_world_query (world, all, NORN_UNLIMITED, &facts)
               : NORN_NO_MEMORY);
  for (guint32 i = 0; i < norn_facts_count (facts); i++)
    {
      const char *text = norn_facts_read (facts, i).text;

      g_string_append (story, text != NULL ? text : norn_facts_read (facts, i).text);
    }
  norn_facts_free (facts);
  PERSIST (norn_world_settle (world, 1000) == NORN_OK
               ? norn_why_clause (world, clause, NORN_UNLIMITED, NULL, &reason)
               : NORN_NO_MEMORY);
  for (NornReason *part = reason->first_child; part != NULL; part = part->next)
    {
      PERSIST (norn_world_settle (world, 1000) == NORN_OK
                   ? norn_reason_open (world, part, NORN_UNLIMITED, NULL)
                   : NORN_NO_MEMORY);
      g_string_append (story, part->first_child->text);
    }
  norn_reason_free (world, reason);
}

static char *
play_with_heap (const NornProgram *program, TestHeap *heap)
{
  const char *const steps[] = { "has(Ida, Mail)", "has(Axe, Ida)", "roll hit(Ida, ?)", "draw T",
                                "other(New, 1d4)" };
  NornWorldConfig config = { test_heap_allocator (heap), 1 };
  GString *story = g_string_new (NULL);
  NornWorld *world, *copy, *again;
  NornReplay *replay;

  PERSIST (norn_world_new (program, &config, &world));
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (NornRequest) request = norn_request_parse (steps[i], NULL);

      PERSIST (norn_world_propose (world, request, 0));
      PERSIST (norn_world_settle (world, 1000));
    }
  describe (world, story);
  PERSIST (norn_world_copy (world, &copy));
  PERSIST (norn_replay_new (copy, program, &config, &replay));
  PERSIST (norn_replay_run (replay, 100, &again));
  norn_replay_free (replay);
  describe (again, story);
  norn_world_free (again);
  norn_world_free (copy);
  norn_world_free (world);
  g_assert_cmpuint (heap->in_use, ==, 0);
  return g_string_free (story, FALSE);
}

static void
test_each_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text ("w.ent", GAME);
  TestHeap clean = { 0 };
  g_autofree char *expected = play_with_heap (compilation->program, &clean);

  for (guint failing = 1; failing <= clean.requests; failing++)
    test_assert_text (
        play_with_heap (compilation->program, &(TestHeap){ .failing_request = failing }), expected);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/steps/a-step-shows-what-came-and-went", test_a_step_shows_what_came_and_went);
  g_test_add_func ("/steps/a-refused-step-leaves-no-trace", test_a_refused_step_leaves_no_trace);
  g_test_add_func ("/steps/a-roll-lasts-until-its-fact-goes",
                   test_a_roll_lasts_until_its_fact_goes);
  g_test_add_func ("/steps/a-rolled-fact-names-its-dice", test_a_rolled_fact_names_its_dice);
  g_test_add_func ("/steps/a-roll-tells-only-of-results-that-hold",
                   test_a_roll_tells_only_of_results_that_hold);
  g_test_add_func ("/steps/each-card-is-as-likely", test_each_card_is_as_likely);
  g_test_add_func ("/steps/a-fact-may-have-a-new-shape", test_a_fact_may_have_a_new_shape);
  g_test_add_func ("/steps/a-replay-takes-the-same-steps",
                   test_a_replay_takes_the_same_steps_under_new_rules);
  g_test_add_func ("/steps/mix-with-events",
                   test_steps_mix_with_events_and_leave_their_draws_alone);
  g_test_add_func ("/steps/a-change-costs-what-it-changes", test_a_change_costs_what_it_changes);
  g_test_add_func ("/steps/each-allocation-may-fail", test_each_allocation_may_fail);
  return g_test_run ();
}
