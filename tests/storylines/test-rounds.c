/* Storylines, rounds and the clock, case by case. */
#include "compiler/review.h"
#include "game.h"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long files stand among short names */

#define CLOCK "main.json", "{'clock': 'year', 'variables': {'year': 100}}"
#define TOWNS                                                                                      \
  "town.json",                                                                                     \
      "{'each': 'town(t)', 'starting_state': {'size': 'camp'}, 'events': ["                        \
      " {'name': 'Grow', 'preconditions': {'size': 'camp'}, 'effects': {'size': 'city'}},"         \
      " {'name': 'Fall', 'preconditions': {'size': 'city'}, 'effects': {'size': ''}}]}"
#define WEATHER                                                                                    \
  "sky.json",                                                                                      \
      "{'each': 'town(t)', 'variables': {'rain': 0}, 'events': ["                                  \
      " {'name': 'Sun'}, {'name': 'Fog'}, {'name': 'Storm', 'effects': {'rain': '+= 1d100'},"      \
      "  'outcomes': [{'name': 'Mild'}, {'name': 'Wild'}]}]}"

static void
test_a_round_goes_in_name_order (void)
{
  g_auto (TestRules) game = test_game_start (
      TEST_FILES ("main.json", "{'clock': 'year', 'events': [{'name': 'Crown', 'unique': true}]}",
                  TOWNS, "r.ent", "town(Bree). town(10). town(Avon). town(9)."));

  g_assert_true (norn_world_is_between_rounds (game.world));
  g_assert_cmpint (test_turns (game.world, 10), ==, NORN_OK);
  g_assert_false (norn_world_is_between_rounds (game.world));
  g_assert_cmpuint (norn_world_next_storyline (game.world), ==, NORN_NONE);
  g_assert_cmpint (norn_world_reroll (game.world, 1), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (test_turns (game.world, 2), ==, NORN_OK);
  test_assert_text (test_annals (game.world), "Crown 9:Grow 10:Grow Avon:Grow Bree:Grow | "
                                              "9:Fall 10:Fall Avon:Fall Bree:Fall | |");
  test_assert_text (test_query (game.world, "year(y)"), "year(3)");
  g_assert_cmpfloat (norn_world_time (game.world, (NornPlace){ 0, 5 }), ==, 0);
  g_assert_cmpfloat (norn_world_time (game.world, (NornPlace){ 0, 6 }), ==, 1);
}

static void
test_without_a_clock_a_round_of_passes_stalls (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (TOWNS, "r.ent", "town(A). town(B)."));
  NornEdit edit = { NORN_EFFECT_REPLACE, "size", "city", test_storyline (game.world, "A") };

  g_assert_cmpint (test_turns (game.world, 9), ==, NORN_STALLED);
  g_assert_cmpint (norn_world_edit (game.world, &edit), ==, NORN_OK);
  g_assert_cmpint (test_catch_up (game.world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpuint (norn_world_step_info (game.world, (NornPlace){ 0, 5 }).edit.storyline, ==,
                    edit.storyline);
  g_assert_cmpint (test_play (game.world, "size(B, Camp)."), ==, NORN_OK);
  g_assert_cmpint (test_turns (game.world, 9), ==, NORN_STALLED);
  test_assert_text (test_annals (game.world),
                    "A:Grow B:Grow A:Fall B:Fall size size(B, Camp) A:Fall B:Grow B:Fall");
  edit.tag = "mood";
  g_assert_cmpint (norn_world_edit (game.world, &edit), ==, NORN_NOT_ELIGIBLE);
}

static void
test_a_storyline_runs_while_its_binding_holds (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      CLOCK, TOWNS, "r.ent", "town(B) :- year(y) & y != 101. town(A) :- year(y) & y > 102."));

  test_turns (game.world, 2);
  g_assert_false (norn_world_storyline (game.world, 1).is_active);
  test_assert_text (test_query (game.world, "size(t, s)"), "size(B, City)");
  test_turns (game.world, 5);
  test_assert_text (test_annals (game.world), "B:Grow | | B:Fall | A:Grow |");
  norn_world_seek (game.world, (NornPlace){ 0, 4 });
  g_assert_false (norn_world_storyline (game.world, test_storyline (game.world, "A")).has_begun);
  norn_world_seek (game.world, (NornPlace){ 0, 5 });
  g_assert_cmpuint (
      norn_world_count_label (game.world, test_storyline (game.world, "A"), "size", "camp"), ==, 1);
}

static void
test_only_the_main_end_ends_the_history (void)
{
  g_auto (TestRules) game = test_game_start (
      TEST_FILES ("main.json",
                  "{'clock': 'year', 'events': [{'name': 'Doom', 'preconditions': {'year': '2'},"
                  " 'effects': {'<END>': ''}}]}",
                  "town.json",
                  "{'each': 'town(t)', 'events': [{'name': 'Live', 'when': 't = B'},"
                  " {'name': 'Die', 'when': 't = A', 'outcomes': [{'effects': {'<END>': ''}}]}]}",
                  "r.ent", "town(A). town(B)."));

  g_assert_cmpint (test_turns (game.world, 9), ==, NORN_ENDED);
  test_assert_text (test_annals (game.world), "A:Die/1 B:Live | B:Live | Doom");
  norn_world_seek (game.world, (NornPlace){ 0, 1 });
  g_assert_cmpint (norn_world_status (game.world), ==, NORN_OK);
  g_assert_true (norn_world_storyline (game.world, test_storyline (game.world, "A")).has_ended);
}

static void
test_rule_files_see_and_set_the_starting_state (void)
{
  g_auto (TestRules) game = test_game_start (
      TEST_FILES (TOWNS, WEATHER, "r.ent",
                  "town(A). town(B). rain(B, 7). ergo size(A, Camp) & rain(A, 0). ~size(B, Camp)."
                  " town(C) :- size(A, Camp)."));

  g_assert_true (norn_world_verdict (game.world, 0).holds);
  test_assert_text (test_query (game.world, "rain(t, n)"), "rain(A, 0) rain(B, 7) rain(C, 0)");
  test_assert_text (test_query (game.world, "size(t, s)"), "size(A, Camp) size(C, Camp)");
  g_assert_cmpint (test_play (game.world, "rain(A, 3)."), ==, NORN_OK);
  test_assert_text (test_query (game.world, "rain(A, n)"), "rain(A, 3)");
}

static void
test_facts_may_be_older_than_their_storyline (void)
{
  g_auto (TestRules) game =
      test_game_start (TEST_FILES (TOWNS, "r.ent", "size(A, City) :- rich(A). rich(A). town(B)."));

  test_play (game.world, "town(A).");
  g_assert_true (norn_world_is_eligible (game.world, test_storyline (game.world, "A"),
                                         test_event (game.world, "Fall")));
}

static void
test_rulesets_of_one_binding_share_its_tags (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      TOWNS, "war.json",
      "{'each': 'port(p)', 'events': [{'name': 'Sack', 'preconditions': {'size': 'city'},"
      " 'effects': {'size': 'camp'}}]}",
      "r.ent", "town(A). port(A). town(B). port(C)."));

  test_turns (game.world, 6);
  test_assert_text (test_annals (game.world), "A:Grow A:Sack B:Grow A:Grow A:Sack B:Fall");
}

static void
test_a_tag_of_two_lengths_is_two_tags (void)
{
  const char *const rules[] = { "town(A).", "town(A). big(t) :- size(t, City)." };

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_auto (TestRules) game =
          test_game_start (TEST_FILES ("main.json",
                                       "{'events': [{'name': 'Map', 'preconditions': {'size': '!'},"
                                       " 'effects': {'size': 'vast'}}]}",
                                       TOWNS, "r.ent", rules[i]));

      test_turns (game.world, 2);
      test_assert_text (test_query (game.world, "size(x)"), "size(A, City) size(Vast)");
    }
}

static void
test_a_binding_may_have_several_variables (void)
{
  g_auto (TestRules) game = test_game_start (
      TEST_FILES ("pair.json",
                  "{'each': 'knows(a, b)', 'variables': {'trust': 1}, 'events': [{'name': 'Gift',"
                  " 'when': 'owns(a, thing)', 'effects': {'trust': '+= 1'},"
                  " 'do': ['-owns(a, thing)', '+owns(b, thing)']}]}",
                  "r.ent", "knows(Ann, Bob). knows(Bob, Cy). owns(Ann, Ring)."));

  g_assert_cmpint (test_turns (game.world, 9), ==, NORN_STALLED);
  test_assert_text (test_annals (game.world), "Ann, Bob:Gift Bob, Cy:Gift");
  test_assert_text (test_cast (game.world), "a = Bob, b = Cy, thing = Ring");
  test_assert_text (test_query (game.world, "trust(Ann, b, n)"), "trust(Ann, Bob, 2)");
}

static void
test_happened_has_the_time_and_the_binding (void)
{
  const char *const rules[] = { "town(A).", "town(A). old(t) :- happened(Grow, ?, t)." };

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_auto (TestRules) game = test_game_start (TEST_FILES (
          "main.json",
          "{'clock': 'year', 'events': [{'name': 'Dawn', 'trigger': 'auto', 'when': 'year(y) & y < 2'},"
          " {'name': 'Sleep', 'when': 'year(1)', 'effects': {'year': '+= 10'}}]}",
          TOWNS, "r.ent", rules[i]));

      test_turns (game.world, 4);
      test_assert_text (test_query (game.world, "happened(e, t)"),
                        "happened(Dawn, 0) happened(Dawn, 1) happened(Fall, 11, A) "
                        "happened(Grow, 0, A) happened(Sleep, 1)");
    }
}

static void
test_an_event_out_of_turn_leaves_the_round (void)
{
  g_auto (TestRules) game =
      test_game_start (TEST_FILES (CLOCK, TOWNS, "r.ent", "town(A). town(B)."));

  g_assert_cmpint (test_act (game.world, "B:Fall"), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (test_act (game.world, "B:Grow"), ==, NORN_OK);
  g_assert_cmpint (test_act (game.world, "A:Grow"), ==, NORN_OK);
  test_turns (game.world, 3);
  test_assert_text (test_annals (game.world), "B:Grow A:Grow B:Fall | A:Fall");
}

/* Its events and their casts, up to the present. */
static char *
read_story (NornWorld *world, const char *name)
{
  g_autofree char *annals = test_annals (world), *prefix = g_strconcat (name, ":", NULL);
  g_autofree char *query = g_strdup_printf ("rain(%s, n)", name), *rain = test_query (world, query);
  g_auto (GStrv) steps = g_strsplit (annals, " ", -1);
  GString *story = g_string_new (rain);

  for (char **step = steps; *step != NULL; step++)
    if (g_str_has_prefix (*step, prefix))
      g_string_append (story, *step);
  return g_string_free (story, FALSE);
}

static void
test_other_storylines_disturb_no_draw (void)
{
  g_auto (TestRules) alone = test_game_start (TEST_FILES (WEATHER, "r.ent", "town(B)."));
  g_auto (TestRules) crowd =
      test_game_start (TEST_FILES ("main.json", "{'clock': 'year', 'events': [{'name': 'Feast'}]}",
                                   WEATHER, "r.ent", "town(A). town(B). town(C)."));
  g_autofree char *expected = NULL, *other = NULL;

  test_turns (alone.world, 40);
  test_turns (crowd.world, 1);
  g_assert_cmpint (norn_world_reroll (crowd.world, 7), ==, NORN_OK);
  test_catch_up (crowd.world, NORN_UNLIMITED);
  test_turns (crowd.world, 40 * 5 - 2);
  expected = read_story (alone.world, "B");
  test_assert_text (read_story (crowd.world, "B"), expected);
  other = g_strdelimit (read_story (crowd.world, "C"), "C", 'B');
  g_assert_cmpstr (other, !=, expected);
}

#define TRADER                                                                                     \
  "main.json", "{'clock': 'year', 'events': [{'name': 'Sell', 'trigger': 'player',"                \
               " 'params': ['y'], 'when': 'year(y)'}]}"

static void
test_a_replay_keeps_choices_in_their_year (void)
{
  g_auto (TestRules) game =
      test_game_start (TEST_FILES (TRADER, TOWNS, "r.ent", "town(B). town(C)."));
  g_autoptr (NornCompilation) more =
      test_game (TEST_FILES (TRADER, TOWNS, "r.ent", "town(A). town(B). town(C)."));
  g_autoptr (NornCompilation) fewer = test_game (TEST_FILES (TRADER, TOWNS, "r.ent", "town(B)."));
  g_autoptr (NornWorld) longer = NULL, shorter = NULL;

  test_turns (game.world, 3);
  test_act (game.world, "Sell 1");
  test_turns (game.world, 3);
  test_act (game.world, "Sell 2");
  norn_world_seek (game.world, (NornPlace){ 0, 4 });
  test_catch_up (game.world, NORN_UNLIMITED);
  test_act (game.world, "C:Fall");

  longer = test_replay (game.world, more, 1);
  test_assert_text (test_annals (longer), "A:Grow B:Grow C:Grow | Sell(1) C:Fall");
  norn_world_seek (longer, (NornPlace){ 0, norn_world_branch (longer, 0).length });
  test_assert_text (test_annals (longer),
                    "A:Grow B:Grow C:Grow | Sell(1) A:Fall B:Fall C:Fall | Sell(2)");
  shorter = test_replay (game.world, fewer, 1);
  test_assert_text (test_annals (shorter), "B:Grow | Sell(1) B:Fall");
  g_assert_cmpint (norn_world_step_info (shorter, norn_world_place (shorter)).kind, ==,
                   NORN_STEP_REFUSED);
  norn_world_seek (shorter, (NornPlace){ 0, norn_world_branch (shorter, 0).length });
  test_assert_text (test_annals (shorter), "B:Grow | Sell(1) B:Fall | Sell(2)");
  g_assert_cmpuint (norn_world_branch (shorter, 0).first_difference, ==, 2);
}

static void
test_storylines_that_beget_each_other_are_refused (void)
{
  g_auto (TestRules) game =
      test_game_start (TEST_FILES (TOWNS, "r.ent", "town(n + 1) :- size(n, Camp)."));
  g_autofree char *fault = NULL;

  g_assert_cmpint (test_play (game.world, "town(0)."), ==, NORN_REFUSED);
  fault = norn_describe_fault (game.world);
  g_assert_true (g_str_has_prefix (fault, "This gives too many storylines"));
  g_assert_cmpuint (norn_locate_fault (game.world).line, ==, 1);
  g_assert_cmpint (norn_world_status (game.world), ==, NORN_STALLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rounds/a-round-goes-in-name-order", test_a_round_goes_in_name_order);
  g_test_add_func ("/rounds/without-a-clock-a-round-of-passes-stalls",
                   test_without_a_clock_a_round_of_passes_stalls);
  g_test_add_func ("/rounds/a-storyline-runs-while-its-binding-holds",
                   test_a_storyline_runs_while_its_binding_holds);
  g_test_add_func ("/rounds/only-the-main-end-ends-the-history",
                   test_only_the_main_end_ends_the_history);
  g_test_add_func ("/rounds/rule-files-see-and-set-the-starting-state",
                   test_rule_files_see_and_set_the_starting_state);
  g_test_add_func ("/rounds/facts-may-be-older-than-their-storyline",
                   test_facts_may_be_older_than_their_storyline);
  g_test_add_func ("/rounds/rulesets-of-one-binding-share-its-tags",
                   test_rulesets_of_one_binding_share_its_tags);
  g_test_add_func ("/rounds/a-tag-of-two-lengths-is-two-tags",
                   test_a_tag_of_two_lengths_is_two_tags);
  g_test_add_func ("/rounds/a-binding-may-have-several-variables",
                   test_a_binding_may_have_several_variables);
  g_test_add_func ("/rounds/happened-has-the-time-and-the-binding",
                   test_happened_has_the_time_and_the_binding);
  g_test_add_func ("/rounds/an-event-out-of-turn-leaves-the-round",
                   test_an_event_out_of_turn_leaves_the_round);
  g_test_add_func ("/rounds/other-storylines-disturb-no-draw",
                   test_other_storylines_disturb_no_draw);
  g_test_add_func ("/rounds/a-replay-keeps-choices-in-their-year",
                   test_a_replay_keeps_choices_in_their_year);
  g_test_add_func ("/rounds/storylines-that-beget-each-other-are-refused",
                   test_storylines_that_beget_each_other_are_refused);
  return g_test_run ();
}

/* NOLINTEND(bugprone-suspicious-missing-comma) */
