/* Intervals, quantiles and impacts, against their plain definitions. */
#include <math.h>

#include "analysis/forecast/digest.h"
#include "analysis/forecast/intervals.h"
#include "forecast/seer.h"
#include "support/plain.h"

#define EVENTS 5
#define STEPS 6
#define RUNS 300

static gboolean
covers (NornEstimate estimate, double truth)
{
  return estimate.low <= truth && truth <= estimate.high;
}

/* By the binomial distribution itself, for truths from 1e-5 to 1 - 1e-5. */
static void
test_shares_are_covered (void)
{
  static const guint sizes[] = { 1, 2, 7, 30, 200, 3000 };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (int logit = -230; logit <= 230; logit++)
      {
        double truth = 1 / (1 + exp (logit / 20.0)), runs = sizes[i], covered = 0;
        double weight = runs * log1p (-truth);

        for (guint hits = 0; hits <= sizes[i]; hits++)
          {
            covered += covers (norn_estimate_share (hits / runs, runs), truth) ? exp (weight) : 0;
            weight += log ((runs - hits) / (hits + 1) * truth / (1 - truth));
          }
        g_assert_cmpfloat (covered, >=, 0.95);
      }
}

/* Each figure by itself, though Comet is missing from most samples and then comes in bursts. */
static void
test_forecasts_are_covered (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'events': [{'name': 'Day'}, {'name': 'Rain', 'weight': -2},"
      " {'name': 'Comet', 'weight': -7, 'effects': {'sky': 'red'}, 'influences': {'sky': {'red': 7}}},"
      " {'name': 'Doom', 'weight': -4, 'effects': {'<END>': true}}]}");
  g_autoptr (NornForecast) exact =
      test_forecast (compilation, (NornForecastRequest){ .steps = 10, 1, .is_exact = TRUE });
  guint misses[8][3] = { 0 }, seeds = 400;

  g_assert_cmpuint (exact->figures->len, ==, G_N_ELEMENTS (misses));
  for (guint seed = 0; seed < seeds; seed++)
    {
      g_autoptr (NornForecast) sampled = test_forecast (
          compilation,
          (NornForecastRequest){ .steps = 10, 300, seed, .threads = 1, .reseeds = seed % 2 != 0 });

      for (guint i = 0; i < exact->figures->len; i++)
        {
          const NornFigure *figure = norn_forecast_figure (sampled, i);
          const NornFigure *truth = norn_forecast_figure (exact, i);

          misses[i][0] += !covers (figure->probability, truth->probability.value);
          misses[i][1] += !covers (figure->count, truth->count.value);
          misses[i][2] +=
              figure->probability.value > 0
              && !covers (figure->first_step, round (truth->first_step.value * 1e9) / 1e9);
        }
    }
  for (guint i = 0; i < exact->figures->len; i++)
    {
      g_test_message ("%s: %u, %u and %u of %u", norn_forecast_figure (exact, i)->name,
                      misses[i][0], misses[i][1], misses[i][2], seeds);
      /* 5%, and two standard errors. */
      g_assert_cmpfloat (MAX (misses[i][0], MAX (misses[i][1], misses[i][2])), <=, 0.072 * seeds);
    }
  g_assert_cmpuint (misses[1][0], >, 5);
}

static void
test_quantiles_of_many_values (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const guint32 runs = 100000;
  NornDigest digest;
  NornTrendPoint point;
  double shares = 0;

  norn_digest_init (&digest);
  for (guint32 run = 0; run < runs; run++)
    {
      norn_digest_add (&digest, (NornClauseValue){ TRUE, exp (20 * g_rand_double (rand)) }, 1,
                       (NornExample){ run });
      norn_digest_trim (&digest);
    }
  point = norn_digest_read (&digest, 0, runs);
  g_assert_cmpuint (digest.bins->len, <=, 1024);
  g_assert_cmpfloat_with_epsilon (log (point.p5) / 20, 0.05, 0.01);
  g_assert_cmpfloat_with_epsilon (log (point.median) / 20, 0.5, 0.01);
  g_assert_cmpfloat_with_epsilon (log (point.p95) / 20, 0.95, 0.01);
  g_assert_true (covers (point.mean, expm1 (20) / 20));
  g_assert_cmpuint (point.bar_count, <=, 40);
  for (guint i = 0; i < point.bar_count; i++)
    shares += point.bars[i].share.value;
  g_assert_cmpfloat_with_epsilon (shares, 1, 1e-9);
  g_free ((gpointer) point.bars);
  norn_digest_clear (&digest);
}

/* A history is a letter for each step. */
static void
check_impact (char histories[RUNS][STEPS + 1], int cause, int effect, const NornImpact *impact)
{
  double causes = 0, hits = 0, expected = 0;

  for (guint run = 0; run < RUNS; run++)
    {
      const char *first = strchr (histories[run], cause);
      gsize step = first != NULL ? first - histories[run] + 1 : 0;
      double others = 0, with_effect = 0;

      for (guint other = 0; first != NULL && other < RUNS; other++)
        if (strlen (histories[other]) >= step && memchr (histories[other], cause, step) == NULL)
          {
            others++;
            with_effect += strchr (histories[other] + step, effect) != NULL;
          }
      if (first == NULL || others == 0)
        continue;
      causes++;
      hits += strchr (first + 1, effect) != NULL;
      expected += with_effect / others;
    }
  g_assert_cmpint (isnan (impact->after) != 0, ==, causes == 0);
  if (causes == 0)
    return;
  g_assert_cmpfloat_with_epsilon (impact->after, hits / causes, 1e-12);
  g_assert_cmpfloat_with_epsilon (impact->otherwise, expected / causes, 1e-12);
  if (hits > 0)
    g_assert_true (histories[impact->example.run][impact->example.step - 1] == effect);
}

static void
test_random_impacts (void)
{
  for (guint seed = 0; seed < 25; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, EVENTS, 2, 1);
      g_autofree char *json = plain_ruleset_to_json (ruleset);
      g_autoptr (NornCompilation) compilation = norn_compile_text ("random.json", json);
      g_autoptr (NornForecast) forecast = test_forecast (
          compilation, (NornForecastRequest){ .steps = STEPS, RUNS, .reseeds = TRUE });
      char histories[RUNS][STEPS + 1] = { 0 };
      char **names = (char **) forecast->impact_events->pdata;

      for (guint32 run = 0; run < RUNS; run++)
        {
          g_autoptr (NornWorld) world =
              test_world (compilation, norn_forecast_example_seed (forecast, (NornExample){ run }));

          for (guint32 step = 0; step < STEPS && norn_world_step (world) == NORN_OK; step++)
            histories[run][step] =
                (char) ('0' + norn_world_step_info (world, norn_world_place (world)).event);
        }
      for (guint cause = 0; cause < forecast->impact_events->len; cause++)
        for (guint effect = 0; effect < forecast->impact_events->len; effect++)
          check_impact (histories, names[cause][1], names[effect][1],
                        norn_forecast_impact (forecast, cause, effect));
    }
}

static void
test_only_real_impacts_stand_out (void)
{
  g_autoptr (NornCompilation) compilation =
      test_program ("{'events': [{'name': 'Drought', 'weight': -2, 'effects': {'land': 'dry'}},"
                    " {'name': 'Fire', 'weight': -3, 'influences': {'land': {'dry': 2}}},"
                    " {'name': 'Song', 'weight': -1}, {'name': 'Day', 'weight': 1}]}");
  g_autoptr (NornForecast) forecast = test_forecast (
      compilation, (NornForecastRequest){ .steps = 20,
                                          5000,
                                          .impact_events = (const char *[]){ "Fire", "Song", "Gone",
                                                                             "Drought", NULL } });
  const NornImpact *drought = norn_forecast_impact (forecast, 2, 0);
  const NornImpact *song = norn_forecast_impact (forecast, 1, 0);

  g_assert_cmpuint (forecast->impact_events->len, ==, 3);
  g_assert_cmpfloat (drought->after - drought->otherwise, >, 0.2 + drought->margin);
  g_assert_cmpfloat (fabs (song->after - song->otherwise), <, song->margin);
}

/* Comet changes nothing, and only a history or two in each sample has it. */
static void
test_a_rare_cause_has_a_wide_margin (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'events': [{'name': 'Comet', 'weight': -6.5}, {'name': 'Rain', 'weight': -1}, {'name': 'Day'}]}");
  guint measured = 0, misses = 0;

  for (guint seed = 0; seed < 300; seed++)
    {
      g_autoptr (NornForecast) forecast = test_forecast (
          compilation,
          (NornForecastRequest){ .steps = 8,
                                 200,
                                 seed,
                                 .threads = 1,
                                 .impact_events = (const char *[]){ "Comet", "Rain", NULL } });
      const NornImpact *impact = norn_forecast_impact (forecast, 0, 1);

      measured += !isnan (impact->after);
      misses += fabs (impact->after - impact->otherwise) > impact->margin;
    }
  g_assert_cmpuint (measured, >, 150);
  g_assert_cmpuint (misses, <=, measured / 100);
}

/* Forty events come in every history, and two in about half. */
static void
test_the_least_certain_events_are_compared (void)
{
  g_autoptr (GString) events = g_string_new ("{'repeating_events': false, 'events': [");
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornForecast) forecast = NULL;

  for (guint i = 0; i < NORN_MAX_IMPACT_EVENTS; i++)
    g_string_append_printf (events, "{'name': 'Sure %u', 'weight': 40},", i);
  g_string_append (events, "{'name': 'Heads'}, {'name': 'Tails'}]}");
  compilation = test_program (events->str);
  forecast =
      test_forecast (compilation, (NornForecastRequest){ .steps = NORN_MAX_IMPACT_EVENTS + 1, 50 });
  g_assert_cmpuint (forecast->impact_events->len, ==, NORN_MAX_IMPACT_EVENTS);
  g_assert_true (
      g_ptr_array_find_with_equal_func (forecast->impact_events, "Heads", g_str_equal, NULL));
  g_assert_true (
      g_ptr_array_find_with_equal_func (forecast->impact_events, "Tails", g_str_equal, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shares-are-covered", test_shares_are_covered);
  g_test_add_func ("/forecasts-are-covered", test_forecasts_are_covered);
  g_test_add_func ("/quantiles-of-many-values", test_quantiles_of_many_values);
  g_test_add_func ("/random-impacts", test_random_impacts);
  g_test_add_func ("/only-real-impacts-stand-out", test_only_real_impacts_stand_out);
  g_test_add_func ("/rare-cause", test_a_rare_cause_has_a_wide_margin);
  g_test_add_func ("/least-certain-events", test_the_least_certain_events_are_compared);
  return g_test_run ();
}
