/* Quests in the outline and on the timeline, under real keys and clicks. */
#include "app/editor/page.h"
#include "app/simulation/report.h"
#include "app/start/projects.h"
#include "app/timeline/bands-paint.h"
#include "app/timeline/bands.h"
#include "app/timeline/compare-window.h"
#include "app/window/window-private.h"
#include "errand.h"
#include "support/worlds.h"

enum
{
  CLIMB,
  WARN,
  HIDE
};

static NornPlace
playhead (NornWindow *window)
{
  return norn_world_place (norn_playback_get_world (window->playback));
}

static gboolean
rows_match (gpointer root, GType view, const char *pattern)
{
  g_autofree char *rows = test_rows (root, view);

  return g_pattern_match_simple (pattern, rows);
}

static NornWindow *
open_planned (const char *path)
{
  NornWindow *window = test_open (path);

  test_wait_for (test_find (window, NORN_TYPE_BANDS, NULL) != NULL
                 && norn_editor_get_buffer (window->editor, path) != NULL);
  return window;
}

static void
test_the_outline_follows_any_text (void)
{
  g_autofree char *path = test_write_project ("outline.quest", ERRAND);
  NornWindow *window = open_planned (path);

  test_wait_for (rows_match (
      window, NORN_TYPE_OUTLINE,
      "Quests (3) | Climb | Warn | Hide | Actions (5) | Init | * | Types (1) | Place | Objects (4) | home | *"));
  test_press (test_find (window->outline, GTK_TYPE_LABEL, "Hide"));
  test_wait_for (norn_playback_get_selected_quest (window->playback) == HIDE);
  test_press (test_find (window->outline, GTK_TYPE_LABEL, "Actions"));
  test_wait_for (rows_match (window, NORN_TYPE_OUTLINE, "* | Actions (5) | Relations (3) | *"));

  test_keys ("ctrl+1 ctrl+End");
  test_type ("object cave : Plce");
  test_wait_for (rows_match (window, NORN_TYPE_OUTLINE, "* | Objects (5) | * | cave")
                 && rows_match (window, NORN_TYPE_PROBLEMS, "*Plce* (Fix)"));
  test_press (test_find (window->problems, GTK_TYPE_BUTTON, "Fix"));
  test_wait_for (norn_playback_get_compilation (window->playback)->program->questbook.objects.count
                 == 5);

  test_keys ("ctrl+s ctrl+f shift+Tab");
  test_wait_for (!gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (window)),
                                          test_find (window, NORN_TYPE_EDITOR_PAGE, NULL)));
  test_wait_for (g_str_equal (gtk_window_get_title (GTK_WINDOW (window)), "outline.quest"));
  test_close (window);
}

static void
test_bands_select_and_seek (void)
{
  static const char *const moves[] = { "Walk(home, ford)", "Walk(ford, mill)", "Ring(mill)",
                                       "Flood(ford, tower)" };
  g_autofree char *path = test_write_project ("bands.quest", ERRAND);
  NornWindow *window = open_planned (path);
  NornBands *bands = test_find (window, NORN_TYPE_BANDS, NULL);
  NornLanesView view;

  test_keys ("ctrl+grave");
  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    {
      test_type (moves[i]);
      test_keys ("Return");
    }
  test_wait_for (playhead (window).step == 4
                 && norn_world_is_planned (norn_playback_get_world (window->playback)));
  g_assert_cmpuint (norn_bands_count (bands), ==, 3);
  test_assert_text (norn_bands_describe (bands, 1, 3), "Climb: reachable\nReplanned at step 2");
  test_assert_text (norn_bands_describe (bands, 1, 4), "Climb: unreachable\nSince step 4");
  test_assert_text (norn_bands_describe (bands, 2, 1), "Hide: inactive\nOpens at step 2");
  test_assert_text (norn_bands_describe (bands, 2, 4),
                    "Hide: reachable, goal 2 of 2\nSince step 4");

  view = norn_lanes_get_view (test_find (window, NORN_TYPE_LANES, NULL));
  test_click (GTK_WIDGET (bands), view.gutter + norn_lanes_cell_end (&view, 0.5),
              1.5 * NORN_BAND_HEIGHT);
  test_wait_for (playhead (window).step == 1
                 && norn_playback_get_selected_quest (window->playback) == CLIMB);
  test_keys ("Right Right");
  test_wait_for (playhead (window).step == 4);
  test_keys ("Down Left");
  test_wait_for (playhead (window).step == 2
                 && norn_playback_get_selected_quest (window->playback) == HIDE);

  test_press (test_find (window->timeline, GTK_TYPE_BUTTON, "Bands"));
  test_wait_for (!gtk_widget_get_mapped (GTK_WIDGET (bands)));
  test_close (window);
}

static void
test_a_script_is_simulated (void)
{
  g_autofree char *path = write_errand ("script");
  g_autofree char *part =
      g_build_filename (g_get_user_cache_dir (), "script/parts/errand.quest", NULL);
  NornWindow *window = open_planned (path);
  GtkWindow *comparison;

  test_wait_for (rows_match (window, NORN_TYPE_FILES, "play.qsf | parts | errand.quest"));
  g_assert_true (norn_application_open (test_application (), part) == window);
  test_keys ("F7 shift+F5");
  test_wait_for (rows_match (
      window, NORN_TYPE_REPORT,
      "main (3 steps) | STRAY (5 steps) | FLOOD (2 steps) | Failed at step 2: *path(Ford, Tower)* (line 15)"));
  test_press (test_find (window->timeline, GTK_TYPE_BUTTON, "line 15"));
  test_wait_for (test_cursor_line (window, path) == 15);

  comparison = norn_compare_window_new (GTK_WINDOW (window), window->session);
  gtk_window_present (comparison);
  test_wait_for (
      rows_match (comparison, NORN_TYPE_COMPARE_WINDOW,
                  "Climb: done | Warn: done | At(tower) | Path(ford, tower) | Rung(tower)"));
  g_assert_nonnull (test_find (comparison, GTK_TYPE_LABEL, "FLOOD"));
  gtk_window_destroy (comparison);

  test_press (test_find (window->timeline, GTK_TYPE_LABEL, "STRAY"));
  test_wait_for (
      playhead (window).branch == 1
      && rows_match (window, NORN_TYPE_REPORT, "* | Step 1: Off <b>we</b> go (line 11) | *"));
  g_action_group_activate_action (G_ACTION_GROUP (window), "restore", NULL);
  test_wait_for (norn_world_count_branches (norn_playback_get_world (window->playback)) == 1);

  g_free (test_write_project ("script/parts/errand.quest", ERRAND "# More.\n"));
  test_wait_for (test_find (window->timeline, GTK_TYPE_BUTTON, "Simulate Again") != NULL);
  test_press (test_find (window->timeline, GTK_TYPE_BUTTON, "Simulate Again"));
  test_wait_for (norn_world_count_branches (norn_playback_get_world (window->playback)) == 3);
  test_close (window);
}

static void
test_a_new_quest_file_plays_to_its_end (void)
{
  g_autofree char *name = g_build_filename (g_get_user_cache_dir (), "new", "My Quests", NULL);
  g_autofree char *path = norn_projects_add_quests (name, NULL);
  NornWindow *window = open_planned (path);

  g_assert_null (norn_projects_add_quests (path, NULL));
  g_assert_cmpuint (norn_session_get_compilation (window->session)->diagnostics->len, ==, 0);
  test_keys ("shift+F5");
  test_wait_for (test_find (window->timeline, GTK_TYPE_LABEL, "The timeline is ok") != NULL);
  g_assert_cmpuint (playhead (window).step, ==, 2);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/the-outline-follows-any-text", test_the_outline_follows_any_text);
  g_test_add_func ("/timeline/bands-select-and-seek", test_bands_select_and_seek);
  g_test_add_func ("/timeline/a-script-is-simulated", test_a_script_is_simulated);
  g_test_add_func ("/timeline/a-new-quest-file-plays-to-its-end",
                   test_a_new_quest_file_plays_to_its_end);
  return g_test_run ();
}
