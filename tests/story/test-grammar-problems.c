/* The wording and place of what can be wrong with a text, when it is compiled and when it is told.
 */
#include "story/telling.h"

/* The grammar starts on line 2, and the events on line 3. */
static char *
review (const char *grammar, const char *events)
{
  g_autofree char *source = g_strdup_printf (
      "{'variables': {'gold': 1}, 'starting_state': {'crew': 'Ann'}, 'grammar': {\n%s}, 'events': [\n%s]}",
      grammar, events);

  return test_review (test_compile (source));
}

static void
test_grammars_are_checked (void)
{
  static const char *const cases[][2] = {
    { "'a': 'é\\n\\u00e9 #beest#', 'beast': 'x'",
      "2:18: error: There is no symbol named “beest” [beast]" },
    { "'a': '#gould#'", "2:8: error: There is no symbol named “gould” [gold]" },
    { "'a': '#gold.capitalise#'",
      "2:13: error: There is no modifier named “capitalise” [capitalize]" },
    { "'a': '#gold.replace(x)#'",
      "2:13: error: “replace” takes the words to find and the words to write" },
    { "'a': '#gold.replace(,x)#'",
      "2:13: error: “replace” takes the words to find and the words to write" },
    { "'a': '#gold.list.list#'", "2:18: error: This is a list already" },
    { "'a': 'No. #1 fan. Yes'", "2:11: error: This # is not closed after its symbol" },
    { "'a': 'x ## y'", "2:10: error: A symbol’s name is missing here" },
    { "'a': '[b:c'", "2:7: error: This [ is never closed" },
    { "'a': 'b]'", "2:8: error: This ] closes nothing" },
    { "'a': '[:b]'", "2:8: error: A name is missing before this colon" },
    { "'a': '[laughs]'", "2:7: warning: Brackets hide what is between them" },
    { "'a': [1]", "2:7: error: Expected text in quotation marks, but this is a number" },
    { "'a': {'text': 'b'}", "2:6: error: This alternative has no “when”" },
    { "'a': {'when': 'gold > 1', 'text': ''}",
      "2:16: error: No cast or condition gives the variable “gold” a value" },
    { "'a': 'x #a#'", "2:10: error: The symbol “a” never ends: a → a" },
    { "'in': '#a#', 'a': ['#b#', '[x:#a#]'], 'b': '#gold##a#'",
      "2:32: error: The symbol “a” never ends: a → a" },
    { "'a': '#b#', 'b': '#a#'", "2:8: error: The symbol “a” never ends: a → b → a" },
    { "'a': ['#a##a#', '#b#'], 'b': ['#a#', 'end']", "" },
    { "'a': '[a:end]#a#'", "" },
    { "'a': {'when': 'gold(n) & n > 1', 'text': '#a#'}", "" },
    { "'origin': '#a#', 'a': '#n#', 'b': {'when': 'gold(n)', 'text': '#a#'}",
      "2:25: error: The symbol “n” has no value in “origin”, which has no cast" },
    { "'origin': '#[#set#]a#', 'a': '#n#', 'set': '[n:1]'", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (review (cases[i][0], ""), cases[i][1]);
}

static void
test_a_symbol_needs_a_value_for_each_event_that_tells_it (void)
{
  const char *events =
      "{'name': 'Hire', 'when': 'crew(who)', 'roll': {'pay': '1d6'}, 'text': '#a#'},"
      "{'name': 'Rest', 'text': '[mood:calm]#a#', 'outcomes': [{'text': '#mood#'}]}";

  test_assert_text (review ("'a': '#who#'", events),
                    "2:8: error: The symbol “who” has no value when the event “Rest” is told");
  test_assert_text (review ("'a': '#who#', 'who': 'someone'", events), "");
  test_assert_text (review ("'a': [{'when': 'pay > 1', 'text': '#who#'}, '']", events), "");
}

static void
test_files_share_one_grammar (void)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  const char *texts[] = { "{\"grammar\": {\"a\": \"#b#\"}}", "{\"grammar\": {\"b\": \"x\"}}",
                          "{\"grammar\": {\"a\": \"y\"}}" };
  const char *problems[] = {
    "1:21: error: There is no symbol named “b”", "",
    "1:14: error: There is already a symbol named “a”, in 0.json on line 1"
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *name = g_strdup_printf ("%u.json", i);
      g_autoptr (GBytes) bytes = g_bytes_new_static (texts[i], strlen (texts[i]));

      g_ptr_array_add (sources, norn_source_new (name, bytes));
      test_assert_text (test_review (norn_compile (sources)), problems[i]);
    }
}

/* Symbol 0 is `last`, and each of the others is `link` with @ for the one before. */
static char *
describe_chain (guint length, const char *link, const char *last)
{
  g_autoptr (GString) source = g_string_new (NULL);
  g_auto (TestRules) game = { 0 };

  g_string_printf (source,
                   "{'starting_state': {'t': 'x'}, 'grammar': {'origin': '#%u#',\n'0': %s,\n",
                   length, last);
  for (guint i = 1; i <= length; i++)
    {
      g_autofree char *before = g_strdup_printf ("%u", i - 1);

      g_string_append_printf (source, "'%u': '%s', ", i, link);
      g_string_replace (source, "@", before, 0);
    }
  game = test_project_start (g_string_append (source, "}}")->str, NULL, NULL);
  return test_describe (&game, 0);
}

static void
assert_fault (char *told, const char *message)
{
  g_assert_true (g_regex_match_simple ("^[23]:\\d+: ", told, 0, 0));
  g_assert_cmpstr (strchr (told, ' ') + 1, ==, message);
  g_free (told);
}

static void
test_limits_are_located_faults (void)
{
  const char *too_long = "This brings one text to more than 1 MB";
  const char *too_much = "This text takes millions of symbols or matches to expand";
  g_autofree char *megabyte = describe_chain (20, "#@##@#", "'x'");

  g_assert_cmpuint (strlen (megabyte), ==, 1 << 20);
  test_assert_text (describe_chain (255, "#@#", "'x'"), "x");
  test_assert_text (describe_chain (256, "#@#", "'x'"),
                    "3:8: Symbols are nested more than 256 levels deep here");
  assert_fault (describe_chain (200, "#@##@#", "'word'"), too_long);
  assert_fault (describe_chain (200, "#@.replace(x,xxxxxxxx)#", "'x'"), too_long);
  assert_fault (describe_chain (100, "[p:#@#]#p##p#", "'x'"), too_long);
  assert_fault (describe_chain (200, "#@##@#", "''"), too_much);
  assert_fault (describe_chain (100, "[p:#@#,#@#]", "'x'"), too_much);
  assert_fault (describe_chain (200, "#@##@#", "{'when': 't(x)', 'text': ''}"), too_much);
  test_assert_text (describe_chain (0, "", "'#p#[p:x]'"),
                    "2:8: The symbol “p” has no value at this step");
  test_assert_text (describe_chain (0, "", "{'when': 't(x) & x * 2 > 1', 'text': ''}"),
                    "2:23: This does arithmetic on X, which is a name, not a number");
}

static void
test_brackets_nest_only_so_deep (void)
{
  g_autofree char *brackets = g_strnfill (100000, '[');
  g_autofree char *grammar = g_strdup_printf ("'a': '%s'", brackets);

  test_assert_text (review (grammar, ""),
                    "2:263: error: Brackets are nested more than 256 levels deep here");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/story/problems/grammars", test_grammars_are_checked);
  g_test_add_func ("/story/problems/casts",
                   test_a_symbol_needs_a_value_for_each_event_that_tells_it);
  g_test_add_func ("/story/problems/files", test_files_share_one_grammar);
  g_test_add_func ("/story/problems/limits", test_limits_are_located_faults);
  g_test_add_func ("/story/problems/brackets", test_brackets_nest_only_so_deep);
  return g_test_run ();
}
