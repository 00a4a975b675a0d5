/* The player's events and `auto` events, case by case. */
#include <string.h>

#include "compiler/review.h"
#include "game.h"

#define MAIN(events) "main.json", "{'variables': {'gold': 10}, 'events': [" events "]}"
#define MARKET                                                                                     \
  "market.json",                                                                                   \
      "{'each': 'town(t)', 'variables': {'stock': 0}, 'starting_state': {'gate': 'open'},"         \
      " 'events': [{'name': 'Sell', 'trigger': 'player', 'params': ['good', 't'],"                 \
      "  'preconditions': {'gate': 'open'}, 'when': 'buys(t, good, price)',"                       \
      "  'effects': {'stock': '+= price'}},"                                                       \
      " {'name': 'Shut', 'effects': {'gate': 'shut'}},"                                            \
      " {'name': 'Visit', 'trigger': 'player', 'unique': true}]}"

static void
test_plays_are_listed_in_name_order (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      MARKET, "r.ent",
      "town(B). town(A). buys(B, Ore, 1). buys(B, Ore, 2). buys(A, \"sea salt\", 3). buys(A, Ore, 4)."
      " buys(C, Ore, 5)."));

  test_assert_text (test_plays (game.world, "Sell"),
                    "Sell(Ore, A) Sell(Ore, B) Sell(\"sea salt\", A)");
  g_assert_cmpfloat (norn_world_probability (game.world, 1, test_event (game.world, "Sell")), ==,
                     0);
  g_assert_cmpint (test_act (game.world, "A:Sell"), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (test_act (game.world, "Sell Ore C"), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (test_act (game.world, "Sell Ore A"), ==, NORN_OK);
  test_assert_text (test_query (game.world, "stock(t, n)"), "stock(A, 4) stock(B, 0)");
  g_assert_cmpstr (norn_world_step_play (game.world, (NornPlace){ 0, 1 }).arguments[1], ==, "A");
  test_turns (game.world, 1);
  test_assert_text (test_plays (game.world, "Sell"), "Sell(Ore, B)");
  test_assert_text (test_annals (game.world), "Sell(Ore, A) A:Shut");
}

static void
test_a_play_draws_what_it_is_not_given (void)
{
  g_auto (TestRules) game =
      test_game_start (TEST_FILES (MARKET, "r.ent", "town(A). town(B). buys(A, Ore, 1)."));

  test_assert_text (test_plays (game.world, "Visit"), "Visit");
  g_assert_cmpint (test_act (game.world, "Visit"), ==, NORN_OK);
  g_assert_cmpint (test_act (game.world, "Visit"), ==, NORN_OK);
  g_assert_cmpint (test_act (game.world, "Visit"), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpuint (norn_world_step_info (game.world, (NornPlace){ 0, 1 }).storyline
                        + norn_world_step_info (game.world, (NornPlace){ 0, 2 }).storyline,
                    ==, 1 + 2);
}

static void
test_arguments_may_be_numbers_and_dice (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      MAIN (
          "{'name': 'Bet', 'trigger': 'player', 'params': ['n'], 'when': 'stake(n)', 'do': ['+bet(n)']},"
          "{'name': 'Pay', 'trigger': 'player', 'params': ['n'],"
          " 'when': 'gold(g) & g >= n & left = g - n', 'effects': {'gold': '= left'}}"),
      "r.ent", "stake(2d6). stake(1/3). stake(12)."));

  test_assert_text (test_plays (game.world, "Bet"), "Bet(1/3) Bet(12) Bet(2d6)");
  g_assert_cmpint (test_act (game.world, "Bet 2d6"), ==, NORN_OK);
  g_assert_cmpint (test_act (game.world, "Bet 1/3"), ==, NORN_OK);
  test_assert_text (test_query (game.world, "bet(n)"), "bet(1/3) bet(2d6)");
  test_assert_text (test_plays (game.world, "Pay"), "Pay(?)");
  g_assert_cmpint (test_act (game.world, "Pay 11"), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (test_act (game.world, "Pay Ore"), !=, NORN_OK);
  g_assert_cmpint (test_act (game.world, "Pay 2.5"), ==, NORN_OK);
  test_assert_text (test_query (game.world, "gold(g)"), "gold(7.5)");
}

static void
test_an_open_argument_may_be_dice (void)
{
  static const char *const cases[][2] = {
    { "Keep 2d6+3", "kept(2d6+3)" },
    { "Keep 1d6+1+1d6", "kept(2d6+1)" },
    { "Keep -1d4", "kept(-1d4)" },
    { "Keep 2*4dF-1", "kept(2*4dF-1)" },
    { "Keep 5d10!kh4cs>=8", "kept(5d10!kh4cs>=8)" },
    { "Keep 1d0", "kept(\"1d0\")" },
    { "Keep 1d6+", "kept(\"1d6+\")" },
    { "Keep 1+2", "kept(\"1+2\")" },
  };
  g_auto (TestRules) game = test_game_start (TEST_FILES (MAIN (
      "{'name': 'Keep', 'trigger': 'player', 'params': ['n'], 'do': ['-kept(?)', '+kept(n)']},"
      "{'name': 'Win', 'trigger': 'player', 'params': ['n'], 'effects': {'gold': '+= n'}}")));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_cmpint (test_act (game.world, cases[i][0]), ==, NORN_OK);
      test_assert_text (test_query (game.world, "kept(n)"), cases[i][1]);
    }
  g_assert_cmpint (test_act (game.world, "Win 3d1+2"), ==, NORN_OK);
  test_assert_text (test_query (game.world, "gold(g)"), "gold(15)");
}

static char *
roll_thrice (const char *towns)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      MAIN ("{'name': 'Roll', 'trigger': 'player', 'roll': {'n': '1d1000'}, 'do': '+rolled(n)'}"),
      MARKET, "r.ent", towns));

  for (guint i = 0; i < 3; i++)
    {
      test_turns (game.world, strlen (towns));
      test_act (game.world, "Roll");
    }
  return test_query (game.world, "rolled(n)");
}

static void
test_the_player_has_dice_of_their_own (void)
{
  g_autofree char *rolls = roll_thrice ("town(A).");
  g_auto (GStrv) each = g_strsplit (rolls, " ", -1);

  g_assert_cmpuint (g_strv_length (each), ==, 3);
  test_assert_text (roll_thrice ("town(A). town(B)."), rolls);
}

static void
test_an_auto_event_occurs_once_for_each_new_binding (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      MAIN ("{'name': 'Greet', 'trigger': 'auto', 'when': 'guest(g)', 'do': '+greeted(g)',"
            " 'effects': {'gold': '-= 1'}},"
            "{'name': 'Fret', 'trigger': 'auto', 'preconditions': {'gold': '< 8'}}"),
      "r.ent", "guest(Bob). guest(Ann). guest(Cy) :- greeted(Dee)."));

  test_play (game.world, "guest(Dee).");
  test_play (game.world, "~guest(Ann).");
  test_play (game.world, "guest(Ann).");
  test_assert_text (test_annals (game.world),
                    "Greet+Greet guest(Dee)+Greet+Greet+Fret ~guest(Ann) guest(Ann)+Greet");
  test_assert_text (test_cast (game.world), "g = Ann");
  test_assert_text (test_query (game.world, "gold(g)"), "gold(5)");
}

static void
test_an_auto_event_must_still_be_eligible (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      MAIN (
          "{'name': 'Take', 'trigger': 'auto', 'when': 'thief(t) & loot(x)', 'do': ['-loot(x)', '+has(t, x)']},"
          "{'name': 'Gasp', 'trigger': 'auto', 'when': 'has(?, x)', 'unique': true},"
          "{'name': 'End', 'trigger': 'auto', 'when': 'has(?, Crown)', 'effects': {'<END>': ''}},"
          "{'name': 'Late', 'trigger': 'auto', 'when': 'has(?, Crown)'}"),
      "r.ent", "thief(Bob). thief(Ann)."));

  test_play (game.world, "loot(Gem).");
  test_play (game.world, "loot(Crown).");
  test_assert_text (test_annals (game.world), "loot(Gem)+Take+Gasp loot(Crown)+Take+End");
  test_assert_text (test_query (game.world, "has(t, x)"), "has(Ann, Crown) has(Ann, Gem)");
  g_assert_cmpint (norn_world_status (game.world), ==, NORN_ENDED);
  norn_world_seek (game.world, (NornPlace){ 0, 1 });
  g_assert_cmpint (norn_world_status (game.world), ==, NORN_STALLED);
}

#define ERRAND                                                                                     \
  "q.quest",                                                                                       \
      "type T\n object key : T\n rel Held(T)\n rel Near(T)\n"                                      \
      " action Init:; pre; rem; add Near(key)\n"                                                   \
      " action Take:; x : T; pre Near(x); rem Near(x); add Held(x)\n"                              \
      " main_quest Fetch:; preconditions:; goal: Held(key); actions: Take; objects: key; subquests:\n"

static void
test_auto_events_come_before_and_after_quests (void)
{
  g_auto (TestRules) game = test_game_start (TEST_FILES (
      MAIN (
          "{'name': 'Return', 'trigger': 'auto', 'when': '~near(Key) & ~held(Key)', 'do': '+near(Key)'},"
          "{'name': 'Hint', 'trigger': 'auto', 'when': 'quest_status(Fetch, Reachable)'},"
          "{'name': 'Grip', 'trigger': 'auto', 'when': 'held(x)'},"
          "{'name': 'Reward', 'trigger': 'auto', 'when': 'quest_status(Fetch, Done)',"
          " 'effects': {'gold': '+= 5', 'mood': 'glad'}}"),
      ERRAND));

  test_play (game.world, "~near(Key).");
  g_assert_cmpint (norn_world_standing (game.world, 0).status, ==, NORN_QUEST_REACHABLE);
  test_play (game.world, "Take(key)");
  test_assert_text (test_annals (game.world), "Hint ~near(Key)+Return Take(key)+Grip+Reward");
  test_assert_text (test_state (game.world, TRUE), "gold=15@2; mood=glad@2");
  norn_world_restart (game.world, 2);
  g_assert_cmpint (test_catch_up (game.world, NORN_UNLIMITED), ==, NORN_OK);
  test_assert_text (test_annals (game.world), "Hint");
}

#define COUNTER(limit)                                                                             \
  MAIN ("{'name': 'Count', 'trigger': 'auto', 'when': 'on(?) & gold(g) & g < " limit "',"          \
        " 'effects': {'gold': '+= 1', 'mood': 'tired'}}")

static void
test_too_many_auto_events_refuse_their_step (void)
{
  g_auto (TestRules) enough = test_game_start (TEST_FILES (COUNTER ("10010")));
  g_auto (TestRules) excess = test_game_start (TEST_FILES (COUNTER ("10011")));
  g_autofree char *fault = NULL;

  g_assert_cmpint (test_play (enough.world, "on(1)."), ==, NORN_OK);
  g_assert_cmpuint (norn_world_count_occurrences (enough.world, (NornPlace){ 0, 1 }), ==, 10000);
  g_assert_cmpint (test_play (excess.world, "on(1)."), ==, NORN_REFUSED);
  fault = norn_describe_fault (excess.world);
  g_assert_true (g_str_has_prefix (fault, "This step has more than 10,000 auto events, and Count"));
  g_assert_cmpuint (norn_locate_fault (excess.world).line, ==, 1);
  test_assert_text (test_state (excess.world, FALSE), "gold=10");
  test_assert_text (test_query (excess.world, "gold(g)"), "gold(10)");
}

static void
test_too_many_at_the_start_are_a_fault (void)
{
  g_autoptr (NornCompilation) compilation =
      test_game (TEST_FILES (COUNTER ("99999"), "r.ent", "on(1)."));
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  g_assert_cmpint (test_catch_up (world, 1000), ==, NORN_FAULT);
  g_assert_cmpint (test_catch_up (world, 1000), ==, NORN_FAULT);
  g_assert_cmpint (norn_world_step (world), ==, NORN_UNSETTLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/triggers/plays-are-listed-in-name-order", test_plays_are_listed_in_name_order);
  g_test_add_func ("/triggers/a-play-draws-what-it-is-not-given",
                   test_a_play_draws_what_it_is_not_given);
  g_test_add_func ("/triggers/arguments-may-be-numbers-and-dice",
                   test_arguments_may_be_numbers_and_dice);
  g_test_add_func ("/triggers/an-open-argument-may-be-dice", test_an_open_argument_may_be_dice);
  g_test_add_func ("/triggers/the-player-has-dice-of-their-own",
                   test_the_player_has_dice_of_their_own);
  g_test_add_func ("/triggers/an-auto-event-occurs-once-for-each-new-binding",
                   test_an_auto_event_occurs_once_for_each_new_binding);
  g_test_add_func ("/triggers/an-auto-event-must-still-be-eligible",
                   test_an_auto_event_must_still_be_eligible);
  g_test_add_func ("/triggers/auto-events-come-before-and-after-quests",
                   test_auto_events_come_before_and_after_quests);
  g_test_add_func ("/triggers/too-many-auto-events-refuse-their-step",
                   test_too_many_auto_events_refuse_their_step);
  g_test_add_func ("/triggers/too-many-at-the-start-are-a-fault",
                   test_too_many_at_the_start_are_a_fault);
  return g_test_run ();
}
