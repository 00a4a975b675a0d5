/* Exact forecasts against MainSequence's own, against trying every history, and by hand. */
#include <math.h>

#include "forecast/seer.h"
#include "support/plain.h"
#include "support/scratch.h"

#define EVENTS 6
#define STEPS 5

static NornForecast *
forecast_exactly (NornCompilation *compilation, NornForecastRequest request)
{
  NornForecast *forecast;

  request.is_exact = TRUE;
  request.runs = 1;
  forecast = test_forecast (compilation, request);
  g_assert_cmpstr (forecast->why_inexact, ==, NULL);
  g_assert_true (forecast->is_exact);
  return forecast;
}

static NornForecast *
forecast_from_start (NornCompilation *compilation, gboolean no_repeat, guint32 steps)
{
  g_autoptr (NornWorld) world = NULL;

  norn_world_new (compilation->program, &(NornWorldConfig){ .no_repeat = no_repeat }, &world);
  return forecast_exactly (compilation, (NornForecastRequest){ .world = world, steps });
}

static void
test_corpus (void)
{
  g_autofree char *folder = test_shared_path ("corpus/mainsequence");
  g_autofree char *table_path = NULL, *table = NULL, *file = NULL;
  g_autoptr (NornForecast) forecast = NULL;
  g_auto (GStrv) rows = NULL;

  if (folder == NULL)
    return;
  table_path = g_build_filename (folder, "expected.tsv", NULL);
  g_assert_true (g_file_get_contents (table_path, &table, NULL, NULL));
  rows = g_strsplit (g_strchomp (table), "\n", -1);
  g_assert_cmpuint (g_strv_length (rows), >, 30);
  for (char **row = rows + 1; *row != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (*row, "\t", -1);

      if (g_strcmp0 (file, cells[0]) != 0)
        {
          g_autofree char *path = g_build_filename (folder, cells[0], NULL);
          g_autoptr (NornCompilation) compilation = test_load (path);

          g_clear_pointer (&forecast, norn_forecast_unref);
          forecast = forecast_from_start (compilation, g_str_equal (cells[1], "false"),
                                          g_ascii_strtoull (cells[2], NULL, 10));
          g_free (file);
          file = g_strdup (cells[0]);
        }
      g_assert_cmpfloat_with_epsilon (
          test_figure (forecast, NORN_FIGURE_EVENT, cells[3], NULL)->probability.value,
          g_ascii_strtod (cells[4], NULL), 1e-8);
    }
}

typedef struct
{
  double histories[EVENTS], counts[EVENTS], firsts[EVENTS], stalls;
} Plain;

/* `seen` has a bit for each event so far. */
static void
try_all (const PlainWorld *world, guint step, guint seen, double chance, Plain *sums)
{
  g_autofree double *odds = plain_probabilities (world);
  gboolean is_stalled = !world->ended;

  for (guint event = 0; event < EVENTS; event++)
    if (!world->ended && plain_is_eligible (world, event))
      {
        g_autoptr (PlainWorld) next = NULL;
        double share = chance * odds[event], is_first = (seen >> event & 1) == 0;

        is_stalled = FALSE;
        if (step == STEPS)
          break;
        sums->histories[event] += share * is_first;
        sums->firsts[event] += share * is_first * (step + 1);
        sums->counts[event] += share;
        plain_occur (next = plain_world_copy (world), event);
        try_all (next, step + 1, seen | 1U << event, share, sums);
      }
  sums->stalls += is_stalled ? chance : 0;
}

static void
test_random_rulesets (void)
{
  for (guint seed = 0; seed < 150; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, EVENTS, 2, 1);
      g_autoptr (PlainWorld) world = plain_world_new (ruleset, seed % 4 == 0);
      g_autofree char *json = plain_ruleset_to_json (ruleset);
      g_autoptr (NornCompilation) compilation = norn_compile_text ("random.json", json);
      g_autoptr (NornForecast) forecast = forecast_from_start (compilation, seed % 4 == 0, STEPS);
      Plain sums = { 0 };

      try_all (world, 0, 0, 1, &sums);
      for (guint event = 0; event < EVENTS; event++)
        {
          const NornFigure *figure = norn_forecast_figure (forecast, event);

          g_assert_cmpfloat_with_epsilon (figure->probability.value, sums.histories[event], 1e-11);
          g_assert_cmpfloat_with_epsilon (figure->count.value, sums.counts[event], 1e-11);
          if (sums.histories[event] > 0)
            g_assert_cmpfloat_with_epsilon (figure->first_step.value,
                                            sums.firsts[event] / sums.histories[event], 1e-9);
        }
      g_assert_cmpfloat_with_epsilon (
          test_figure (forecast, NORN_FIGURE_STOP, "stalled", NULL)->probability.value, sums.stalls,
          1e-11);
    }
}

/* One of three is hit for 2d6. A 7 or more fells them 3 times in 4. */
static void
test_casts_dice_and_outcomes (void)
{
  g_autoptr (NornCompilation) compilation = test_project (
      "{'variables': {'harm': 0}, 'events': [{'name': 'Hit', 'when': 'foe(x)',"
      " 'roll': {'n': '2d6'}, 'do': ['+harm(n)', '+hit(x)'], 'outcomes': [{'name': 'graze'},"
      "  {'name': 'fell', 'weight': 1.0986122886681098, 'when': 'n >= 7',"
      "   'effects': {'<END>': true}}]}]}",
      "foe(A). foe(B). foe(C).", NULL);
  g_autoptr (NornForecast) forecast = forecast_exactly (
      compilation, (NornForecastRequest){
                       .steps = 2, .clauses = (const char *[]){ "harm(n)", "hit(B)", NULL } });
  const NornTrendPoint *harm = &norn_forecast_find_trend (forecast, "harm(n)")->points[1];
  double fells = 7.0 / 12 * 3 / 4;

  g_assert_cmpfloat_with_epsilon (
      test_figure (forecast, NORN_FIGURE_ENDING, "Hit", "fell")->probability.value,
      1 - (1 - fells) * (1 - fells), 1e-12);
  g_assert_cmpfloat_with_epsilon (
      norn_forecast_find_trend (forecast, "hit(B)")->points[2].holds.value,
      1.0 / 3 + 2.0 / 3 * (1 - fells) / 3, 1e-12);
  g_assert_cmpfloat_with_epsilon (harm->mean.value, 7, 1e-12);
  g_assert_cmpfloat (harm->mean.low, ==, harm->mean.high);
  g_assert_true (harm->least == 2 && harm->p5 == 3 && harm->p25 == 5 && harm->median == 7);
  g_assert_cmpuint (harm->bar_count, ==, 11);
  g_assert_cmpfloat_with_epsilon (harm->bars[5].share.value, 1.0 / 6, 1e-12);
}

/* The one sampled history is too few to have them all. */
static void
test_rare_things_have_examples (void)
{
  g_autoptr (NornCompilation) valley = test_valley ();
  g_autoptr (NornWorld) world = test_world (valley, 1);
  g_autoptr (NornForecast) forecast =
      forecast_exactly (valley, (NornForecastRequest){ .steps = 6, .player = NORN_PLAYER_RANDOM });
  guint scripted = 0;

  for (guint i = 0; i < forecast->figures->len; i++)
    {
      const NornFigure *figure = norn_forecast_figure (forecast, i);

      if (figure->kind != NORN_FIGURE_QUEST && figure->kind != NORN_FIGURE_STOP)
        test_check_example (forecast, figure, world);
      scripted += figure->example.run > 0 && figure->example.run != NORN_NONE;
    }
  g_assert_cmpuint (scripted, >, 3);
}

static void
test_says_why_not (void)
{
  static const char *const cases[][3] = {
    { "'= 1d200'", NULL, "There are too many states: over 150 by step 1." },
    { "'= 1d100'", NULL, "There are too many ways from state to state: over 1500 by step 2." },
    { "'= 6 / (1d6 - 1)'", NULL, "Step 1 rolls dice whose outcomes cannot be listed" },
    { "'= 1'", "luck(1d6). roll luck(?).", "The start itself is left to chance" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *events = g_strdup_printf (
          "{'variables': {'n': 0}, 'events': [{'name': 'Go', 'effects': {'n': %s}}]}", cases[i][0]);
      g_autoptr (NornCompilation) compilation = test_project (events, cases[i][1], NULL);
      g_autoptr (NornForecast) forecast = test_forecast (
          compilation,
          (NornForecastRequest){ .steps = 3, 50, .is_exact = TRUE, 150, .reseeds = TRUE });
      NornEstimate share = norn_forecast_figure (forecast, 0)->probability;

      g_assert_false (forecast->is_exact);
      g_assert_true (g_str_has_prefix (forecast->why_inexact, cases[i][2]));
      g_assert_cmpfloat (share.low, <, share.high);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/corpus", test_corpus);
  g_test_add_func ("/random-rulesets", test_random_rulesets);
  g_test_add_func ("/casts-dice-and-outcomes", test_casts_dice_and_outcomes);
  g_test_add_func ("/rare-things-have-examples", test_rare_things_have_examples);
  g_test_add_func ("/says-why-not", test_says_why_not);
  return g_test_run ();
}
