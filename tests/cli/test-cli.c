#include <json-glib/json-glib.h>
#include <string.h>

#include "support/colonies.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/storm.h"
#include "support/worlds.h"

#define STORY                                                                                                 \
  "{'starting_state': {'door': 'shut'}, 'events': [\n"                                                        \
  "{'name': 'Knock', 'preconditions': {'door': 'shut'}, 'effects': {'heard': '+knock'}},\n"                   \
  "{'name': 'Café opens', 'weight': -99, 'preconditions': {'door': 'shut'}, 'effects': {'door': 'open'}},\n" \
  "{'name': 'Go in', 'preconditions': {'door': 'open'}, 'effects': {'<END>': ''}}]}"

typedef struct
{
  int status;
  char *out, *err;
} Result;

static void
result_clear (Result *result)
{
  g_free (result->out);
  g_free (result->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Result, result_clear)

static const char *locale = "C";

/* Runs `norn ARGUMENTS` in `locale`, in a folder where "w.json", "w.ent" or "w.quest" holds
 * `source`. */
static Result
norn (const char *source, const char *arguments)
{
  g_autofree char *json = test_json (source);
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "src", "cli", "norn", NULL);
  g_autofree char *quoted = g_shell_quote (program),
                  *line = g_strdup_printf ("%s %s", quoted, arguments);
  g_auto (GStrv) words = NULL,
                 environment = g_environ_setenv (g_get_environ (), "LC_ALL", locale, TRUE);
  g_autoptr (GError) error = NULL;
  Result result;

  g_free (test_write (strstr (arguments, "w.ent") != NULL     ? "w.ent"
                      : strstr (arguments, "w.quest") != NULL ? "w.quest"
                                                              : "w.json",
                      json, -1));
  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_assert_true (g_spawn_sync (g_get_home_dir (), words, environment, G_SPAWN_DEFAULT, NULL, NULL,
                               &result.out, &result.err, &result.status, NULL));
  result.status = g_spawn_check_wait_status (result.status, &error) ? 0
                  : error->domain == G_SPAWN_EXIT_ERROR             ? error->code
                                                                    : -1;
  return result;
}

/* The output on one line, with ' for ". */
static char *
compact (const Result *result)
{
  g_autoptr (JsonNode) root = json_from_string (result->out, NULL);

  g_assert_nonnull (root);
  return g_strdelimit (json_to_string (root, FALSE), "\"", '\'');
}

static void
test_run_narrates (void)
{
  const char *tale =
      "{'events': [{'name': 'Dawn', 'effects': {'sky': 'red'}, 'text': 'A #sky# sky.\\nÉté.'},"
      "{'name': 'Tick', 'text': ''}, {'name': 'Noon', 'effects': {'sky': 'blue'}},\n"
      "{'name': 'Boom', 'weight': -99, 'text': '#a#'}],\n"
      "'grammar': {'a': [{'when': 'sky(?)', 'text': '#a#'}, 'x']}}";
  g_auto (Result) told = norn (tale, "run w.json --narrate --seed 1 --do Dawn --do Tick --do Noon");
  g_auto (Result) json = norn (tale, "run w.json --narrate --json --do Dawn --do Tick --do Noon");
  g_auto (Result) failed = norn (tale, "run w.json --narrate --do Noon --do Boom --do Noon");
  g_auto (Result) names = norn (STORY, "run w.json --narrate --seed 1 --steps 2");
  g_autofree char *object = compact (&json);

  g_assert_cmpstr (told.out, ==, "A red sky.\nÉté.\nNoon\n");
  g_assert_cmpstr (told.err, ==, "");
  g_assert_nonnull (
      strstr (object, "'events':['Dawn','Tick','Noon'],'story':['A red sky.\\nÉté.','','Noon']"));
  g_assert_cmpint (failed.status, ==, 1);
  g_assert_cmpstr (failed.out, ==, "Noon\n");
  g_assert_nonnull (
      strstr (failed.err, "Step 2 cannot be told:\nw.json:3:48: error: Symbols are nested"));
  g_assert_cmpstr (names.out, ==, "Knock\nKnock\n");
  g_assert_nonnull (strstr (names.err, "No event has a \"text\""));
}

static void
test_run_takes_twenty_steps_and_reports_its_seed (void)
{
  const char *coin = "{'events': [{'name': 'heads'}, {'name': 'tails'}]}";
  g_auto (Result) first = norn (coin, "run w.json");
  g_autofree char *arguments = g_strconcat ("run w.json ", strstr (first.err, "--seed"), NULL);
  g_auto (Result) again = norn (coin, arguments);

  g_assert_cmpint (first.status, ==, 0);
  g_assert_cmpuint (strlen (first.out), ==, 20 * strlen ("heads\n"));
  g_assert_cmpstr (again.out, ==, first.out);
  g_assert_cmpstr (again.err, ==, "");
}

static void
test_steps_and_do_apply_in_order (void)
{
  g_auto (Result) result =
      norn (STORY, "run --steps 2 --do 'Café opens' w.json --steps=5 --seed 7 --json");

  g_assert_cmpint (result.status, ==, 0);
  test_assert_text (
      compact (&result),
      "{'seed':7,'events':['Knock','Knock','Café opens','Go in'],'ended':true,'stalled':false,"
      "'state':{'door':['open'],'heard':['knock','knock']},'time':4}");
}

static void
test_no_repeat_and_a_stall (void)
{
  g_auto (Result) result =
      norn ("{'events': [{'name': 'two\\nlines'}]}", "run w.json --no-repeat --seed 1");

  g_assert_cmpint (result.status, ==, 0);
  g_assert_cmpstr (result.out, ==, "two\\nlines\n");
  g_assert_cmpstr (result.err, ==, "norn: No event is eligible after step 1.\n");
}

static void
test_a_refusal_says_why (void)
{
  g_auto (Result) result = norn (STORY, "run w.json --do Knock --do GoIn");

  g_assert_cmpint (result.status, ==, 1);
  g_assert_cmpstr (result.out, ==, "Knock\n");
  g_assert_nonnull (strstr (result.err, "  ✗ It needs door(Open)  (w.json:4)\n"));
}

static void
test_why_gives_a_tree (void)
{
  g_auto (Result) text = norn (STORY, "why w.json 'heard(Knock)' --do Knock");
  g_auto (Result) json = norn (STORY, "why w.json 'heard(Knock)' --do Knock --seed 1 --json");

  g_assert_cmpstr (
      text.out, ==,
      "✓ heard(Knock) holds\n  ✓ heard(Knock) was set at step 1 by “Knock”  (w.json:2)\n");
  test_assert_text (
      compact (&json),
      "{'seed':1,'holds':true,'text':'heard(Knock) holds','source':null,'children':["
      "{'holds':true,'text':'heard(Knock) was set at step 1 by “Knock”','source':'w.json:2','step':1,'event':'Knock','children':[]}]}");
}

/* After a failure, `part` is looked for among the errors. */
static void
assert_says (const char *command, const char *more, int status, const char *part)
{
  g_autofree char *arguments = g_strjoin (" ", command, more, NULL);
  g_auto (Result) result = norn ("", arguments);
  g_autofree char *text =
      *result.out == '{' ? compact (&result) : g_strdup (status == 0 ? result.out : result.err);

  if (strstr (text, part) == NULL)
    g_error ("%s\n%s\nlacks\n%s", arguments, text, part);
  g_assert_cmpint (result.status, ==, status);
}

static void
test_why_crosses_languages (void)
{
  const char *const cases[][2] = {
    { "Deliver", "✓ Stated at step 1 by “Storm”  (ford/events.json:3)\n" },
    { "Deliver --json", "'source':'ford/events.json:3','step':1,'event':'Storm'" },
    { "rescue", "✓ “Rescue” can occur next" },
    { "'weather: storm'", "✗ Withdrawn at step 2 by “Clearing”" },
    { "'mood: high spirits'", "✓ By the rule mood(HighSpirits) :- weather(Calm)" },
    { "'Unsafe(ford)'", "✗ Not by the rule unsafe(Ford) :- " },
    { "'unsafe(p) & at(p)'", "✗ unsafe(p) & at(p) does not hold" },
    { "'road(Home, ?)'", "✓ road(Home, Ford) was added at the start by Init()" },
    { "'Walk(home, ford)'", "✓ Walk(home, ford) can be applied" },
    { "'quest_status(Deliver)'", "✗ “Storm” put its goal out of reach at step 1" },
  };
  g_autofree char *path =
      test_write_world ("ford", STORM_EVENTS, STORM_RULES "mood(HighSpirits) :- weather(Calm).",
                        STORM_QUESTS ("", ""));
  g_auto (Result) refused = norn ("", "run ford --do Storm --do 'Walk(home, ford)'");

  g_assert_nonnull (strstr (refused.err, "✓ Stated at step 1 by “Storm”"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_says ("why ford --do Storm --do Clearing", cases[i][0], 0, cases[i][1]);
}

static void
test_why_follows_a_fact_only_so_far_into_its_past (void)
{
  g_autofree char *path =
      test_write_world ("ages", "{'clock': 'year', 'variables': {'year': 0}, 'events': []}",
                        "age(0) :- year(0). age(n + 1) :- year(y) & Was(y - 1, age(n)).", "");

  assert_says ("why ages --steps 2000", "age", 0, "age(1991) held at time 1991, after step 1991 …");
}

#define GROWN " --do 'Grow(Tau)'"
#define STARVED GROWN " --do 'Famine(Tau)'"

static void
test_why_knows_storylines_plays_and_the_clock (void)
{
  const char *const cases[][2] = {
    { "'Famine(Tau)'", "✗ “Famine (Tau)” cannot occur next  (game/colony.json:3)\n"
                       "  ✗ It needs folk(Tau) >= 4  (game/colony.json:3)\n"
                       "    ✓ folk(Tau, 3) holds\n      ✓ In the starting state of Tau" },
    { "'Famine(Tau)'" GROWN, "✓ “Famine (Tau)” can occur in its turn, with probability 50%" },
    { "'famine (tau)' --json" GROWN, "'event':'Famine','storyline':'Tau'" },
    { "Famine" GROWN, "✓ “Famine” can occur in 1 of its 2 storylines" },
    { "'Grow(Tau)'" STARVED " --do 'Die(Tau)'",
      "✗ Its storyline ended at step 3 with “Die (Tau)”" },
    { "'Grow(Tau)' --do '~colony(Tau)'", "✗ Its storyline rests until colony(Tau) holds again" },
    { "'Sell(Food, Tau)'", "✗ “Sell(Food, Tau)” cannot be played  (game/colony.json:6)\n"
                           "  ✗ It needs at(Tau) & cargo(Food, n) & n > 0  (game/colony.json:6)\n"
                           "    ✗ at(Tau) does not hold  (game/colony.json:6)\n"
                           "      ✓ “Fly” would set it, and can be played" },
    { "'Sell(Food, Tau)' --do 'Fly(Tau)'", "✓ Stated at step 1 by “Fly(Tau)”" },
    { "'Sell(Ore, Sol)'", "✗ n > 0: 0 is not above 0" },
    { "'Sell(?, Sol)'", "✓ “Sell(?, Sol)” can be played" },
    { "'Pay(11)'", "✗ g >= n: 10 is below 11" },
    { "'food(Tau, Ample)'" STARVED,
      "✗ Withdrawn at step 2 by “Famine (Tau)”  (game/colony.json:3)\n"
      "  ✗ “Sell (Tau)” would set it, but cannot be played" },
    { "'size(Tau, City)'", "✗ “Boom (Tau)” would set it, once its conditions come to hold" },
    { "'size: city'" GROWN GROWN, "✓ size has the label “city” for 1 of 2 bindings" },
    { "'size(Vega, Camp)'", "✗ Its storyline needs colony(Vega) to begin" },
    { "'size(Vega, Camp)' --steps 6", "is in the starting state of Vega, which began at step 6" },
    { "'year(12)'", "✓ The clock reaches it in 2 rounds" },
    { "year --steps 3", "✓ Stated at step 3 by a tick of the clock" },
    { "'Boom(Tau)'" GROWN GROWN, "✓ It came of folk(Tau, 7), which “Grow (Tau)” stated" },
    { "Found --steps 6", "✓ It came of year(12), which a tick of the clock stated" },
    { "Hear" STARVED " --do 'year(11)' --do 'year(12)'", "stated year(12), which bears on news" },
  };
  const char *const refusals[][2] = {
    { "Famine --do 'Sell(Food, Tau)'",
      "refused after step 0:\n✗ “Sell(Food, Tau)” cannot be played" },
    { "'Famin(Tau)'", "Did you mean “Famine”?" },
    { "'Found(Tau)'", "The event “Found” takes no arguments." },
  };
  g_autofree char *events = test_json (COLONIES_EVENTS), *colony = test_json (COLONIES_STORYLINE);

  g_free (test_write ("game/main.json", events, -1));
  g_free (test_write ("game/colony.json", colony, -1));
  g_free (test_write ("game/rules.ent", COLONIES_RULES, -1));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_says ("why game --seed 1", cases[i][0], 0, cases[i][1]);
  for (guint i = 0; i < G_N_ELEMENTS (refusals); i++)
    assert_says ("why game --seed 1", refusals[i][0], 1, refusals[i][1]);
}

static void
test_a_diagnostic_has_a_line_a_caret_and_a_repair (void)
{
  const char *source = "{'events': [\n\t{'name': '日本', 'weight': 'high'}]}";
  g_auto (Result) text = norn (source, "run w.json"), json = norn (source, "check w.json --json");

  g_assert_cmpint (text.status, ==, 1);
  g_assert_cmpstr (text.out, ==, "");
  g_assert_cmpstr (text.err, ==,
                   "w.json:2:27: error: Expected a number, but this is text in quotation marks\n"
                   "     {\"name\": \"日本\", \"weight\": \"high\"}]}\n"
                   "                                ^~~~~~\n"
                   "    Write it like this: -1.5\n");
  g_assert_cmpint (json.status, ==, 1);
  test_assert_text (
      compact (&json),
      "{'diagnostics':[{'severity':'error','file':'w.json','line':2,'column':27,"
      "'message':'Expected a number, but this is text in quotation marks','repair':'Write it like this: -1.5'}]}");
}

static void
test_twenty_are_shown_errors_first_and_lines_are_cut (void)
{
  g_autoptr (GString) source = g_string_new ("{'events': [");
  g_auto (Result) result = { 0 };
  g_auto (GStrv) lines = NULL;
  guint errors = 0, warnings = 0;

  for (int i = 0; i < 40; i++)
    g_string_append_printf (source, "{'name': 'e%d', '%s': 'x'}, ", i,
                            i < 35 ? "colour" : "weight");
  result = norn (g_string_append (source, "]}")->str, "check w.json");
  lines = g_strsplit (result.err, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_assert_cmpint (g_utf8_strlen (lines[i], -1), <=, 160);
      warnings += strstr (lines[i], ": warning: ") != NULL;
      if (strstr (lines[i], ": error: ") != NULL)
        {
          errors++;
          g_assert_true (g_str_has_prefix (
              g_utf8_offset_to_pointer (lines[i + 1], (glong) strcspn (lines[i + 2], "^")),
              "\"x\""));
        }
    }
  g_assert_cmpuint (errors, ==, 5);
  g_assert_cmpuint (warnings, ==, 15);
  g_assert_cmpstr (result.out, ==, "5 errors, 35 warnings\n");
}

static void
test_a_decimal_comma_changes_nothing (void)
{
  const char *source =
      "{'stability': 0.5, 'events': [{'name': 'a', 'weight': 1.25}, {'name': 'b'}]}";
  g_auto (Result) plain = norn (source, "why w.json a --seed 1 --steps 3 --json"), german = { 0 };

  locale = test_make_comma_locale ();
  german = norn (source, "why w.json a --seed 1 --steps 3 --json");
  locale = "C";
  g_unsetenv ("LOCPATH");

  g_assert_nonnull (strstr (plain.out, "exp(0.5 × 1.25) = 1.868"));
  g_assert_cmpstr (german.out, ==, plain.out);
}

static void
test_exit_statuses (void)
{
  static const struct
  {
    const char *arguments;
    int status;
  } cases[] = {
    { "check w.json", 0 },
    { "check .", 0 },
    { "--version", 0 },
    { "--help", 0 },
    { "why w.json 'Go in'", 0 },
    { "why w.json nothing", 1 },
    { "run w.json --do nothing", 1 },
    { "", 2 },
    { "dance w.json", 2 },
    { "run", 2 },
    { "why w.json", 2 },
    { "run w.json extra", 2 },
    { "run missing.json", 2 },
    { "run w.json --loud", 2 },
    { "run w.json --steps -1", 2 },
    { "run w.json --steps 100000001", 2 },
    { "run w.json --seed x", 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Result) result = norn (STORY, cases[i].arguments);

      g_test_message ("norn %s", cases[i].arguments);
      g_assert_cmpint (result.status, ==, cases[i].status);
      g_assert_cmpstr (result.status == 0 ? result.out : result.err, !=, "");
    }
}

#define RULES                                                                                      \
  "n(10). n(2). d(Axe, 2d1).\nbig(x) :- n(x) & x > 5.\nergo big(10).\n? n(x) & y = x / 4.\n"

static void
test_query_sorts_and_counts (void)
{
  g_auto (Result) listed = norn (RULES, "query w.ent 'n(?) | big(?)' --do 'n(7)' --do '~n(2)'");
  g_auto (Result) counted = norn (RULES, "query w.ent 'n' --count");
  g_auto (Result) json =
      norn (RULES, "query w.ent 'd(?, x) & y = x + 1.' --json --seed 1 --do 'roll d(?, ?)'");
  g_auto (Result) misspelt = norn (RULES, "query w.ent 'bigg(?)'");

  g_assert_cmpstr (listed.out, ==, "big(7)\nbig(10)\nn(7)\nn(10)\n");
  g_assert_cmpstr (counted.out, ==, "2\n");
  test_assert_text (
      compact (&json),
      "{'seed':1,'count':1,'facts':['d(Axe, 2)'],'results':['y = 3'],'diagnostics':[]}");
  g_assert_cmpint (misspelt.status, ==, 0);
  g_assert_nonnull (strstr (misspelt.err, "Did you mean “big”?"));
}

static void
test_check_runs_claims_and_queries (void)
{
  g_auto (Result) good = norn (RULES, "check w.ent");
  g_auto (Result) bad = norn (RULES "ergo big(2).", "query w.ent 'big(?)'");

  g_assert_cmpint (good.status, ==, 0);
  g_assert_cmpstr (
      good.out, ==,
      "w.ent:4: ? n(x) & y = x / 4.\n  y = 0.5\n  y = 2.5\n  n(2)\n  n(10)\n1 of 1 claim holds\nNo problems\n");
  g_assert_cmpint (bad.status, ==, 1);
  g_assert_cmpstr (bad.out, ==, "big(10)\n");
  g_assert_true (g_str_has_prefix (bad.err, "w.ent:5:1: error: This claim fails\n"));
}

static void
test_why_descends_to_stated_facts (void)
{
  g_auto (Result) fact = norn (RULES, "why w.ent 'big(10)'");
  g_auto (Result) claim = norn (RULES "~n(10).", "why w.ent w.ent:3");
  g_auto (Result) absent = norn (RULES, "why w.ent 'big(2)' --json");
  g_autofree char *json = compact (&absent);

  g_assert_cmpstr (fact.out, ==,
                   "✓ big(10) holds  (w.ent:2)\n"
                   "  ✓ By the rule big(10) :- n(10) & 10 > 5  (w.ent:2)\n"
                   "  ✓ n(10) holds  (w.ent:2)\n    ✓ Stated here  (w.ent:1)\n"
                   "  ✓ x > 5: 10 is above 5  (w.ent:2)\n");
  g_assert_cmpstr (claim.out, ==, fact.out);
  g_assert_cmpint (absent.status, ==, 0);
  g_assert_nonnull (
      strstr (json, "{'holds':false,'text':'x > 5: 2 is not above 5','source':'w.ent:2'"));
}

static void
test_a_step_that_brings_a_fault_is_refused (void)
{
  g_auto (Result) result = norn ("n(1). r(1 / x) :- n(x).", "run w.ent --do 'n(2)' --do 'n(0)'");

  g_assert_cmpint (result.status, ==, 1);
  g_assert_cmpstr (result.out, ==, "n(2)\n");
  g_assert_nonnull (strstr (result.err, "refused after step 1:\nnorn: This divides by zero."));
}

static void
test_odds_needs_no_path (void)
{
  g_auto (Result) json = norn ("", "odds 2d2+1 --json"), text = norn ("", "odds '1d3 / 2'"),
                  bad = norn ("", "odds 1d0");

  test_assert_text (
      compact (&json),
      "{'dice':'2d2+1','mean':4,'exact_mean':'4','outcomes':[{'value':3,'probability':0.25},"
      "{'value':4,'probability':0.5},{'value':5,'probability':0.25}]}");
  g_assert_nonnull (strstr (text.out, "       1.5     33.33%     33.33%    100.00%"));
  g_assert_cmpint (bad.status, ==, 1);
  g_assert_nonnull (strstr (bad.err, "a die without sides"));
}

#define DOOR                                                                                       \
  "version 1 0\nproject door\ntype Door\nobject gate : Door\nrel Shut(Door)\nrel Open(Door)\n"     \
  "action Start:\n pre\n rem\n add Shut(gate)\n"                                                   \
  "action Push:\n d : Door\n pre Shut(d)\n rem Shut(d)\n add Open(d)\n"                            \
  "action Jam:\n d : Door\n pre Shut(d)\n rem Shut(d)\n add\n"                                     \
  "main_quest Leave:\n preconditions:\n goal:\n  Open(gate)\n actions:\n  Push\n objects:\n  gate\n subquests:\n"

static void
test_plan_starts_from_an_init_action (void)
{
  g_auto (Result) text = norn (DOOR, "plan w.quest --init Start");
  g_auto (Result) json = norn (DOOR, "plan w.quest --init Start --do 'Push(gate)' --json");
  g_auto (Result) empty = norn (DOOR, "plan w.quest");
  g_auto (Result) unknown = norn (DOOR, "plan w.quest --init Strat");
  g_auto (Result) refused = norn (DOOR, "plan w.quest --init 'Push(gate)'");

  g_assert_cmpstr (text.out, ==, "Leave: reachable, 1 step, the fewest\n  1. Push(gate)\n");
  test_assert_text (
      compact (&json),
      "{'quests':[{'name':'Leave','status':'done','goal':0,'parent':null,'plan':[],'shortest':false}]}");
  g_assert_cmpint (empty.status, ==, 0);
  g_assert_nonnull (strstr (empty.err, "--init takes one of: Start\n"));
  g_assert_cmpint (unknown.status, ==, 1);
  g_assert_nonnull (strstr (unknown.err, "Did you mean “Start”?"));
  g_assert_cmpint (refused.status, ==, 1);
  g_assert_nonnull (strstr (
      refused.err, "w.quest:11:8: error: Push(gate) cannot be applied: shut(Gate) does not hold"));
}

static void
test_a_refused_move_and_a_lost_quest_say_why (void)
{
  g_auto (Result) refused =
      norn (DOOR, "plan w.quest --init Start --do 'Jam(gate)' --do 'Push(gate)'");
  g_auto (Result) lost = norn (DOOR, "why w.quest Leave --init Start --do 'Jam(gate)'");

  g_assert_cmpint (refused.status, ==, 1);
  g_assert_cmpstr (refused.out, ==, "Leave: unreachable\n");
  g_assert_nonnull (
      strstr (refused.err, "shut(Gate) was removed at step 1 by Jam(gate)  (w.quest:19)"));
  g_assert_cmpint (lost.status, ==, 0);
  g_assert_nonnull (strstr (lost.out, "Jam(gate) put its goal out of reach at step 1"));
}

static void
test_simulate_fails_with_a_timeline (void)
{
  g_auto (Result) passed = norn (DOOR, "simulate w.quest --init Start --json");
  g_auto (Result) failed = norn (DOOR, "simulate w.quest --init Start --do 'Jam(gate)'");

  g_assert_cmpint (passed.status, ==, 0);
  test_assert_text (
      compact (&passed),
      "{'timelines':[{'name':'main','ok':true,'actions':['Push(gate)'],'quests':{'Leave':'done'},'printed':[]}]}");
  g_assert_cmpint (failed.status, ==, 1);
  g_assert_cmpstr (
      failed.out, ==,
      "main: failed\n       Leave: reachable\n  1. Jam(gate)\n       Leave: unreachable\n"
      "  ✗ At step 1: Leave is unreachable, which was not expected (w.quest:21)\n\n0 of 1 timeline is ok\n");
}

/* The folder "game" has an event, and a script with two worlds. */
static void
write_game (void)
{
  g_free (test_write (
      "game/door.quest",
      DOOR
      "action Load:\n status Leave ACTIVE 0\n status Stay ACTIVE 0\n add Shut(gate)\n"
      "main_quest Stay:\n preconditions:\n  Shut(gate)\n  Open(gate)\n goal:\n  Shut(gate)\n objects:\n  gate\n",
      -1));
  g_free (test_write ("game/sky.json", "{\"events\": [{\"name\": \"Rain\"}]}", -1));
  g_free (test_write ("game/main.qsf",
                      "worlds:\n a\n b\nprojects:\n [a] door.quest\n [b] door.quest\n"
                      "init:\n [a] Start()\n [b] Start()\n"
                      "onAction [a] Push(gate):\nACT A:\n print creak\n",
                      -1));
}

static void
test_a_save_replaces_the_start_of_its_own_world (void)
{
  g_auto (Result) result = { 0 };

  write_game ();
  result = norn ("", "simulate game --init '[b] Load'");
  g_assert_cmpstr (
      result.out, ==,
      "main: ok\n       Leave: reachable\n       [b] Leave: reachable\n       [b] Stay: done\n"
      "  1. Push(gate)\n       Leave: done\n       > creak\n"
      "  2. [b] Push(gate)\n       [b] Leave: done\n\n1 of 1 timeline is ok\n");
}

static void
test_a_script_hears_the_steps_before_a_simulation (void)
{
  g_auto (Result) result = { 0 };

  write_game ();
  result = norn ("", "simulate game --do 'Push(gate)' --steps 100000");
  g_assert_cmpint (result.status, ==, 0);
  g_assert_nonnull (strstr (result.out, "> creak\n"));
}

static void
test_a_mistyped_name_may_be_of_events_or_quests (void)
{
  g_auto (Result) why = { 0 }, order = { 0 };

  write_game ();
  why = norn ("", "why game Laeve");
  order = norn ("", "plan game --do Laod");
  g_assert_cmpint (why.status, ==, 1);
  g_assert_nonnull (strstr (why.err, "Did you mean “Leave”?"));
  g_assert_cmpint (order.status, ==, 1);
  g_assert_nonnull (strstr (order.err, "Did you mean “Load”?"));
}

static void
test_a_chosen_event_reports_the_seed_that_it_uses (void)
{
  static const struct
  {
    const char *arguments;
    gboolean reports;
  } cases[] = {
    { "run w.json --do Pay", FALSE },   { "run w.json --do Pay --narrate", TRUE },
    { "run w.json --do Gamble", TRUE }, { "query w.json 'gold(?)' --do Roll", TRUE },
    { "run w.json --do Duel", TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Result) result =
          norn ("{'variables': {'gold': 0}, 'events': ["
                "{'name': 'Pay', 'effects': {'gold': '-= 1'}, 'text': ['a', 'b']},"
                "{'name': 'Gamble', 'effects': {'gold': '+= 1d6'}},"
                "{'name': 'Roll', 'roll': {'n': '1d6'}}, {'name': 'Duel', 'outcomes': [{}, {}]}]}",
                cases[i].arguments);

      g_assert_cmpint (result.status, ==, 0);
      g_assert_cmpint (strstr (result.err, "add --seed") != NULL, ==, cases[i].reports);
    }
}

static void
test_a_status_is_planned_in_any_spelling (void)
{
  g_auto (Result) result = norn (DOOR, "query w.quest 'questStatus(?, ?)' --init Start");

  g_assert_cmpstr (result.out, ==, "quest_status(Leave, Reachable)\n");
}

static void
test_do_takes_a_fact_without_fields (void)
{
  const char *source = "{'events': [{'name': 'Raid', 'when': 'war', 'do': '+war'}]}";
  g_auto (Result) taken = norn (source, "run w.json --do war --do Raid --do ~war --do peace.");
  g_auto (Result) mistyped = norn (source, "run w.json --do raids");
  g_auto (Result) foreign = norn (source, "run w.json --do 'sky: red'");

  g_assert_cmpstr (taken.out, ==, "war\nRaid\n~war\npeace\n");
  g_assert_nonnull (strstr (mistyped.err, "no event named “raids”. Did you mean “Raid”?"));
  g_assert_nonnull (strstr (foreign.err, "A fact is written as in the rules"));
}

static void
test_a_fault_that_a_status_brings_is_told_once (void)
{
  g_auto (Result) result = { 0 };

  g_free (test_write ("faulty/door.quest", DOOR, -1));
  g_free (test_write ("faulty/r.ent", "n(0). odd(1 / x) :- quest_status(Leave, Done) & n(x).", -1));
  result = norn ("", "plan faulty --init Start --do 'Push(gate)'");
  g_assert_cmpint (result.status, ==, 1);
  g_assert_cmpstr (result.err, ==,
                   "norn: The rules fail on a quest's new status at step 1:\n"
                   "norn: This divides by zero. Add a part such as “& n != 0” to leave that case "
                   "out. (faulty/r.ent, line 1)\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/cli/run-narrates", test_run_narrates);
  g_test_add_func ("/cli/run-takes-twenty-steps-and-reports-its-seed",
                   test_run_takes_twenty_steps_and_reports_its_seed);
  g_test_add_func ("/cli/steps-and-do-apply-in-order", test_steps_and_do_apply_in_order);
  g_test_add_func ("/cli/no-repeat-and-a-stall", test_no_repeat_and_a_stall);
  g_test_add_func ("/cli/a-refusal-says-why", test_a_refusal_says_why);
  g_test_add_func ("/cli/why-gives-a-tree", test_why_gives_a_tree);
  g_test_add_func ("/cli/why-crosses-languages", test_why_crosses_languages);
  g_test_add_func ("/cli/why-follows-a-fact-only-so-far-into-its-past",
                   test_why_follows_a_fact_only_so_far_into_its_past);
  g_test_add_func ("/cli/why-knows-storylines-plays-and-the-clock",
                   test_why_knows_storylines_plays_and_the_clock);
  g_test_add_func ("/cli/a-diagnostic-has-a-line-a-caret-and-a-repair",
                   test_a_diagnostic_has_a_line_a_caret_and_a_repair);
  g_test_add_func ("/cli/twenty-are-shown-errors-first-and-lines-are-cut",
                   test_twenty_are_shown_errors_first_and_lines_are_cut);
  g_test_add_func ("/cli/a-decimal-comma-changes-nothing", test_a_decimal_comma_changes_nothing);
  g_test_add_func ("/cli/exit-statuses", test_exit_statuses);
  g_test_add_func ("/cli/query-sorts-and-counts", test_query_sorts_and_counts);
  g_test_add_func ("/cli/check-runs-claims-and-queries", test_check_runs_claims_and_queries);
  g_test_add_func ("/cli/why-descends-to-stated-facts", test_why_descends_to_stated_facts);
  g_test_add_func ("/cli/a-step-that-brings-a-fault-is-refused",
                   test_a_step_that_brings_a_fault_is_refused);
  g_test_add_func ("/cli/odds-needs-no-path", test_odds_needs_no_path);
  g_test_add_func ("/cli/plan-starts-from-an-init-action", test_plan_starts_from_an_init_action);
  g_test_add_func ("/cli/a-refused-move-and-a-lost-quest-say-why",
                   test_a_refused_move_and_a_lost_quest_say_why);
  g_test_add_func ("/cli/simulate-fails-with-a-timeline", test_simulate_fails_with_a_timeline);
  g_test_add_func ("/cli/a-save-replaces-the-start-of-its-own-world",
                   test_a_save_replaces_the_start_of_its_own_world);
  g_test_add_func ("/cli/a-script-hears-the-steps-before-a-simulation",
                   test_a_script_hears_the_steps_before_a_simulation);
  g_test_add_func ("/cli/a-mistyped-name-may-be-of-events-or-quests",
                   test_a_mistyped_name_may_be_of_events_or_quests);
  g_test_add_func ("/cli/a-chosen-event-reports-the-seed-that-it-uses",
                   test_a_chosen_event_reports_the_seed_that_it_uses);
  g_test_add_func ("/cli/a-status-is-planned-in-any-spelling",
                   test_a_status_is_planned_in_any_spelling);
  g_test_add_func ("/cli/do-takes-a-fact-without-fields", test_do_takes_a_fact_without_fields);
  g_test_add_func ("/cli/a-fault-that-a-status-brings-is-told-once",
                   test_a_fault_that_a_status_brings_is_told_once);
  return g_test_run ();
}
