/* MainSequence's own rulesets, against the exact probabilities that come with them. */
#include <math.h>
#include <string.h>

#include "support/scratch.h"
#include "support/worlds.h"

#define RUNS 400000
#define STANDARD_ERRORS 4.5

/* By event, the share of histories in which it occurs. */
static double *
measure (const NornCompilation *compilation, gboolean no_repeat, guint32 steps)
{
  guint events = norn_program_count_events (compilation->program);
  g_autofree guint *last_run = g_new0 (guint, events);
  g_autoptr (NornWorld) world = NULL;
  double *shares = g_new0 (double, events);

  norn_world_new (compilation->program, &(NornWorldConfig){ .no_repeat = no_repeat }, &world);
  for (guint run = 1; run <= RUNS; run++)
    {
      guint32 taken;

      norn_world_restart (world, run);
      norn_world_run (world, steps, &taken);
      for (guint32 step = 1; step <= taken; step++)
        {
          guint32 event = norn_world_step_info (world, (NornPlace){ 0, step }).event;

          shares[event] += last_run[event] != run ? 1.0 / RUNS : 0;
          last_run[event] = run;
        }
    }
  return shares;
}

static void
test_frequencies (gconstpointer name)
{
  g_autofree char *folder = test_shared_path ("corpus/mainsequence");
  g_autofree char *path = NULL, *table_path = NULL, *table = NULL;
  g_autoptr (NornCompilation) compilation = NULL;
  g_autofree double *shares = NULL;
  g_auto (GStrv) rows = NULL;
  guint checked = 0;

  if (folder == NULL)
    return;
  path = g_build_filename (folder, name, NULL);
  table_path = g_build_filename (folder, "expected.tsv", NULL);
  compilation = test_load (path);
  g_assert_true (g_file_get_contents (table_path, &table, NULL, NULL));
  rows = g_strsplit (table, "\n", -1);

  for (char **row = rows; *row != NULL; row++)
    if (g_str_has_prefix (*row, name))
      {
        g_auto (GStrv) cells = g_strsplit (*row, "\t", -1);
        double expected = g_ascii_strtod (cells[4], NULL);

        if (shares == NULL)
          shares = measure (compilation, g_str_equal (cells[1], "false"),
                            g_ascii_strtoull (cells[2], NULL, 10));
        g_assert_cmpfloat_with_epsilon (
            shares[norn_program_find_event (compilation->program, cells[3])], expected,
            STANDARD_ERRORS * sqrt (expected * (1 - expected) / RUNS) + 2.0 / RUNS);
        checked++;
      }
  g_assert_cmpuint (checked, ==, norn_program_count_events (compilation->program));
}

static void
test_check_finds_the_label_that_nothing_sets (void)
{
  g_autofree char *path = test_shared_path ("corpus/mainsequence/planet.json");
  g_autoptr (NornCompilation) compilation = path != NULL ? test_load (path) : NULL;
  const NornDiagnostic *diagnostic;

  if (compilation == NULL)
    return;
  g_assert_cmpuint (compilation->diagnostics->len, ==, 1);
  diagnostic = &g_array_index (compilation->diagnostics, NornDiagnostic, 0);
  g_assert_cmpuint (diagnostic->span.line, ==, 47);
  g_assert_nonnull (strstr (diagnostic->message, "“peaceful coexistence”"));
  g_assert_cmpstr (diagnostic->repair, ==, "Did you mean “peaceful”?");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/corpus/planet", "planet.json", test_frequencies);
  g_test_add_data_func ("/corpus/bank-heist", "bank_heist.json", test_frequencies);
  g_test_add_func ("/corpus/check-finds-the-label-that-nothing-sets",
                   test_check_finds_the_label_that_nothing_sets);
  return g_test_run ();
}
