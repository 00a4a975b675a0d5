/* When a forecast runs, what it is compared with, and how it reads: all below the widgets. */
#include <math.h>

#include "app/forecast/forecaster.h"
#include "app/forecast/outlook-text.h"
#include "app/forecast/topics.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/scratch.h"

/* Each step is Rain or Sun, and a flood needs five rains. */
#define WEATHER(rain_weight)                                                                       \
  "{'variables': {'water': 0}, 'events': ["                                                        \
  "{'name': 'Rain', 'weight': " rain_weight ", 'effects': {'water': '+= 1'}}, {'name': 'Sun'},"    \
  "{'name': 'Flood', 'preconditions': {'water': '>= 5'}, 'effects': {'<END>': true}}]}"
#define ONE_IN_TWO "0"
#define THREE_IN_FOUR "1.0986123"

typedef struct
{
  NornPlayback *playback;
  NornForecaster *forecaster;
} Fixture;

static void
load (Fixture *f, const char *events)
{
  g_autoptr (NornCompilation) compilation = test_project (events, NULL, NULL);

  norn_playback_load (f->playback, compilation);
  test_wait_for (norn_playback_get_compilation (f->playback) == compilation);
}

static NornForecast *
finish (Fixture *f)
{
  test_wait_for (!norn_forecaster_is_busy (f->forecaster));
  g_assert_true (norn_forecaster_is_current (f->forecaster));
  return norn_forecaster_get (f->forecaster);
}

static void
set (Fixture *f, gboolean from_playhead, guint32 steps, guint32 runs)
{
  norn_forecaster_set_settings (
      f->forecaster,
      (NornForecastSettings){ .from_playhead = from_playhead, .steps = steps, .runs = runs });
}

static NornOutlook *
read_topic (Fixture *f, NornTopic topic)
{
  const NornForecast *forecast = finish (f);

  return norn_topic_read (topic, forecast, norn_forecaster_get_before (f->forecaster),
                          norn_forecaster_get_clause (f->forecaster));
}

static void
assert_order (const NornOutlook *outlook, const char *search, NornOrdering ordering,
              gboolean is_reversed, const char *expected)
{
  g_autoptr (GArray) order = norn_outlook_arrange (outlook, search, ordering, is_reversed);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < order->len; i++)
    g_string_append_printf (names, i > 0 ? " %s" : "%s",
                            norn_outlook_at (outlook, g_array_index (order, guint, i))->name);
  g_assert_cmpstr (names->str, ==, expected);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->playback = norn_playback_new ();
  f->forecaster = norn_forecaster_new (f->playback);
  norn_playback_set_seed (f->playback, 1);
  load (f, WEATHER (ONE_IN_TWO));
  set (f, FALSE, 2, 4000);
  norn_forecaster_set_wanted (f->forecaster, NORN_READER_PAGE, TRUE);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gpointer alive = f->forecaster;

  g_object_add_weak_pointer (G_OBJECT (f->forecaster), &alive);
  g_object_run_dispose (G_OBJECT (f->forecaster));
  g_object_unref (f->forecaster);
  test_wait_for (alive == NULL);
  g_object_run_dispose (G_OBJECT (f->playback));
  g_object_unref (f->playback);
}

static void
test_old_figures_stand_beside_the_new (Fixture *f, gconstpointer data)
{
  g_autoptr (NornForecast) first = norn_forecast_ref (finish (f));
  g_autoptr (NornOutlook) events = NULL;

  /* The comparison outlasts the edits on the way. */
  load (f, WEATHER ("1"));
  finish (f);
  load (f, WEATHER (THREE_IN_FOUR));
  events = read_topic (f, NORN_TOPIC_EVENTS);
  g_assert_true (norn_forecaster_get_before (f->forecaster) == first);
  g_assert_cmpfloat_with_epsilon (norn_outlook_at (events, 0)->before.value, 0.75, 0.03);
  g_assert_cmpfloat_with_epsilon (norn_outlook_at (events, 0)->now.value, 0.9375, 0.03);
  g_assert_cmpint (norn_prospect_trend (norn_outlook_at (events, 0)), ==, 1);
  g_assert_cmpint (norn_prospect_trend (norn_outlook_at (events, 1)), ==, -1);
  g_assert_cmpint (norn_prospect_trend (norn_outlook_at (events, 2)), ==, 0);
  assert_order (events, "", NORN_BY_CHANGE, FALSE, "Sun Rain Flood");

  load (f, WEATHER (ONE_IN_TWO));
  finish (f);
  g_assert_null (norn_forecaster_get_before (f->forecaster));

  load (f, WEATHER ("1"));
  g_assert_nonnull (norn_forecaster_get_before (f->forecaster));
  set (f, FALSE, 3, 100);
  g_assert_null (norn_forecaster_get_before (f->forecaster));
}

static void
test_it_works_only_while_it_is_wanted (Fixture *f, gconstpointer data)
{
  set (f, FALSE, 2, NORN_MAX_RUNS);
  test_wait_for (norn_forecaster_is_current (f->forecaster));
  g_assert_false (norn_forecaster_get (f->forecaster)->is_whole);
  norn_forecaster_set_wanted (f->forecaster, NORN_READER_PAGE, FALSE);
  g_assert_false (norn_forecaster_is_busy (f->forecaster));
  load (f, WEATHER (THREE_IN_FOUR));
  g_assert_false (norn_forecaster_is_busy (f->forecaster));
  g_assert_false (norn_forecaster_is_current (f->forecaster));

  norn_forecaster_set_wanted (f->forecaster, NORN_READER_PAGE, TRUE);
  test_wait_for (norn_forecaster_is_current (f->forecaster));
  norn_forecaster_stop (f->forecaster);
  g_assert_cmpuint (finish (f)->runs, >, 0);

  /* It is closed while it runs. */
  norn_forecaster_run_again (f->forecaster);
  g_main_context_iteration (NULL, TRUE);
}

static void
test_an_example_opens_as_a_branch (Fixture *f, gconstpointer data)
{
  g_autoptr (NornForecast) forecast = NULL;
  const NornWorld *world;

  norn_playback_run (f->playback, 3);
  test_wait_for (norn_world_place (norn_playback_get_world (f->playback)).step == 3);
  set (f, TRUE, 10, 1000);
  forecast = norn_forecast_ref (finish (f));
  g_assert_cmpuint (forecast->start.step, ==, 3);
  for (guint32 branch = 1; branch <= 2; branch++)
    {
      norn_forecaster_open (
          f->forecaster, norn_forecast_find (forecast, NORN_FIGURE_EVENT, "Flood", NULL)->example);
      test_wait_for (norn_world_place (norn_playback_get_world (f->playback)).branch == branch);
      world = norn_playback_get_world (f->playback);
      g_assert_cmpuint (norn_world_branch (world, branch).fork, ==, 3);
      g_assert_cmpuint (norn_world_step_info (world, norn_world_place (world)).event, ==, 2);
      norn_playback_move (f->playback, -1);
      g_assert_true (finish (f) == forecast);
    }

  norn_playback_seek (f->playback, (NornPlace){ 0, 2 });
  g_assert_cmpuint (finish (f)->start.step, ==, 2);
}

static void
test_a_clause_is_followed (Fixture *f, gconstpointer data)
{
  g_autoptr (NornOutlook) odds = NULL, number = NULL, spread = NULL;

  norn_forecaster_follow (f->forecaster, "water(n) & n > 0");
  odds = read_topic (f, NORN_TOPIC_ODDS);
  g_assert_cmpuint (odds->rows->len, ==, 3);
  for (guint step = 0; step < 3; step++)
    g_assert_cmpfloat_with_epsilon (norn_outlook_at (odds, step)->now.value, 1 - pow (0.5, step),
                                    0.03);

  norn_forecaster_follow (f->forecaster, "water(n)");
  number = read_topic (f, NORN_TOPIC_NUMBER);
  g_assert_cmpfloat_with_epsilon (norn_outlook_at (number, 2)->now.value, 1, 0.05);
  spread = read_topic (f, NORN_TOPIC_SPREAD);
  assert_order (spread, "", NORN_BY_CHANCE, FALSE, "0 1 2");
  g_assert_cmpfloat_with_epsilon (norn_outlook_at (spread, 1)->now.value, 0.5, 0.03);
}

static void
test_impacts_are_of_the_chosen_events (Fixture *f, gconstpointer data)
{
  g_autoptr (NornOutlook) impacts = NULL;

  set (f, FALSE, 8, 2000);
  norn_forecaster_choose_impacts (f->forecaster, "flo, SUN,");
  impacts = read_topic (f, NORN_TOPIC_IMPACTS);
  assert_order (impacts, "", NORN_BY_NAME, FALSE, "Flood Flood Sun Sun");
  g_assert_cmpstr (impacts->labels->pdata[0], ==, "Sun");
  g_assert_cmpfloat (norn_outlook_at (impacts, 1)->now.value, <,
                     norn_outlook_at (impacts, 1)->otherwise);
}

static void
test_the_strongest_impacts_come_first (Fixture *f, gconstpointer data)
{
  g_autoptr (NornOutlook) impacts = NULL;

  load (f, "{'events': [{'name': 'Day', 'weight': 3}, {'name': 'Song'},"
           "{'name': 'Drought', 'effects': {'land': 'dry'}},"
           "{'name': 'Fire', 'preconditions': {'land': 'dry'}}]}");
  set (f, FALSE, 20, 2000);
  norn_forecaster_choose_impacts (f->forecaster, "song, drought, fire");
  impacts = read_topic (f, NORN_TOPIC_IMPACTS);
  g_assert_cmpstr (impacts->labels->pdata[2], ==, "Song");
  g_assert_cmpstr (norn_outlook_at (impacts, 1)->name, ==, "Fire");
  g_assert_cmpfloat (norn_outlook_at (impacts, 1)->now.low, >,
                     norn_outlook_at (impacts, 1)->otherwise);
}

static void
test_rows_stay_under_their_headings (void)
{
  g_autoptr (NornOutlook) outlook = norn_outlook_new (NORN_OUTLOOK_CHANCES, "");
  g_autofree char *words = NULL;

  norn_outlook_add_heading (outlook, g_strdup ("Raid"));
  norn_outlook_add (outlook, NULL, g_strdup ("lost"))->now = (NornEstimate){ 0.25, 0.2, 0.3 };
  norn_outlook_add (outlook, NULL, g_strdup ("void"));
  norn_outlook_add (outlook, NULL, g_strdup ("won"))->now.value = 0.75;
  norn_outlook_add_heading (outlook, g_strdup ("Duel"));
  norn_outlook_add (outlook, NULL, g_strdup ("Żal"))->now.value = 1;

  assert_order (outlook, "", NORN_BY_CHANCE, FALSE, "Raid won lost void Duel Żal");
  assert_order (outlook, "", NORN_BY_CHANCE, TRUE, "Raid lost won void Duel Żal");
  assert_order (outlook, "raid", NORN_BY_NAME, TRUE, "Raid won void lost");
  assert_order (outlook, "żAL", NORN_BY_NAME, FALSE, "Duel Żal");
  words = norn_outlook_describe (outlook, 1);
  g_assert_true (g_pattern_match_simple ("lost: 25*% (20*% to 30*%)", words));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add ("/forecaster/comparison", Fixture, NULL, set_up,
              test_old_figures_stand_beside_the_new, tear_down);
  g_test_add ("/forecaster/wanted", Fixture, NULL, set_up, test_it_works_only_while_it_is_wanted,
              tear_down);
  g_test_add ("/forecaster/example", Fixture, NULL, set_up, test_an_example_opens_as_a_branch,
              tear_down);
  g_test_add ("/forecaster/clause", Fixture, NULL, set_up, test_a_clause_is_followed, tear_down);
  g_test_add ("/forecaster/impacts", Fixture, NULL, set_up, test_impacts_are_of_the_chosen_events,
              tear_down);
  g_test_add ("/forecaster/impact-order", Fixture, NULL, set_up,
              test_the_strongest_impacts_come_first, tear_down);
  g_test_add_func ("/forecaster/arranging", test_rows_stay_under_their_headings);
  return g_test_run ();
}
