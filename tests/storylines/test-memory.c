/* A game goes the same way whichever allocation fails, and however its work is sliced. */
#include "game.h"
#include "support/heap.h"

static NornCompilation *
compile_game (void)
{
  return test_game (TEST_FILES (
      "main.json",
      "{'clock': 'year', 'variables': {'gold': 5}, 'events': ["
      " {'name': 'Found', 'trigger': 'auto', 'when': 'year(y) & y < 2', 'do': '+town(y)'},"
      " {'name': 'Pay', 'trigger': 'player', 'params': ['n'], 'when': 'gold(g) & g >= n',"
      "  'effects': {'gold': '-= n'}}]}",
      "town.json",
      "{'each': 'town(t)', 'variables': {'folk': 1}, 'starting_state': {'size': 'camp', 'sells': 'ore'},"
      " 'events': [{'name': 'Rain', 'effects': {'sky': '+cloud'}},"
      " {'name': 'Grow', 'effects': {'folk': '+= 1d3', 'sells': '+ore'}},"
      " {'name': 'Boom', 'trigger': 'auto', 'preconditions': {'folk': '> 1'}, 'effects': {'size': 'city'},"
      "  'outcomes': [{'name': 'Calm'}, {'name': 'Riot'}]},"
      " {'name': 'Buy', 'trigger': 'player', 'params': ['good', 't'], 'when': 'sells(t, good)',"
      "  'effects': {'sells': '-ore'}}]}",
      "r.ent", "town(A). ergo size(A, Camp)."));
}

static NornWorld *
replay (const NornWorld *world, const NornWorldConfig *config)
{
  NornReplay *replay;
  NornWorld *replayed;

  while (norn_replay_new (world, norn_world_program (world), config, &replay) != NORN_OK)
    continue;
  while (norn_replay_run (replay, 3, &replayed) != NORN_OK)
    continue;
  norn_replay_free (replay);
  return replayed;
}

static char *
play_through (const NornCompilation *compilation, TestHeap *heap, gint64 budget)
{
  NornWorldConfig config = { test_heap_allocator (heap), 1 };
  g_autoptr (NornWorld) world = NULL, copy = NULL, replayed = NULL;
  g_autofree char *plays = NULL, *annals = NULL, *survey = NULL;

  while (norn_world_new (compilation->program, &config, &world) != NORN_OK)
    continue;
  g_assert_cmpint (test_catch_up (world, budget), ==, NORN_OK);
  g_assert_cmpint (test_act (world, "A:Grow"), ==, NORN_OK);
  g_assert_cmpint (test_act (world, "Buy Ore A"), ==, NORN_OK);
  for (guint i = 0; i < 5; i++)
    {
      while (norn_world_step (world) != NORN_OK)
        continue;
      g_assert_cmpint (test_catch_up (world, budget), ==, NORN_OK);
    }
  while (norn_world_copy (world, &copy) != NORN_OK)
    continue;
  g_assert_cmpint (test_catch_up (copy, budget), ==, NORN_OK);
  g_assert_cmpint (test_act (copy, "Pay 2"), ==, NORN_OK);
  replayed = replay (copy, &config);
  g_assert_cmpint (test_catch_up (replayed, budget), ==, NORN_OK);
  g_assert_cmpuint (norn_world_branch (replayed, 0).first_difference, ==, NORN_NONE);
  plays = test_plays (replayed, "Buy");
  annals = test_annals (replayed);
  survey = test_survey (replayed);
  return g_strjoin ("\n", plays, annals, survey, NULL);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation = compile_game ();
  TestHeap whole = { 0 };
  g_autofree char *expected = play_through (compilation, &whole, NORN_UNLIMITED);

  g_assert_true (
      g_str_has_prefix (expected, "Buy(Ore, 0) Buy(Ore, 1) Buy(Ore, A)\nFound A:Grow+A:Boom/"));
  for (guint request = 1; request <= whole.requests; request++)
    {
      TestHeap heap = { .failing_request = request };

      test_assert_text (play_through (compilation, &heap, NORN_UNLIMITED), expected);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

static void
test_slicing_changes_nothing (void)
{
  g_autoptr (NornCompilation) compilation = compile_game ();
  g_autofree char *expected = play_through (compilation, &(TestHeap){ 0 }, NORN_UNLIMITED);

  for (gint64 budget = 1; budget < 500; budget += 1 + budget / 4)
    test_assert_text (play_through (compilation, &(TestHeap){ 0 }, budget), expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/memory/any-allocation-may-fail", test_any_allocation_may_fail);
  g_test_add_func ("/memory/slicing-changes-nothing", test_slicing_changes_nothing);
  return g_test_run ();
}
