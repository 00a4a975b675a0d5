/* LibMozok's own files, against the answers that come with them. */
#include "analysis/plans/simulation.h"
#include "play.h"
#include "support/scratch.h"

enum
{
  FILE_NAME,
  INIT,
  QUEST,
  STATUS,
  SHORTEST,
  UPSTREAM,
  N_COLUMNS
};

static void
check_row (const char *folder, char **row)
{
  g_autofree char *path = g_build_filename (folder, row[FILE_NAME], NULL);
  g_auto (Play) play = { test_load (path) };
  g_auto (GStrv) statuses = g_strsplit (row[STATUS], "|", -1);
  NornWorldConfig config = { .has_init = TRUE };
  guint32 quest = norn_program_find_quest (play.compilation->program, row[QUEST]);
  NornStanding standing;

  g_test_message ("%s %s", row[FILE_NAME], row[INIT]);
  g_assert_true (norn_look_up_move (play.compilation->program, row[INIT], &config.init, NULL));
  g_assert_cmpint (norn_world_new (play.compilation->program, &config, &play.world), ==, NORN_OK);
  play_plan (play.world, NORN_UNLIMITED);
  standing = norn_world_standing (play.world, quest);
  g_assert_true (
      g_strv_contains ((const char *const *) statuses, norn_quest_status_key (standing.status)));
  if (*row[SHORTEST] != '\0')
    g_assert_cmpuint (standing.plan.length, ==, g_ascii_strtoull (row[SHORTEST], NULL, 10));

  for (guint32 i = 0; i < standing.plan.length; i++)
    {
      NornMove move = norn_world_plan_move (play.world, standing.plan, i);

      g_assert_cmpint (norn_world_move (play.world, &move), ==, NORN_OK);
      play_plan (play.world, NORN_UNLIMITED);
    }
  if (standing.status == NORN_QUEST_REACHABLE)
    g_assert_cmpint (norn_world_standing (play.world, quest).status, ==, NORN_QUEST_DONE);
}

static void
test_every_expected_row_holds (void)
{
  g_autofree char *path = test_shared_path ("corpus/mozok/expected.tsv"), *folder = NULL,
                  *table = NULL;
  g_auto (GStrv) lines = NULL;
  guint rows = 0;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &table, NULL, NULL));
  folder = g_path_get_dirname (path);
  lines = g_strsplit (table, "\n", -1);
  for (char **line = lines + 1; *line != NULL && **line != '\0'; line++, rows++)
    {
      g_auto (GStrv) row = g_strsplit (*line, "\t", -1);

      g_assert_cmpuint (g_strv_length (row), ==, N_COLUMNS);
      check_row (folder, row);
    }
  g_assert_cmpuint (rows, >, 10);
}

static void
assert_timelines (const char *name, const char *expected)
{
  g_autofree char *path = test_shared_path (name);
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornSimulation) simulation = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (path == NULL)
    return;
  compilation = test_load (path);
  simulation = norn_simulate (compilation, &(NornWorldConfig){ 0 }, NULL, NULL, NULL, NULL);
  for (guint i = 0; i < simulation->timelines->len; i++)
    {
      const NornSimulatedTimeline *timeline =
          &g_array_index (simulation->timelines, NornSimulatedTimeline, i);

      g_string_append_printf (text, "%s: %s\n", timeline->name,
                              timeline->failure.text != NULL ? timeline->failure.text : "ok");
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_the_scripts_split_as_described (void)
{
  assert_timelines ("corpus/mozok/tutorial/tutorial.qsf",
                    "main: ok\nBLOCK_EXIT: ok\nBLOCK_ENTRANCE: ok\nBLOCK_EXIT + BLOCK_ENTRANCE: "
                    "PortalTutorial is reachable, but was expected to be unreachable\n");
  assert_timelines ("corpus/mozok/manual",
                    "main: ok\nSTEAL_ANTIDOTE: ok\nSTEAL_ANTIDOTE + WRONG_ANTIDOTE: ok\n");
  assert_timelines ("corpus/mozok/quests/cursed_cave.quest", "main: ok\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/corpus/every-expected-row-holds", test_every_expected_row_holds);
  g_test_add_func ("/corpus/the-scripts-split-as-described", test_the_scripts_split_as_described);
  return g_test_run ();
}
