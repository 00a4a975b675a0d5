#include "analysis/search/reach.h"
#include "runtime/history/replay.h"
#include "support/plain.h"
#include "support/project.h"

#define WORLDS 120
#define EVENTS 8
#define MAX_PLAIN_STATES 300

static NornWay *
find_way (const NornWorld *world, const char *subject, gint64 budget)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornTarget) target = norn_target_parse (world, subject, &error);

  g_assert_no_error (error);
  return norn_find_way (world, target, &(NornSearchLimits){ budget }, NULL);
}

static void
assert_reached (NornWorld *world, const char *subject)
{
  g_autoptr (NornTarget) target = norn_target_parse (world, subject, NULL);
  NornStatus status = NORN_UNSETTLED;

  while (status == NORN_UNSETTLED && test_catch_up (world, NORN_UNLIMITED) == NORN_OK)
    status = norn_target_test (target, world, NORN_UNLIMITED);
  g_assert_cmpint (status, ==, NORN_OK);
}

static void
assert_leads_there (const NornWorld *start, const NornWay *way, const char *subject)
{
  g_autoptr (NornWorld) world = NULL;

  g_assert_cmpint (way->verdict, ==, NORN_WAY_FOUND);
  g_assert_cmpint (norn_world_copy (start, &world), ==, NORN_OK);
  g_assert_cmpint (norn_route_play (way->route, world, TRUE, NULL), ==, NORN_OK);
  assert_reached (world, subject);
}

/* ---- Against breadth-first search ---- */

static char *
identify (const PlainWorld *world)
{
  g_autofree char *state = plain_state (world, FALSE);
  GString *text = g_string_new (state);

  for (guint event = 0; event < EVENTS; event++)
    g_string_append_c (text, plain_is_eligible (world, event) ? 'y'
                             : world->occurred[event]         ? 'o'
                                                              : 'n');
  for (guint event = 0; event < EVENTS; event++)
    g_string_append_c (text, world->occurred[event] ? '1' : '0');
  return g_string_free (text, FALSE);
}

/* By event: the fewest steps to it, or 0. Returns whether it has met every state. */
static gboolean
measure (const PlainRuleset *ruleset, gboolean no_repeat, guint *distances)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func ((GDestroyNotify) plain_world_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint next = 0;

  g_ptr_array_add (queue, plain_world_new (ruleset, no_repeat));
  for (; next < queue->len && next < MAX_PLAIN_STATES; next++)
    for (guint event = 0; event < EVENTS; event++)
      if (plain_is_eligible (g_ptr_array_index (queue, next), event))
        {
          g_autoptr (PlainWorld) world = plain_world_copy (g_ptr_array_index (queue, next));

          plain_occur (world, event);
          distances[event] = distances[event] > 0 ? distances[event] : world->step;
          if (!world->ended && g_hash_table_add (seen, identify (world)))
            g_ptr_array_add (queue, g_steal_pointer (&world));
        }
  return next == queue->len;
}

static void
test_it_agrees_with_breadth_first_search (void)
{
  guint proofs = 0, ways = 0;

  for (guint seed = 0; seed < WORLDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, EVENTS, 3, 30);
      g_autofree char *json = plain_ruleset_to_json (ruleset);
      g_autoptr (NornCompilation) compilation = norn_compile_text ("random.json", json);
      NornWorldConfig config = { .seed = seed, .no_repeat = seed % 2 };
      g_autoptr (NornWorld) world = NULL;
      guint distances[EVENTS] = { 0 };
      gboolean is_whole = measure (ruleset, config.no_repeat, distances);

      g_assert_cmpint (norn_world_new (compilation->program, &config, &world), ==, NORN_OK);
      for (guint event = 0; event < EVENTS; event++)
        {
          const char *name = norn_program_event_name (compilation->program, event);
          g_autoptr (NornWay) way = NULL;

          if (distances[event] == 0 && !is_whole)
            continue;
          way = find_way (world, name, NORN_REACH_BUDGET);
          proofs += distances[event] == 0;
          ways += distances[event] > 1;
          if (distances[event] == 0)
            {
              g_assert_cmpint (way->verdict, ==, NORN_WAY_IMPOSSIBLE);
              continue;
            }
          assert_leads_there (world, way, name);
          g_assert_cmpuint (way->route->len, ==, distances[event]);
          g_assert_true (way->is_shortest);
        }
    }
  g_test_message ("%u proofs, %u ways of several steps", proofs, ways);
  g_assert_cmpuint (proofs, >, WORLDS / 2);
  g_assert_cmpuint (ways, >, WORLDS / 2);
}

/* ---- Case by case ---- */

#define HOARD(first)                                                                               \
  "{'clock': 'day', 'variables': {'day': 1, 'gold': 0, 'luck': 0}, 'events': [" first              \
  "{'name': 'Rest', 'weight': 40},"                                                                \
  "{'name': 'Dig', 'when': 'site(s)', 'roll': {'n': '4d6'}, 'effects': {'gold': '+= n'},"          \
  " 'outcomes': [{'name': 'Dust'}, {'name': 'Crown', 'weight': -60, 'do': '+crown(s)'}]},"         \
  "{'name': 'Dawn', 'trigger': 'auto', 'when': 'day(d) & d > 1', 'effects': {'luck': '= 1d100'}}]}"
#define SITES "site(A). site(B). site(C). site(D). site(E)."
#define JACKPOT "gold(24) & crown(D) & luck(77)"

static const char *
respell_site (void *data, NornKeptText what, const char *text)
{
  return what == NORN_KEPT_CONSTANT && g_str_equal (text, "D") ? "Dale" : text;
}

static void
test_wishes_follow_a_rename (void)
{
  g_auto (TestRules) rules = test_project_start (HOARD (""), SITES, NULL);
  g_autoptr (GString) events = g_string_new (HOARD (""));
  g_autoptr (NornWay) way = find_way (rules.world, JACKPOT, NORN_REACH_BUDGET);
  NornWorldConfig config = norn_world_config (rules.world);
  g_autoptr (NornCompilation) renamed = NULL;
  g_autoptr (NornWorld) replayed = NULL;
  NornReplay *replay;

  g_string_replace (events, "'Crown'", "'Diadem'", 0);
  renamed = test_project (events->str, "site(A). site(B). site(C). site(Dale). site(E).", NULL);
  g_assert_cmpint (norn_route_play (way->route, rules.world, FALSE, NULL), ==, NORN_OK);
  for (guint tries = 0; tries < 8; tries++, config.seed++)
    {
      g_clear_pointer (&replayed, norn_world_free);
      g_assert_cmpint (norn_replay_new (rules.world, renamed->program, &config, &replay), ==,
                       NORN_OK);
      norn_replay_set_respeller (replay, respell_site, NULL);
      g_assert_cmpint (norn_replay_run (replay, G_MAXUINT32, &replayed), ==, NORN_OK);
      norn_replay_free (replay);
      assert_reached (replayed, "gold(24) & crown(Dale) & luck(77)");
    }
}

static void
test_casts_dice_and_outcomes_are_chosen_and_survive_an_edit (void)
{
  g_auto (TestRules) rules = test_project_start (HOARD (""), SITES, NULL);
  g_autoptr (NornCompilation) edited =
      test_project (HOARD ("{'name': 'Sing'},"), "site(AA). " SITES, NULL);
  g_autoptr (NornWay) way = find_way (rules.world, "gold(24) & crown(D)", NORN_REACH_BUDGET);
  g_autoptr (NornWay) rest = NULL;
  g_autoptr (NornWorld) replayed = NULL;

  g_assert_cmpuint (way->route->len, ==, 1);
  g_assert_cmpint (norn_route_play (way->route, rules.world, TRUE, NULL), ==, NORN_OK);
  rest = find_way (rules.world, JACKPOT, NORN_REACH_BUDGET);
  g_assert_cmpuint (rest->route->len, ==, 1);
  g_assert_cmpint (norn_route_play (rest->route, rules.world, FALSE, NULL), ==, NORN_OK);
  g_assert_cmpuint (norn_world_place (rules.world).branch, ==, 1);
  g_assert_cmpint (norn_world_step_info (rules.world, norn_world_place (rules.world)).kind, ==,
                   NORN_STEP_TICK);
  assert_reached (rules.world, JACKPOT);

  replayed = test_replay (rules.world, edited, 3);
  assert_reached (replayed, JACKPOT);
  g_assert_cmpuint (norn_world_branch (replayed, 1).first_difference, ==, NORN_NONE);
}

static void
assert_verdict (const NornWorld *world, const char *subject, const char *expected)
{
  g_autoptr (NornWay) way = find_way (world, subject, NORN_REACH_BUDGET / 20);

  test_assert_text (norn_way_describe (way), expected);
  if (way->route != NULL)
    assert_leads_there (world, way, subject);
}

static void
test_each_kind_of_subject (void)
{
  g_auto (TestRules) rules = test_project_start (
      "{'repeating_events': false, 'events': [{'name': 'Thaw', 'effects': {'sky': 'clear'}},"
      "{'name': 'Frost', 'effects': {'sky': 'clear'}},"
      "{'name': 'Duel', 'preconditions': {'sky': 'clear'}, 'roll': {'n': '1d6'}, 'outcomes': ["
      " {'name': 'Won', 'effects': {'<END>': true}}, {'name': 'Lost'}, {'name': 'Odd', 'when': 'n = 7'}]}]}",
      NULL,
      "rel Home()\n action Return:; pre; rem; add Home()\n"
      "main_quest Rest:; preconditions:; goal:; Home(); actions:; Return; objects:; subquests:\n");

  assert_verdict (rules.world, "Duel/Lost", "Reached in 2 steps, the fewest.");
  assert_verdict (rules.world, "Duel/Odd", "No history leads there from here.");
  assert_verdict (rules.world, "<END>", "Reached in 2 steps, the fewest.");
  assert_verdict (rules.world, "sky: clear", "Reached in 1 step, the fewest.");
  assert_verdict (rules.world, "Rest", "Reached in 1 step, the fewest.");
  assert_verdict (rules.world, "home & sky(Clear)", "Reached in 2 steps, the fewest.");
  assert_verdict (rules.world, "~home", "The world is there already.");
  assert_verdict (rules.world, "happened(Frost, 1) & happened(Thaw, 2)",
                  "Reached in 2 steps, the fewest.");
}

static void
test_an_endless_world_is_never_proved (void)
{
  g_auto (TestRules) rules = test_project_start (
      "{'variables': {'n': 0}, 'events': [{'name': 'Count', 'effects': {'n': '+= 2'}}]}", NULL,
      NULL);

  assert_verdict (rules.world, "n(7)",
                  "The search gave up, so there may still be a way. The budget ran out.");
}

/* Returns the length of the shortest of the ways. */
static guint
assert_finds_all (const char *project, const char *const *subjects)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, project, NULL);
  g_autoptr (NornCompilation) compilation = test_load (path);
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  guint shortest = G_MAXUINT;

  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  for (guint i = 0; subjects != NULL ? subjects[i] != NULL
                                     : i < norn_program_count_events (compilation->program);
       i++)
    {
      const char *name =
          subjects != NULL ? subjects[i] : norn_program_event_name (compilation->program, i);
      g_autoptr (NornWay) way = find_way (world, name, NORN_REACH_BUDGET);

      g_test_message ("%s", name);
      assert_leads_there (world, way, name);
      shortest = MIN (shortest, way->route->len);
    }
  return shortest;
}

static void
test_every_event_of_saltmarsh (void)
{
  assert_finds_all ("rulesets/saltmarsh.json", NULL);
}

/* The wreck is three voyages away, though the walk that finds it makes twenty. */
static void
test_every_ending_of_old_news (void)
{
  static const char *const endings[] = { "Wreckage", "Ashore",     "Silence", "Lodgers",
                                         "Morning",  "Neighbours", NULL };

  g_assert_cmpuint (assert_finds_all ("data/examples/old-news", endings), <, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reach/renamed-wishes", test_wishes_follow_a_rename);
  g_test_add_func ("/reach/wishes", test_casts_dice_and_outcomes_are_chosen_and_survive_an_edit);
  g_test_add_func ("/reach/subjects", test_each_kind_of_subject);
  g_test_add_func ("/reach/endless", test_an_endless_world_is_never_proved);
  g_test_add_func ("/reach/random", test_it_agrees_with_breadth_first_search);
  g_test_add_func ("/reach/saltmarsh", test_every_event_of_saltmarsh);
  g_test_add_func ("/reach/old-news", test_every_ending_of_old_news);
  return g_test_run ();
}
