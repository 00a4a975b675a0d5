#include "support/plain.h"
#include "support/worlds.h"

/* A road with one way along it, and a detour that is never drawn. */
static NornCompilation *
road (const char *second_effects, const char *detour_keys)
{
  g_autofree char *text = g_strdup_printf (
      "{'starting_state': {'at': 'home'}, 'events': ["
      "{'name': 'leave', 'preconditions': {'at': 'home'}, 'effects': {'at': 'ford'}},"
      "{'name': 'cross', 'preconditions': {'at': 'ford'}, 'effects': {%s}},"
      "{'name': 'rest', 'preconditions': {'at': 'inn'}},"
      "{'weight': -99, %s}]}",
      second_effects, detour_keys);

  return test_program (text);
}

#define TO_INN "'at': 'inn'"
#define FISH "'name': 'fish', 'preconditions': {'at': 'ford'}"

/* Branch 0 is "leave, cross, rest, rest"; branch 1 is "leave, fish, cross, (purse), rest". */
static NornWorld *
travel (const NornCompilation *compilation)
{
  NornWorld *world = test_world (compilation, 1);

  norn_world_run (world, 4, NULL);
  norn_world_seek (world, (NornPlace){ 0, 1 });
  test_force (world, "fish");
  norn_world_step (world);
  norn_world_edit (world, &(NornEdit){ NORN_EFFECT_ADD, "purse", "coin" });
  norn_world_step (world);
  return world;
}

static void
test_choices_go_by_name (void)
{
  g_autoptr (NornCompilation) before = road (TO_INN, FISH);
  g_autoptr (NornCompilation) after = test_program (
      "{'events': [{'weight': -99, " FISH "}, {'name': 'rest', 'preconditions': {'at': 'inn'}},"
      "{'name': 'cross', 'preconditions': {'at': 'ford'}, 'effects': {'at': 'inn'}},"
      "{'name': 'leave', 'preconditions': {'at': 'home'}, 'effects': {'at': 'ford'}}],"
      "'starting_state': {'at': 'home'}}");
  g_autoptr (NornWorld) original = travel (before);
  g_autoptr (NornWorld) world = test_replay (original, after, 2);

  test_assert_text (test_story (world, 0), "leave, cross, rest, rest");
  test_assert_text (test_story (world, 1), "leave, fish, cross, (purse), rest");
  test_assert_text (test_state (world, TRUE), "at=inn@3; purse=coin@4");
  g_assert_cmpint (norn_world_step_info (world, (NornPlace){ 1, 2 }).kind, ==, NORN_STEP_FORCED);
  g_assert_cmpuint (norn_world_branch (world, 0).first_difference, ==, NORN_NONE);
  g_assert_cmpuint (norn_world_branch (world, 1).first_difference, ==, NORN_NONE);
}

static void
test_a_changed_effect_is_the_first_difference (void)
{
  g_autoptr (NornCompilation) before = road (TO_INN, FISH),
                              after = road (TO_INN ", 'boots': 'wet'", FISH);
  g_autoptr (NornWorld) original = travel (before);
  g_autoptr (NornWorld) world = test_replay (original, after, 100);

  g_assert_cmpuint (norn_world_branch (world, 0).first_difference, ==, 2);
  g_assert_cmpuint (norn_world_branch (world, 1).first_difference, ==, 3);
}

static void
test_a_forced_event_that_is_gone_gives_way_to_a_draw (void)
{
  g_autoptr (NornCompilation) before = road (TO_INN, FISH),
                              after =
                                  road (TO_INN, "'name': 'angle'}, {'weight': -99, 'name': 'swim'");
  g_autoptr (NornWorld) original = travel (before);
  g_autoptr (NornWorld) world = test_replay (original, after, 100);
  NornStepInfo info = norn_world_step_info (world, (NornPlace){ 1, 2 });

  test_assert_text (test_story (world, 1), "leave, cross, rest, (purse), rest");
  g_assert_cmpint (info.kind, ==, NORN_STEP_REFUSED);
  g_assert_cmpstr (info.refused, ==, "fish");
  g_assert_cmpuint (norn_world_branch (world, 0).first_difference, ==, NORN_NONE);
  g_assert_cmpuint (norn_world_branch (world, 1).first_difference, ==, 2);
}

static void
test_a_renamed_event_is_the_same_event (void)
{
  g_autoptr (NornCompilation) before = road (TO_INN, FISH),
                              after = road (TO_INN, "'name': 'angle'");
  g_autoptr (NornWorld) original = travel (before);
  g_autoptr (NornWorld) world = test_replay (original, after, 100);

  test_assert_text (test_story (world, 1), "leave, angle, cross, (purse), rest");
  g_assert_cmpint (norn_world_step_info (world, (NornPlace){ 1, 2 }).kind, ==, NORN_STEP_FORCED);
  g_assert_cmpuint (norn_world_branch (world, 1).first_difference, ==, NORN_NONE);
}

static void
test_a_history_that_ends_or_stalls_sooner (void)
{
  g_autoptr (NornCompilation) before = road (TO_INN, FISH);
  g_autoptr (NornCompilation) ending = road (TO_INN ", '<END>': ''", FISH),
                              stalling = road ("'at': 'nowhere'", FISH);
  g_autoptr (NornWorld) original = travel (before);
  g_autoptr (NornWorld) ended = test_replay (original, ending, 1),
                        stalled = test_replay (original, stalling, 1);

  test_assert_text (test_story (ended, 1), "leave, fish, cross");
  g_assert_cmpuint (norn_world_branch (ended, 0).first_difference, ==, 3);
  g_assert_cmpuint (norn_world_place (ended).step, ==, 3);
  test_assert_text (test_story (stalled, 1), "leave, fish, cross, (purse)");
}

static NornCompilation *
random_program (GRand *rand, guint events)
{
  g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, events, 2, 1);
  g_autofree char *json = plain_ruleset_to_json (ruleset);

  return test_program (json);
}

static void
play_at_random (NornWorld *world, GRand *rand, guint events)
{
  for (int move = 0; move < 40; move++)
    {
      guint32 branch = g_rand_int (rand) % norn_world_count_branches (world);

      norn_world_run (world, g_rand_int (rand) % 3, NULL);
      if (move % 4 == 0)
        norn_world_edit (
            world, &(NornEdit){ g_rand_int (rand) % 4, g_rand_boolean (rand) ? "t0" : "t1", "a" });
      else if (move % 4 == 1)
        norn_world_force (world, NORN_MAIN, g_rand_int (rand) % events);
      else if (move % 4 == 2)
        norn_world_reroll (world, g_rand_int (rand));
      else
        norn_world_seek (
            world, (NornPlace){ branch, g_rand_int (rand)
                                            % (norn_world_branch (world, branch).length + 1) });
    }
}

static void
sum_change (void *data, uint32_t storyline, const char *tag, const char *label, int32_t copies)
{
  /* Counted, not listed, since their order is not promised. */
  *(guint *) data += (g_str_hash (tag) * 1000003 ^ g_str_hash (label)) * (guint) copies;
}

static gboolean
steps_are_alike (const NornWorld *one, const NornWorld *other, NornPlace place)
{
  guint changes[2] = { 0 };

  norn_world_visit_changes (one, place, sum_change, &changes[0]);
  norn_world_visit_changes (other, place, sum_change, &changes[1]);
  return changes[0] == changes[1]
         && norn_world_step_info (one, place).event == norn_world_step_info (other, place).event;
}

static void
check_first_difference (const NornWorld *original, const NornWorld *world, guint32 branch)
{
  NornBranchInfo old = norn_world_branch (original, branch),
                 new = norn_world_branch (world, branch);
  guint32 step = 1;

  while (step <= MIN (old.length, new.length)
         && steps_are_alike (original, world, (NornPlace){ branch, step }))
    step++;
  g_assert_cmpuint (new.first_difference, ==,
                    step > old.length && step > new.length ? NORN_NONE : step);
}

/* Under other sources a history may stall, end or refuse its choices, but none of them is lost. */
static void
test_undoing_an_edit_brings_the_history_back (void)
{
  for (guint seed = 1; seed <= 500; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (NornCompilation) before = random_program (rand, 5),
                                  after = random_program (rand, 1 + seed % 5);
      g_autoptr (NornWorld) original = test_world (before, seed), edited = NULL, restored = NULL;
      g_autofree char *portrait = NULL;

      play_at_random (original, rand, 5);
      portrait = test_portrait (original);
      edited = test_replay (original, after, 7);
      for (guint32 branch = 0; branch < norn_world_count_branches (original); branch++)
        check_first_difference (original, edited, branch);
      restored = test_replay (edited, before, 7);
      norn_world_seek (restored, norn_world_place (original));
      test_assert_text (test_portrait (restored), portrait);
    }
}

/* What is played on top of a replay that fell short must itself replay exactly. */
static void
test_going_on_after_a_replay (void)
{
  for (guint seed = 1; seed <= 500; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (NornCompilation) before = random_program (rand, 5),
                                  after = random_program (rand, 3);
      g_autoptr (NornWorld) original = test_world (before, seed), edited = NULL, again = NULL;
      g_autofree char *portrait = NULL;

      play_at_random (original, rand, 5);
      edited = test_replay (original, after, 7);
      play_at_random (edited, rand, 3);
      portrait = test_portrait (edited);
      again = test_replay (edited, after, 7);
      test_assert_text (test_portrait (again), portrait);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/replay/a-renamed-event-is-the-same-event",
                   test_a_renamed_event_is_the_same_event);
  g_test_add_func ("/replay/choices-go-by-name", test_choices_go_by_name);
  g_test_add_func ("/replay/a-changed-effect-is-the-first-difference",
                   test_a_changed_effect_is_the_first_difference);
  g_test_add_func ("/replay/a-forced-event-that-is-gone-gives-way-to-a-draw",
                   test_a_forced_event_that_is_gone_gives_way_to_a_draw);
  g_test_add_func ("/replay/a-history-that-ends-or-stalls-sooner",
                   test_a_history_that_ends_or_stalls_sooner);
  g_test_add_func ("/replay/undoing-an-edit-brings-the-history-back",
                   test_undoing_an_edit_brings_the_history_back);
  g_test_add_func ("/replay/going-on-after-a-replay", test_going_on_after_a_replay);
  return g_test_run ();
}
