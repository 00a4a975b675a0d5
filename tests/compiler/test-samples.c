#include "analysis/plans/simulation.h"
#include "compiler/review.h"
#include "support/worlds.h"

/* Plays many histories, each of which must finish with `status`. Every event must occur. */
static void
check_sample (const char *name, guint32 steps, NornStatus status)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "rulesets", name, NULL);
  g_autoptr (NornCompilation) compilation = test_load (path);
  g_autoptr (NornWorld) world = test_world (compilation, 0);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  g_assert_cmpuint (compilation->warnings, ==, 0);
  for (guint seed = 1; seed <= 2000; seed++)
    {
      guint32 taken;

      norn_world_restart (world, seed);
      g_assert_cmpint (norn_world_run (world, steps, &taken), ==, status);
      for (guint32 step = 1; step <= taken; step++)
        g_hash_table_add (
            seen,
            GUINT_TO_POINTER (norn_world_step_info (world, (NornPlace){ 0, step }).event + 1));
    }
  g_assert_cmpuint (g_hash_table_size (seen), ==, norn_program_count_events (compilation->program));
}

static void
test_the_history_goes_on (void)
{
  check_sample ("saltmarsh.json", 300, NORN_OK);
}

static void
test_the_story_always_ends (void)
{
  check_sample ("winter-pass.json", 200, NORN_ENDED);
}

static void
test_the_rulebook_keeps_its_promises (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "rulesets", "lamplighters.md", NULL);
  g_autoptr (NornCompilation) compilation = test_load (path);
  g_autoptr (NornWorld) world = test_world (compilation, 0);

  for (guint seed = 1; seed <= 2000; seed++)
    {
      g_autoptr (NornCompilation) review = NULL;

      norn_world_restart (world, seed);
      g_assert_cmpint (norn_world_settle (world, NORN_UNLIMITED), ==, NORN_OK);
      review = norn_compilation_review (compilation, world, NORN_OK);
      g_assert_cmpuint (review->findings->len, >, 10);
      g_assert_cmpuint (review->errors + review->warnings, ==, 0);
    }
}

static void
test_the_quests_are_won_in_every_timeline (void)
{
  static const struct
  {
    const char *name;
    guint timelines, moves; /* those of the first */
  } samples[] = { { "lighthouse.quest", 1, 10 },
                  { "stepping-stones.quest", 1, 15 },
                  { "wedding-cake", 4, 17 } };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = g_test_build_filename (G_TEST_DIST, "quests", samples[i].name, NULL);
      g_autoptr (NornCompilation) compilation = test_load (path);
      g_autoptr (NornSimulation) simulation =
          norn_simulate (compilation, &(NornWorldConfig){ 0 }, NULL, NULL, NULL, NULL);
      const NornSimulatedTimeline *timelines = (gpointer) simulation->timelines->data;

      g_assert_cmpuint (compilation->warnings, ==, 0);
      g_assert_cmpuint (simulation->timelines->len, ==, samples[i].timelines);
      g_assert_cmpuint (timelines[0].end.step, ==, samples[i].moves);
      for (guint j = 0; j < simulation->timelines->len; j++)
        g_assert_cmpstr (timelines[j].failure.text, ==, NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/samples/the-history-goes-on", test_the_history_goes_on);
  g_test_add_func ("/samples/the-story-always-ends", test_the_story_always_ends);
  g_test_add_func ("/samples/the-rulebook-keeps-its-promises",
                   test_the_rulebook_keeps_its_promises);
  g_test_add_func ("/samples/the-quests-are-won-in-every-timeline",
                   test_the_quests_are_won_in_every_timeline);
  return g_test_run ();
}
