/* Typing, and making and scrubbing a history, in any project. */
#include "scenes.h"
#include "support/rules.h"

#define LONG_HISTORY 100000
#define STATEMENTS 101
#define EDITS 9
#define FORECASTS 9
#define SCRUBS 100

/* From a keystroke to the frame that shows its program. */
void
scene_typing (NornWindow *window)
{
  GtkTextBuffer *buffer =
      norn_editor_get_buffer (window->editor, norn_editor_get_current_path (window->editor));
  double times[EDITS];

  for (int i = 0; i < EDITS; i++)
    {
      g_autoptr (NornCompilation) before =
          norn_compilation_ref (norn_playback_get_compilation (window->playback));
      double start = meter_now ();

      gtk_text_buffer_insert_interactive_at_cursor (buffer, " ", -1, TRUE);
      test_wait_for (norn_playback_get_compilation (window->playback) != before);
      test_wait_for_frame (GTK_WIDGET (window));
      times[i] = meter_now () - start;
    }
  meter_print_median ("typing", times, EDITS);
  meter_rest ();
  meter_print_stall ("typing");
}

static void
jump (gpointer playback, guint frame)
{
  guint32 length = norn_world_branch (norn_playback_get_world (playback), 0).length;

  norn_playback_seek (playback, (NornPlace){ 0, g_random_int_range (0, (gint32) length + 1) });
}

static void
scrub (NornWindow *window)
{
  meter_rest ();
  meter_print_stall ("run");
  g_print ("steps %u\n", test_playhead (window));
  g_random_set_seed (1);
  meter_print_frames ("scrub", GTK_WIDGET (window), SCRUBS, jump, window->playback);
  meter_rest ();
  meter_print_stall ("scrub");
}

void
scene_history (NornWindow *window)
{
  norn_playback_set_seed (window->playback, 1);
  meter_rest ();
  norn_playback_run (window->playback, LONG_HISTORY);
  test_wait_for (!norn_playback_get_playing (window->playback)
                 && !norn_playback_is_stepping (window->playback));
  scrub (window);
}

/* From proposing a fact to the frame that shows its step. */
void
scene_statements (NornWindow *window)
{
  double times[STATEMENTS];

  for (int i = 0; i < STATEMENTS; i++)
    {
      g_autoptr (NornRequest) request = test_numbered_request ("sale(-1, Port{}, Good1, 900)", i);
      double start = meter_now ();

      norn_playback_propose (window->playback, request);
      test_wait_for (!norn_playback_has_proposal (window->playback));
      test_wait_for_frame (GTK_WIDGET (window));
      times[i] = meter_now () - start;
    }
  g_assert_cmpuint (test_playhead (window), ==, STATEMENTS);
  meter_print_median ("step", times, STATEMENTS);
  scrub (window);
}

/* From asking for a forecast that would never end, to the frame that shows its first figures. */
void
scene_forecast (NornWindow *window)
{
  NornForecaster *forecaster = norn_forecast_view_get_forecaster (window->forecast_view);
  NornForecastSettings settings = norn_forecaster_get_settings (forecaster);
  double times[FORECASTS];

  settings.runs = NORN_MAX_RUNS;
  norn_window_focus_graph (window, "forecast");
  for (int i = 0; i < FORECASTS; i++)
    {
      double start = meter_now ();

      norn_forecaster_set_settings (forecaster, settings);
      test_wait_for (norn_forecaster_is_current (forecaster));
      test_wait_for_frame (GTK_WIDGET (window));
      times[i] = meter_now () - start;
    }
  norn_forecaster_stop (forecaster);
  meter_print_median ("forecast", times, FORECASTS);
  meter_print_stall ("forecast");
}
