/* The words of explanations. test-random-rules.c checks that they are proofs. */
#include "support/rules.h"
#include "support/scratch.h"

#define GEAR                                                                                       \
  "has(Ida, Axe).\nhas(Ida, Mail).\nweight(Axe, 3). weight(Mail, 4).\n"                            \
  "load(c, Sum(w)) :- has(c, g) & weight(g, w).\n"                                                 \
  "slow(c) :- load(c, l) & l > 8 & ~strong(c).\nstrong(Bo).\n"

static void
expect_why (const char *text, const char *clause, guint depth, const char *expected)
{
  g_auto (TestRules) rules = test_rules (text, 1);

  test_assert_text (test_why (rules.world, clause, depth), expected);
}

static void
test_a_sum_lists_every_member (void)
{
  expect_why (GEAR, "load(Ida, ?)", 1,
              "+ load(Ida, 7) holds\n"
              " + By the rule load(Ida, Sum(w)) :- has(Ida, g) & weight(g, w)\n"
              " + Sum(w) comes to 7\n"
              " + Member: g = Axe, w = 3\n"
              "  + has(Ida, Axe) holds\n   + Stated here @1\n"
              "  + weight(Axe, 3) holds\n   + Stated here @3\n"
              " + Member: g = Mail, w = 4\n"
              "  + has(Ida, Mail) holds\n   + Stated here @2\n"
              "  + weight(Mail, 4) holds\n   + Stated here @3\n");
}

static void
test_an_absent_fact_shows_the_part_that_fails (void)
{
  expect_why (GEAR, "slow(Ida)", 0,
              "- slow(Ida) does not hold\n"
              " - Not by the rule slow(Ida) :- load(Ida, 7) & 7 > 8 & ~strong(Ida)\n"
              "  + load(Ida, 7) holds\n"
              "  - l > 8: 7 is not above 8\n"
              "  + strong(Ida) does not hold, as required\n");
  expect_why (GEAR, "weight(Axe, 2)", 0,
              "- weight(Axe, 2) does not hold\n"
              " - It is not stated, and no rule could give it\n"
              " + weight(Axe, 3) holds instead\n");
  expect_why ("b(A, 3).\nm(c, 8 + n) :- b(c, n).", "m(A, 12)", 0,
              "- m(A, 12) does not hold\n"
              " - Not by the rule m(A, 8 + 4) :- b(A, 4)\n"
              "  - b(A, 4) does not hold\n"
              "  + 8 + 4 comes to 12\n"
              " + m(A, 11) holds instead\n");
}

static void
test_a_part_without_a_value_is_not_said_to_hold (void)
{
  expect_why ("g(0). p(1).\nb(A) :- g(g) & g != 0 & 1 / g > 1 & ~(p(p) & p / g > 1).", "b(A)", 0,
              "- b(A) does not hold\n"
              " - Not by the rule b(A) :- g(0) & 0 != 0 & 1 / 0 > 1 & ~(p(p) & p / 0 > 1)\n"
              "  + g(0) holds\n  - g != 0: 0 is 0\n");
  expect_why ("l(Novice). t(2).\nu(A) :- l(n) & t(n + 1).", "u(A)", 0,
              "- u(A) does not hold\n - Not by the rule u(A) :- l(Novice) & t(Novice + 1)\n"
              "  + l(Novice) holds\n  + t(2) holds\n  - Novice + 1 has no value\n");
}

static void
test_an_overridden_fact_names_its_override (void)
{
  expect_why ("t(A).\nm(A, Grace).\n~t(c) :- m(c, ?).", "t(A)", 1,
              "- t(A) does not hold\n"
              " - Overridden by ~t(A) :- m(A, Grace)\n"
              "  + m(A, Grace) holds\n   + Stated here @2\n"
              " + Otherwise t(A) would hold\n  + Stated here @1\n");
}

static void
test_dice_are_said_to_compare_by_their_mean (void)
{
  expect_why ("a(1d20+2).\nhit(A) :- a(r) & r >= 10.", "hit(A)", 0,
              "+ hit(A) holds\n"
              " + By the rule hit(A) :- a(1d20+2) & 1d20+2 >= 10\n"
              " + a(1d20+2) holds\n"
              " + r >= 10: 1d20+2 is at least 10\n"
              "  + 1d20+2 has not been rolled, so it compares by its mean, 12.5\n");
}

static void
test_a_roll_leads_to_its_dice (void)
{
  expect_why ("a(3d1).\nroll a(?).", "a(3)", 1,
              "+ a(3) holds\n + Rolled here @2\n + It stands in for a(3d1)\n  + Stated here @1\n");
  expect_why ("a(3d1).\nroll a(?).", "a(3d1)", 0,
              "- a(3d1) does not hold\n - Rolled here @2\n + a(3) stands in for it\n"
              " + Otherwise a(3d1) would hold\n");
}

static void
test_steps_are_named (void)
{
  g_auto (TestRules) rules = test_rules ("p(A).\ncard(T, X).", 1);

  test_do (rules.world, "~p(A)");
  test_do (rules.world, "p(B)");
  test_do (rules.world, "draw T");
  test_assert_text (test_why (rules.world, "p(A)", 0),
                    "- p(A) does not hold\n - Withdrawn at step 1\n");
  test_assert_text (test_why (rules.world, "p(B)", 0), "+ p(B) holds\n + Stated at step 2\n");
  test_assert_text (test_why (rules.world, "drawn", 0),
                    "+ drawn(T, X, 1) holds\n + Drawn at step 3\n");
  norn_world_seek (rules.world, (NornPlace){ 0, 0 });
  test_settle (rules.world, NORN_UNLIMITED);
  test_assert_text (test_why (rules.world, "p(A)", 0), "+ p(A) holds\n + Stated here @1\n");
}

static void
test_a_failed_claim_is_explained_at_its_place (void)
{
  g_autoptr (NornCompilation) compilation =
      norn_compile_text ("w.ent", "p(1). ? p(?). ergo p(x) & x > 1. p(2).");
  g_autoptr (NornWorld) world = NULL;
  NornReason *reason;

  g_assert_cmpint (
      norn_world_new (compilation->program, &(NornWorldConfig){ .stops_at_verdict = 2 }, &world),
      ==, NORN_OK);
  g_assert_cmpint (test_settle (world, 1), ==, NORN_OK);
  g_assert_cmpint (norn_why_verdict (world, NORN_UNLIMITED, NULL, &reason), ==, NORN_OK);
  g_assert_cmpstr (reason->text, ==, "p(x) & x > 1 does not hold");
  g_assert_cmpstr (reason->first_child->next->text, ==, "x > 1: 1 is not above 1");
  norn_reason_free (world, reason);
}

static void
test_a_spent_budget_never_cuts_a_reason_short (void)
{
  g_auto (TestRules) rules =
      test_rules ("n(1). n(x + 1) :- n(x) & x < 50. all(Count(x)) :- n(x).", 1);
  g_autoptr (NornRequest) clause = test_clause ("all(50)");
  NornReason *reason;
  guint children = 0;

  for (gint64 budget = 1; norn_why_clause (rules.world, clause, budget, NULL, &reason) != NORN_OK;
       budget += 50)
    g_assert_null (reason);
  for (const NornReason *child = reason->first_child; child != NULL; child = child->next)
    children += child->kind == NORN_REASON_MEMBER;
  g_assert_cmpuint (children, ==, 50);
  norn_reason_free (rules.world, reason);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reasons/a-sum-lists-every-member", test_a_sum_lists_every_member);
  g_test_add_func ("/reasons/an-absent-fact-shows-the-part-that-fails",
                   test_an_absent_fact_shows_the_part_that_fails);
  g_test_add_func ("/reasons/an-overridden-fact-names-its-override",
                   test_an_overridden_fact_names_its_override);
  g_test_add_func ("/reasons/dice-are-said-to-compare-by-their-mean",
                   test_dice_are_said_to_compare_by_their_mean);
  g_test_add_func ("/reasons/a-roll-leads-to-its-dice", test_a_roll_leads_to_its_dice);
  g_test_add_func ("/reasons/steps-are-named", test_steps_are_named);
  g_test_add_func ("/reasons/a-failed-claim-is-explained-at-its-place",
                   test_a_failed_claim_is_explained_at_its_place);
  g_test_add_func ("/reasons/a-spent-budget-never-cuts-one-short",
                   test_a_spent_budget_never_cuts_a_reason_short);
  g_test_add_func ("/reasons/a-part-without-a-value",
                   test_a_part_without_a_value_is_not_said_to_hold);
  return g_test_run ();
}
