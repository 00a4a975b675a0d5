/* Where the languages meet: merged states against a tree of all histories, and both against
 * sampling, which shares neither their steering nor their sums. */
#include <math.h>

#include "forecast/seer.h"
#include "support/scratch.h"
#include "world/plain.h"

#define RUNS 400

typedef struct
{
  guint figures, misses;
  guint64 merged, unmerged;
} Score;

static void
score (Score *self, NornEstimate exact, NornEstimate sampled)
{
  if (isnan (sampled.value) || exact.value == 0)
    return;
  self->figures++;
  self->misses += exact.value < sampled.low - 1e-9 || exact.value > sampled.high + 1e-9;
}

static void
compare_figures (const NornForecast *merged, const NornForecast *tree, const NornForecast *sampled,
                 Score *total)
{
  for (guint i = 0; i < merged->figures->len; i++)
    {
      const NornFigure *figure = norn_forecast_figure (merged, i);
      const NornFigure *plain = test_figure (tree, figure->kind, figure->name, figure->detail);

      g_assert_cmpfloat_with_epsilon (figure->probability.value, plain->probability.value, 1e-10);
      g_assert_cmpfloat_with_epsilon (figure->count.value, plain->count.value, 1e-10);
    }
  for (guint i = 0; i < sampled->figures->len; i++)
    {
      const NornFigure *figure = norn_forecast_figure (sampled, i);
      const NornFigure *exact = test_figure (merged, figure->kind, figure->name, figure->detail);

      g_assert_true (exact->probability.value > 0 || figure->probability.value == 0);
      score (total, exact->probability, figure->probability);
      score (total, exact->count, figure->count);
      score (total, exact->first_step, figure->first_step);
    }
}

/* A clause that reads the past keeps all states apart. */
static void
compare (NornCompilation *compilation, NornForecastRequest request, Score *total)
{
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  g_autoptr (NornForecast) sampled = NULL, merged = NULL, tree = NULL;

  if (test_catch_up (world, NORN_UNLIMITED) != NORN_OK)
    return;
  request.clauses = (const char *[]){ "gold(n)", NULL };
  request.runs = RUNS;
  sampled = test_forecast (compilation, request);
  request.is_exact = TRUE;
  request.runs = 1;
  merged = test_forecast (compilation, request);
  request.clauses = (const char *[]){ "gold(n)", "Was(0, gold(0))", NULL };
  tree = test_forecast (compilation, request);
  g_assert_true (merged->is_exact && tree->is_exact);
  compare_figures (merged, tree, sampled, total);
  for (guint32 step = 0; step <= request.steps; step++)
    {
      NornEstimate mean = norn_forecast_find_trend (merged, "gold(n)")->points[step].mean;

      g_assert_cmpfloat_with_epsilon (
          mean.value, norn_forecast_find_trend (tree, "gold(n)")->points[step].mean.value, 1e-9);
      score (total, mean, norn_forecast_find_trend (sampled, "gold(n)")->points[step].mean);
    }
  total->merged += merged->states;
  total->unmerged += tree->states;
}

static void
check_score (const Score *total, guint least_figures)
{
  g_test_message ("%u of %u outside; %" G_GUINT64_FORMAT " states for %" G_GUINT64_FORMAT,
                  total->misses, total->figures, total->merged, total->unmerged);
  g_assert_cmpuint (total->figures, >, least_figures);
  g_assert_cmpfloat (total->misses, <=, 0.05 * total->figures);
  g_assert_cmpuint (total->merged, <, total->unmerged * 2 / 3);
}

static void
test_random_projects (void)
{
  Score total = { 0 };

  for (guint seed = 0; seed < test_count_programs (15); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainProject) project = plain_project_new (rand);
      g_autoptr (NornCompilation) compilation =
          test_project (project->events_text, project->rules_text, project->quests_text);

      compare (compilation, (NornForecastRequest){ .steps = 3, .seed = seed, .player = seed % 3 },
               &total);
    }
  check_score (&total, 33 * test_count_programs (15));
}

static void
test_storylines (void)
{
  g_autoptr (NornCompilation) valley = test_valley ();
  Score total = { 0 };

  for (guint i = 0; i < 6; i++)
    compare (valley,
             (NornForecastRequest){ .steps = 7, .seed = i, .player = i % 3, .reseeds = i % 2 != 0 },
             &total);
  check_score (&total, 200);
}

/* The same facts may have another future, by when they came. */
static void
test_the_past (void)
{
  static const char *const cases[][2] = {
    { "", "happened(Up, 1) & gold(0)" },
    { "", "Was(1, gold(1)) & gold(0)" },
    { "'clock': 'year',", "year(y) & Was(y - 2, gold(1))" },
  };
  Score total = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *events = g_strdup_printf (
          "{%s 'variables': {'gold': 0, 'year': 0}, 'events': ["
          " {'name': 'Up', 'effects': {'gold': '= 1'}}, {'name': 'Idle'}, {'name': 'Wait'},"
          " {'name': 'Down', 'effects': {'gold': '= 0'}}, {'name': 'Echo', 'when': '%s'}]}",
          cases[i][0], cases[i][1]);
      g_autoptr (NornCompilation) compilation = test_project (events, NULL, NULL);

      compare (compilation, (NornForecastRequest){ .steps = 5 }, &total);
    }
  check_score (&total, 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random-projects", test_random_projects);
  g_test_add_func ("/storylines", test_storylines);
  g_test_add_func ("/the-past", test_the_past);
  return g_test_run ();
}
