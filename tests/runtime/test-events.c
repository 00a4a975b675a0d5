/* What a ruleset means, case by case. */
#include <math.h>

#include "support/worlds.h"

static char *
state_after (const char *start, const char *effect)
{
  g_autofree char *text = g_strdup_printf (
      "{'starting_state': {'t': %s}, 'events': [{'name': 'e', 'effects': {'t': '%s'}}]}", start,
      effect);
  g_autoptr (NornCompilation) compilation = test_program (text);
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  test_force (world, "e");
  return test_state (world, FALSE);
}

static gboolean
passes (const char *start, const char *condition)
{
  g_autofree char *text = g_strdup_printf (
      "{'starting_state': {'t': %s}, 'events': [{'name': 'e', 'preconditions': {'t': '%s'}}]}",
      start, condition);
  g_autoptr (NornCompilation) compilation = test_program (text);
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  return norn_world_is_eligible (world, NORN_MAIN, 0);
}

static double
first_probability (const char *text)
{
  g_autoptr (NornCompilation) compilation = test_program (text);
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  return norn_world_probability (world, NORN_MAIN, 0);
}

static void
test_a_tag_holds_a_list (void)
{
  test_assert_text (state_after ("['x']", "+y; +x"), "t=x,y,x");
  test_assert_text (state_after ("['x', 'y', 'x']", "-x"), "t=y,x");
  test_assert_text (state_after ("['x']", "-y"), "t=x");
  test_assert_text (state_after ("['x', 'y', 'y']", "y"), "t=y");
  test_assert_text (state_after ("['x', 'y']", ""), "");
  test_assert_text (state_after ("['x', 'y']", "  "), "");
  test_assert_text (state_after ("'x'", "+y; z; +w;"), "t=z,w");
  test_assert_text (state_after ("'x'", ";"), "t=x");
  test_assert_text (state_after ("'x'", "- x ; + y z "), "t=y z");
  test_assert_text (state_after ("''", "+-1"), "t=-1");
}

static void
test_conditions (void)
{
  g_assert_true (passes ("['x', 'y']", "x; y"));
  g_assert_false (passes ("['x']", "x; y"));
  g_assert_true (passes ("['y']", "!x"));
  g_assert_false (passes ("[]", "!x"));
  g_assert_false (passes ("['x', 'y']", "!x"));
  g_assert_true (passes ("[]", "!"));
  g_assert_false (passes ("['x']", "!"));
  g_assert_true (passes ("['x']", "*"));
  g_assert_false (passes ("[]", "*"));
  g_assert_false (passes ("['x']", "X"));
  g_assert_true (passes ("['cafe\\u0301']", "café"));
}

static void
test_odds_follow_weight_influences_and_stability (void)
{
  g_assert_cmpfloat_with_epsilon (
      first_probability (
          "{'starting_state': {'a': 'x', 'b': 'y'}, 'events': [{'name': 'quake', 'weight': -2,"
          " 'influences': {'a': {'*': 1.5, 'x; z': 9}, 'b': {'y': -1}}}, {'name': 'calm'}]}"),
      exp (-1.5) / (1 + exp (-1.5)), 1e-15);
  g_assert_cmpfloat_with_epsilon (
      first_probability ("{'stability': 2, 'events': [{'name': 'a', 'weight': 1}, {'name': 'b'}]}"),
      exp (2) / (1 + exp (2)), 1e-15);
  g_assert_cmpfloat (
      first_probability (
          "{'stability': 0, 'events': [{'name': 'a', 'weight': 1000}, {'name': 'b'}]}"),
      ==, 0.5);
}

static void
test_extreme_weights_give_right_odds (void)
{
  double expected = exp (1) / (1 + exp (1));

  g_assert_cmpfloat_with_epsilon (
      first_probability (
          "{'events': [{'name': 'a', 'weight': 1000}, {'name': 'b', 'weight': 999}, {'name': 'c'}]}"),
      expected, 1e-13);
  g_assert_cmpfloat_with_epsilon (
      first_probability (
          "{'events': [{'name': 'a', 'weight': -1000}, {'name': 'b', 'weight': -1001}]}"),
      expected, 1e-13);
  g_assert_cmpfloat (
      first_probability (
          "{'events': [{'name': 'a', 'weight': -1000}, {'name': 'b', 'weight': 1000, 'preconditions': {'t': '*'}}]}"),
      ==, 1);
  g_assert_cmpfloat (
      first_probability (
          "{'stability': 1e100, 'events': [{'name': 'a', 'weight': 1e100}, {'name': 'b', 'weight': 1e100}]}"),
      ==, 0.5);
}

static void
test_an_ending_applies_its_other_effects (void)
{
  g_autoptr (NornCompilation) compilation =
      test_program ("{'events': [{'name': 'e', 'effects': {'a': 'x', '<END>': '', 'b': 'y'}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  guint32 taken;

  g_assert_cmpint (norn_world_run (world, 5, &taken), ==, NORN_ENDED);
  g_assert_cmpuint (taken, ==, 1);
  test_assert_text (test_state (world, FALSE), "a=x; b=y");
  g_assert_cmpint (norn_world_force (world, NORN_MAIN, 0), ==, NORN_ENDED);
  g_assert_cmpint (norn_world_edit (world, &(NornEdit){ NORN_EFFECT_CLEAR, "a" }), ==, NORN_ENDED);
  g_assert_cmpfloat (norn_world_probability (world, NORN_MAIN, 0), ==, 0);
}

static void
test_an_edit_ends_a_stall (void)
{
  g_autoptr (NornCompilation) compilation =
      test_program ("{'events': [{'name': 'e', 'preconditions': {'t': '*'}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  g_assert_cmpint (norn_world_step (world), ==, NORN_STALLED);
  g_assert_cmpint (norn_world_force (world, NORN_MAIN, 0), ==, NORN_NOT_ELIGIBLE);
  g_assert_cmpint (norn_world_force (world, NORN_MAIN, 1), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_edit (world, &(NornEdit){ NORN_EFFECT_ADD, "t", "" }), ==,
                   NORN_INVALID);
  g_assert_cmpint (norn_world_edit (world, &(NornEdit){ NORN_EFFECT_ADD, "t", "a new label" }), ==,
                   NORN_OK);
  g_assert_cmpint (norn_world_step (world), ==, NORN_OK);
  test_assert_text (test_story (world, 0), "(t), e");
}

static guint32
count_steps (const char *ruleset_keys, const char *event_keys, gboolean no_repeat)
{
  g_autofree char *text =
      g_strdup_printf ("{%s 'events': [{%s 'name': 'e'}]}", ruleset_keys, event_keys);
  g_autoptr (NornCompilation) compilation = test_program (text);
  g_autoptr (NornWorld) world = NULL;
  guint32 taken;

  g_assert_cmpint (
      norn_world_new (compilation->program, &(NornWorldConfig){ .no_repeat = no_repeat }, &world),
      ==, NORN_OK);
  norn_world_run (world, 5, &taken);
  return taken;
}

static void
test_unique_overrides_either_way (void)
{
  g_assert_cmpuint (count_steps ("", "", FALSE), ==, 5);
  g_assert_cmpuint (count_steps ("", "", TRUE), ==, 1);
  g_assert_cmpuint (count_steps ("'repeating_events': true,", "", TRUE), ==, 1);
  g_assert_cmpuint (count_steps ("'repeating_events': false,", "", FALSE), ==, 1);
  g_assert_cmpuint (count_steps ("'repeating_events': false,", "'unique': false,", FALSE), ==, 5);
  g_assert_cmpuint (count_steps ("", "'unique': false,", TRUE), ==, 5);
  g_assert_cmpuint (count_steps ("", "'unique': true,", FALSE), ==, 1);
}

/* Stored seeds must keep their meaning, on every platform and in every release. */
static void
test_a_seed_has_one_history (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'events': [{'name': 'a', 'effects': {'t': 'x'}}, {'name': 'b', 'weight': 0.3, 'effects': {'t': ''}},"
      " {'name': 'c', 'weight': -1, 'influences': {'t': {'x': 1.7}}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 2027);

  norn_world_run (world, 16, NULL);
  test_assert_text (test_story (world, 0), "c, a, a, b, b, b, a, c, c, b, a, c, c, b, b, c");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/events/a-tag-holds-a-list", test_a_tag_holds_a_list);
  g_test_add_func ("/events/conditions", test_conditions);
  g_test_add_func ("/events/odds-follow-weight-influences-and-stability",
                   test_odds_follow_weight_influences_and_stability);
  g_test_add_func ("/events/extreme-weights-give-right-odds", test_extreme_weights_give_right_odds);
  g_test_add_func ("/events/an-ending-applies-its-other-effects",
                   test_an_ending_applies_its_other_effects);
  g_test_add_func ("/events/an-edit-ends-a-stall", test_an_edit_ends_a_stall);
  g_test_add_func ("/events/unique-overrides-either-way", test_unique_overrides_either_way);
  g_test_add_func ("/events/a-seed-has-one-history", test_a_seed_has_one_history);
  return g_test_run ();
}
