/* What Entish means, case by case. */
#include <string.h>

#include "support/rules.h"
#include "support/scratch.h"

typedef struct
{
  const char *name, *text, *clause, *facts;
} Case;

static const Case cases[] = {
  { "recursion-runs-to-its-end",
    "e(A, B). e(B, C). e(C, A). p(x, z) :- p(x, y) & p(y, z). p(x, y) :- e(x, y).", "p(A, ?)",
    "p(A, A) p(A, B) p(A, C)" },
  { "quotes-are-only-spelling", "p(\"Auric\"). p(Auric). p(\"old \\\"Tom\\\"\"). p(\"auric\").",
    "p", "p(Auric) p(\"auric\") p(\"old \\\"Tom\\\"\")" },
  { "names-of-any-script",
    "вес(Меч2, 3). 重さ(剣, 2). p(é) :- вес(é, ?) | 重さ(é). q(Cafe\xcc\x81). q(Café).", "p | q",
    "p(Меч2) p(剣) q(Café)" },
  { "keywords-only-start-statements",
    "load(Auric, 7). roll(A). draw(B). set(C, 1). ergo(D). p(roll) :- roll(roll).",
    "load | p | draw | set | ergo(?)", "draw(B) ergo(D) load(Auric, 7) p(A) set(C, 1)" },
  { "comments", "p(A). // p(B).\n/* p(C).\n*/ p(/**/D).", "p", "p(A) p(D)" },
  { "numbers-are-exact",
    "p(2.0). p(2). p(0.1 + 0.2). p(7/12). p(-1/8). p(1/3 * 3). p(9007199254740993).", "p",
    "p(-0.125) p(0.3) p(7/12) p(1) p(2) p(9007199254740993)" },
  { "functions",
    "p(1, Floor(-0.5)). p(2, Ceil(-0.5)). p(3, Round(2.5)). p(4, Round(-2.5)). p(5, Abs(-3)). p(6, Mod(-1, 12)). "
    "p(7, Sqrt(2)). p(8, Sqrt(4/9)). p(9, Min(3, 1, 2)). p(10, Max(1, 2) * -2 - 3 - 1).",
    "p",
    "p(1, -1) p(2, 0) p(3, 3) p(4, -3) p(5, 3) p(6, 11) p(7, 1.414213562) p(8, 2/3) p(9, 1) p(10, -8)" },
  { "interest-is-rounded",
    "w(0, 100). w(y + 1, g * 1.05) :- w(y, g) & y < 40. r(Round(g * 100) / 100) :- w(40, g).", "r",
    "r(704)" },
  { "equations-bind-in-any-order", "n(2). p(z) :- z > 4 & z = y * 2 & x + 1 = y & n(x).", "p",
    "p(6)" },
  { "equations-bind-in-alternatives", "p(y) :- y = 1 | y = A.", "p", "p(1) p(A)" },
  { "a-guard-works-from-anywhere",
    "n(0). n(4). ok(4). p(y) :- y = 1 / x & n(x) & x != 0. p(8 / x) :- n(x) & ok(x).", "p",
    "p(0.25) p(2)" },
  { "connectives-group-to-the-right",
    "a(1). c(1). c(2). b(3). p(x) :- a(x) & b(x) | c(x). q(x) :- b(x) | a(x) & c(x).", "p | q",
    "p(1) q(1) q(3)" },
  { "exactly-one", "a(1). b(1). c(1). a(2). b(3). c(3). p(x) :- a(x) ^ b(x) ⊕ c(x).", "p", "p(2)" },
  { "a-negation-has-variables-of-its-own",
    "l(A, 1). l(B, 3). l(C, 3). top(x) :- l(x, n) & ~(l(?, m) & m > n).", "top", "top(B) top(C)" },
  { "patterns-match-leading-fields",
    "h(A). h(A, B). h(C, D, 1). p(x) :- h(x). q(x, y) :- h(x, y). r(x) :- h(x) & ~h(x, ?, ?).",
    "p | q | r", "p(A) p(C) q(A, B) q(C, D) r(A)" },
  { "aggregates-count-distinct-bindings",
    "w(A, X). w(A, Y). v(A, X). g(X, 2). g(Y, 2). s(c, Sum(n), Count(i)) :- (w(c, i) | v(c, i)) & g(i, n).",
    "s", "s(A, 4, 2)" },
  { "hidden-fields-are-bindings-too",
    "h(A, 3, 1). h(A, 3, 2). h(B, 3, 1). p(Sum(n)) :- h(?, n). q(Count(?)) :- h(A).", "p | q",
    "p(9) q(2)" },
  { "an-empty-group-gives-nothing", "c(A). i(B, X). n(x, Count(y)) :- c(x) & i(x, y).", "n", "" },
  { "least-and-greatest",
    "s(A, 3). s(A, -1.5). s(B, 2). m(c, Min(n), Max(n), Max(n + 1) - 1) :- s(c, n).", "m",
    "m(A, -1.5, 3, 3) m(B, 2, 2, 2)" },
  { "aggregates-in-a-body",
    "w(A, 6). w(A, 7). w(B, 1). h(c, t) :- w(c, n) & t = Sum(n) & t > 10. b(c) :- w(c, n) & n = Max(n) & Max(n) < 7.",
    "h | b", "b(B) h(A, 13)" },
  { "aggregates-in-claims", "w(A, 6). w(B, 7). ergo w(?, n) & Sum(n) = 13 & Count(n) = 2.",
    "w(x, n) & n = Max(n)", "w(B, 7)" },
  { "a-sum-through-recursion",
    "own(Bag, 1). own(Box, 2). own(Gem, 4). in(Gem, Box). in(Box, Bag).\n"
    "w(x, Sum(n)) :- own(x, n) | (in(y, x) & w(y, n)).",
    "w", "w(Bag, 7) w(Box, 6) w(Gem, 4)" },
  { "a-negation-through-recursion", "m(A, B). m(B, C). m(C, D). win(x) :- m(x, y) & ~win(y).",
    "win", "win(A) win(C)" },
  { "a-count-that-stops-itself", "n(0). n(x + 1) :- n(x) & ~stop(x). stop(x) :- n(x) & x >= 3.",
    "n", "n(0) n(1) n(2) n(3)" },
  { "nothing-follows-from-an-override",
    "t(A, X). t(B, X). m(A). u(c) :- t(c, X). ~t(c, X) :- m(c).", "t | u", "t(B, X) u(B)" },
  { "a-tag-cancels-a-tag",
    "t(A, Wet). t(A, Lit). t(B, Lit). t(c, Warm) :- t(c, Lit). ~t(c, Lit) :- t(c, Wet).", "t",
    "t(A, Wet) t(B, Lit) t(B, Warm)" },
  { "an-override-is-a-pattern", "t(A). t(A, 1). t(B). t(B, 1). ~t(A) :- 1 = 1. ~t(B, ?) :- 1 = 1.",
    "t", "t(B)" },
  { "a-withdrawal-takes-an-earlier-fact",
    "p(A). p(B). q(A, 1). q(A, 2). ~p(A). ergo ~p(A). ~p(B). p(B). ~q(A, ?).", "p | q", "p(B)" },
  { "claims-see-only-what-is-before", "p(A). ergo ~q(A). q(x) :- p(x). ∴ q(A) & ~q(B). p(B).", "q",
    "q(A) q(B)" },
  { "dice-have-one-form",
    "d(1, 1d6 + 2 + 1d6). d(2, 3 + 1d4 + 1d8 - 1d6). d(3, 4d6dl1). d(4, 2 * 1d6 / 3). d(5, Max(1d20, 1d20)). d(6, 5d10!cs>=8).",
    "d",
    "d(1, 2d6+2) d(2, 1d8+1d4-1d6+3) d(3, 4d6kh3) d(4, 2*1d6/3) d(5, Max(1d20, 1d20)) d(6, 5d10!cs>=8)" },
  { "a-sum-of-dice-is-dice", "d(A, 1d6). d(B, 1d6). d(C, 1d4+1). t(Sum(x)) :- d(?, x).",
    "t(2d6 + 1d4 + 1)", "t(2d6+1d4+1)" },
  { "dice-compare-by-their-mean-but-match-only-dice",
    "d(2d6). n(7). p(A) :- d(x) & n(y) & x = y. p(B) :- d(7). p(C) :- n(x) & d(x).", "p", "p(A)" },
  { "a-variable-is-one-roll",
    "d(1d6). p(Pr(x + x = 7), Pr(x = x), Pr(x = 1d6), Pr(y > x), x + x, x * x) :- d(x) & y = x + 1.",
    "p", "p(0, 1, 1/6, 1, 2*1d6, 1d6[a]*1d6[a])" },
  { "a-variable-is-one-roll-in-any-way",
    "d(1d20). i(Z). p(1, Pr(t > r)) :- d(r) & (t = r + 1 | t = r + 2). p(2, Pr(t > r)) :- d(r) & t = r + 1 & ~i(t). "
    "p(3, Sum(c)) :- d(r) & t = r + 1 & c = Pr(t > r). ergo d(r) & (t = r + 1 | t = r + 2) & Pr(t > r) = 1 & Count(r) = 2.",
    "p", "p(1, 1) p(2, 1) p(3, 1)" },
  { "a-claim-makes-no-roll-lapse",
    "d(1d1). b(1). s(Sum(x)) :- b(x). a(y) :- d(y) & s(1). roll a(?). b(2). ergo ~a(?). b(-2).",
    "a", "a(1)" },
  { "chances-are-exact",
    "p(1, Pr(2d6 >= 7)). p(2, Pr(1d20 > 1d20)). p(3, Pr(3d12! > 3 * 12 * 21)). p(4, Pr(1d12! > 100)). p(5, Pr(20d6 = 20)). "
    "p(6, Pr(100d6 >= 350)). p(7, Pr(1d6 > 4 | 1d6 > 4)).",
    "p",
    "p(1, 7/12) p(2, 0.475) p(3, 0) p(4, 1/644972544) p(5, 1/3656158440062976) p(6, 0.511661303) p(7, 5/9)" },
  { "a-roll-stands-in-for-its-dice",
    "d(A, 3d1+1). e(x, n * 2) :- d(x, n). ergo e(A, 2 * 3d1 + 2). roll d(A, ?).", "d | e",
    "d(A, 4) e(A, 8)" },
  { "a-derived-roll-lapses-with-its-fact",
    "c(A). d(x, 2d1) :- c(x). roll d(?, ?). ergo d(A, 2). ~c(A). c(A).", "d", "d(A, 2d1)" },
  { "a-deck-is-drawn-without-replacement",
    "card(T, X). card(T, Y, 1). card(T, Y, 2). draw T. shuffle T. draw T. draw T. draw T.\n"
    "n(c, Count(i)) :- drawn(T, c, i). s(Sum(i)) :- drawn(T, ?, i).",
    "n | s", "n(X, 1) n(Y, 2) s(6)" },
};

static void
test_cases (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (TestRules) rules =
          (g_test_message ("%s", cases[i].name), test_rules (cases[i].text, 1));

      test_assert_text (test_query (rules.world, cases[i].clause), cases[i].facts);
    }
}

static void
test_many_alternatives_do_not_multiply (void)
{
  g_autoptr (GString) text =
      g_string_new ("a(1). a(2). b(2). b(3). n(1). n(2). n(4). p(x) :- n(x)");
  g_auto (TestRules) rules = { 0 };

  for (guint i = 0; i < 40; i++)
    g_string_append (text, " & (a(x) | b(x)) & (~b(x) | x > 1)");
  g_string_append (text, ". ergo p(2) & ~p(4).");
  rules = test_rules (text->str, 1);
  test_assert_text (test_query (rules.world, "p"), "p(1) p(2)");
}

/* The budget is far below what working out each link of the chain again and again would take. */
static void
test_deep_knots_take_work_in_proportion (void)
{
  const guint depth = 20000;
  g_autoptr (GString) text = g_string_new ("win(x) :- next(x, y) & ~win(y).\n"
                                           "w(x, Sum(n)) :- own(x, n) | (next(x, y) & w(y, n)).\n");
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) world = NULL;

  for (guint i = 0; i < depth; i++)
    g_string_append_printf (text, "next(%u, %u). own(%u, 1).\n", i, i + 1, i);
  compilation = norn_compile_text ("w.ent", text->str);
  world = test_world (compilation, 1);
  g_assert_cmpint (norn_world_settle (world, (gint64) depth * 1000), ==, NORN_OK);
  test_assert_text (test_query (world, "win(0) | win(1) | w(0)"), "w(0, 20000) win(1)");
}

static void
test_the_order_of_a_body_costs_nothing (void)
{
  const guint size = 20000;
  g_autoptr (GString) text = g_string_new ("p(x, z) :- a(x) & a(z) & a(y) & z = y + 1 & e(x, y).\n"
                                           "q(x) :- a(x) & e(y, z) & a(z) & y > 5 & e(?, ?).\n");
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) world = NULL;

  for (guint i = 0; i < size; i++)
    g_string_append_printf (text, "a(%u). e(%u, %u).\n", i, i, i * 7 % size);
  compilation = norn_compile_text ("w.ent", text->str);
  world = test_world (compilation, 1);
  g_assert_cmpint (norn_world_settle (world, (gint64) size * 100), ==, NORN_OK);
  test_assert_text (test_query (world, "p(3, ?) | q(3)"), "p(3, 22) q(3)");
}

/* A triangle join, whose buckets are long enough for a sieve. */
static void
test_triangles_match_a_plain_count (void)
{
  enum
  {
    SIZE = 70
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("t(Count(a)) :- e(a, b) & e(b, c) & e(a, c).\n");
  gboolean edges[SIZE][SIZE];
  g_auto (TestRules) rules = { 0 };

  for (guint i = 0; i < SIZE * SIZE; i++)
    if ((edges[i / SIZE][i % SIZE] = g_rand_boolean (rand)))
      g_string_append_printf (text, "e(%u, %u).", i / SIZE, i % SIZE);
  rules = test_rules (text->str, 1);
  for (guint step = 0; step < 20; step++)
    {
      guint from = g_rand_int_range (rand, 0, SIZE),
            to = step % 4 > 0 ? (guint) g_rand_int_range (rand, 0, SIZE) : from, count = 0;
      g_autofree char *edit = g_strdup_printf ("%se(%u, %u)", edges[from][to] ? "~" : "", from, to),
                      *expected = NULL;

      g_assert_cmpint (test_do (rules.world, edit), ==, NORN_OK);
      edges[from][to] = !edges[from][to];
      for (guint i = 0; i < SIZE * SIZE; i++)
        for (guint c = 0; c < SIZE; c++)
          count += edges[i / SIZE][i % SIZE] && edges[i % SIZE][c] && edges[i / SIZE][c];
      expected = g_strdup_printf ("t(%u)", count);
      test_assert_text (test_query (rules.world, "t"), expected);
    }
}

/* Its batches are large, and its other relations small, so some plans do not start from the batch.
 */
static void
test_a_dense_recursion_matches_a_plain_one (void)
{
  enum
  {
    SIZE = 90,
    LINKS = 60
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("r(p, o) :- a(p, q) & r(q, s) & r(s, o).\n"
                                           "r(s, o) :- b(p, q) & r(p, s) & r(q, o).\n"
                                           "t(Count(p), Sum(p * 100 + o)) :- r(p, o).\n");
  gboolean holds[SIZE][SIZE] = { 0 };
  guint links[LINKS][2], count = 0, sum = 0;
  g_auto (TestRules) rules = { 0 };
  g_autofree char *expected = NULL;

  for (guint i = 0; i < LINKS + 2 * SIZE; i++)
    {
      guint from = g_rand_int_range (rand, 0, SIZE), to = g_rand_int_range (rand, 0, SIZE);

      g_string_append_printf (text, "%c(%u, %u).", i < LINKS ? "ab"[i % 2] : 'r', from, to);
      if (i < LINKS)
        memcpy (links[i], (guint[]){ from, to }, sizeof links[i]);
      else
        holds[from][to] = TRUE;
    }
  for (guint before = G_MAXUINT; before != count;)
    {
      before = count;
      for (guint i = 0; i < LINKS * SIZE * SIZE; i++)
        {
          guint link = i % LINKS, p = links[link][0], q = links[link][1], s = i / LINKS % SIZE,
                o = i / LINKS / SIZE;

          if (link % 2 == 0)
            holds[p][o] |= holds[q][s] && holds[s][o];
          else
            holds[s][o] |= holds[p][s] && holds[q][o];
        }
      for (guint i = count = sum = 0; i < SIZE * SIZE; i++)
        {
          count += holds[i / SIZE][i % SIZE];
          sum += holds[i / SIZE][i % SIZE] * (i / SIZE * 100 + i % SIZE);
        }
    }
  g_assert_cmpuint (count, >, 3000);
  rules = test_rules (text->str, 1);
  expected = g_strdup_printf ("t(%u, %u)", count, sum);
  test_assert_text (test_query (rules.world, "t"), expected);
  /* Any support that was counted twice, or not at all, would show now. */
  g_assert_cmpint (test_do (rules.world, "~r(?)"), ==, NORN_OK);
  test_assert_text (test_query (rules.world, "r | t"), "");
}

static void
test_long_work_without_a_loop_is_no_runaway (void)
{
  g_auto (TestRules) rules =
      test_rules ("n(0). n(x + 1) :- n(x) & x < 699. d(x, x + 1, 1) :- n(x).\n"
                  "d(x, z, a + b) :- d(x, y, a) & d(y, z, b).",
                  1);

  test_assert_text (test_query (rules.world, "d(0, 700)"), "d(0, 700, 700)");
}

static void
test_more_supports_than_a_row_can_count (void)
{
  g_autoptr (GString) text = g_string_new ("t(Count(a)) :- n(a) & n(b).\n");
  g_auto (TestRules) rules = { 0 };

  for (guint i = 0; i < 4097; i++)
    g_string_append_printf (text, "n(%u).", i);
  rules = test_rules (text->str, 1);
  test_assert_text (test_query (rules.world, "t"), "t(16785409)");
  g_assert_cmpint (test_do (rules.world, "~n(?)"), ==, NORN_OK);
  test_assert_text (test_query (rules.world, "t"), "");
}

static void
test_the_manual_runs (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "docs", "rules.md", NULL);
  g_autoptr (NornCompilation) compilation = test_load (path);

  g_assert_cmpuint (compilation->program->rulebook.syntax.statements.count, >, 5);
  test_assert_text (test_review (g_steal_pointer (&compilation)), "");
}

/* Bare names go through a cache, and quoted ones do not. */
static void
test_bare_and_quoted_names_agree (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("odd(a, b) :- bare(a, b) & ~quoted(a, b).\n"
                                           "odd(a, b) :- quoted(a, b) & ~bare(a, b).\n"
                                           "count(Count(a)) :- bare(a, ?).\n");
  g_auto (TestRules) rules = { 0 };

  for (int i = 0; i < 9000; i++)
    {
      int other = g_rand_int_range (rand, 0, i % 2 == 0 ? 5 : 9000);

      g_string_append_printf (text, "quoted(\"N%0*d\", \"N%0*d\").\nbare(N%0*d, N%0*d).\n", i % 20,
                              i, other % 20, other, i % 20, i, other % 20, other);
    }
  rules = test_rules (text->str, 1);
  test_assert_text (test_query (rules.world, "odd | count"), "count(9000)");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/language/cases", test_cases);
  g_test_add_func ("/language/many-alternatives-do-not-multiply",
                   test_many_alternatives_do_not_multiply);
  g_test_add_func ("/language/deep-knots-take-work-in-proportion",
                   test_deep_knots_take_work_in_proportion);
  g_test_add_func ("/language/the-order-of-a-body-costs-nothing",
                   test_the_order_of_a_body_costs_nothing);
  g_test_add_func ("/language/triangles-match-a-plain-count", test_triangles_match_a_plain_count);
  g_test_add_func ("/language/a-dense-recursion-matches-a-plain-one",
                   test_a_dense_recursion_matches_a_plain_one);
  g_test_add_func ("/language/more-supports-than-a-row-can-count",
                   test_more_supports_than_a_row_can_count);
  g_test_add_func ("/language/bare-and-quoted-names-agree", test_bare_and_quoted_names_agree);
  g_test_add_func ("/language/the-manual-runs", test_the_manual_runs);
  g_test_add_func ("/language/long-work-without-a-loop-is-no-runaway",
                   test_long_work_without_a_loop_is_no_runaway);
  return g_test_run ();
}
