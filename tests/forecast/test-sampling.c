/* Sampled forecasts: their figures, their examples, and their threads. */
#include <math.h>

#include "forecast/seer.h"
#include "support/heap.h"

#define COIN                                                                                       \
  "{'events': [{'name': 'Heads', 'effects': {'side': '+up'}}, {'name': 'Tails'},"                  \
  " {'name': 'Edge', 'weight': -3, 'effects': {'<END>': true}}]}"

static const char *const clauses[] = { "gold(g)", "mood(Ash, Merry)", NULL };

static void
test_threads_do_not_matter (void)
{
  g_autoptr (NornCompilation) valley = test_valley ();
  g_autoptr (NornCompilation) coin = test_program (COIN);

  for (guint i = 0; i < 8; i++)
    {
      NornForecastRequest request = { .steps = 12, .runs = 150, .seed = 5, .reseeds = i % 2 != 0 };
      g_autofree char *expected = NULL;

      if (i < 6)
        {
          request.player = i / 2;
          request.covers_words = TRUE;
          request.clauses = clauses;
        }
      for (request.threads = 1; request.threads <= 5; request.threads += 2)
        {
          g_autoptr (NornForecast) forecast = test_forecast (i < 6 ? valley : coin, request);

          if (expected == NULL)
            expected = test_forecast_text (forecast);
          else
            test_assert_text (test_forecast_text (forecast), expected);
        }
    }
}

static void
check_bars (const NornForecast *forecast, const NornTrendPoint *point, NornWorld *world)
{
  for (const NornRangeBar *bar = point->bars; bar < point->bars + point->bar_count; bar++)
    {
      g_autofree char *gold = g_strdup_printf ("%d", (int) bar->least);

      g_assert_true (norn_forecast_play (forecast, bar->example, world, NULL, NULL));
      g_assert_cmpuint (norn_world_count_label (world, NORN_MAIN, "gold", gold), ==, 1);
    }
}

/* From the midst of a history. A replay of the world keeps every one of them. */
static void
test_examples_play_again (void)
{
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (NornCompilation) compilation = i < 3 ? test_valley () : test_program (COIN);
      g_autoptr (NornWorld) world = test_world (compilation, 4), again = NULL;
      g_autoptr (NornForecast) forecast = NULL;

      norn_world_run (world, 3, NULL);
      norn_world_seek (world, (NornPlace){ 0, i % 2 });
      forecast = test_forecast (
          compilation,
          (NornForecastRequest){
              .world = world, .steps = 16, .runs = 200, .player = i % 3, .clauses = clauses });
      for (guint figure = 0; figure < forecast->figures->len; figure++)
        test_check_example (forecast, norn_forecast_figure (forecast, figure), world);
      check_bars (forecast, &norn_forecast_find_trend (forecast, "gold(g)")->points[9], world);
      again = test_replay (world, compilation, 1000);
      g_assert_cmpuint (norn_world_count_branches (world), >, 4);
      for (guint32 branch = 0; branch < norn_world_count_branches (world); branch++)
        g_assert_cmpuint (norn_world_branch (again, branch).first_difference, ==, NORN_NONE);
    }
}

static void
test_a_changed_world_is_refused (void)
{
  g_autoptr (NornCompilation) coin = test_program (COIN);
  g_autoptr (NornForecast) forecast = test_forecast (coin, (NornForecastRequest){ .steps = 3, 9 });
  g_autoptr (NornWorld) world = test_world (coin, 2);
  g_autoptr (GError) error = NULL;

  g_assert_false (norn_forecast_play (forecast, (NornExample){ 0, 1 }, world, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
  g_assert_cmpuint (norn_world_branch (world, 0).length, ==, 0);
}

static void
test_an_example_finds_its_branch (void)
{
  g_autoptr (NornCompilation) coin = test_program (COIN);
  g_autoptr (NornWorld) world = test_world (coin, 1);
  g_autoptr (NornForecast) forecast = NULL;

  for (guint i = 0; i < 3; i++)
    {
      norn_world_seek (world, (NornPlace){ 0 });
      test_force (world, i < 2 ? "Tails" : "Heads");
    }
  forecast = test_forecast (coin, (NornForecastRequest){ .world = world, 3, 9 });
  norn_world_drop_branch (world, 1);
  g_assert_true (norn_forecast_play (forecast, (NornExample){ 0, 1 }, world, NULL, NULL));
  g_assert_cmpuint (norn_world_branch (world, norn_world_place (world).branch).parent, ==, 1);
  norn_world_drop_branch (world, 1);
  g_assert_false (norn_forecast_play (forecast, (NornExample){ 0, 1 }, world, NULL, NULL));
}

static void
test_the_player_matters (void)
{
  g_autoptr (NornCompilation) valley = test_valley ();

  for (NornPlayer player = NORN_PLAYER_IDLE; player <= NORN_PLAYER_PLANS; player++)
    {
      g_autoptr (NornForecast) forecast =
          test_forecast (valley, (NornForecastRequest){ .steps = 12, 200, .player = player });
      double done = test_figure (forecast, NORN_FIGURE_QUEST, "Grind", "done")->probability.value;
      double begs = test_figure (forecast, NORN_FIGURE_EVENT, "Beg", NULL)->probability.value;

      g_assert_cmpint (done > 0, ==, player != NORN_PLAYER_IDLE);
      g_assert_cmpint (done > 0.5, ==, player == NORN_PLAYER_PLANS);
      g_assert_cmpint (begs > 0, ==, player == NORN_PLAYER_RANDOM);
      g_assert_cmpfloat (
          test_figure (forecast, NORN_FIGURE_BREAK, "Grind", "Storm")->probability.value, ==,
          test_figure (forecast, NORN_FIGURE_QUEST, "Grind", "unreachable")->probability.value);
    }
}

/* `rich` never holds after a step, since Tax takes the gold within it. */
static void
test_unused (void)
{
  g_autoptr (NornCompilation) valley = test_valley ();
  g_autoptr (NornForecast) forecast =
      test_forecast (valley, (NornForecastRequest){ .steps = 12, 200, .covers_words = TRUE });
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < forecast->unused->len; i++)
    {
      NornUnused unused = g_array_index (forecast->unused, NornUnused, i);
      const char *source = norn_source_text (norn_compilation_source (valley, unused.source.file));

      g_string_append_printf (list, "%s %s %.6s|", norn_unused_kind_key (unused.kind), unused.name,
                              source + unused.source.start);
    }
  g_assert_cmpstr (list->str, ==,
                   "event Crowning \"Crown|event Beg \"Beg\",|outcome Storm/frogs \"frogs|"
                   "rule royal royal |text gift \"silk\"|text gift \"furs\"|text Storm \"Frogs|");
  g_assert_cmpuint (forecast->usable[NORN_UNUSED_RULE], ==, 2);
}

static void
test_a_fault_stops_its_history (void)
{
  g_autoptr (NornCompilation) compilation =
      test_project ("{'variables': {'n': 2}, 'events': [{'name': 'Fall', 'effects': {'n': '-= 1'}},"
                    " {'name': 'Wait'}]}",
                    "share(x) :- n(v) & x = 6 / v.", NULL);
  g_autoptr (NornForecast) forecast =
      test_forecast (compilation, (NornForecastRequest){ .steps = 2, 400 });
  NornEstimate faults = test_figure (forecast, NORN_FIGURE_STOP, "fault", NULL)->probability;

  g_assert_true (faults.low < 0.25 && 0.25 < faults.high);
  g_assert_nonnull (strstr (forecast->fault, "zero"));
  g_assert_cmpuint (forecast->fault_source.line, ==, 1);
}

/* Of its worlds. */
static gsize
measure_peak (NornCompilation *compilation, NornForecastRequest request)
{
  TestHeap heap = { 0 };
  g_autoptr (NornWorld) world = NULL;

  norn_world_new (compilation->program, &(NornWorldConfig){ test_heap_allocator (&heap) }, &world);
  request.world = world;
  request.threads = 1;
  norn_forecast_unref (test_forecast (compilation, request));
  return heap.peak;
}

static void
test_memory_does_not_grow (void)
{
  g_autoptr (NornCompilation) valley = test_valley ();

  for (int reseeds = 0; reseeds < 2; reseeds++)
    {
      NornForecastRequest request = { .steps = 12,
                                      100,
                                      .player = NORN_PLAYER_RANDOM,
                                      .reseeds = reseeds,
                                      .covers_words = TRUE,
                                      .clauses = clauses };
      gsize peak = measure_peak (valley, request);

      request.runs *= 15;
      g_assert_cmpuint (measure_peak (valley, request), <, peak + peak / 20);
    }
}

/* The events come in another order, and one has gone. */
static void
test_earlier_figures_go_by_name (void)
{
  g_autoptr (NornCompilation) before =
      test_program ("{'events': [{'name': 'A'}, {'name': 'B'}, {'name': 'C'}, {'name': 'D'}]}");
  g_autoptr (NornCompilation) after = test_program ("{'events': [{'name': 'E'}, {'name': 'A'}]}");
  NornForecastRequest request = { .steps = 1, 1, .is_exact = TRUE };
  g_autoptr (NornForecast) earlier = test_forecast (before, request);
  g_autoptr (NornForecast) forecast = test_forecast (after, request);
  g_autofree char *csv = norn_forecast_write_csv (forecast, earlier, NORN_SHEET_EVENTS);
  g_autofree char *svg = norn_forecast_write_svg (forecast, earlier, NORN_SHEET_EVENTS);

  g_assert_nonnull (strstr (csv, "\"E\",\"\",0.5,0.5,0.5,0.5,0.5,0.5,1,1,1,,,\r\n"));
  g_assert_nonnull (strstr (csv, "\"A\",\"\",0.5,0.5,0.5,0.5,0.5,0.5,1,1,1,0.25,0.25,0.25\r\n"));
  g_assert_nonnull (strstr (csv, "\"D\",\"\",,,,,,,,,,0.25,0.25,0.25\r\n"));
  g_assert_nonnull (strstr (svg, ">25.0%<"));
  g_assert_true (strstr (svg, ">25.0%<") > strstr (svg, ">A<"));
}

/* Neither length is a multiple of its stride, and the history stalls before the second. */
static void
test_long_trends_are_thinned (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'variables': {'gold': 0}, 'events': [{'name': 'Earn', 'preconditions': {'gold': '< 300'},"
      " 'effects': {'gold': '+= 1'}}]}");

  for (guint i = 0; i < 4; i++)
    {
      guint32 steps = i < 2 ? 250 : 1001;
      g_autoptr (NornForecast) forecast = test_forecast (
          compilation,
          (NornForecastRequest){ .steps = steps, 2, .is_exact = i % 2 != 0, .clauses = clauses });
      const NornTrend *trend = norn_forecast_find_trend (forecast, "gold(g)");

      g_assert_cmpuint (trend->point_count, <=, 101);
      g_assert_cmpuint (trend->points[trend->point_count - 1].step, ==, steps);
      for (const NornTrendPoint *at = trend->points; at < trend->points + trend->point_count; at++)
        {
          g_assert_cmpfloat (at->median, ==, MIN (at->step, 300));
          g_assert_cmpuint (at->bars[0].example.step, ==, MIN (at->step, 300));
        }
    }
}

typedef struct
{
  GCancellable *cancellable;
  guint32 runs, seen;
  gboolean is_over;
} Watching;

static void
cancel_at_third (NornForecast *so_far, gpointer data)
{
  Watching *self = data;

  g_assert_false (so_far->is_whole || self->is_over);
  g_assert_cmpuint (so_far->runs, >, self->runs);
  self->runs = so_far->runs;
  if (++self->seen == 3)
    g_cancellable_cancel (self->cancellable);
}

static void
expect_cancellation (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (norn_forecast_run_finish (result, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  ((Watching *) data)->is_over = TRUE;
}

static void
test_streams_until_cancelled (void)
{
  g_autoptr (NornCompilation) coin = test_program (COIN);
  g_autoptr (NornWorld) world = test_world (coin, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Watching watching = { cancellable };

  norn_forecast_run_async (&(NornForecastRequest){ coin, world, 20, NORN_MAX_RUNS },
                           cancel_at_third, cancellable, expect_cancellation, &watching);
  g_clear_pointer (&world, norn_world_free);
  while (!watching.is_over)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (watching.seen, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/threads-do-not-matter", test_threads_do_not_matter);
  g_test_add_func ("/examples-play-again", test_examples_play_again);
  g_test_add_func ("/a-changed-world-is-refused", test_a_changed_world_is_refused);
  g_test_add_func ("/an-example-finds-its-branch", test_an_example_finds_its_branch);
  g_test_add_func ("/the-player-matters", test_the_player_matters);
  g_test_add_func ("/unused", test_unused);
  g_test_add_func ("/a-fault-stops-its-history", test_a_fault_stops_its_history);
  g_test_add_func ("/memory-does-not-grow", test_memory_does_not_grow);
  g_test_add_func ("/earlier-figures-go-by-name", test_earlier_figures_go_by_name);
  g_test_add_func ("/long-trends-are-thinned", test_long_trends_are_thinned);
  g_test_add_func ("/streams-until-cancelled", test_streams_until_cancelled);
  return g_test_run ();
}
