/* Entish's own files and the shared workloads, where they are present. */
#include <math.h>
#include <string.h>

#include "support/rules.h"
#include "support/scratch.h"

#define SEEDS 8000
/* The larger sizes are the benchmark's, which checks their counts too. */
#define MAX_COUNT 1000000
#define MAX_SIZE 10000

/* How many claims there are, or 0 if any fails. */
static guint
count_claims (const NornCompilation *compilation, guint64 seed)
{
  g_autoptr (NornWorld) world = test_world (compilation, seed);
  guint claims = 0;

  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  for (guint32 i = 0; i < norn_world_count_verdicts (world); i++)
    {
      NornVerdict verdict = norn_world_verdict (world, i);

      if (!verdict.holds)
        return 0;
      claims += verdict.kind == NORN_VERDICT_CLAIM;
    }
  return claims;
}

static NornCompilation *
load (const char *name)
{
  g_autofree char *relative = g_build_filename ("corpus", "entish", name, NULL);
  g_autofree char *path = test_shared_path (relative);

  return path != NULL ? test_load (path) : NULL;
}

static void
test_the_files_check_themselves (void)
{
  const char *names[] = { "readme.ent", "dungeon_world.ent", "auric_sheet.ent" };
  const guint claims[] = { 8, 12, 5 };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (NornCompilation) compilation = load (names[i]);

      for (guint seed = 0; compilation != NULL && seed < 20; seed++)
        g_assert_cmpuint (count_claims (compilation, seed), ==, claims[i]);
    }
}

static void
test_the_rolls_pass_for_13_seeds_in_160 (void)
{
  g_autoptr (NornCompilation) compilation = load ("readme_rolls.ent");
  double expected = SEEDS * 13.0 / 160;
  guint passed = 0;

  if (compilation == NULL)
    return;
  for (guint seed = 0; seed < SEEDS; seed++)
    passed += count_claims (compilation, seed) == 12;
  g_assert_cmpfloat_with_epsilon (passed, expected, 3 * sqrt (expected));
}

static void
test_the_workloads_give_their_counts (void)
{
  g_autofree char *table = test_shared_path ("workloads/rules.tsv"), *text = NULL;
  g_autofree char *generator = test_shared_path ("workloads/rules.py");
  g_autoptr (NornRequest) clause = test_clause ("result(?)");
  g_auto (GStrv) lines = NULL;

  if (table == NULL)
    return;
  g_assert_true (g_file_get_contents (table, &text, NULL, NULL));
  lines = g_strsplit (g_strstrip (text), "\n", -1);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) row = g_strsplit (*line, "\t", -1);
      char *command[] = { "python3", generator, row[0], row[1], "--seed", row[2], NULL };
      guint64 expected = g_ascii_strtoull (row[3], NULL, 10);
      g_auto (TestRules) rules = { 0 };
      g_autofree char *program = NULL;
      guint32 count;

      if (expected > MAX_COUNT || g_ascii_strtoull (row[1], NULL, 10) > MAX_SIZE)
        continue;
      g_assert_true (g_spawn_sync (NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &program,
                                   NULL, NULL, NULL));
      rules = test_rules (program, 1);
      g_assert_cmpint (norn_world_count (rules.world, clause, NORN_UNLIMITED, &count), ==, NORN_OK);
      g_assert_cmpuint (count, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/corpus/the-files-check-themselves", test_the_files_check_themselves);
  g_test_add_func ("/corpus/the-rolls-pass-for-13-seeds-in-160",
                   test_the_rolls_pass_for_13_seeds_in_160);
  g_test_add_func ("/corpus/the-workloads-give-their-counts", test_the_workloads_give_their_counts);
  return g_test_run ();
}
