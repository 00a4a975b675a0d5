/* What a step means where the languages meet, case by case. */
#include <math.h>
#include <string.h>

#include "compiler/review.h"
#include "runtime/rules/roster.h"
#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"

#define STORM_EVENTS                                                                               \
  "{'starting_state': {'weather': 'fair'}, 'variables': {'gold': 10}, 'events': ["                 \
  "{'name': 'Storm', 'preconditions': {'weather': 'fair'}, 'effects': {'weather': 'storm'}},"      \
  "{'name': 'Calm', 'preconditions': {'weather': 'storm'}, 'effects': {'weather': 'fair'}},"       \
  "{'name': 'Riot', 'when': 'quest_status(Deliver, Unreachable) & at(place)',"                     \
  " 'roll': {'loss': '1d4'}, 'effects': {'gold': '-= loss', 'scars': '+fire'},"                    \
  " 'outcomes': [{'name': 'Quelled', 'do': ['+jailed(place)']}, {'name': 'Spread'}]}]}"
#define STORM_RULES "low(Ford). unsafe(place) :- low(place) & weather(Storm)."
#define VALLEY                                                                                     \
  "type Place\n object home : Place\n object ford : Place\n object mill : Place\n"                 \
  "rel At(Place)\n rel Road(Place, Place)\n rel Unsafe(Place)\n"                                   \
  "action Init:; add At(home); Road(home, ford); Road(ford, mill)\n"                               \
  "action Walk:; a : Place; b : Place; pre At(a); Road(a, b); ~Unsafe(b); rem At(a); add At(b)\n"
#define DELIVER(options)                                                                           \
  "main_quest Deliver:" options "; goal:; At(mill); actions:; Walk; objects:; Place\n"

static void
play (NornWorld *world, const char *steps)
{
  g_auto (GStrv) texts = g_strsplit (steps, " ", -1);

  for (char **text = texts; *text != NULL; text++)
    g_assert_cmpint (test_play (world, *text), ==, NORN_OK);
}

static NornQuestStatus
status_of (const NornWorld *world, const char *quest)
{
  return norn_world_standing (world, norn_program_find_quest (norn_world_program (world), quest))
      .status;
}

static gboolean
is_eligible (const NornWorld *world, const char *event)
{
  return norn_world_is_eligible (world, NORN_MAIN, test_event (world, event));
}

static void
test_a_storm_fails_a_quest_which_wakes_an_event (void)
{
  g_auto (TestRules) project = test_project_start (STORM_EVENTS, STORM_RULES, VALLEY DELIVER (""));
  NornWorld *world = project.world;

  g_assert_cmpint (status_of (world, "Deliver"), ==, NORN_QUEST_REACHABLE);
  g_assert_false (is_eligible (world, "Riot"));
  play (world, "Storm");
  g_assert_cmpint (status_of (world, "Deliver"), ==, NORN_QUEST_UNREACHABLE);
  g_assert_true (is_eligible (world, "Riot"));
  g_assert_cmpint (test_play (world, "Walk(home,ford)"), ==, NORN_NOT_ELIGIBLE);

  /* A seek needs no rules to show that. */
  norn_world_seek (world, (NornPlace){ 0, 0 });
  g_assert_false (is_eligible (world, "Riot"));
  g_assert_cmpint (status_of (world, "Deliver"), ==, NORN_QUEST_REACHABLE);
  play (world, "Walk(home,ford) Storm");
  g_assert_cmpint (status_of (world, "Deliver"), ==, NORN_QUEST_REACHABLE);
}

static void
test_a_reopened_quest_puts_its_event_to_sleep (void)
{
  g_auto (TestRules) project =
      test_project_start (STORM_EVENTS, STORM_RULES, VALLEY DELIVER ("; options:; reopens"));

  play (project.world, "Storm Calm");
  g_assert_false (is_eligible (project.world, "Riot"));
  test_assert_text (test_query (project.world, "quest_status(?, ?)"),
                    "quest_status(Deliver, Reachable)");
}

static void
test_one_status_leads_to_another_within_a_step (void)
{
  g_auto (TestRules) project = test_project_start (
      STORM_EVENTS, STORM_RULES "disgraced :- quest_status(Deliver, Unreachable).",
      VALLEY
      "rel Disgraced()\n main_quest Flee:; preconditions:; Disgraced(); goal:; At(home); objects:; home\n" DELIVER (
          ""));

  play (project.world, "Storm");
  g_assert_cmpint (status_of (project.world, "Flee"), ==, NORN_QUEST_DONE);
  test_assert_text (test_changes (project.world),
                    "disgraced() unsafe(Ford) -weather(Fair) weather(Storm)");
}

static void
test_a_quest_that_undoes_itself_comes_to_rest (void)
{
  g_auto (TestRules) project =
      test_project_start (NULL, "unsafe(Ford) :- quest_status(Deliver, Reachable).",
                          VALLEY DELIVER ("; options:; reopens"));

  g_assert_cmpint (status_of (project.world, "Deliver"), ==, NORN_QUEST_UNREACHABLE);
}

static void
test_a_joined_tag_is_still_a_list (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'starting_state': {'goods': ['salt fish', 'ore']}, 'events': ["
      "{'name': 'Buy', 'effects': {'goods': '+salt fish'}}, {'name': 'Sell', 'effects': {'goods': '-salt fish'}},"
      "{'name': 'Find', 'do': ['+goods(Ore)']}, {'name': 'Spoil', 'do': ['-goods(SaltFish)']},"
      "{'name': 'Swap', 'effects': {'goods': 'salt fish'}}]}",
      "fed :- goods(SaltFish).", NULL);
  NornWorld *world = project.world;

  play (world, "Buy Buy Sell Find");
  test_assert_text (test_state (world, TRUE), "goods=ore@0,salt fish@1,salt fish@2");
  test_assert_text (test_query (world, "goods(x) & fed"), "fed() goods(Ore) goods(SaltFish)");
  play (world, "Swap");
  test_assert_text (test_state (world, FALSE), "goods=salt fish");
  play (world, "Buy Spoil Buy Sell");
  test_assert_text (test_state (world, FALSE), "");
}

static void
test_effects_change_only_stated_facts (void)
{
  g_auto (TestRules) project =
      test_project_start ("{'events': [{'name': 'Cheer', 'effects': {'mood': '-grim; +merry'}},"
                          "{'name': 'Dance', 'preconditions': {'mood': 'merry'}}]}",
                          "war. mood(Grim) :- war. ~mood(Merry) :- war.", NULL);

  play (project.world, "Cheer");
  test_assert_text (test_state (project.world, FALSE), "mood=grim");
  g_assert_false (is_eligible (project.world, "Dance"));
  play (project.world, "~war");
  test_assert_text (test_state (project.world, FALSE), "mood=merry");
  g_assert_true (is_eligible (project.world, "Dance"));
}

static void
test_a_world_starts_from_labels_then_actions_then_rules (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'starting_state': {'at': ['home', 'mill']}}", "ergo at(Ford) & ~at(Home). ~at(Mill).",
      "type Place\n object home : Place\n object ford : Place\n rel At(Place)\n"
      "action Init:; pre At(home); rem At(home); add At(ford)\n");

  g_assert_cmpuint (norn_world_refused_init (project.world), ==, NORN_NONE);
  g_assert_true (norn_world_verdict (project.world, 0).holds);
  test_assert_text (test_state (project.world, TRUE), "at=Ford@0");
}

static void
test_questions_see_facts_that_no_rule_reads (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'events': [{'name': 'Big storm', 'effects': {'trade route': 'salt road', 'rank': '3'}}]}",
      NULL, VALLEY DELIVER (""));
  NornWorld *world = project.world;

  g_assert_false (norn_program_is_joined (project.compilation->program));
  g_assert_cmpint (norn_world_step (world), ==, NORN_OK);
  play (world, "Walk(home,ford)");
  test_assert_text (test_query (world, "trade_route(\"salt road\") & at(?) & rank(n) & n > 2"),
                    "at(Ford) rank(3) trade_route(SaltRoad)");
  test_assert_text (test_query (world, "happened(?, ?)"), "happened(BigStorm, 1)");
  test_assert_text (test_query (world, "tradeRoute(Salt_Road)"), "trade_route(SaltRoad)");

  play (world, "at(Mill) ~trade_route(?)");
  test_assert_text (test_state (world, FALSE), "rank=3");
  test_assert_text (test_query (world, "quest_status(?, ?)"), "quest_status(Deliver, Done)");
  g_assert_cmpint (test_play (world, "happened(BigStorm,9)"), ==, NORN_REFUSED);
  norn_world_seek (world, (NornPlace){ 0, 0 });
  test_catch_up (world, NORN_UNLIMITED);
  test_assert_text (test_query (world, "at(?) | trade_route(?) | happened(?)"), "at(Home)");
}

static void
test_variables_are_exact (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'variables': {'gold': 0.1}, 'events': [{'name': 'Earn', 'effects': {'gold': '+= 0.2'}},"
      "{'name': 'Feast', 'preconditions': {'gold': '= 0.3'}, 'effects': {'gold': '-= 1/3'}}]}",
      NULL, NULL);

  g_assert_false (is_eligible (project.world, "Feast"));
  play (project.world, "Earn Feast");
  test_assert_text (test_state (project.world, FALSE), "gold=-1/30");
  g_assert_cmpint (
      norn_world_edit (project.world, &(NornEdit){ NORN_EFFECT_REPLACE, "gold", "0.3" }), ==,
      NORN_OK);
  test_catch_up (project.world, NORN_UNLIMITED);
  g_assert_true (is_eligible (project.world, "Feast"));
}

static void
test_a_variable_keeps_one_number (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'variables': {'gold': 10}, 'events': [{'name': 'Find', 'do': ['+gold(2d1 + 97)']},"
      "{'name': 'Halve', 'when': 'gold(g)', 'do': ['+gold(g / 2)', '-gold(g)']},"
      "{'name': 'Beg', 'preconditions': {'gold': '< 20'}}]}",
      NULL, NULL);

  play (project.world, "Find");
  test_assert_text (test_state (project.world, FALSE), "gold=99");
  g_assert_false (is_eligible (project.world, "Beg"));
  play (project.world, "gold(30)");
  test_assert_text (test_query (project.world, "gold(?)"), "gold(30)");
  g_assert_false (is_eligible (project.world, "Beg"));
  play (project.world, "Halve");
  test_assert_text (test_state (project.world, FALSE), "gold=15");
}

#define DRAWS 6000

static void
assert_share (guint count, double expected)
{
  g_assert_cmpfloat_with_epsilon ((double) count / DRAWS, expected,
                                  4 * sqrt (expected * (1 - expected) / DRAWS));
}

static void
test_casts_are_even_and_leave_the_odds_alone (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'events': [{'name': 'Meet', 'when': 'knows(who, ?)'}, {'name': 'Rest'}]}",
      "knows(Ann, 1). knows(Ann, 2). knows(Ann, 3). knows(Bo, 1).", NULL);
  guint anns = 0;

  g_assert_cmpfloat (norn_world_probability (project.world, NORN_MAIN, 0), ==, 0.5);
  for (guint i = 0; i < DRAWS; i++)
    {
      g_autofree char *cast = NULL;

      play (project.world, "Meet");
      cast = test_cast (project.world);
      anns += g_str_equal (cast, "who = Ann");
    }
  assert_share (anns, 0.5);
}

static void
test_outcomes_have_odds_as_events_do (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'stability': 2, 'events': [{'name': 'Duel', 'do': ['+armed'], 'outcomes': ["
      "{'name': 'Lose', 'weight': 1000}, {'name': 'Flee', 'weight': 2000, 'when': '~armed'},"
      "{'name': 'Win', 'weight': 1000.5, 'when': 'armed'}, {'name': 'Yawn'}]}]}",
      NULL, NULL);
  guint wins = 0, losses = 0;

  for (guint i = 0; i < DRAWS; i++)
    {
      const char *outcome;

      play (project.world, "Duel");
      outcome = norn_world_step_info (project.world, norn_world_place (project.world)).outcome;
      wins += g_str_equal (outcome, "Win");
      losses += g_str_equal (outcome, "Lose");
    }
  g_assert_cmpuint (wins + losses, ==, DRAWS);
  assert_share (wins, G_E / (1 + G_E));
}

static void
test_an_outcome_can_end_the_history (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'events': [{'name': 'Duel', 'outcomes': [{'name': 'Die', 'effects': {'<END>': true}}]}]}",
      NULL, NULL);

  play (project.world, "Duel");
  norn_world_seek (project.world, (NornPlace){ 0, 0 });
  g_assert_cmpint (norn_world_status (project.world), ==, NORN_OK);
  norn_world_seek (project.world, (NornPlace){ 0, 1 });
  g_assert_cmpint (norn_world_step (project.world), ==, NORN_ENDED);
}

/* With a seek before each step, the bindings are always sorted anew. */
static void
test_a_large_cast_depends_only_on_the_facts (void)
{
  g_autoptr (GString) rules = g_string_new (NULL);
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) kept = NULL, sought = NULL;

  for (guint i = 0; i < 60; i++)
    g_string_append_printf (rules, "hp(P%u, %u).\n", i * 37 % 60, i % 5);
  compilation = test_project (
      "{'events': [{'name': 'Hit', 'when': 'hp(p, n) & n > 0', 'do': ['-hp(p, ?)', '+hp(p, n - 1)']},"
      "{'name': 'Heal', 'when': 'hp(p, n) & n < 4', 'do': ['-hp(p, ?)', '+hp(p, n + 1)']}]}",
      rules->str, NULL);
  kept = test_world (compilation, 5);
  sought = test_world (compilation, 5);
  for (guint32 step = 0; step < 300; step++)
    {
      g_autofree char *cast = NULL;

      norn_world_seek (sought, (NornPlace){ 0, step / 2 });
      test_catch_up (sought, NORN_UNLIMITED);
      norn_world_seek (sought, (NornPlace){ 0, step });
      g_assert_cmpint (norn_world_run (kept, 1, NULL), ==, NORN_OK);
      g_assert_cmpint (norn_world_run (sought, 1, NULL), ==, NORN_OK);
      cast = test_cast (sought);
      test_assert_text (test_cast (kept), cast);
    }
}

/* Enough come, and then go, to split its pages and to empty them. */
static void
test_a_roster_agrees_with_a_sorted_list (void)
{
  NornValues values = { &(NornAllocator){ 0 } };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  NornRoster roster = { 2 };
  gboolean has[3000] = { TRUE };

  norn_roster_fill (&values, &roster, (NornValue[]){ norn_small (0), norn_small (0) }, 1);
  for (guint turn = 0; turn < 40000; turn++)
    {
      gint number = g_rand_int_range (rand, 1, G_N_ELEMENTS (has));
      NornValue binding[] = { norn_small (number / 7), norn_small (number % 7) };
      guint32 rank = 0;

      if (has[number] != (turn < 5000))
        ((has[number] = turn < 5000) ? norn_roster_add : norn_roster_remove) (&values, &roster,
                                                                              binding);
      for (gint i = 0; turn % 500 == 0 && i < (gint) G_N_ELEMENTS (has); i++)
        if (has[i])
          {
            const NornValue *found = norn_roster_at (&roster, rank++);

            g_assert_cmpint (norn_small_number (found[0]) * 7 + norn_small_number (found[1]), ==,
                             i);
          }
      g_assert_true (turn % 500 != 0 || rank == roster.count);
    }
  g_assert_cmpuint (roster.pages.count, ==, 1);
  norn_roster_clear (values.allocator, &roster);
}

#define SHARING(divisor)                                                                                     \
  "{'variables': {'heirs': 1}, 'events': [{'name': 'Death', 'effects': {'heirs': '-= 1', 'news': 'sad'}},\n" \
  "{'name': 'Idle', 'when': 'heirs(n) & 3 / (n + 5) > 1'},\n"                                                \
  "{'name': 'Share', 'when': 'heirs(n) & 6 / (n + " divisor ") > 1'}]}"

static void
test_a_fault_refuses_its_step (void)
{
  g_auto (TestRules) project = test_project_start (SHARING ("0"), NULL, NULL);
  NornReason *reason;

  g_assert_cmpint (test_play (project.world, "Death"), ==, NORN_REFUSED);
  test_assert_text (test_state (project.world, FALSE), "heirs=1");
  g_assert_cmpint (norn_why_fault (project.world, NULL, &reason), ==, NORN_OK);
  g_assert_cmpstr (reason->text, ==, "This divides by zero");
  g_assert_cmpuint (reason->source.line, ==, 3);
  norn_reason_free (project.world, reason);
}

static void
test_a_replay_keeps_a_choice_that_faults (void)
{
  g_auto (TestRules) project = test_project_start (SHARING ("1"), NULL, NULL);
  g_autoptr (NornCompilation) edited = test_project (SHARING ("0"), NULL, NULL);
  g_autoptr (NornWorld) broken = NULL, mended = NULL;

  play (project.world, "Share Death Share");
  broken = test_replay (project.world, edited, 1);
  g_assert_cmpint (norn_world_step_info (broken, (NornPlace){ 0, 2 }).kind, ==, NORN_STEP_VOID);
  g_assert_cmpuint (norn_world_branch (broken, 0).first_difference, ==, 2);
  mended = test_replay (broken, project.compilation, 1);
  test_assert_text (test_state (mended, FALSE), "heirs=0; news=sad");
}

static void
test_a_replay_marks_an_edit_in_any_language (void)
{
  static const struct
  {
    const char *rules, *quests;
    guint32 first_difference;
  } edits[] = {
    { STORM_RULES " // no change", VALLEY DELIVER (""), NORN_NONE },
    { STORM_RULES "low(Mill).", VALLEY DELIVER (""), 2 },
    { STORM_RULES, VALLEY "main_quest Deliver:; goal:; At(ford); actions:; Walk; objects:; Place\n",
      1 },
  };
  g_auto (TestRules) project = test_project_start (STORM_EVENTS, STORM_RULES, VALLEY DELIVER (""));

  play (project.world, "Walk(home,ford) Storm Calm");
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (NornCompilation) edited =
          test_project (STORM_EVENTS, edits[i].rules, edits[i].quests);
      g_autoptr (NornWorld) replayed = test_replay (project.world, edited, 3);

      g_assert_cmpuint (norn_world_branch (replayed, 0).first_difference, ==,
                        edits[i].first_difference);
    }
}

static void
test_a_replay_marks_a_cast_that_changed_places (void)
{
  const char *events = "{'events': [{'name': 'Duel', 'when': 'hates(one, other)'}]}";
  g_auto (TestRules) project = test_project_start (events, "hates(Ann, Bo).", NULL);
  g_autoptr (NornCompilation) edited = test_project (events, "hates(Bo, Ann).", NULL);
  g_autoptr (NornWorld) replayed = NULL;

  play (project.world, "Duel");
  replayed = test_replay (project.world, edited, 1);
  g_assert_cmpuint (norn_world_branch (replayed, 0).first_difference, ==, 1);
}

static void
test_a_restart_rolls_the_rule_files_again (void)
{
  g_auto (TestRules) project = test_project_start (
      STORM_EVENTS, "flood(1d2). roll flood(?). unsafe(Ford) :- flood(1).", VALLEY DELIVER (""));
  guint lost = 0;

  for (guint seed = 0; seed < 20; seed++)
    {
      g_autoptr (NornWorld) fresh = test_world (project.compilation, seed);
      g_autofree char *expected = NULL;

      norn_world_restart (project.world, seed);
      g_assert_cmpint (norn_world_run (project.world, 5, NULL), ==, NORN_OK);
      g_assert_cmpint (norn_world_run (fresh, 5, NULL), ==, NORN_OK);
      expected = test_portrait (fresh);
      test_assert_text (test_portrait (project.world), expected);
      g_assert_cmpint (status_of (project.world, "Deliver"), ==, status_of (fresh, "Deliver"));
      lost += status_of (fresh, "Deliver") == NORN_QUEST_UNREACHABLE;
    }
  g_assert_true (lost > 0 && lost < 20);
}

static char *
play_through (const NornCompilation *compilation, TestHeap *heap)
{
  NornWorldConfig config = { test_heap_allocator (heap), 1 };
  g_autoptr (NornWorld) world = NULL;
  g_autofree char *facts = NULL, *state = NULL;

  while (norn_world_new (compilation->program, &config, &world) != NORN_OK)
    continue;
  test_catch_up (world, 100);
  play (world, "Storm Riot Calm Walk(home,ford) low(Mill) Riot scars(Flood) Storm");
  heap->failing_request = 0;
  facts = test_query (world, "jailed(?) | unsafe(?) | quest_status(?)");
  state = test_state (world, TRUE);
  return g_strconcat (facts, state, NULL);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation =
      test_project (STORM_EVENTS, STORM_RULES, VALLEY DELIVER (""));
  TestHeap whole = { 0 };
  g_autofree char *expected = play_through (compilation, &whole);

  for (guint request = 1; request <= whole.requests; request++)
    {
      TestHeap heap = { .failing_request = request };

      test_assert_text (play_through (compilation, &heap), expected);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/steps/a-storm-fails-a-quest-which-wakes-an-event",
                   test_a_storm_fails_a_quest_which_wakes_an_event);
  g_test_add_func ("/steps/a-reopened-quest-puts-its-event-to-sleep",
                   test_a_reopened_quest_puts_its_event_to_sleep);
  g_test_add_func ("/steps/one-status-leads-to-another-within-a-step",
                   test_one_status_leads_to_another_within_a_step);
  g_test_add_func ("/steps/a-quest-that-undoes-itself-comes-to-rest",
                   test_a_quest_that_undoes_itself_comes_to_rest);
  g_test_add_func ("/steps/a-joined-tag-is-still-a-list", test_a_joined_tag_is_still_a_list);
  g_test_add_func ("/steps/effects-change-only-stated-facts",
                   test_effects_change_only_stated_facts);
  g_test_add_func ("/steps/a-world-starts-from-labels-then-actions-then-rules",
                   test_a_world_starts_from_labels_then_actions_then_rules);
  g_test_add_func ("/steps/questions-see-facts-that-no-rule-reads",
                   test_questions_see_facts_that_no_rule_reads);
  g_test_add_func ("/steps/variables-are-exact", test_variables_are_exact);
  g_test_add_func ("/steps/casts-are-even-and-leave-the-odds-alone",
                   test_casts_are_even_and_leave_the_odds_alone);
  g_test_add_func ("/steps/outcomes-have-odds-as-events-do", test_outcomes_have_odds_as_events_do);
  g_test_add_func ("/steps/an-outcome-can-end-the-history", test_an_outcome_can_end_the_history);
  g_test_add_func ("/steps/a-large-cast-depends-only-on-the-facts",
                   test_a_large_cast_depends_only_on_the_facts);
  g_test_add_func ("/steps/a-roster-agrees-with-a-sorted-list",
                   test_a_roster_agrees_with_a_sorted_list);
  g_test_add_func ("/steps/a-fault-refuses-its-step", test_a_fault_refuses_its_step);
  g_test_add_func ("/steps/a-replay-keeps-a-choice-that-faults",
                   test_a_replay_keeps_a_choice_that_faults);
  g_test_add_func ("/steps/a-replay-marks-an-edit-in-any-language",
                   test_a_replay_marks_an_edit_in_any_language);
  g_test_add_func ("/steps/a-restart-rolls-the-rule-files-again",
                   test_a_restart_rolls_the_rule_files_again);
  g_test_add_func ("/steps/any-allocation-may-fail", test_any_allocation_may_fail);
  g_test_add_func ("/steps/a-variable-keeps-one-number", test_a_variable_keeps_one_number);
  g_test_add_func ("/steps/a-replay-marks-a-cast-that-changed-places",
                   test_a_replay_marks_a_cast_that_changed_places);
  return g_test_run ();
}
