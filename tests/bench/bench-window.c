/* Times the real window on one project, and prints "name value" lines for the scripts here.
 * It runs under build-aux/headless:  bench-window PATH [FACT]
 *
 * With a FACT, which has {} for a number, the history is made by stating that. */
#include "app/window-private.h"
#include "support/driver.h"
#include "support/rules.h"

#define LONG_HISTORY 100000
#define STATED_HISTORY 201
#define EDITS 9
#define FORECASTS 9
#define SCRUBS 61

static gint64 last_beat, worst_stall;

static gboolean
on_beat (gpointer data)
{
  gint64 now = g_get_monotonic_time ();

  worst_stall = MAX (worst_stall, now - last_beat);
  last_beat = now;
  return G_SOURCE_CONTINUE;
}

static void
print_milliseconds (const char *name, gint64 microseconds)
{
  g_print ("%s %.1f\n", name, (double) microseconds / 1000);
}

static gint
compare_times (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
print_median (const char *name, gint64 *times, int count)
{
  g_qsort_with_data (times, count, sizeof *times, compare_times, NULL);
  print_milliseconds (name, times[count / 2]);
}

/* From a keystroke to the frame that shows its program. */
static void
time_edits (NornWindow *window, GtkTextBuffer *buffer)
{
  gint64 times[EDITS];

  for (int i = 0; i < EDITS; i++)
    {
      g_autoptr (NornCompilation) before =
          norn_compilation_ref (norn_playback_get_compilation (window->playback));
      gint64 start = g_get_monotonic_time ();

      gtk_text_buffer_insert_interactive_at_cursor (buffer, " ", -1, TRUE);
      test_wait_for (norn_playback_get_compilation (window->playback) != before);
      test_wait_for_frame (GTK_WIDGET (window));
      times[i] = g_get_monotonic_time () - start;
    }
  print_median ("edit_ms", times, EDITS);
}

static void
on_before_paint (gint64 *work)
{
  *work -= g_get_monotonic_time ();
}

static void
on_after_paint (gint64 *work)
{
  *work += g_get_monotonic_time ();
}

/* A jump and the frame that shows it, without the wait for that frame to be due. */
static void
time_scrubs (NornWindow *window, gint32 length)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gint64 times[SCRUBS], work = 0;

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_before_paint), &work);
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_after_paint), &work);
  for (int i = 0; i < SCRUBS; i++)
    {
      work = -g_get_monotonic_time ();
      norn_playback_seek (window->playback, (NornPlace){ 0, g_rand_int_range (rand, 0, length) });
      work += g_get_monotonic_time ();
      test_wait_for_frame (GTK_WIDGET (window));
      times[i] = work;
    }
  g_signal_handlers_disconnect_by_data (clock, &work);
  print_median ("scrub_ms", times, SCRUBS);
}

/* From proposing a fact to the frame that shows its step. */
static void
time_statements (NornWindow *window, const char *fact)
{
  gint64 times[STATED_HISTORY];

  for (int i = 0; i < STATED_HISTORY; i++)
    {
      g_autoptr (NornRequest) request = test_numbered_request (fact, i);
      gint64 start = g_get_monotonic_time ();

      norn_playback_propose (window->playback, request);
      test_wait_for (!norn_playback_has_proposal (window->playback));
      test_wait_for_frame (GTK_WIDGET (window));
      times[i] = g_get_monotonic_time () - start;
    }
  g_assert_cmpuint (norn_world_place (norn_playback_get_world (window->playback)).step, ==,
                    STATED_HISTORY);
  print_median ("step_ms", times, STATED_HISTORY);
}

/* From asking for a forecast that would never end, to the frame that shows its first figures. */
static void
time_forecasts (NornWindow *window)
{
  NornForecaster *forecaster = norn_forecast_view_get_forecaster (window->forecast_view);
  NornForecastSettings settings = norn_forecaster_get_settings (forecaster);
  gint64 times[FORECASTS];

  settings.runs = NORN_MAX_RUNS;
  norn_window_focus_graph (window, "forecast");
  for (int i = 0; i < FORECASTS; i++)
    {
      gint64 start = g_get_monotonic_time ();

      norn_forecaster_set_settings (forecaster, settings);
      test_wait_for (norn_forecaster_is_current (forecaster));
      test_wait_for_frame (GTK_WIDGET (window));
      times[i] = g_get_monotonic_time () - start;
    }
  norn_forecaster_stop (forecaster);
  print_median ("forecast_ms", times, FORECASTS);
}

static GtkTextBuffer *
find_buffer (NornWindow *window)
{
  const char *path = norn_editor_get_current_path (window->editor);

  return path != NULL ? norn_editor_get_buffer (window->editor, path) : NULL;
}

int
main (int argc, char **argv)
{
  gint64 start = g_get_monotonic_time ();
  g_autofree char *path = argc >= 2 ? g_canonicalize_filename (argv[1], NULL) : NULL;
  NornWindow *window;

  if (path == NULL)
    g_error ("Run this through events.py, rules.py or world.py");
  window = norn_application_open (test_application (), path);
  test_wait_for_frame (GTK_WIDGET (window));
  print_milliseconds ("first_frame_ms", g_get_monotonic_time () - start);

  last_beat = g_get_monotonic_time ();
  g_timeout_add_full (G_PRIORITY_HIGH, 1, on_beat, NULL, NULL);
  test_wait_for (norn_playback_get_world (window->playback) != NULL
                 && find_buffer (window) != NULL);
  print_milliseconds ("events_ms", g_get_monotonic_time () - start);
  test_wait_for (argc > 2 || norn_network_view_count_nodes (window->network) > 0);
  print_milliseconds ("graph_ms", g_get_monotonic_time () - start);

  time_edits (window, find_buffer (window));
  if (argc > 2)
    time_statements (window, argv[2]);
  else
    norn_playback_run (window->playback, LONG_HISTORY);
  test_wait_for (!norn_playback_get_playing (window->playback));
  time_scrubs (window, argc > 2 ? STATED_HISTORY : LONG_HISTORY);
  if (argc == 2)
    time_forecasts (window);
  print_milliseconds ("worst_stall_ms", worst_stall);
  return 0;
}
