/* Series, against asking at each step. */
#include <math.h>

#include "analysis/inventory.h"
#include "analysis/series.h"
#include "support/isles.h"
#include "support/project.h"

#define WEATHER                                                                                    \
  "{'each': 'isle(i)', 'starting_state': {'sky': 'calm'}, 'variables': {'fish': 0}, 'events': ["   \
  "{'name': 'Catch', 'effects': {'fish': '+= 1d5 - 3'}},"                                          \
  "{'name': 'Storm', 'effects': {'sky': 'wild'}}, {'name': 'Lull', 'effects': {'sky': 'calm'}}]}"

static TestRules
start (const char *rules, const char *events, guint64 seed, guint32 steps)
{
  g_autofree char *folder = test_write_isles ("isles", rules, events);
  TestRules self = { test_load (folder) };

  self.world = test_world (self.compilation, seed);
  g_assert_cmpint (test_catch_up (self.world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpint (norn_world_run (self.world, steps, NULL), ==, NORN_OK);
  return self;
}

/* One sample at a time, on a copy. */
static void
read_on (NornSeries *series, const NornWorld *world)
{
  NornWorld *copy;

  g_assert_cmpint (norn_world_copy (world, &copy), ==, NORN_OK);
  do
    norn_series_read (series, copy, 0, NULL);
  while (!norn_series_is_whole (series));
  norn_world_free (copy);
}

static NornSeries *
read_whole (const NornWorld *world, const char *clause, guint column)
{
  NornSeries *series = norn_series_new (clause, column, 0);

  read_on (series, world);
  return series;
}

G_GNUC_PRINTF (2, 3)
static guint32
count (NornWorld *world, const char *format, ...)
{
  g_autoptr (NornRequest) clause = NULL;
  g_autofree char *text = NULL;
  guint32 facts;
  va_list rest;

  va_start (rest, format);
  text = g_strdup_vprintf (format, rest);
  va_end (rest);
  clause = test_clause (text);
  g_assert_cmpint (norn_world_count (world, clause, NORN_UNLIMITED, &facts), ==, NORN_OK);
  return facts;
}

static void
check_sample (NornWorld *world, const NornSeries *prices, const NornSeries *storms, guint index)
{
  const NornSample *sample = norn_series_at (prices, index);

  g_assert_true (norn_visit_place (world, (NornPlace){ 0, sample->step }, NULL, NULL));
  g_assert_cmpuint (count (world, "year(%.0f)", sample->time), ==, 1);
  g_assert_cmpfloat (floor (sample->x), ==, sample->time);
  g_assert_cmpuint (norn_series_step_at (prices, norn_series_place (prices, sample->step + 0.5)),
                    ==, sample->step);
  g_assert_cmpfloat (norn_series_at (storms, index)->values[0], ==, count (world, "sky(?, Wild)"));
  for (guint line = 0; line < prices->lines->len; line++)
    {
      const char *name = g_ptr_array_index (prices->lines, line);

      if (isnan (sample->values[line]))
        g_assert_cmpuint (count (world, "price(%s, p) & p < 100", name), ==, 0);
      else
        g_assert_cmpuint (count (world, "price(%s, %.0f)", name, sample->values[line]), ==, 1);
    }
}

static void
test_a_series_agrees_with_asking (void)
{
  for (guint64 seed = 0; seed < test_count_programs (6); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_auto (TestRules) isles = start (TEST_ISLES_RULES "isle(Cay).", WEATHER, seed, 0);
      g_autoptr (NornSeries) prices =
          norn_series_new ("year(now) & price(i, good, p) & p < 100", NORN_CHART_LAST_NUMBER, 0);
      g_autoptr (NornSeries) storms = norn_series_new ("sky(i, Wild)", NORN_CHART_LAST_NUMBER, 0);
      guint32 length = 0;

      for (guint round = 0; round < 3; round++)
        {
          guint32 steps = g_rand_int_range (rand, 40, seed % 3 == 0 ? 3000 : 100);

          g_assert_cmpint (norn_world_run (isles.world, steps, NULL), ==, NORN_OK);
          length += steps;
          norn_series_reopen (prices);
          read_on (prices, isles.world);
          read_on (storms, isles.world);
        }
      g_assert_true (prices->is_timed);
      g_assert_cmpuint (prices->lines->len, >, 0);
      g_assert_cmpuint (prices->samples->len, <=, NORN_MAX_SAMPLES + 1);
      g_assert_cmpuint (prices->samples->len, >=, MIN (length + 1, NORN_MAX_SAMPLES / 2));
      for (guint i = 0; i < prices->samples->len; i++)
        {
          g_assert_cmpuint (norn_series_at (prices, i)->step, ==, MIN (i * prices->stride, length));
          check_sample (isles.world, prices, storms, i);
        }
    }
}

static char *
name_lines (const NornWorld *world, const char *clause, guint column)
{
  g_autoptr (NornSeries) series = read_whole (world, clause, column);
  GString *text = g_string_new (NULL);

  for (guint line = 0; line < norn_series_count_lines (series); line++)
    g_string_append_printf (text, "[%s %g]",
                            series->lines->len > 0 ? (char *) series->lines->pdata[line] : "count",
                            norn_series_find (series, series->length)->values[line]);
  return g_string_free (g_string_append (text, series->is_crowded ? "…" : ""), FALSE);
}

static void
test_each_thing_has_a_line (void)
{
  g_auto (TestRules) isles =
      start (TEST_ISLES_RULES "level(0, 0). level(n + 1, x + 5) :- level(n, x) & n < 9.",
             TEST_ISLES_EVENTS, 1, 4);

  test_assert_text (name_lines (isles.world, "fish(i, n)", NORN_CHART_LAST_NUMBER),
                    "[Aro 4][Bel 2]");
  test_assert_text (name_lines (isles.world, "fish(i, n)", NORN_CHART_COUNT), "[count 2]");
  test_assert_text (name_lines (isles.world, "fish(Aro, n) & year(y)", 0), "[ 4]");
  test_assert_text (name_lines (isles.world, "mood(i, Merry)", NORN_CHART_LAST_NUMBER),
                    "[count 1]");
  test_assert_text (name_lines (isles.world, "level(n, x)", 1),
                    "[0 0][1 5][2 10][3 15][4 20][5 25][6 30][7 35]…");
}

static void
test_a_fault_leaves_a_gap (void)
{
  g_auto (TestRules) isles = start (TEST_ISLES_RULES, TEST_ISLES_EVENTS, 1, 2);
  g_autoptr (NornSeries) series = read_whole (isles.world, "fish(Aro, n) & share = 1 / n", 1);

  g_assert_nonnull (strstr (series->problem, "zero"));
  g_assert_true (isnan (norn_series_at (series, 0)->values[0]));
  g_assert_cmpfloat (norn_series_at (series, 2)->values[0], ==, 0.5);
  /* The clock has yet to move. */
  g_assert_false (series->is_timed);
}

static void
test_a_time_is_its_last_step (void)
{
  g_auto (TestRules) isles = start (TEST_ISLES_RULES, TEST_ISLES_EVENTS, 1, 40);

  for (guint32 step = 0; step <= 40; step++)
    for (int year = 8; year < 26; year++)
      {
        guint32 last = step;

        while (last > 0 && norn_world_time (isles.world, (NornPlace){ 0, last }) > year)
          last--;
        g_assert_cmpuint (norn_find_step_at_time (isles.world, (NornPlace){ 0, step }, year), ==,
                          last);
      }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/series/a-series-agrees-with-asking", test_a_series_agrees_with_asking);
  g_test_add_func ("/series/each-thing-has-a-line", test_each_thing_has_a_line);
  g_test_add_func ("/series/a-fault-leaves-a-gap", test_a_fault_leaves_a_gap);
  g_test_add_func ("/series/a-time-is-its-last-step", test_a_time_is_its_last_step);
  return g_test_run ();
}
