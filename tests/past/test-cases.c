/* What `Was` means, what it costs, how it is explained and how it is misused, case by case. */
#include <string.h>

#include "compiler/review.h"
#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"

/* Nothing is drawn, so each turn is a tick. */
#define CLOCK(events)                                                                              \
  "{'clock': 'year', 'variables': {'year': 10}, 'starting_state': {'weather': 'fair'},"            \
  " 'events': [" events "]}"
#define NEWS                                                                                       \
  "far(Tau, 2). price(Tau, 5).\n"                                                                  \
  "news(c, p) :- year(now) & far(c, d) & Was(now - d, price(c, p)).\n"

/* Steps have semicolons between them, and "." takes a turn. */
static void
play (NornWorld *world, const char *steps)
{
  g_auto (GStrv) texts = g_strsplit (steps, ";", -1);

  for (char **text = texts; *text != NULL; text++)
    if (g_str_equal (g_strstrip (*text), "."))
      {
        while (norn_world_step (world) == NORN_NO_MEMORY)
          g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
        g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
      }
    else
      g_assert_cmpint (test_play (world, *text), ==, NORN_OK);
}

static const struct
{
  const char *events, *rules, *steps, *clause, *facts;
} meanings[] = {
  { CLOCK (""), NEWS, ".", "news", "" },
  { CLOCK (""), NEWS, "price(Tau, 6); ~price(Tau, 5); .; price(Tau, 7); .", "news",
    "news(Tau, 6)" },
  { CLOCK (""), NEWS, ".; price(Tau, 7)", "Was(t, price)",
    "Was(10, price(Tau, 5)) Was(11, price(Tau, 5)) Was(11, price(Tau, 7))" },
  /* A clock that jumps, is fractional, and goes back. */
  { CLOCK (""), NEWS, "year(12.5); price(Tau, 6); year(10); ~price(Tau, 5); .", "Was(t, price)",
    "Was(10, price(Tau, 6)) Was(11, price(Tau, 6)) Was(12.5, price(Tau, 5)) Was(12.5, price(Tau, 6))" },
  /* A reading that is only passed within a step. */
  { CLOCK (
        "{'name': 'Skip', 'trigger': 'auto', 'when': 'year(10) & late', 'effects': {'year': '= 20'}}"),
    NEWS, ".; ~price(Tau, 5); late; year(10)", "Was(t, price) | year(t)",
    "year(20) Was(10, price(Tau, 5))" },
  /* A longer fact makes the net anew. */
  { CLOCK (""), NEWS, ".; price(Tau, 5, Firm); .; .", "Was(11, price(Tau)) & news(?)",
    "news(Tau, 5) Was(11, price(Tau, 5)) Was(11, price(Tau, 5, Firm))" },
  { CLOCK (""),
    "p(1). p(n + 1) :- year(y) & Was(y - 1, p(n)). ~p(n) :- year(y) & Was(y - 1, p(n)).", ".", "p",
    "p(2)" },
  { CLOCK (""), "p(1) :- year(10). p(Sum(n) + 1) :- year(y) & Was(t, p(n)) & t < y.", ".; .; .",
    "p", "p(8)" },
  { CLOCK (""), "lit :- year(y) & ~Was(y - 1, lit).", ".; .; .", "Was(t, lit)",
    "Was(10, lit()) Was(12, lit())" },
  { CLOCK (""), "to(A, B). to(B, C). at(A). at(b) :- year(y) & Was(y, at(a)) & to(a, b).",
    ".; ~at(A)", "Was(?, at)", "Was(10, at(A)) Was(10, at(B)) Was(10, at(C))" },
  { CLOCK (""), "v(0). v(2). q(A). p(v) :- v(v) & year(y) & Was(y - 4 / v, q).", ".; .", "p",
    "p(2)" },
  /* Without a clock, and without events. */
  { NULL, "p(A). ever(x) :- Was(?, p(x)). ergo Was(0, p(A)) & ~Was(1, p).", "~p(A); p(B); ~p(B)",
    "ever", "ever(A) ever(B)" },
  { NULL, "p(A). q(x) :- p(x).", "p(B); ~p(A)", "Was(t, q(A))", "Was(0, q(A)) Was(1, q(A))" },
  { NULL, "p(A).", "p(B)", "Was(?, p) & ~Was(0, unknown) & Count() = 3",
    "Was(0, p(A)) Was(1, p(A)) Was(1, p(B))" },
  { "{'events': [{'name': 'Rain', 'effects': {'ground': 'wet'}}]}",
    "p(A). n(Count()) :- Was(?, p).", ".; .", "n(?) & Was(t, ground)",
    "n(3) Was(1, ground(Wet)) Was(2, ground(Wet))" },
  /* In the clauses of events. */
  { CLOCK (
        "{'name': 'Hear', 'trigger': 'auto', 'when': 'year(y) & Was(y - 2, weather(w))',"
        " 'do': ['+heard(y, w)'], 'outcomes': [{'name': 'Glad', 'when': 'Was(y - 1, weather(Storm))',"
        " 'do': ['+heard(y, Worse)']}]}"),
    NULL, ".; weather(Storm); ~weather(Fair); .; .", "heard",
    "heard(12, Fair) heard(12, Worse) heard(13, Storm) heard(13, Worse)" },
};

static void
test_meanings (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (meanings); i++)
    {
      g_auto (TestRules) project = test_project_start (meanings[i].events, meanings[i].rules, NULL);

      g_test_message ("Case %u", i);
      play (project.world, meanings[i].steps);
      test_assert_text (test_query (project.world, meanings[i].clause), meanings[i].facts);
    }
}

static void
test_modifiers_storylines_and_prose_read_the_past (void)
{
  g_autofree char *events = test_json (
      "{'clock': 'year', 'variables': {'year': 0}, 'grammar': {'origin': ["
      "{'when': 'Was(0, ruler(who))', 'text': 'Once #who# ruled.'}]}, 'events': ["
      "{'name': 'Mourn', 'modifiers': [{'when': 'Was(0, ruler(r)) & ~ruler(r)', 'weight': 1000}]},"
      "{'name': 'Feast'}]}");
  g_autofree char *exiles =
      test_json ("{'each': 'Was(0, ruler(r)) & ~ruler(r)', 'events': [{'name': 'Plot'}]}");
  g_autofree char *folder = test_scratch_path ("realm");
  g_auto (TestRules) project = { 0 };
  NornTeller *teller;
  NornProse prose;

  g_free (test_write ("realm/events.json", events, -1));
  g_free (test_write ("realm/exiles.json", exiles, -1));
  g_free (test_write ("realm/rules.ent", "ruler(Ada).", -1));
  project.compilation = test_load (folder);
  project.world = test_world (project.compilation, 1);
  g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpfloat (norn_world_probability (project.world, NORN_MAIN, 0), ==, 0.5);
  g_assert_cmpuint (norn_world_find_storyline (project.world, 1, "Ada"), ==, NORN_NONE);
  play (project.world, ".; .; ~ruler(Ada)");
  g_assert_cmpfloat (norn_world_probability (project.world, NORN_MAIN, 0), ==, 1);
  g_assert_cmpuint (norn_world_find_storyline (project.world, 1, "Ada"), !=, NORN_NONE);
  g_assert_cmpint (norn_teller_new (project.world, &teller), ==, NORN_OK);
  g_assert_cmpint (norn_teller_describe (teller, 0, NORN_UNLIMITED, &prose), ==, NORN_OK);
  g_assert_cmpstr (prose.text, ==, "Once Ada ruled.");
  norn_teller_free (teller);
}

/* A question borrows the tag, and must not find what it borrowed at a later step. */
static void
test_a_storyline_has_no_labels_before_it_begins (void)
{
  g_auto (TestRules) project = test_project_start (
      CLOCK (
          "") "\n== towns.json\n{'each': 'town(t)', 'starting_state': {'size': 'camp'}, 'events': []}",
      "town(Ash).", NULL);

  play (project.world, "size(Oak, Ruin); .; town(Oak)");
  test_assert_text (test_query (project.world, "size(Oak, Camp)"), "size(Oak, Camp)");
  test_assert_text (test_query (project.world, "Was(t, size(Oak, ?))"),
                    "Was(10, size(Oak, Ruin)) Was(11, size(Oak, Camp))");
  for (guint32 step = 2; step-- > 0;)
    {
      norn_world_seek (project.world, (NornPlace){ 0, step });
      g_assert_cmpint (test_catch_up (project.world, NORN_UNLIMITED), ==, NORN_OK);
      test_assert_text (test_query (project.world, "size(Oak, ?)"),
                        step == 1 ? "size(Oak, Ruin)" : "");
    }
}

static void
test_a_step_with_a_fault_leaves_no_past (void)
{
  g_auto (TestRules) project = test_project_start (
      CLOCK (""), "n(0). r(1 / n) :- year(y) & Was(y - 1, n(n)). a :- year(13) & ~Was(13, a).",
      NULL);
  g_autofree char *fault = NULL;

  g_assert_cmpint (test_play (project.world, "year(11)"), ==, NORN_REFUSED);
  play (project.world, "~n(0); n(2); .");
  test_assert_text (test_query (project.world, "r(?) & Was(t, n)"),
                    "r(0.5) Was(10, n(2)) Was(11, n(2))");
  g_assert_cmpint (test_play (project.world, "year(13)"), ==, NORN_REFUSED);
  fault = norn_describe_fault (project.world);
  g_assert_nonnull (strstr (fault, "paradox"));
}

static void
test_time_passes_in_a_step_that_a_replay_finds_void (void)
{
  g_auto (TestRules) project = test_project_start (NULL, "p(A).", NULL);
  g_auto (TestRules) edited = { test_project (NULL, "p(A). p(B). n(Count()) :- Was(?, p(A)).",
                                              NULL) };

  play (project.world, "p(B); p(C)");
  edited.world = test_replay (project.world, edited.compilation, 100);
  g_assert_cmpint (norn_world_step_info (edited.world, (NornPlace){ 0, 1 }).kind, ==,
                   NORN_STEP_VOID);
  for (guint32 step = 0; step <= 2; step++)
    {
      g_autofree char *expected = g_strdup_printf ("n(%u)", step + 1);

      norn_world_seek (edited.world, (NornPlace){ 0, step });
      g_assert_cmpint (test_catch_up (edited.world, NORN_UNLIMITED), ==, NORN_OK);
      test_assert_text (test_query (edited.world, "n"), expected);
    }
}

/* ---- Quests ---- */

#define GATE                                                                                       \
  "type Place\n object home : Place\n object keep : Place\n"                                       \
  "rel At(Place)\n rel Paid(Place)\n rel Open(Place)\n action Init:; add At(home)\n"               \
  "action Pay:; p : Place; add Paid(p)\n"                                                          \
  "action Walk:; a : Place; b : Place; pre At(a); Open(b); rem At(a); add At(b)\n"                 \
  "main_quest Enter:; options:; reopens; goal:; At(keep); actions:; Pay; Walk; objects:; Place\n"

static void
test_a_plan_changes_the_present_but_not_the_past (void)
{
  g_auto (TestRules) project = test_project_start (
      CLOCK (""), "lag(1). open(p) :- year(y) & lag(d) & Was(y - d, paid(p)).", GATE);
  NornWorld *world = project.world;

  g_assert_cmpint (norn_world_standing (world, 0).status, ==, NORN_QUEST_UNREACHABLE);
  play (world, "lag(0)");
  g_assert_cmpuint (norn_world_standing (world, 0).plan.length, ==, 2);
  play (world, "~lag(0); Pay(keep)");
  g_assert_cmpint (norn_world_standing (world, 0).status, ==, NORN_QUEST_UNREACHABLE);
  play (world, ".");
  g_assert_cmpuint (norn_world_standing (world, 0).plan.length, ==, 1);
  play (world, "~paid(Keep); .");
  g_assert_cmpint (norn_world_standing (world, 0).status, ==, NORN_QUEST_UNREACHABLE);
}

/* ---- Reasons and problems ---- */

static void
test_reasons (void)
{
  static const char *const cases[][2] = {
    { "news(Tau, 5)",
      "+ news(Tau, 5) holds\n"
      " + By the rule news(Tau, 5) :- year(12) & far(Tau, 2) & Was(12 - 2, price(Tau, 5))\n"
      " + year(12) holds\n  + Stated at step 4 by a tick of the clock @1\n"
      " + far(Tau, 2) holds\n  + Stated here @1\n"
      " + price(Tau, 5) held at time 10, after step 1\n  + Stated here @1\n" },
    { "Was(11, price(Tau, 5))",
      "- Was(11, price(Tau, 5)) does not hold\n"
      " - price(Tau, 5) did not hold at time 11, after step 3\n  - Withdrawn at step 3\n" },
    { "Was(3, price(Tau, ?))",
      "- Was(3, price(Tau, ?)) does not hold\n"
      " - Was(3, price(Tau, ?)) does not hold: the clock “year” has never read 3\n" },
    { "Was(t, price(Tau, 9))",
      "- Was(t, price(Tau, 9)) does not hold\n"
      " - Was(t, price(Tau, 9)) holds for no time\n  - price(Tau, 9) does not hold\n"
      "   - It is not stated, and no rule, event or action could give it\n" },
    { "~Was(12, price(Tau, 5))",
      "+ ~Was(12, price(Tau, 5)) holds\n + ~Was(12, price(Tau, 5)) holds\n"
      "  - price(Tau, 5) does not hold, and the time is 12\n   - Withdrawn at step 3\n" },
    { "Was(10, weather(w))", "+ Was(10, weather(Fair)) holds\n"
                             " + weather(Fair) held at time 10, after step 1\n"
                             "  + weather(Fair) is in the starting state @1\n" },
  };
  g_auto (TestRules) project = test_project_start (CLOCK (""), NEWS, NULL);

  play (project.world, "far(Sol, 9); .; ~price(Tau, 5); .");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (test_why (project.world, cases[i][0], 2), cases[i][1]);
  g_assert_cmpuint (norn_world_place (project.world).step, ==, 4);
}

static void
test_problems (void)
{
  static const char *const cases[][2] = {
    { "p(A).\n? Was(p(A)).\n? Was(p(A), 3).\n? Was(1, ~p(A)).\n? Was(1, Was(0, p)).\n? Was(Now, p).",
      "2:3: error: Was takes a time and a fact\n3:13: error: Was reads one fact, and this is not one\n"
      "4:10: error: Was reads one fact, and this is not one\n"
      "5:10: error: Was reads one fact, and this is not one\n6:7: error: A time is a number" },
    { "p(1d6).\nWas(1, p(A)).\n~Was(1, p(A)) :- p(B).\nroll Was(0, p(?)).\nq(Was(0, p)).",
      "2:1: error: The past cannot be changed\n3:2: error: The past cannot be changed\n"
      "4:6: error: The past cannot be rolled\n5:3: error: This is a fact, where a value is needed" },
    { "p(A).\n? Was(now - 1, p).",
      "2:7: error: The variable “now” is unbound: nothing gives it a value" },
    { "price(A).\n? Was(Max(0, 1), prise(?)).\n? Was(0, price(A)).\n? Was(0, price(A, B)).",
      "2:18: warning: Nothing states or derives “prise”, so it is empty [price]\n"
      "4:3: warning: This never matches: no “price” fact has more than 1 field" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (test_review (norn_compile_text ("w.ent", cases[i][0])), cases[i][1]);
}

static void
test_a_fact_of_the_past_leaves_room_for_its_time (void)
{
  g_auto (TestRules) project = test_project_start (NULL, "p(A). q :- Was(0, p).", NULL);
  g_autoptr (GString) fact = g_string_new ("p(0)");

  for (guint i = 1; i < 63; i++)
    g_string_insert (fact, 2, "0, ");
  play (project.world, fact->str);
  g_assert_cmpint (test_play (project.world, g_string_insert (fact, 2, "0, ")->str), ==,
                   NORN_REFUSED);
  test_assert_text (
      test_review (norn_compile_text ("w.ent", g_string_append (fact, ".\n? Was(0, p).")->str)),
      "2:3: error: Was cannot read a relation that has a fact of 64 fields");
}

/* ---- Costs ---- */

static NornWorld *
new_world (const NornCompilation *compilation, TestHeap *heap)
{
  NornWorld *world;

  while (norn_world_new (compilation->program, &(NornWorldConfig){ test_heap_allocator (heap) },
                         &world)
         != NORN_OK)
    continue;
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  return world;
}

/* Ticks, and returns how many slices of a budget the rules took. */
static guint
count_slices (NornWorld *world, guint ticks)
{
  guint slices = 0;

  while (ticks-- > 0)
    for (norn_world_step (world); norn_world_catch_up (world, 20) == NORN_BUDGET_SPENT;)
      slices++;
  return slices;
}

static void
test_a_tick_costs_neither_the_history_nor_the_facts_that_stay (void)
{
  g_autoptr (NornCompilation) compilation = test_project (
      CLOCK (""),
      "n(0). n(i + 1) :- n(i) & i < 3000. price(i, 1) :- n(i). price(0, Mod(y, 7)) :- year(y).\n"
      "far(i, Mod(i, 9)) :- n(i) & i < 40.\n"
      "news(c, p) :- Was(y - d * 2 / s, price(c, p)) & year(y) & far(c, d) & s = 2.\n"
      "quiet(c) :- year(y) & far(c, d) & t = y - d & ~Was(t, price(c, 3)).\n"
      "ever(p) :- Was(?, price(0, p)).",
      NULL);
  TestHeap heap = { 0 };
  NornWorld *world = new_world (compilation, &heap);
  gsize start = heap.in_use;
  guint early;

  count_slices (world, 16);
  early = count_slices (world, 32);
  g_assert_cmpuint (early * 20 / 32, <, 6000);
  count_slices (world, 1000);
  g_assert_cmpuint (count_slices (world, 32), <, (guint64) 2 * early);
  g_assert_cmpuint (heap.in_use - start, <, (gsize) 3000 * 1000 * 2);
  norn_world_free (world);
}

static void
test_a_question_of_the_history_keeps_to_its_budget (void)
{
  g_auto (TestRules) project = test_project_start (CLOCK (""), "p(y) :- year(y).", NULL);
  g_autoptr (NornRequest) clause = test_clause ("Was(12, p(?))");
  guint32 count;

  g_assert_cmpint (norn_world_run (project.world, 500, NULL), ==, NORN_OK);
  g_assert_cmpint (norn_world_count (project.world, clause, 400, &count), ==, NORN_BUDGET_SPENT);
  test_assert_text (test_query (project.world, "Was(12, p(?))"), "Was(12, p(12))");
}

static void
ask_despite_failures (NornWorld *world, const char *text, guint32 expected)
{
  g_autoptr (NornRequest) clause = test_clause (text);
  NornReason *reason = NULL;
  guint32 count;

  while (norn_world_count (world, clause, NORN_UNLIMITED, &count) != NORN_OK)
    g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpuint (count, ==, expected);
  if (norn_why_clause (world, clause, NORN_UNLIMITED, NULL, &reason) == NORN_OK)
    norn_reason_trace (world, reason, NORN_UNLIMITED, NULL);
  norn_reason_free (world, reason);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation =
      test_project (CLOCK (""), NEWS "open(p) :- year(y) & Was(y, paid(p)).", GATE);

  for (guint failing = 1;; failing++)
    {
      TestHeap heap = { .failing_request = failing };
      NornWorld *world = new_world (compilation, &heap);

      play (world, "price(Tau, 6); .; .; ~price(Tau, 5); .");
      ask_despite_failures (world, "news(Tau, ?) & Was(t, price(Tau, 5))", 4);
      ask_despite_failures (world, "Was(t, far) & Was(t, weather) & Was(t, at)", 12);
      g_assert_cmpuint (norn_world_standing (world, 0).plan.length, ==, 2);
      norn_world_free (world);
      g_assert_cmpuint (heap.in_use, ==, 0);
      if (heap.requests < failing)
        break;
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/past/meanings", test_meanings);
  g_test_add_func ("/past/modifiers-storylines-and-prose-read-the-past",
                   test_modifiers_storylines_and_prose_read_the_past);
  g_test_add_func ("/past/a-storyline-has-no-labels-before-it-begins",
                   test_a_storyline_has_no_labels_before_it_begins);
  g_test_add_func ("/past/a-step-with-a-fault-leaves-no-past",
                   test_a_step_with_a_fault_leaves_no_past);
  g_test_add_func ("/past/time-passes-in-a-step-that-a-replay-finds-void",
                   test_time_passes_in_a_step_that_a_replay_finds_void);
  g_test_add_func ("/past/a-plan-changes-the-present-but-not-the-past",
                   test_a_plan_changes_the_present_but_not_the_past);
  g_test_add_func ("/past/reasons", test_reasons);
  g_test_add_func ("/past/problems", test_problems);
  g_test_add_func ("/past/a-fact-of-the-past-leaves-room-for-its-time",
                   test_a_fact_of_the_past_leaves_room_for_its_time);
  g_test_add_func ("/past/a-tick-costs-neither-the-history-nor-the-facts-that-stay",
                   test_a_tick_costs_neither_the_history_nor_the_facts_that_stay);
  g_test_add_func ("/past/a-question-of-the-history-keeps-to-its-budget",
                   test_a_question_of_the_history_keeps_to_its_budget);
  g_test_add_func ("/past/any-allocation-may-fail", test_any_allocation_may_fail);
  return g_test_run ();
}
