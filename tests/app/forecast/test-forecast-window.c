/* The Forecast page in the whole window, under real keys and clicks. */
#include <locale.h>

#include "app/forecast/outlook-list.h"
#include "app/forecast/plot.h"
#include "app/pins/pin-dialog.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/scratch.h"

static const char *comma_locale;

static NornForecaster *
get_forecaster (NornWindow *window)
{
  return norn_forecast_view_get_forecaster (window->forecast_view);
}

static NornForecast *
finish (NornWindow *window)
{
  test_wait_for (norn_forecaster_is_current (get_forecaster (window))
                 && !norn_forecaster_is_busy (get_forecaster (window)));
  test_wait_for_frame (GTK_WIDGET (window));
  return norn_forecaster_get (get_forecaster (window));
}

static gboolean
lists (NornWindow *window, const char *pattern)
{
  return test_lists (window->forecast_view, NORN_TYPE_OUTLOOK_LIST, pattern);
}

static const char *
name_last_event (NornWindow *window)
{
  const NornWorld *world = norn_playback_get_world (window->playback);
  NornPlace place = norn_world_place (world);
  guint32 event = place.step > 0 ? norn_world_step_info (world, place).event : NORN_NONE;

  return event != NORN_NONE ? norn_program_event_name (norn_world_program (world), event) : "";
}

static char *
copy_old_news (void)
{
  g_autofree char *source = g_test_build_filename (G_TEST_DIST, "data/examples/old-news", NULL);
  char *path = test_scratch_path ("old-news");
  const char *copy[] = { "cp", "-R", source, path, NULL };

  g_assert_true (g_spawn_sync (NULL, (char **) copy, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, NULL, NULL));
  return path;
}

static void
pin (NornWindow *window, const char *name)
{
  GtkWidget *dialog;

  test_keys ("ctrl+shift+b");
  test_wait_for ((dialog = test_find_window (NORN_TYPE_PIN_DIALOG)) != NULL);
  gtk_editable_set_text (test_find (dialog, GTK_TYPE_ENTRY, NULL), name);
  test_wait_for (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"));
  g_assert_true (gtk_widget_activate (gtk_window_get_default_widget (GTK_WINDOW (dialog))));
  test_wait_for (test_find_window (NORN_TYPE_PIN_DIALOG) == NULL
                 && test_shows (window->pin_list, name));
}

static const NornFigure *
find_break (NornWindow *window)
{
  return norn_forecast_find (finish (window), NORN_FIGURE_BREAK, "KeepTernAlive", "The Lamp falls");
}

/* It costs the main quest its first goal, for which the mirror was wanted. */
static void
test_the_fall_of_the_lamp_is_made_rarer (void)
{
  g_autofree char *path = copy_old_news ();
  g_autofree char *tern = g_build_filename (path, "tern.json", NULL);
  NornWindow *window = test_open (path);
  g_autoptr (NornForecast) before_pin = NULL;
  GtkTextBuffer *buffer;
  GtkTextIter iter;
  int width;

  test_wait_for (norn_window_shows_play (window));
  norn_playback_set_seed (window->playback, 1);
  norn_forecaster_set_settings (get_forecaster (window),
                                (NornForecastSettings){ .steps = 350, .runs = 24 });
  test_wait_for (norn_world_config (norn_playback_get_world (window->playback)).seed == 1);
  test_keys ("ctrl+r");
  norn_forecast_view_show_topic (window->forecast_view, NORN_TOPIC_QUESTS);
  test_type ("lamp falls");
  g_assert_cmpfloat (find_break (window)->probability.value, >, 0.5);
  test_wait_for (lists (window, "KeepTernAlive | Broken by “The Lamp falls”: *% (*% to *%)"));

  test_wait_for_frame (GTK_WIDGET (window));
  test_press (test_find (window->forecast_view, GTK_TYPE_BUTTON, "norn-branch-symbolic"));
  test_wait_for (g_str_equal (name_last_event (window), "The Lamp falls"));
  before_pin = norn_forecast_ref (finish (window));
  pin (window, "The fall");
  g_assert_true (finish (window) == before_pin && window->coverage == before_pin);
  norn_playback_seek (window->playback, (NornPlace){ 0, 0 });
  test_wait_for (test_playhead (window) == 0);
  norn_forecaster_open (get_forecaster (window), find_break (window)->example);
  test_wait_for (g_str_equal (name_last_event (window), "The Lamp falls"));
  test_wait_for ((buffer = norn_editor_get_buffer (window->editor, tern)) != NULL);

  gtk_text_buffer_get_start_iter (buffer, &iter);
  g_assert_true (gtk_text_iter_forward_search (&iter, "\"The Lamp falls\",", 0, NULL, &iter, NULL));
  gtk_text_buffer_insert (buffer, &iter, " \"weight\": -20,", -1);
  test_wait_for (
      lists (window, "KeepTernAlive | Broken by “The Lamp falls”: 0% * · before the edit *"));
  g_assert_null (find_break (window));

  width = gtk_widget_get_width (GTK_WIDGET (window));
  test_keys ("ctrl+shift+F5");
  test_wait_for (test_shows (window, "No dead ends."));
  test_wait_for_frame (GTK_WIDGET (window));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), ==, width);
  norn_scout_forget (window->scout);
  test_wait_for (gtk_widget_get_mapped (GTK_WIDGET (window->story_pane)));

  test_press (test_find (window->forecast_view, GTK_TYPE_BUTTON, "edit-clear-symbolic"));
  test_wait_for (!lists (window, "*before the edit*"));
  g_action_group_activate_action (G_ACTION_GROUP (window), "save", NULL);
  test_wait_for (!g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (window)), "•"));
  test_close (window);
}

static NornWindow *
open_weather (const char *name)
{
  g_autofree char *path = test_write_project (
      name, "{'variables': {'water': 0}, 'events': [\n"
            "{'name': 'Rain', 'effects': {'water': '+= 1'}},\n{'name': 'Sun', 'weight': -2},\n"
            "{'name': '=Flood', 'preconditions': {'water': '>= 30'}}]}");
  NornWindow *window = test_open (path);

  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  test_keys ("ctrl+r");
  finish (window);
  return window;
}

static void
test_it_is_used_by_keys (void)
{
  NornWindow *window = open_weather ("keys.json");
  GtkWidget *plot;

  g_assert_true (lists (window, "Rain: 100% * | Sun: * | =Flood: 0% *"));
  /* Past two menus and four titles. */
  test_keys ("Tab Tab Tab Tab Tab Tab Tab Down Return");
  test_wait_for (norn_playback_get_selected_event (window->playback) == 1);
  test_keys ("shift+Return");
  test_wait_for (g_str_equal (name_last_event (window), "Sun"));

  test_keys ("ctrl+r Tab Return");
  test_wait_for (test_find (window->forecast_view, GTK_TYPE_SPIN_BUTTON, NULL) != NULL);
  test_keys ("alt+s ctrl+a");
  test_enter ("4");
  test_wait_for (norn_forecaster_get_settings (get_forecaster (window)).steps == 4);
  test_keys ("Escape");
  test_wait_for (test_find (window->forecast_view, GTK_TYPE_SPIN_BUTTON, NULL) == NULL);

  norn_forecast_view_show_topic (window->forecast_view, NORN_TOPIC_ODDS);
  test_keys ("ctrl+r");
  test_enter ("water(2)");
  test_wait_for ((plot = test_find (window->forecast_view, NORN_TYPE_PLOT, NULL)) != NULL);
  finish (window);
  gtk_widget_grab_focus (plot);
  test_keys ("Home End Left Return");
  test_wait_for (norn_world_count_branches (norn_playback_get_world (window->playback)) == 3
                 && test_playhead (window) == 3);
  test_close (window);
}

/* Gives what the action wrote. */
static char *export(NornWindow *window, const char *action)
{
  g_autofree char *name = g_uuid_string_random (), *path = test_scratch_path (name);
  g_autofree char *message = g_strdup_printf ("Exported to “%s”", path);
  gpointer dialog;
  char *text;

  gtk_widget_activate_action (GTK_WIDGET (window->forecast_view), action, NULL);
  test_wait_for ((dialog = test_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG)) != NULL);
  gtk_file_chooser_set_current_name (dialog, path);
  test_wait_for_frame (dialog);
  gtk_dialog_response (dialog, GTK_RESPONSE_ACCEPT);
  test_wait_for (test_shows (window, message));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

/* Only the words of a chart follow the locale. */
static char *
keep_markup (const char *svg)
{
  g_autoptr (GRegex) words = g_regex_new (">[^<]+<", 0, 0, NULL);

  return g_regex_replace_literal (words, svg, -1, 0, "><", 0, NULL);
}

static void
test_exports_keep_their_points_under_a_decimal_comma (void)
{
  static const NornTopic topics[] = { NORN_TOPIC_EVENTS, NORN_TOPIC_IMPACTS };
  NornWindow *window = open_weather ("comma.json");

  for (guint i = 0; i < G_N_ELEMENTS (topics); i++)
    {
      NornForecastSheet sheet = norn_topic_sheet (topics[i]);
      g_autofree char *table = NULL, *chart = NULL, *csv = NULL, *svg = NULL;
      g_autofree char *expected = NULL, *actual = NULL;

      norn_forecast_view_show_topic (window->forecast_view, topics[i]);
      table = norn_forecast_write_csv (finish (window), NULL, sheet);
      chart = norn_forecast_write_svg (finish (window), NULL, sheet);
      g_assert_nonnull (setlocale (LC_NUMERIC, comma_locale));
      g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
      csv = export(window, "forecast.export-table");
      svg = export(window, "forecast.export-chart");
      setlocale (LC_NUMERIC, "C");
      g_assert_nonnull (strstr (csv, ",0."));
      g_assert_cmpstr (csv, ==, table);
      g_assert_nonnull (strstr (svg, ">Sun</text>"));
      g_assert_cmpstr (actual = keep_markup (svg), ==, expected = keep_markup (chart));
    }
  test_close (window);
}

static void
test_what_never_occurs_is_listed_and_exported (void)
{
  NornWindow *window = open_weather ("unused.json");
  g_autofree char *csv = NULL;

  norn_forecast_view_show_topic (window->forecast_view, NORN_TOPIC_UNUSED);
  test_wait_for (lists (window, "Events that never occurred: 1 of 3 | =Flood"));
  g_assert_true (finish (window) == window->coverage);

  csv = export(window, "forecast.export-table");
  g_assert_nonnull (strstr (csv, "\"event\",\"'=Flood\","));

  /* The marks are of one program, and the page runs no forecast while it is hidden. */
  norn_window_focus_graph (window, "events");
  norn_playback_set_seed (window->playback, norn_playback_get_seed (window->playback) + 1);
  test_wait_for (window->coverage == NULL);
  g_assert_false (norn_forecaster_is_busy (get_forecaster (window)));
  test_close (window);
}

static void
test_impacts_are_not_called_exact (void)
{
  NornWindow *window = open_weather ("exact.json");

  norn_forecaster_set_settings (get_forecaster (window),
                                (NornForecastSettings){ .steps = 3, .runs = 50, .is_exact = TRUE });
  test_wait_for (test_shows (window, "Exact · 3 steps from the start · idle player"));
  norn_forecast_view_show_topic (window->forecast_view, NORN_TOPIC_IMPACTS);
  test_wait_for (test_shows (window, "50 histories · 3 steps from the start · idle player"));
  test_close (window);
}

static void
test_a_world_of_quests_opens_on_them (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "quests/wedding-cake", NULL);
  NornWindow *window = test_open (path);

  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  test_keys ("ctrl+r");
  test_wait_for (lists (window, "GetFlour | Is done at the end: *"));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  comma_locale = test_make_comma_locale ();
  g_test_add_func ("/forecast-window/old-news", test_the_fall_of_the_lamp_is_made_rarer);
  g_test_add_func ("/forecast-window/keys", test_it_is_used_by_keys);
  g_test_add_func ("/forecast-window/unused", test_what_never_occurs_is_listed_and_exported);
  g_test_add_func ("/forecast-window/exports",
                   test_exports_keep_their_points_under_a_decimal_comma);
  g_test_add_func ("/forecast-window/quests", test_a_world_of_quests_opens_on_them);
  g_test_add_func ("/forecast-window/exact", test_impacts_are_not_called_exact);
  return g_test_run ();
}
