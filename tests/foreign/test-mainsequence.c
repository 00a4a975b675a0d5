#include <string.h>

#include "exporting.h"
#include "support/plain.h"
#include "support/scratch.h"

#define FORMAT "mainsequence"

static void
assert_refusals (const char *events, const char *rules, const char *quests, const char *expected)
{
  test_assert_text (test_refusals (FORMAT, test_project (events, rules, quests)), expected);
}

/* Without the tags that stand for `unique`. */
static char *
own_state (const NornWorld *world)
{
  g_autofree char *state = test_state (world, TRUE);
  g_autofree char *listed = g_strconcat (state, *state != '\0' ? "; " : "", NULL);
  g_auto (GStrv) rest = g_regex_split_simple ("<once>[^=]*=occurred@\\d+; ", listed, 0, 0);

  return g_strjoinv ("", rest);
}

static void
assert_same_histories (NornCompilation *source, guint seeds)
{
  g_autofree char *text = test_export_text (FORMAT, source);
  g_autoptr (NornCompilation) copy = norn_compile_text ("copy.json", text);

  g_assert_cmpuint (copy->errors, ==, 0);
  g_assert_true (g_str_is_ascii (text));
  for (guint seed = 1; seed <= seeds; seed++)
    {
      g_autoptr (NornWorld) ours = test_world (source, seed), theirs = test_world (copy, seed);
      g_autofree char *story = NULL;
      NornStatus status = NORN_OK;

      for (guint step = 0; step < 30 && status == NORN_OK; step++)
        {
          g_autofree char *state = own_state (ours);

          test_assert_text (own_state (theirs), state);
          for (guint32 i = 0; i < norn_program_count_events (source->program); i++)
            g_assert_cmpfloat_with_epsilon (norn_world_probability (ours, NORN_MAIN, i),
                                            norn_world_probability (theirs, NORN_MAIN, i), 1e-12);
          status = norn_world_run (ours, 1, NULL);
          g_assert_cmpint (norn_world_run (theirs, 1, NULL), ==, status);
        }
      story = test_story (ours, 0);
      test_assert_text (test_story (theirs, 0), story);
    }
}

static void
test_conveniences_are_spelt_out (void)
{
  g_autoptr (NornCompilation) source = test_project (
      "{'stability': 2, // comment\n 'starting_state': {'sky': 'grå',}, 'events': ["
      " {'name': 'Bare', 'unique': true, 'trigger': 'chance', 'do': []},"
      " {'name': 'End 🌙', 'weight': 0.1, 'preconditions': {'sky': '! red;*'},"
      "  'effects': {'<END>': 1, 'sky': '+ red;- grå', 'sea': ''},"
      "  'influences': {'sky': {'red': 1, ' red': 2}, 'sea': {'!': -1}}}]}"
      "\n== more.json\n"
      "{'starting_state': {'sea': ['calm'], 'sky': ['x']}, 'events': [{'name': 'B', 'weight': 3}]}",
      NULL, NULL);
  g_autofree char *expected = test_json (
      "{\n  'stability': 1,\n"
      "  'starting_state': {\n    'sky': ['gr\\u00e5', 'x'],\n    'sea': ['calm']\n  },\n"
      "  'events': [\n    {\n      'name': 'Bare',\n"
      "      'preconditions': {'<once> Bare': '!'},\n"
      "      'effects': {'<once> Bare': 'occurred'}\n    },\n"
      "    {\n      'name': 'End \\ud83c\\udf19',\n      'preconditions': {'sky': '!red; *'},\n"
      "      'effects': {'sky': '+red; -gr\\u00e5', 'sea': '', '<END>': ''},\n"
      "      'weight': 0.2,\n"
      "      'influences': {'sky': {'red': 2, 'red ': 4}, 'sea': {'!': -2}}\n    },\n"
      "    {\n      'name': 'B',\n      'preconditions': {},\n      'effects': {},\n"
      "      'weight': 3\n    }\n  ]\n}\n");

  test_assert_text (test_export_text (FORMAT, source), expected);
  assert_same_histories (source, 20);
}

static void
test_marks_avoid_the_projects_tags (void)
{
  g_autoptr (NornCompilation) source =
      test_project ("{'repeating_events': false, 'events': [{'name': 'A'},"
                    " {'name': 'B', 'effects': {'<once> A': 'set', '<once>> A': 'set'}}]}",
                    NULL, NULL);

  assert_same_histories (source, 20);
}

static void
test_no_repeat_is_spelt_out (void)
{
  g_autoptr (NornCompilation) source =
      test_project ("{'events': [{'name': 'A'}, {'name': 'B', 'unique': false}]}", NULL, NULL);
  g_autoptr (NornWorld) world = NULL;
  g_autoptr (NornOutput) output = NULL;
  g_autofree char *text = NULL;

  g_assert_cmpint (
      norn_world_new (source->program, &(NornWorldConfig){ .no_repeat = true }, &world), ==,
      NORN_OK);
  output = test_export_world (FORMAT, source, world);
  text = test_output_text (output, NULL);
  g_assert_nonnull (strstr (text, "<once> A"));
  g_assert_null (strstr (text, "<once> B"));
}

static void
test_extensions_are_refused (void)
{
  assert_refusals ("{'variables': {'year': 0}, 'clock': 'year', 'grammar': {'a': 'b'},"
                   " 'names': {'Buy': 'buy'}, 'events': [{'name': 'Buy', 'when': 'year(y)',"
                   " 'roll': {'n': '1d6'}, 'do': ['+paid(n)'], 'outcomes': [{}], 'text': '#a#',"
                   " 'preconditions': {'year': '> 1'}, 'influences': {'year': {'> 2': 1}},"
                   " 'modifiers': [{'when': 'paid(?)', 'weight': 1}]},"
                   " {'name': 'Sell', 'trigger': 'player'}]}"
                   "\n== town.json\n{'each': 'paid(p)', 'events': []}",
                   NULL, NULL,
                   "error: MainSequence cannot hold “variables” [\"variables\"]\n"
                   "error: MainSequence cannot hold “clock” [\"clock\"]\n"
                   "error: MainSequence cannot hold “grammar” [\"grammar\"]\n"
                   "error: MainSequence cannot hold “names” [\"names\"]\n"
                   "error: MainSequence cannot hold “when” [\"when\"]\n"
                   "error: MainSequence cannot hold “roll” [\"roll\"]\n"
                   "error: MainSequence cannot hold “do” [\"do\"]\n"
                   "error: MainSequence cannot hold “outcomes” [\"outcomes\"]\n"
                   "error: MainSequence cannot hold “text” [\"text\"]\n"
                   "error: MainSequence cannot hold “modifiers” [\"modifiers\"]\n"
                   "error: MainSequence cannot hold “trigger” [\"trigger\"]\n"
                   "error: MainSequence cannot hold “each” [\"each\"]\n");
}

static void
test_what_would_break_it_is_refused (void)
{
  assert_refusals ("{'stability': 2, 'events': [{'name': 'A', 'weight': 400},"
                   " {'name': 'B', 'influences': {'t': {'*': -346}}},"
                   " {'name': 'C', 'weight': 345, 'preconditions': {'t': 'é; !y'},"
                   " 'effects': {'t': 'é; +y; +z\\u0085'}}]}",
                   NULL, NULL,
                   "error: The odds of “A” are too extreme for MainSequence [400]\n"
                   "error: The odds of “B” are too extreme for MainSequence [\"B\"]\n"
                   "error: MainSequence cannot test “é”, a label of one character [é]\n"
                   "error: MainSequence cannot hold “z\\u0085” [+z\\u0085]\n");
}

static void
test_other_languages (void)
{
  const char *events = "{'events': [{'name': 'A', 'preconditions': {'sky': 'red'},"
                       " 'effects': {'sea': 'calm'}}]}";

#define LEFT_OUT                                                                                   \
  "warning: This file is left out, since MainSequence does not read its language []\n"
  assert_refusals (events, "safe(x) :- sea(x) & ~sky(x).", NULL, LEFT_OUT);
  assert_refusals (events, "sky(Red) :- sea(Calm).", NULL,
                   "error: “sky” depends on rules, which are left out [red]\n" LEFT_OUT);
  assert_refusals (events, NULL,
                   "type T\nobject red : T\nrel Sky(T)\naction Init:; pre; rem; add Sky(red)",
                   "error: “sky” depends on quests, which are left out [red]\n" LEFT_OUT);
  assert_refusals ("{'events': [{'name': 'A', 'preconditions': {'happened': '!'}}]}", NULL, NULL,
                   "error: Only Norn itself states “happened” [!]\n");
  assert_refusals (NULL, "a(B).", NULL, "error: The project has no events to export []\n");
}

static void
test_sample (gconstpointer name)
{
  g_autoptr (NornCompilation) source = test_load_sample (name);

  if (source != NULL)
    assert_same_histories (source, 20);
}

static void
test_random_rulesets (void)
{
  g_autoptr (GRegex) label = g_regex_new ("\\b[a-f]\\b", 0, 0, NULL);

  for (guint seed = 0; seed < test_count_programs (150); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 12, 4, 2);
      g_autofree char *json = plain_ruleset_to_json (ruleset);
      g_autofree char *longer = g_regex_replace (label, json, -1, 0, "\\0\\0", 0, NULL);
      g_autoptr (NornCompilation) source = test_program (longer);

      assert_same_histories (source, 2);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/mainsequence/conveniences", test_conveniences_are_spelt_out);
  g_test_add_func ("/mainsequence/marks", test_marks_avoid_the_projects_tags);
  g_test_add_func ("/mainsequence/no-repeat", test_no_repeat_is_spelt_out);
  g_test_add_func ("/mainsequence/extensions", test_extensions_are_refused);
  g_test_add_func ("/mainsequence/breakers", test_what_would_break_it_is_refused);
  g_test_add_func ("/mainsequence/other-languages", test_other_languages);
  g_test_add_data_func ("/mainsequence/saltmarsh", "rulesets/saltmarsh.json", test_sample);
  g_test_add_data_func ("/mainsequence/winter-pass", "rulesets/winter-pass.json", test_sample);
  g_test_add_data_func ("/mainsequence/planet", "corpus/mainsequence/planet.json", test_sample);
  g_test_add_data_func ("/mainsequence/heist", "corpus/mainsequence/bank_heist.json", test_sample);
  g_test_add_func ("/mainsequence/random", test_random_rulesets);
  return g_test_run ();
}
