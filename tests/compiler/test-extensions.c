/* The keys that Norn adds to rulesets, and the Entish within them. */
#include <string.h>

#include "problems.h"
#include "support/scratch.h"

#define EVENT(keys) "{'variables': {'gold': 1}, 'events': [{'name': 'e', " keys "}]}"
#define FACTS "hp(Ann, 3). hp(Bo, 0)."
#define UNBOUND(name)                                                                              \
  "error at «" name "»: The variable “" name "” is unbound: nothing gives it a value"

static const TestProblems cases[] = {
  { "all-keys",
    EVENT (
        "'when': 'hp(who, n) & n > 0.', 'roll': {'a': '1d6 + n', 'b': 'a * 2'}, 'trigger': 'chance',"
        "'preconditions': {'gold': '>= 1; != 7; 1'}, 'effects': {'gold': '= 0; += a; -= 1d4; 5'},"
        "'influences': {'gold': {'< -1.5': 2}}, 'do': '-hp(who, ?)', 'text': '#who# is hit.',"
        "'modifiers': [{'when': 'hp(who, 0)', 'weight': 1}],"
        "'outcomes': [{'when': 'hp(other, m) & m < b', 'do': ['+hp(other, m + a)']}, {}]"),
    FACTS, NULL, "" },
  { "only-variables", "{'variables': {'a': 1e3, 'b': -0.25}}", NULL, NULL, "" },
  { "clause-after-escapes", EVENT ("'when': 'hp(\\'\\u00c5sa \\ud83d\\ude00\\',\\tn) && n > 0'"),
    FACTS, NULL, "error at «&&»: “&&” is not Entish [&]" },
  { "escaped-name", EVENT ("'when': 'hp(?, n) & n > \\u006d'"), FACTS, NULL,
    "error at «\\u006d»: The variable “m” is unbound: nothing gives it a value" },
  { "fix-keeps-escapes", EVENT ("'when': 'hp(x) & hp(\\'Ann\\') | hp(Bo)'"), FACTS, NULL,
    "warning at «hp(\\'Ann\\') | hp(Bo)»: & and | are mixed without brackets, so this part is taken "
    "as one group [(hp(\\\"Ann\\\") | hp(Bo))]" },
  { "empty-clause", EVENT ("'when': ''"), NULL, NULL,
    "error at «»: Expected a fact, a name or a number, but the text ends here" },
  { "comma-for-and", EVENT ("'when': 'hp(x), hp(y)'"), FACTS, NULL,
    "error at «,»: Expected the end of the text, not “,”" },
  { "broken-cast-is-one-error",
    EVENT (
        "'when': 'hp(who, n', 'roll': {'a': 'n'}, 'do': ['+hp(who, a)'], 'effects': {'gold': '+= n'}"),
    FACTS, NULL, "error at «»: Expected a comma or “)”, but the text ends here [)]" },
  { "cast-of-some-ways", EVENT ("'when': 'hp(a) | hp(b)', 'do': '+hurt(a)'"), FACTS, NULL,
    UNBOUND ("a") },
  { "cast-of-an-aggregate", EVENT ("'when': 'hp(a, n) & t = Sum(n)', 'do': ['+all(t)', '+one(a)']"),
    FACTS, NULL, UNBOUND ("a") },
  { "later-roll", EVENT ("'roll': {'a': 'b', 'b': '1d6'}"), NULL, NULL, UNBOUND ("b") },
  { "modifier-has-no-cast",
    EVENT ("'when': 'hp(?, n)', 'modifiers': [{'when': 'n > 1', 'weight': 1}]"), FACTS, NULL,
    UNBOUND ("n") },
  { "outcomes-keep-their-casts", EVENT ("'outcomes': [{'when': 'hp(a)'}, {'do': '+hurt(a)'}]"),
    FACTS, NULL, UNBOUND ("a") },
  { "test-has-no-cast", EVENT ("'when': 'hp(?, n)', 'preconditions': {'gold': '> n'}"), FACTS, NULL,
    UNBOUND ("n") },
  { "bad-rolls",
    EVENT ("'when': 'hp(a)', 'roll': {'a': '1', 'b': '1d20 > 3', 'c': 4, 'Big one': '1'}"), FACTS,
    NULL,
    "error at «'a'»: The variable “a” already has a value\n"
    "error at «1d20 > 3»: This is a condition, where a value is needed\n"
    "error at «4»: Expected text in quotation marks, but this is a number\n"
    "error at «'Big one'»: “Big one” cannot name a roll, since Entish would not read it as a variable" },
  { "bad-changes", EVENT ("'do': ['hp(Ann, 1)', '+hp(Ann, ?)', '+Ann', '+a(1) +b(2)', 3]"), FACTS,
    NULL,
    "error at «hp»: A change begins with + or -\n"
    "error at «?»: “?” matches any field of a pattern, but has no value to use here\n"
    "error at «Ann»: This is a value, where a fact is needed\n"
    "error at «a(1) +b(2)»: This is a value, where a fact is needed\n"
    "error at «3»: Expected text in quotation marks, but this is a number" },
  { "bad-modifiers", EVENT ("'modifiers': [{'weight': 1}, {'when': 'hp(?)'}]"), FACTS, NULL,
    "error at «{»: This modifier has no “when”\nerror at «{»: This modifier has no “weight”" },
  { "repeated-outcome", EVENT ("'outcomes': [{'name': 'a'}, {'name': 'a', 'roll': {}}]"), NULL,
    NULL,
    "error at «'a'»: This event already has an outcome named “a”\n"
    "warning at «'roll'»: The key “roll” is unknown, so it is ignored" },
  { "labels-for-a-variable",
    EVENT ("'preconditions': {'gold': '> 1; lots'}, 'effects': {'gold': '+5'}"), NULL, NULL,
    "error at «lots»: “gold” is a variable, so it is tested by a comparison\n"
    "error at «+5»: “gold” is a variable, so it is changed by =, += or -=" },
  { "bad-variables",
    "{'variables': {'a': '1', 'b': 99999999999999999999}, 'starting_state': {'a': 'x'}}", NULL,
    NULL,
    "error at «'1'»: Expected a number, but this is text in quotation marks\n"
    "error at «99999999999999999999»: This number overflows: it is too large to keep\n"
    "error at «'a'»: “a” is a variable, so it has no starting labels" },
  { "undeclared-variable", EVENT ("'effects': {'food': '+= 1'}"), NULL, NULL,
    "warning at «+= 1»: This effect sets a label named “= 1”, since “food” is not a variable" },
  { "outcome-sets-a-label",
    "{'events': [{'name': 'a', 'outcomes': [{'effects': {'t': 'x'}}]}, {'name': 'b', 'preconditions': {'t': 'x'}}]}",
    NULL, NULL, "" },
  { "fault-in-a-shared-rule",
    "{'events': [{'name': 'a', 'when': 'hp(Ann, n) & 6 / n > 1'},\n"
    "{'name': 'b', 'when': 'hp(Bo, m) & 7 / m > 1'}]}",
    FACTS, NULL, "error at «7 / m»: This divides by zero" },
  { "fault-in-a-constant", EVENT ("'do': '+hp(Ann, 1 / 0)'"), FACTS, NULL,
    "error at «1 / 0»: This divides by zero" },
};

static char *
list_cast (const NornProgram *program, NornRange variables)
{
  GString *text = g_string_new (NULL);

  for (guint32 i = variables.start; i < variables.end; i++)
    g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "",
                            norn_name_text (&program->rulebook.values, program->variables.at[i]));
  return g_string_free (text, FALSE);
}

static void
test_a_cast_is_in_the_order_of_the_text (void)
{
  g_autoptr (NornCompilation) compilation = test_project (
      EVENT ("'when': 'z > 0 & ~hp(own, 9) & hp(y, z) & (hp(one, x) | x = 2)', 'roll': {'r': '1'},"
             "'outcomes': [{'when': 'hp(?, w) & w > r & v = w + x'}]"),
      FACTS, NULL);
  const NornProgram *program = compilation->program;

  test_assert_text (list_cast (program, program->events.at[0].variables), "z y x r");
  test_assert_text (list_cast (program, program->outcomes.at[0].variables), "z y x r w v");
}

static void
test_a_cast_has_a_limit (void)
{
  for (guint count = 63; count <= 64; count++)
    {
      g_autoptr (GString) text = g_string_new ("{'events': [{'name': 'e', 'when': 'hp(?)");
      g_autoptr (NornCompilation) compilation = NULL;

      for (guint i = 0; i < count; i++)
        g_string_append_printf (text, " & v%u = %u", i, i);
      compilation = test_compile_project (g_string_append (text, "'}]}")->str, FACTS, NULL);
      g_assert_cmpuint (compilation->errors, ==, count - 63);
    }
}

static NornCompilation *
load_rulesets (const char *first, const char *second)
{
  g_autofree char *folder = test_scratch_path ("p");
  g_autofree char *one = test_json (first), *other = test_json (second);

  g_free (test_write ("p/a.json", one, -1));
  g_free (test_write ("p/b.json", other, -1));
  return test_compile_path (folder);
}

static void
test_rulesets_share_their_variables (void)
{
  g_auto (TestRules) project = { load_rulesets (
      "{'events': [{'name': 'e', 'preconditions': {'my gold': '< 1'}, 'effects': {'my gold': '+= 0.2'}}]}",
      "{'variables': {'my gold': 0.10}}") };
  g_autoptr (NornCompilation) twice =
      load_rulesets ("{'variables': {'a': 1}}", "{'variables': {'a': 2}}");
  g_autofree char *problems = test_list_problems (twice);

  project.world = test_world (project.compilation, 1);
  g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
  test_assert_text (test_state (project.world, FALSE), "my gold=0.1");
  g_assert_cmpint (test_play (project.world, "e"), ==, NORN_OK);
  test_assert_text (test_query (project.world, "my_gold(?)"), "my_gold(0.3)");
  g_assert_true (g_pattern_match_simple (
      "error at «'a'»: There is already a variable named “a”, in *a.json on line 1", problems));
}

/* As a designer's slips would, within the strings. Each problem must lie within its string. */
static void
test_damaged_clauses_get_located_errors (void)
{
  static const char *const slips[] = { "",    "",    "(", ")", ",", "&", "|", "~",
                                       "\\'", "\\n", "é", "=", "x", "?", ";", "//" };
  static const char *const parts[] = { "hp(w, n) & ~(hp(\\'Bo\\', m) & m > n) & t = Max(n, 1)",
                                       "1d6 + t / 2",
                                       "-hp(w, ?)",
                                       ">= 1; < 2 * 3",
                                       "+= r; -= n",
                                       "hp(o, k) & s = Sum(k) & s > r" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint rejected = 0;

  for (int round = 0; round < 3000; round++)
    {
      guint slipped = g_rand_int (rand) % G_N_ELEMENTS (parts);
      g_autoptr (GString) part = g_string_new (parts[slipped]);
      gssize at = g_rand_int_range (rand, 0, (gint32) part->len);
      const char *all[G_N_ELEMENTS (parts)];
      g_autofree char *text = NULL;
      g_autoptr (NornCompilation) compilation = NULL;

      if (strchr ("\\'", part->str[at]) != NULL)
        continue;
      g_string_insert (g_string_erase (part, at, g_rand_boolean (rand)), at,
                       slips[g_rand_int (rand) % G_N_ELEMENTS (slips)]);
      memcpy (all, parts, sizeof all);
      all[slipped] = part->str;
      text = g_strdup_printf (
          EVENT (
              "\n'when': '%s',\n'roll': {'r': '%s'},\n'do': '%s',\n'preconditions': {'gold': '%s'},"
              "\n'effects': {'gold': '%s'},\n'outcomes': [{'when': '%s'}]"),
          all[0], all[1], all[2], all[3], all[4], all[5]);
      compilation = test_compile_project (text, FACTS, NULL);
      g_free (test_list_problems (compilation));
      for (guint i = 0; i < compilation->diagnostics->len && slipped > 0; i++)
        g_assert_cmpuint (g_array_index (compilation->diagnostics, NornDiagnostic, i).span.line, ==,
                          slipped + 2);
      rejected += compilation->errors > 0;
    }
  g_assert_cmpuint (rejected, >, 1000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_problems ("extensions", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/extensions/a-cast-is-in-the-order-of-the-text",
                   test_a_cast_is_in_the_order_of_the_text);
  g_test_add_func ("/extensions/a-cast-has-a-limit", test_a_cast_has_a_limit);
  g_test_add_func ("/extensions/rulesets-share-their-variables",
                   test_rulesets_share_their_variables);
  g_test_add_func ("/extensions/damaged-clauses-get-located-errors",
                   test_damaged_clauses_get_located_errors);
  return g_test_run ();
}
