#include <string.h>

#include "play.h"
#include "support/scratch.h"

static void
test_a_refusal_lists_what_fails_first (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_ERRANDS);

  play_moves (play.world, "Rain Walk(home,ford) Steal(coin,ford)");
  test_assert_text (play_why (play.world, "Take(coin, ford)"),
                    "- Take(coin, ford) cannot be applied\n"
                    " - lies(Coin, Ford) does not hold\n"
                    "  - lies(Coin, Ford) was removed at step 3 by Steal(coin, ford)\n"
                    " + at(Ford) holds\n"
                    "  + at(Ford) was added at step 2 by Walk(home, ford)\n");
  test_assert_text (play_why (play.world, "Rain"), "- Rain() cannot be applied\n"
                                                   " - raining() holds, but must not\n"
                                                   "  - raining() was added at step 1 by Rain()\n");
  test_assert_text (play_why (play.world, "Obtain(key)"),
                    "- Obtain(key) cannot be applied\n"
                    " - It is N/A: it only stands for a subquest in a plan\n");
}

static void
test_a_fact_names_its_step_or_its_makers (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);

  test_assert_text (play_why (play.world, "At(home)"),
                    "+ at(Home) holds\n + at(Home) was added at the start by Init()\n");
  test_assert_text (play_why (play.world, "has(Key)"), "- has(Key) does not hold\n"
                                                       " - has(Key) has not been added\n"
                                                       " - Take(key, ?) would add it\n");
}

static void
test_a_lost_quest_is_told_as_it_stood_then (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);

  play_moves (play.world, "Rain Steal(key,mill) Walk(home,pit)");
  test_assert_text (play_why (play.world, "Fetch"),
                    "- Fetch is unreachable\n"
                    " - Steal(key, mill) put its goal out of reach at step 2\n"
                    "  - The plan needed lies(Key, Mill) for Take(key, mill)\n"
                    "   - lies(Key, Mill) was removed at step 2 by Steal(key, mill)\n"
                    "  - has(Key) is missing\n"
                    "   - Take(key, ?) would add it\n"
                    "    - lies(Key, ?) is missing for every object that fits\n"
                    "     - lies(Key, Mill) is missing\n"
                    "      - lies(Key, Mill) was removed at step 2 by Steal(key, mill)\n"
                    "      - None of the quest's actions adds it\n");
}

static void
test_a_goal_whose_parts_exclude_each_other (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_QUEST (
      "main_quest Q:; preconditions:", "goal:; At(pit); At(home); goal:; At(ford)"));

  test_assert_text (play_why (play.world, "Q"),
                    "+ Q is reachable\n"
                    " + It has a shortest plan, of length 1\n"
                    "  + Walk(home, ford)\n"
                    " - Goal 2 of 2 is not met yet\n"
                    "  - at(Ford) does not hold\n"
                    "   - at(Ford) has not been added\n"
                    " - Goal 1 of 2 was out of reach from the start\n"
                    "  - No sequence of the quest's actions meets the whole goal\n"
                    "   - at(Pit) does not hold\n"
                    "    - at(Pit) has not been added\n"
                    "   + at(Home) holds\n"
                    "    + at(Home) was added at the start by Init()\n");
}

static void
test_a_long_chain_is_followed_to_its_root (void)
{
  g_autoptr (GString) text = g_string_new (
      "type Room\n rel At(Room)\n rel Door(Room, Room)\n rel Locked(Room, Room)\n rel Key()\n rel Smith()\n");
  g_auto (Play) play = { 0 };
  g_autofree char *why = NULL;

  for (guint i = 0; i < 20; i++)
    g_string_append_printf (text, "object r%u : Room\n", i);
  g_string_append (text, "action Init:; pre; rem; add At(r0); Locked(r3, r4)");
  for (guint i = 0; i < 19; i++)
    if (i != 3)
      g_string_append_printf (text, "; Door(r%u, r%u); Door(r%u, r%u)", i, i + 1, i + 1, i);
  g_string_append (
      text,
      "\naction Walk:; a : Room; b : Room; pre At(a); Door(a, b); rem At(a); add At(b)\n"
      "action Unlock:; a : Room; b : Room; pre At(a); Locked(a, b); Key(); rem; add Door(a, b)\n"
      "action Forge:; pre Smith(); rem; add Key()\n"
      "main_quest Q:; preconditions:; goal:; At(r19); actions:; Walk; Unlock; Forge; objects:; Room\n");
  play = play_start (text->str);
  why = play_why (play.world, "Q");
  g_assert_cmpstr (strstr (why, "  - Further"), ==,
                   "  - Further back, it comes to this\n"
                   "   - door(R3, R4) is missing\n"
                   "    - Unlock(r3, r4) would add it\n"
                   "     - key() is missing\n"
                   "      - Forge() would add it\n"
                   "       - smith() is missing\n"
                   "        - None of the quest's actions adds it\n");
}

static void
test_an_unlisted_object_is_named (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY "main_quest Q:; preconditions:; goal:; At(ford)"
                                               "; actions:; Walk; objects:; home; subquests:\n");

  test_assert_text (play_why (play.world, "Q"),
                    "- Q is unreachable\n"
                    " - Its goal was out of reach from the start\n"
                    "  - The quest cannot see at(Ford), since ford is not among its objects\n");
}

static void
test_closed_done_and_commanded_quests (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_ERRANDS
                                   "action Quit:; status Errands UNREACHABLE; pre; rem; add\n");

  test_assert_text (
      play_why (play.world, "GetCoin"),
      "- GetCoin has not opened\n"
      " - It opens once the plan of Errands begins with an N/A action that meets its goal\n"
      " - has(Key) does not hold\n"
      "  - has(Key) has not been added\n");
  play_moves (play.world, "Walk(home,ford) Walk(ford,mill) Take(key,mill) Quit");
  test_assert_text (play_why (play.world, "GetKey"),
                    "+ GetKey is done\n"
                    " + Its goal was met at step 3\n"
                    "  + has(Key) holds\n"
                    "   + has(Key) was added at step 3 by Take(key, mill)\n");
  test_assert_text (play_why (play.world, "Errands"),
                    "- Errands is unreachable\n - A status line of Quit() set that at step 4\n");
}

static void
test_a_mistyped_subject_gets_a_cause (void)
{
  const char *const cases[][2] = {
    { "Fetsh", "There is no quest named “Fetsh”. Did you mean “Fetch”?" },
    { "Wakl(home, ford)", "There is no action named “Wakl”. Did you mean “Walk”?" },
    { "Walk(home, frod)", "There is no object named “frod”. Did you mean “ford”?" },
    { "Walk(home)", "Walk takes 2 objects, not 1." },
    { "At(key)", "“key” is not of the type Place, which At needs there." },
    { "[moon] Fetch", "There is no world named “moon”. Check its spelling." },
    { "Walk(home",
      "“Walk(home” cannot be read. Write a name and then its objects, as in Walk(a, b)." },
  };
  g_autoptr (NornCompilation) compilation = play_compile (PLAY_VALLEY PLAY_FETCH);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      NornQuestSubject subject;

      g_assert_false (
          norn_look_up_quest_subject (compilation->program, cases[i][0], &subject, &error));
      g_assert_cmpstr (error->message, ==, cases[i][1]);
    }
}

static void
test_a_reopening_quest_says_what_it_lacks_now (void)
{
  g_auto (Play) play =
      play_start (PLAY_VALLEY PLAY_QUEST ("main_quest Q:; options:; reopens", "goal:; Has(key)"));

  play_moves (play.world, "Flood(ford,mill) Steal(key,mill) Pave(ford,mill)");
  test_assert_text (play_why (play.world, "Q"),
                    "- Q is unreachable\n"
                    " - Flood(ford, mill) put its goal out of reach at step 1\n"
                    "  - The plan needed road(Ford, Mill) for Walk(ford, mill)\n"
                    "   - road(Ford, Mill) was removed at step 1 by Flood(ford, mill)\n"
                    "  - It is still out of reach\n"
                    "   - has(Key) is missing\n"
                    "    - Take(key, ?) would add it\n"
                    "     - lies(Key, ?) is missing for every object that fits\n"
                    "      - lies(Key, Mill) is missing\n"
                    "       - lies(Key, Mill) was removed at step 2 by Steal(key, mill)\n"
                    "       - None of the quest's actions adds it\n");
}

static void
test_a_fact_that_rules_a_move_out_is_named (void)
{
  g_auto (Play) play = play_start (
      PLAY_VALLEY
      "action Buy:; t : Thing; pre ~Raining(); ~At(home); add Has(t)\n"
      "main_quest Q:; preconditions:; Raining(); goal:; Has(key); actions:; Walk; Buy; objects:; Place; Thing\n");

  play_moves (play.world, "Rain");
  test_assert_text (play_why (play.world, "Q"),
                    "- Q is unreachable\n"
                    " - Its goal was out of reach once it came up at step 1, after Rain()\n"
                    "  - No sequence of the quest's actions meets the whole goal\n"
                    "   - has(Key) does not hold\n"
                    "    - has(Key) has not been added\n"
                    "   - raining() rules out Buy(?), and none of the quest's actions removes it\n"
                    "    - raining() was added at step 1 by Rain()\n");
}

static void
test_a_plan_without_a_move_names_its_subquests (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_ERRANDS);
  g_autofree char *before = play_why (play.world, "Errands"), *after = NULL;

  play_moves (play.world, "Steal(key,mill)");
  after = play_why (play.world, "Errands");
  g_assert_null (strstr (before, "No subquest"));
  g_assert_nonnull (strstr (after, " - No subquest has a move for Obtain(key), which is N/A\n"
                                   "  - GetKey is unreachable\n"
                                   "  - GetCoin has not opened\n"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reasons/a-refusal-lists-what-fails-first",
                   test_a_refusal_lists_what_fails_first);
  g_test_add_func ("/reasons/a-fact-names-its-step-or-its-makers",
                   test_a_fact_names_its_step_or_its_makers);
  g_test_add_func ("/reasons/a-lost-quest-is-told-as-it-stood-then",
                   test_a_lost_quest_is_told_as_it_stood_then);
  g_test_add_func ("/reasons/a-goal-whose-parts-exclude-each-other",
                   test_a_goal_whose_parts_exclude_each_other);
  g_test_add_func ("/reasons/an-unlisted-object-is-named", test_an_unlisted_object_is_named);
  g_test_add_func ("/reasons/closed-done-and-commanded-quests",
                   test_closed_done_and_commanded_quests);
  g_test_add_func ("/reasons/a-mistyped-subject-gets-a-cause",
                   test_a_mistyped_subject_gets_a_cause);
  g_test_add_func ("/reasons/a-long-chain-is-followed-to-its-root",
                   test_a_long_chain_is_followed_to_its_root);
  g_test_add_func ("/reasons/a-reopening-quest-says-what-it-lacks-now",
                   test_a_reopening_quest_says_what_it_lacks_now);
  g_test_add_func ("/reasons/a-fact-that-rules-a-move-out-is-named",
                   test_a_fact_that_rules_a_move_out_is_named);
  g_test_add_func ("/reasons/a-plan-without-a-move-names-its-subquests",
                   test_a_plan_without_a_move_names_its_subquests);
  return g_test_run ();
}
