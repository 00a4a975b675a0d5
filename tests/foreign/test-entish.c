#include <string.h>

#include "exporting.h"
#include "rules/naive.h"
#include "support/scratch.h"

#define FORMAT "entish"

static void
assert_refusals (const char *rules, const char *expected)
{
  test_assert_text (test_refusals (FORMAT, test_project (NULL, rules, NULL)), expected);
}

static gint
compare_lines (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (*(char *const *) a, *(char *const *) b);
}

/* Every verdict in order, and then every fact. */
static char *
describe (const NornCompilation *compilation, guint64 seed)
{
  g_autoptr (NornWorld) world = test_world (compilation, seed);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  GString *text = g_string_new (NULL);

  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  for (guint32 i = 0; i < norn_world_count_verdicts (world); i++)
    {
      NornVerdict verdict = norn_world_verdict (world, i);

      g_string_append_printf (text, "%d %d %d %u\n", verdict.kind, verdict.holds, verdict.is_strict,
                              verdict.count);
    }
  for (guint32 i = 0, count = norn_world_count_relations (world); i < count; i++)
    {
      g_autofree char *clause = g_strconcat (norn_world_relation (world, i).name, "(?)", NULL);

      g_ptr_array_add (lines, test_query (world, clause));
    }
  g_ptr_array_sort (lines, compare_lines);
  for (guint i = 0; i < lines->len; i++)
    g_string_append (text, g_ptr_array_index (lines, i));
  return g_string_free (text, FALSE);
}

static void
assert_same_results (const NornCompilation *source, const char *text, guint seeds)
{
  g_autoptr (NornCompilation) copy = test_project (NULL, text, NULL);

  for (guint seed = 1; seed <= seeds; seed++)
    {
      g_autofree char *expected = describe (source, seed);

      test_assert_text (describe (copy, seed), expected);
    }
}

static void
assert_written (const char *rules, const char *expected)
{
  g_autoptr (NornCompilation) source = test_project (NULL, rules, NULL);
  g_autofree char *text = test_export_text (FORMAT, source);

  g_assert_true (g_str_has_prefix (text, "// Exported by Norn.\n"));
  g_assert_cmpstr (text + sizeof "// Exported by Norn.", ==, expected);
  assert_same_results (source, text, 3);
}

static void
test_spellings (void)
{
  assert_written ("has(Troll1, \"Auric\", Київ, \"salt road\", 1/4, -2, 1d6 + 2, 1d4 - 1).",
                  "has(\"Troll1\", Auric, \"Київ\", \"salt road\", 0.25, -2, 1d6+2, 1d4-1).\n");
  assert_written ("hp(A, 7). up(Ceil(maxHp / 2), -maxHp, maxhp + 1 - maxHp * 2 * (ж + 1), 1/3)"
                  " :- hp(?, maxHp) & hp(?, maxhp) & hp(?, ж).",
                  "hp(A, 7).\nup((0 - Floor(0 - (maxhp / 2))), (0 - maxhp), "
                  "maxhp_2+1-(maxhp*2*(u0436 + 1)), (1/3)) :- "
                  "hp(?, maxhp) & hp(?, maxhp_2) & hp(?, u0436).\n");
  assert_written ("aa(1). ∴ aa(1) ⊕ aa(2). ergo Pr(1d20 + 2 >= 15) = 0.4. set(strict, false)."
                  " ergo aa(2). ? aa(?). verify. set(strict, true). ergo ~aa(3).",
                  "aa(1).\nergo aa(1) ^ aa(2).\nergo Pr(1d20+2 >= 15) = 0.4.\nset(strict, false).\n"
                  "ergo aa(2).\n? aa(?).\nverify.\nset(strict, true).\nergo ~aa(3).\n");
}

static void
test_comparisons_come_last (void)
{
  assert_written ("aa(1). bb(2). cc(x) :- x > 0 & (aa(x) & x < 5)."
                  " dd(x) :- x > 1 & (aa(x) | bb(x)) & x < 9 & bb(?).",
                  "aa(1).\nbb(2).\ncc(x) :- aa(x) & x > 0 & x < 5.\n"
                  "dd(x) :- (((aa(x) | bb(x)) & bb(?)) & x > 1) & x < 9.\n");
}

static void
test_rules_wait_until_needed (void)
{
  assert_written ("total(Sum(w)) :- heavy(?, w). heavy(x, w) :- weight(x, w) & w > 1."
                  " other(x) :- weight(x, 1). weight(A, 2). ergo weight(A, 2). weight(B, 3)."
                  " ergo total(5). ergo ~total(2).",
                  "weight(A, 2).\nergo weight(A, 2).\nweight(B, 3).\n"
                  "heavy(x, w) :- weight(x, w) & w > 1.\ntotal(Sum(w)) :- heavy(?, w).\n"
                  "ergo total(5).\nergo ~total(2).\nother(x) :- weight(x, 1).\n");
}

static void
test_names_and_values_are_refused (void)
{
  assert_refusals ("a(B). a(C). r2(B). maxHp(B). має(B). raining. load(B, 7). aa(\"x\\\"y\").",
                   "error: Entish cannot hold “a” []\nerror: Entish cannot hold “r2” []\n"
                   "error: Entish cannot hold “maxHp” []\nerror: Entish cannot hold “має” []\n"
                   "error: Entish cannot hold “raining” []\nerror: Entish cannot hold “load” []\n"
                   "error: Entish cannot hold “x\"y” []\n");
  assert_refusals ("aa(1/3). aa(9007199254740993). aa(4d6kh3). aa(1d6!). aa(4dF). aa(5d10cs>=8)."
                   " aa(1d6 + 1d8). aa(2 * 1d6).",
                   "error: Entish cannot hold “1/3” []\n"
                   "error: Entish cannot hold “9007199254740993” []\n"
                   "error: Entish cannot hold “4d6kh3” []\nerror: Entish cannot hold “1d6!” []\n"
                   "error: Entish cannot hold “4dF” []\nerror: Entish cannot hold “5d10cs>=8” []\n"
                   "error: Entish cannot hold “1d8+1d6” []\n"
                   "error: Entish cannot hold “2*1d6” []\n");
}

static void
test_extensions_are_refused (void)
{
  assert_refusals ("aa(4). bb(Round(x), Abs(x), Mod(x, 2), Sqrt(x), 1d6 + x) :- aa(x).",
                   "error: Entish cannot hold “Round” [Round(x)]\n"
                   "error: Entish cannot hold “Abs” [Abs(x)]\n"
                   "error: Entish cannot hold “Mod” [Mod(x, 2)]\n"
                   "error: Entish cannot hold “Sqrt” [Sqrt(x)]\n"
                   "error: Entish cannot hold “1d6 + x” [1d6 + x]\n");
  assert_refusals ("aa(4). bb(y) :- aa(x) & y = x + 1. cc(x) :- aa(x) & aa(x * 1)."
                   " dd(Sum(x * 2)) :- aa(x). ergo aa(x) & Sum(x) = 4. ? Was(0, aa(x))."
                   " ergo Pr(1d6 > 1 & 1d4 > 1) > 0.",
                   "error: Entish cannot hold “y = x + 1” [y = x + 1]\n"
                   "error: Entish cannot hold “x * 1” [x * 1]\n"
                   "error: Entish cannot hold “Sum(x * 2)” [Sum(x * 2)]\n"
                   "error: Entish cannot hold “Sum(x)” [Sum(x)]\n"
                   "error: Entish cannot hold “Was” [Was(0, aa(x))]\n"
                   "error: Entish cannot hold “Pr(1d6 > 1 & 1d4 > 1)” [Pr(1d6 > 1 & 1d4 > 1)]\n");
  assert_refusals ("card(Tarot, Fool). draw Tarot. shuffle Tarot. ~card(?, Fool).",
                   "error: Entish cannot hold “draw” [draw Tarot.]\n"
                   "error: Entish cannot hold “shuffle” [shuffle Tarot.]\n"
                   "warning: Entish removes every fact of this relation, not only those that match "
                   "[~card(?, Fool).]\nerror: Entish cannot hold “?” [?]\n");
}

static void
test_differences_are_warned_of (void)
{
  static const char *const cases[][2] = {
    { "aa(x) :- aa(x).",
      "does not apply a rule to what that rule has concluded [aa(x) :- aa(x).]" },
    { "bb(x) :- aa(x) & ~aa(2).", "heeds “~” only in a claim about a single fact [~aa(2)]" },
    { "bb(x) :- aa(x, x).", "lets a variable take two values within one pattern [aa(x, x)]" },
    { "bb(Max(x)) :- aa(x).", "reads Count, Min and Max, but fails to work them out [Max(x)]" },
    { "bb(Sum(x)) :- aa(x) | aa(x, 1).",
      "sums twice what both sides of “|” match [aa(x) | aa(x, 1)]" },
    { "bb(2d6).", "adds a modifier to each die, and gives the odds of only one []" },
    { "bb(1d6+10).", "reads only the first digit of this modifier []" },
    { "bb(1d6). roll bb(?).", "keeps the dice beside what they rolled [roll bb(?).]" },
    { "bb(Sum(x)) :- aa(x). ergo bb(1). aa(2).",
      "keeps a sum from before this beside the new one []" },
    { "bb(x) :- aa(x) & (aa(2) | x > 0).",
      "compares only the variables that these brackets bind [aa(2) | x > 0]" },
    { "bb(x) :- aa(x) ^ aa(x, 1).",
      "takes “^” to mean one match in all, not one for each binding [aa(x) ^ aa(x, 1)]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *rules = g_strconcat ("aa(1). ", cases[i][0], NULL);
      g_autofree char *expected = g_strconcat ("warning: Entish ", cases[i][1], "\n", NULL);

      assert_refusals (rules, expected);
    }
}

static void
test_other_languages (void)
{
  const char *events = "{'events': [{'name': 'A', 'when': 'ally(x)', 'effects': {'sea': 'calm'}}]}";
  g_autoptr (NornCompilation) apart = test_project (events, "ally(Ann).", NULL);

  test_assert_text (test_export_text (FORMAT, apart), "// Exported by Norn.\nally(Ann).\n");
  test_assert_text (test_refusals (FORMAT, test_project (events, "ally(x) :- sea(x).", NULL)),
                    "warning: This file is left out, since Entish does not read its language []\n"
                    "error: “sea” depends on events, which are left out [sea(x)]\n");
}

static void
test_sample (gconstpointer name)
{
  g_autoptr (NornCompilation) source = test_load_sample (name);
  g_autofree char *text = source != NULL ? test_export_text (FORMAT, source) : NULL;

  if (source != NULL)
    assert_same_results (source, text, 20);
}

/* Entish has no digits in a relation's name. */
static char *
spell_relations (char *text)
{
  for (char *at = text; *at != '\0'; at++)
    if (*at == 'r' && g_ascii_isdigit (at[1]))
      at[1] += 'a' - '0';
  return text;
}

/* Most random rules have something that is refused. */
static char *
pick_rule (GRand *rand)
{
  for (;;)
    {
      g_autoptr (NaiveRule) rule = naive_rule_new (rand, TRUE);
      g_autofree char *bare = naive_rule_text (rule, TRUE);
      g_autofree char *text = spell_relations (g_strconcat (bare, ".", NULL));
      g_autofree char *refusals = test_refusals (FORMAT, test_project (NULL, text, NULL));

      if (strstr (refusals, "error:") == NULL)
        return g_steal_pointer (&bare);
    }
}

/* Facts, rules and queries in any order. */
static char *
write_random_rules (GRand *rand)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < 30; i++)
    {
      g_autofree char *line =
          i % 6 == 3 ? pick_rule (rand) : naive_fact_text (g_rand_int_range (rand, 0, NAIVE_FACTS));

      g_string_append_printf (text, "%s.\n", line);
      if (g_rand_int_range (rand, 0, 4) == 0)
        g_string_append_printf (text, "? r%d(?).\n", g_rand_int_range (rand, 0, NAIVE_RELATIONS));
    }
  return spell_relations (g_string_free (text, FALSE));
}

static void
test_random_rules (void)
{
  guint tried = test_count_programs (200), exported = 0;

  for (guint seed = 0; seed < tried; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *rules = write_random_rules (rand);
      g_autoptr (NornCompilation) source = test_project (NULL, rules, NULL);
      g_autoptr (NornWorld) world = test_world (source, 1);
      g_autoptr (NornOutput) output = NULL;
      g_autofree char *text = NULL;

      if (test_settle (world, NORN_UNLIMITED) != NORN_OK)
        continue;
      output = test_export_world (FORMAT, source, world);
      text = test_output_text (output, NULL);
      assert_same_results (source, text, 1);
      exported++;
    }
  g_test_message ("%u of %u were exported", exported, tried);
  g_assert_cmpuint (exported, >=, tried / 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/entish/spellings", test_spellings);
  g_test_add_func ("/entish/comparisons", test_comparisons_come_last);
  g_test_add_func ("/entish/order", test_rules_wait_until_needed);
  g_test_add_func ("/entish/names-and-values", test_names_and_values_are_refused);
  g_test_add_func ("/entish/extensions", test_extensions_are_refused);
  g_test_add_func ("/entish/differences", test_differences_are_warned_of);
  g_test_add_func ("/entish/other-languages", test_other_languages);
  g_test_add_data_func ("/entish/readme", "corpus/entish/readme.ent", test_sample);
  g_test_add_data_func ("/entish/rolls", "corpus/entish/readme_rolls.ent", test_sample);
  g_test_add_data_func ("/entish/sheet", "corpus/entish/auric_sheet.ent", test_sample);
  g_test_add_data_func ("/entish/dungeon-world", "corpus/entish/dungeon_world.ent", test_sample);
  g_test_add_func ("/entish/random", test_random_rules);
  return g_test_run ();
}
