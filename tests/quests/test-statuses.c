#include "play.h"
#include "support/heap.h"
#include "support/scratch.h"

#define TO_THE_KEY "Walk(home, ford) Walk(ford, mill) Take(key, mill)"
#define AND_BACK " Walk(mill, ford) Walk(ford, home)"

/* Switching on lamps 0 to 17 and tying two of them needs a search, which never ends well. */
static char *
write_hard_quest (const char *options)
{
  GString *text = g_string_new ("type Lamp\n rel On(Lamp)\n rel Off(Lamp)\n rel Token(Lamp)\n");

  for (guint i = 0; i < 18; i++)
    g_string_append_printf (text, "object l%u : Lamp\n", i);
  g_string_append (text, "action Init:; pre; rem; add On(l0)");
  for (guint i = 1; i < 18; i++)
    g_string_append_printf (text, "; Off(l%u)", i);
  g_string_append (text,
                   "\naction Light:; a : Lamp; b : Lamp; pre Off(a); Off(b); rem Off(a); Off(b)"
                   "; add On(a); On(b)\n"
                   "action Dim:; a : Lamp; b : Lamp; pre On(a); On(b); rem On(a); On(b)"
                   "; add Off(a); Off(b)\n");
  g_string_append_printf (text, "main_quest All:%s; preconditions:; goal:", options);
  for (guint i = 0; i < 18; i++)
    g_string_append_printf (text, "; On(l%u)", i);
  g_string_append (text, "; goal:; On(l0); actions:; Light; Dim; objects:; Lamp; subquests:\n"
                         "main_quest One:; preconditions:; goal:; On(l1); actions:; Light"
                         "; objects:; l1; l2; subquests:\n");
  return g_string_free (text, FALSE);
}

static void
assert_standing (const NornWorld *world, const char *quest, const char *expected)
{
  test_assert_text (play_standing (world, quest), expected);
}

static void
test_a_plan_follows_the_player (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);

  assert_standing (play.world, "Fetch", "reachable 0: " TO_THE_KEY AND_BACK);
  play_moves (play.world, "Walk(home,ford) Walk(ford,mill) Walk(mill,ford)");
  assert_standing (play.world, "Fetch", "reachable 0: Walk(ford, mill) Take(key, mill)" AND_BACK);
  play_moves (play.world, "Walk(ford,mill) Take(key,mill) Walk(mill,ford) Walk(ford,home)");
  assert_standing (play.world, "Fetch", "done 0");
  play_moves (play.world, "Walk(home,pit)");
  assert_standing (play.world, "Fetch", "done 0");

  norn_world_seek (play.world, (NornPlace){ 0, 0 });
  g_assert_true (norn_world_is_planned (play.world));
  assert_standing (play.world, "Fetch", "reachable 0: " TO_THE_KEY AND_BACK);
}

static void
test_a_plan_that_still_works_is_kept (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);
  guint32 count;

  play_moves (play.world, "Rain");
  norn_world_quest_news (play.world, norn_world_place (play.world), &count);
  g_assert_cmpuint (count, ==, 0);
  g_assert_true (norn_world_standing (play.world, 0).is_shortest);

  play_moves (play.world, "Pave(home,mill)");
  assert_standing (play.world, "Fetch", "reachable 0: " TO_THE_KEY AND_BACK);
  g_assert_false (norn_world_standing (play.world, 0).is_shortest);
}

static void
test_goals_fall_for_good (void)
{
  g_auto (Play) play = play_start (
      PLAY_VALLEY PLAY_QUEST ("main_quest Q:; preconditions:", "goal:; At(mill); goal:; At(ford)"));

  play_moves (play.world, "Flood(ford,mill) Pave(ford,mill)");
  assert_standing (play.world, "Q", "reachable 1: Walk(home, ford)");
  play_moves (play.world, "Walk(home,pit) Pave(pit,ford)");
  assert_standing (play.world, "Q", "unreachable 1");
  g_assert_cmpuint (norn_world_standing (play.world, 0).since, ==, 3);
}

static void
test_reopens_tries_again (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_QUEST (
      "main_quest Q:; options:; reopens; preconditions:", "goal:; At(mill); goal:; At(ford)"));

  play_moves (play.world, "Walk(home,pit)");
  assert_standing (play.world, "Q", "unreachable 1");
  play_moves (play.world, "Flood(ford,mill) Pave(pit,ford)");
  assert_standing (play.world, "Q", "reachable 1: Walk(pit, ford)");
  play_moves (play.world, "Pave(pit,mill)");
  assert_standing (play.world, "Q", "reachable 0: Walk(pit, mill)");
}

static void
test_a_main_quest_waits_for_its_preconditions (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_QUEST (
      "main_quest Q:; preconditions:; Raining(); ~At(home)", "goal:; At(home)"));

  play_moves (play.world, "Rain");
  assert_standing (play.world, "Q", "inactive 0");
  play_moves (play.world, "Walk(home,ford)");
  assert_standing (play.world, "Q", "reachable 0: Walk(ford, home)");
}

static void
test_subquests_open_in_turn (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_ERRANDS);
  NornMove move = play_find_move (play.world, "Obtain(key)");
  guint32 quest;

  assert_standing (play.world, "Errands", "reachable 0: Obtain(key) Obtain(coin)");
  assert_standing (play.world, "GetKey", "reachable 0 under Errands: " TO_THE_KEY);
  assert_standing (play.world, "GetCoin", "inactive 0");
  g_assert_cmpint (norn_world_move (play.world, &move), ==, NORN_NOT_ELIGIBLE);
  g_assert_true (norn_world_next_move (play.world, NORN_NONE, &move, &quest));
  g_assert_cmpstr (norn_program_quest_name (play.compilation->program, quest), ==, "GetKey");

  play_moves (play.world, "Walk(home,ford) Walk(ford,mill) Take(key,mill)");
  assert_standing (play.world, "Errands", "reachable 0: Obtain(coin)");
  assert_standing (play.world, "GetKey", "done 0 under Errands");
  assert_standing (play.world, "GetCoin",
                   "reachable 0 under Errands: Walk(mill, ford) Take(coin, ford)");
}

static void
test_status_lines_override_finality (void)
{
  g_auto (Play) play = play_start (
      PLAY_VALLEY PLAY_ERRANDS
      "action Load:; status Errands UNREACHABLE; status GetKey DONE 0 PARENT Errands 0"
      "; status GetCoin ACTIVE 0 PARENT Errands 0; pre; rem; add\n"
      "action Reset:; status GetKey INACTIVE; status Errands INACTIVE; pre; rem; add\n");

  play_moves (play.world, "Load");
  assert_standing (play.world, "Errands", "unreachable 0");
  assert_standing (play.world, "GetKey", "done 0 under Errands");
  assert_standing (play.world, "GetCoin",
                   "reachable 0 under Errands: Walk(home, ford) Take(coin, ford)");
  play_moves (play.world, "Reset");
  assert_standing (play.world, "Errands", "reachable 0: Obtain(key) Obtain(coin)");
  assert_standing (play.world, "GetKey", "reachable 0 under Errands: " TO_THE_KEY);
}

static void
test_only_a_player_may_repeat_an_object (void)
{
  g_auto (Play) play =
      play_start (PLAY_VALLEY "main_quest Q:; preconditions:; goal:; Road(pit, pit)"
                              "; actions:; Pave; objects:; Place; subquests:\n");
  NornQuestFact fact;

  assert_standing (play.world, "Q", "unreachable 0");
  play_moves (play.world, "Pave(home,home) Walk(home,home)");
  g_assert_true (norn_look_up_quest_fact (play.compilation->program, "at(Home)", &fact, NULL));
  g_assert_true (norn_world_has_quest_fact (play.world, &fact));
}

static void
test_a_spent_limit_is_unknown (void)
{
  g_autofree char *text = write_hard_quest ("; options:; searchLimit 5");
  g_auto (Play) play = play_start (text);

  assert_standing (play.world, "All", "unknown 0");
  g_assert_cmpint (norn_world_standing (play.world, 0).grounds, ==, NORN_GROUNDS_SEARCH_LIMIT);
}

static void
test_a_search_can_be_stopped (void)
{
  g_autofree char *text = write_hard_quest ("");
  g_auto (Play) play = { play_compile (text) };
  NornPlanning *planning;
  NornMove move;

  play.world = test_world (play.compilation, 1);
  move = play_find_move (play.world, "Light(l1, l2)");
  g_assert_cmpint (norn_world_plan (play.world, 100000), ==, NORN_BUDGET_SPENT);
  g_assert_true (norn_world_quest_waits (play.world, 0));
  g_assert_cmpint (norn_world_move (play.world, &move), ==, NORN_UNSETTLED);

  planning = norn_world_lend_planning (play.world);
  g_assert_cmpint (norn_world_plan (play.world, 100000), ==, NORN_UNSETTLED);
  norn_world_stop_planning (play.world);
  play_plan (play.world, 100000);
  g_assert_cmpint (norn_planning_run (planning, 1000), ==, NORN_BUDGET_SPENT);
  norn_world_return_planning (play.world, planning);
  g_assert_cmpint (norn_world_standing (play.world, 0).grounds, ==, NORN_GROUNDS_STOPPED);
  assert_standing (play.world, "One", "reachable 0: Light(l1, l2)");
}

static void
test_a_lent_search_comes_back_to_its_step (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);
  NornMove move = play_find_move (play.world, "Flood(ford, mill)");
  NornPlanning *planning = NULL;

  g_assert_cmpint (norn_world_move (play.world, &move), ==, NORN_OK);
  while (planning == NULL && norn_world_plan (play.world, 1) == NORN_BUDGET_SPENT)
    planning = norn_world_lend_planning (play.world);
  norn_world_seek (play.world, (NornPlace){ 0, 0 });
  play_moves (play.world, "Walk(home,ford)");
  g_assert_cmpint (norn_planning_run (planning, NORN_UNLIMITED), ==, NORN_OK);
  norn_world_return_planning (play.world, planning);

  norn_world_seek (play.world, (NornPlace){ 0, 1 });
  play_plan (play.world, 1);
  assert_standing (play.world, "Fetch", "unreachable 0");
}

static void
test_a_replay_keeps_a_refused_move (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_FETCH);
  g_autoptr (GString) text = g_string_new (PLAY_VALLEY PLAY_FETCH);
  g_autoptr (NornCompilation) edited = NULL;
  g_autoptr (NornWorld) changed = NULL, restored = NULL;
  g_autofree char *portrait = NULL;

  play_moves (play.world, "Walk(home,ford) Take(coin,ford) Walk(ford,mill)");
  g_string_replace (text, "Lies(coin, ford)", "Lies(coin, pit)", 0);
  edited = play_compile (text->str);
  changed = test_replay (play.world, edited, 1);
  g_assert_cmpuint (norn_world_branch (changed, 0).first_difference, ==, 2);
  g_assert_cmpint (norn_world_step_info (changed, (NornPlace){ 0, 2 }).kind, ==,
                   NORN_STEP_VOID_MOVE);
  g_assert_cmpstr (norn_world_step_info (changed, (NornPlace){ 0, 2 }).statement, ==,
                   "Take(coin, ford)");

  restored = test_replay (changed, play.compilation, 1);
  play_plan (restored, 1);
  portrait = play_portrait (play.world);
  test_assert_text (play_portrait (restored), portrait);
}

/* Does each call again if memory ran out. */
#define PERSIST(call)                                                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    NornStatus status = (call);                                                                    \
    g_assert_cmpint (status == NORN_NO_MEMORY ? (call) : status, ==, NORN_OK);                     \
  }                                                                                                \
  G_STMT_END

static char *
play_through (const NornCompilation *compilation, TestHeap *heap)
{
  const char *const moves[] = { "Walk(home, ford)", "Walk(ford, mill)", "Take(key, mill)",
                                "Steal(coin, ford)" };
  NornWorldConfig config = { test_heap_allocator (heap) };
  g_autoptr (NornWorld) world = NULL, copy = NULL;
  NornReason *reason;

  PERSIST (norn_world_new (compilation->program, &config, &world));
  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    {
      NornMove move = play_find_move (world, moves[i]);

      PERSIST (norn_world_plan (world, NORN_UNLIMITED));
      PERSIST (norn_world_move (world, &move));
    }
  PERSIST (norn_world_copy (world, &copy));
  PERSIST (norn_world_plan (copy, NORN_UNLIMITED));
  PERSIST (norn_why_quest (copy, 1, NORN_UNLIMITED, NULL, &reason));
  norn_reason_free (copy, reason);
  return play_portrait (copy);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation = play_compile (PLAY_VALLEY PLAY_ERRANDS);
  TestHeap whole = { 0 };
  g_autofree char *expected = play_through (compilation, &whole);

  for (guint request = 1; request <= whole.requests; request++)
    {
      TestHeap heap = { .failing_request = request };

      test_assert_text (play_through (compilation, &heap), expected);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

/* Quest Qn is to take the thing tn. */
static char *
write_chores (guint count)
{
  GString *text = g_string_new ("type Thing\n rel Lies(Thing)\n rel Has(Thing)\n"
                                "action Take:; t : Thing; pre Lies(t); rem Lies(t); add Has(t)\n"
                                "action Skip:; status Q2 DONE 0\n");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text,
                            "object t%u : Thing\n"
                            "main_quest Q%u:; goal:; Has(t%u); actions:; Take; objects:; t%u\n",
                            i, i, i, i);
  g_string_append (text, "action Init:; add");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "; Lies(t%u)", i);
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

static void
test_a_move_costs_only_the_quests_that_it_touches (void)
{
  g_autofree char *text = write_chores (1000);
  g_auto (Play) play = play_start (text);
  const char *const moves[] = { "Take(t1)", "Skip" };

  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    {
      NornMove move = play_find_move (play.world, moves[i]);

      g_assert_cmpint (norn_world_move (play.world, &move), ==, NORN_OK);
      g_assert_cmpint (norn_world_plan (play.world, 1000), ==, NORN_OK);
    }
  assert_standing (play.world, "Q1", "done 0");
  assert_standing (play.world, "Q2", "done 0");
  assert_standing (play.world, "Q3", "reachable 0: Take(t3)");
}

static void
test_conditions_about_unlisted_objects_are_watched (void)
{
  g_auto (Play) play = play_start (
      PLAY_VALLEY
      "action N/A Obtain:; t : Thing; add Has(t)\n"
      "main_quest Late:; preconditions:; At(ford); goal:; Has(key); actions:; Obtain; objects:; key\n"
      "main_quest Early:; goal:; Has(coin); actions:; Obtain; objects:; coin; subquests:; Sub\n"
      "quest Sub:; preconditions:; At(ford); goal:; Has(coin); actions:; Take; objects:; coin; ford\n"
      "main_quest A:; goal:; At(pit); objects:; pit\n main_quest B:; goal:; At(pit); objects:; pit\n"
      "main_quest C:; goal:; At(pit); objects:; pit\n");

  play_moves (play.world, "Walk(home,ford)");
  assert_standing (play.world, "Late", "reachable 0: Obtain(key)");
  assert_standing (play.world, "Sub", "reachable 0 under Early: Take(coin, ford)");
}

static void
test_the_rest_of_a_plan_is_not_stored_again (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_ERRANDS);
  guint32 errands = norn_program_find_quest (play.compilation->program, "Errands");
  NornPlan whole = norn_world_standing (play.world, errands).plan;

  play_moves (play.world, "Walk(home,ford) Walk(ford,mill) Take(key,mill)");
  g_assert_cmpuint (norn_world_standing (play.world, errands).plan.start, ==, whole.start + 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/statuses/a-plan-follows-the-player", test_a_plan_follows_the_player);
  g_test_add_func ("/statuses/a-plan-that-still-works-is-kept",
                   test_a_plan_that_still_works_is_kept);
  g_test_add_func ("/statuses/goals-fall-for-good", test_goals_fall_for_good);
  g_test_add_func ("/statuses/reopens-tries-again", test_reopens_tries_again);
  g_test_add_func ("/statuses/a-main-quest-waits-for-its-preconditions",
                   test_a_main_quest_waits_for_its_preconditions);
  g_test_add_func ("/statuses/subquests-open-in-turn", test_subquests_open_in_turn);
  g_test_add_func ("/statuses/status-lines-override-finality", test_status_lines_override_finality);
  g_test_add_func ("/statuses/only-a-player-may-repeat-an-object",
                   test_only_a_player_may_repeat_an_object);
  g_test_add_func ("/statuses/a-spent-limit-is-unknown", test_a_spent_limit_is_unknown);
  g_test_add_func ("/statuses/a-search-can-be-stopped", test_a_search_can_be_stopped);
  g_test_add_func ("/statuses/a-lent-search-comes-back-to-its-step",
                   test_a_lent_search_comes_back_to_its_step);
  g_test_add_func ("/statuses/a-replay-keeps-a-refused-move", test_a_replay_keeps_a_refused_move);
  g_test_add_func ("/statuses/any-allocation-may-fail", test_any_allocation_may_fail);
  g_test_add_func ("/statuses/a-move-costs-only-the-quests-that-it-touches",
                   test_a_move_costs_only_the_quests_that_it_touches);
  g_test_add_func ("/statuses/conditions-about-unlisted-objects-are-watched",
                   test_conditions_about_unlisted_objects_are_watched);
  g_test_add_func ("/statuses/the-rest-of-a-plan-is-not-stored-again",
                   test_the_rest_of_a_plan_is_not_stored_again);
  return g_test_run ();
}
