/* The whole window, driven by real keys and clicks. */
#include <glib/gstdio.h>

#include "app/start/projects.h"
#include "app/start/start-window.h"
#include "app/timeline/compare-window.h"
#include "app/timeline/lanes-paint.h"
#include "app/timeline/lanes.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/worlds.h"

/* Saved as on Windows. There is one way down this road, unless the designer forces a detour. */
#define ROAD(weight)                                                                               \
  "\xef\xbb\xbf{'starting_state': {'at': 'home'}, 'events': [\r\n"                                 \
  "{'name': 'Leave', 'preconditions': {'at': 'home'}, 'effects': {'at': 'ford'}},\r\n"             \
  "{'name': 'Cross', 'preconditions': {'at': 'ford'}, 'effects': {'at': 'inn'}},\r\n"              \
  "{'name': 'Sleep', 'preconditions': {'at': 'inn'}, 'effects': {'<END>': ''}},\r\n"               \
  "{'name': 'Fish <&>', 'preconditions': {'at': 'ford'}, 'effects': {'bag': '+trout'},\r\n"        \
  " 'weight': " weight "}]}"

static const NornWorld *
world_of (NornWindow *window)
{
  return norn_playback_get_world (window->playback);
}

static gboolean
is_at (NornWindow *window, guint32 branch, guint32 step)
{
  return norn_world_place (world_of (window)).branch == branch
         && norn_world_place (world_of (window)).step == step;
}

static gboolean
file_holds (const char *path, const char *text)
{
  g_autofree char *json = test_json (text), *contents = NULL;

  return g_file_get_contents (path, &contents, NULL, NULL) && g_str_equal (contents, json);
}

static NornWindow *
open_road (const char *path)
{
  NornWindow *window = test_open (path);

  test_wait_for (norn_network_view_count_nodes (window->network) >= 4
                 && norn_editor_get_buffer (window->editor, path) != NULL);
  return window;
}

static void
test_open_edit_mend_step_scrub_branch_and_save (void)
{
  g_autofree char *path = test_write_project ("a road/road.json", ROAD ("-90"));
  NornWindow *window = open_road (path);
  GtkWidget *lanes = test_find (window, NORN_TYPE_LANES, NULL);

  g_assert_true (test_lists (window, NORN_TYPE_OUTLINE, "Leave (100%) | Cross | Sleep | Fish <&>"));
  g_assert_true (test_lists (window, NORN_TYPE_WORLD_PANE, "at | home (start)"));

  test_keys ("ctrl+1 ctrl+End Left Left Left BackSpace");
  test_type ("x");
  test_wait_for (
      test_lists (window, NORN_TYPE_PROBLEMS, "This is not a number as JSON writes them"));
  test_wait_for (test_shows (window, "The text has errors. This is its last good version."));
  g_assert_true (test_lists (window, NORN_TYPE_OUTLINE, "Leave (100%) | Cross | Sleep | Fish <&>"));
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "• road.json");

  test_keys ("BackSpace");
  test_type ("9");
  test_wait_for (test_shows (window, "No problems") && !gtk_widget_get_visible (window->notice));
  test_wait_for (norn_world_program (world_of (window))->events.at[3].weight == -99);

  test_press (test_find (window, GTK_TYPE_BUTTON, "Step"));
  test_keys ("F7 F7");
  test_wait_for (is_at (window, 0, 3));
  test_assert_text (test_story (world_of (window), 0), "Leave, Cross, Sleep");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "step"));

  test_click (lanes, NORN_LANES_GUTTER + 80, NORN_LANES_RULER + 20);
  test_wait_for (is_at (window, 0, 1));
  test_assert_text (test_rows (window, NORN_TYPE_WORLD_PANE),
                    "Step 1: Leave | at: ford | at: home | at | ford (step 1)");
  g_assert_nonnull (test_find (window, GTK_TYPE_BUTTON, "Branch"));

  /* The cursor has selected the event that it is in. */
  test_keys ("ctrl+5");
  test_press (test_find (window, GTK_TYPE_BUTTON, "Force This Event"));
  test_wait_for (is_at (window, 1, 2));
  test_assert_text (test_story (world_of (window), 1), "Leave, Fish <&>");
  test_assert_text (test_story (world_of (window), 0), "Leave, Cross, Sleep");

  test_keys ("ctrl+s");
  test_wait_for (file_holds (path, ROAD ("-99")));
  test_wait_for (g_str_equal (gtk_window_get_title (GTK_WINDOW (window)), "road.json"));
  test_close (window);
}

static void
test_selection_goes_from_outline_to_source_and_why (void)
{
  g_autofree char *path = test_write_project ("selection.json", ROAD ("-90"));
  NornWindow *window = open_road (path);

  test_press (test_find (window->outline, GTK_TYPE_LABEL, "Sleep"));
  test_wait_for (test_lists (
      window, NORN_TYPE_WHY_PANE,
      "“Sleep” cannot occur next | It needs at(Inn) | at(Inn) has not been set | at(Home) is in the starting state"));
  g_assert_cmpint (test_cursor_line (window, path), ==, 4);

  test_keys ("ctrl+1 Up");
  test_wait_for (norn_playback_get_selected_event (window->playback) == 1);
  test_press (test_find (window->why_pane, GTK_TYPE_LABEL, "at(Home) is in the starting state"));
  test_wait_for (test_cursor_line (window, path) == 1);
  test_close (window);
}

static void
test_edit_the_state_and_compare (void)
{
  g_autofree char *path = test_write_project ("compare.json", ROAD ("-90"));
  NornWindow *window = open_road (path);
  GtkWindow *comparison;

  test_keys ("F7 F7 alt+Left ctrl+e");
  test_wait_for (test_shows (window, "Edit the State at the Playhead"));
  test_keys ("b a g Return r o p e Return");
  test_wait_for (is_at (window, 1, 2));
  test_assert_text (
      test_rows (window, NORN_TYPE_WORLD_PANE),
      "Step 2: Add “rope” to bag | bag: rope | at | ford (step 1) | bag | rope (step 2)");

  test_press (test_find (window, GTK_TYPE_BUTTON, "Compare"));
  test_wait_for ((comparison = test_find_window (NORN_TYPE_COMPARE_WINDOW)) != NULL);
  g_assert_true (test_shows (comparison, "Steps Since They Parted After Step 1"));
  g_assert_true (test_lists (comparison, NORN_TYPE_COMPARE_WINDOW, "at: inn"));
  g_assert_true (test_shows (comparison, "bag: rope"));
  test_press (test_find (comparison, GTK_TYPE_LABEL, "2\u2002Cross"));
  test_wait_for (is_at (window, 0, 2) && test_find_window (NORN_TYPE_COMPARE_WINDOW) == NULL);
  test_close (window);
}

static void
test_a_change_on_disk_replays_the_history (void)
{
  g_autofree char *path = test_write_project ("replay.json", ROAD ("-90"));
  NornWindow *window = open_road (path);

  test_keys ("F5");
  test_wait_for (norn_world_status (world_of (window)) == NORN_ENDED
                 && !norn_playback_get_playing (window->playback));
  g_free (test_write_project ("replay.json", ROAD ("90")));
  test_wait_for (test_shows (window, "Differs from step 2"));
  test_assert_text (test_story (world_of (window), 0), "Leave, Fish <&>, Fish <&>");

  test_press (test_find (window, GTK_TYPE_LABEL, "Differs from step 2"));
  test_wait_for (is_at (window, 0, 2));

  test_press (test_find (window, GTK_TYPE_MENU_BUTTON, "Seed and Repeats"));
  test_wait_for (test_shows (window, "No repeats: each event occurs once"));
  test_press (test_find (window, GTK_TYPE_CHECK_BUTTON, NULL));
  test_wait_for (norn_world_config (world_of (window)).no_repeat);
  test_assert_text (test_story (world_of (window), 0), "Leave, Fish <&>, Cross");
  test_keys ("Escape");
  test_close (window);
}

static void
test_a_difference_on_another_branch_names_it (void)
{
  g_autofree char *path = test_write_project ("other.json", ROAD ("-90"));
  NornWindow *window = open_road (path);

  test_keys ("F7 F7 alt+Left");
  test_wait_for (is_at (window, 0, 1));
  norn_playback_edit (window->playback, &(NornEdit){ NORN_EFFECT_ADD, "sky", "clear" });
  test_wait_for (is_at (window, 1, 2));
  g_free (test_write_project ("other.json", ROAD ("90")));
  test_wait_for (test_shows (window, "Branch 1 differs from step 2"));
  test_close (window);
}

static void
test_closing_asks (void)
{
  g_autofree char *path = test_write_project ("closing.json", ROAD ("-90"));
  NornWindow *window = open_road (path);
  AdwMessageDialog *question;

  test_keys ("ctrl+1 ctrl+End Left Left Left BackSpace");
  test_wait_for (norn_editor_is_modified (window->editor, path));
  gtk_window_close (GTK_WINDOW (window));
  test_wait_for ((question = test_find_window (ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  test_press (test_find (question, GTK_TYPE_BUTTON, "Cancel"));
  test_wait_for (!window->is_closing);
  g_assert_true (norn_editor_is_modified (window->editor, path));

  gtk_window_close (GTK_WINDOW (window));
  test_wait_for ((question = test_find_window (ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  test_press (test_find (question, GTK_TYPE_BUTTON, "Save"));
  test_wait_for (test_find_window (NORN_TYPE_WINDOW) == NULL);
  g_assert_true (file_holds (path, ROAD ("-9")));
}

static void
test_a_failed_save_shows_a_hidden_source (void)
{
  g_autofree char *path = test_write_project ("locked.json", ROAD ("-90"));
  NornWindow *window = open_road (path);

  test_keys ("ctrl+1 ctrl+End Left Left Left BackSpace ctrl+3");
  g_assert_no_errno (g_chmod (path, 0444));
  g_action_group_activate_action (G_ACTION_GROUP (window), "show-source", NULL);
  test_keys ("ctrl+s");
  test_wait_for (test_shows (window, "“locked.json” was not saved")
                 && test_shows (window, "Could Not Save"));

  g_assert_no_errno (g_chmod (path, 0644));
  test_keys ("ctrl+s");
  test_wait_for (!norn_editor_is_modified (window->editor, path));
  g_assert_true (file_holds (path, ROAD ("-9")));
  test_close (window);
}

static void
test_a_save_that_meets_a_conflict_shows_a_hidden_source (void)
{
  g_autofree char *path = test_write_project ("contested.json", ROAD ("-90"));
  NornWindow *window = open_road (path);

  test_keys ("ctrl+1 ctrl+End Left Left Left BackSpace ctrl+3");
  test_wait_for (norn_editor_is_modified (window->editor, path));
  g_free (test_write_project ("contested.json", ROAD ("-50")));
  g_action_group_activate_action (G_ACTION_GROUP (window), "show-source", NULL);
  test_keys ("ctrl+s");
  test_wait_for (test_shows (window, "“contested.json” was not saved")
                 && test_shows (window, "Another Program Changed This File"));
  g_assert_true (file_holds (path, ROAD ("-50")));

  test_press (test_find (window, GTK_TYPE_BUTTON, "Overwrite"));
  test_wait_for (!norn_editor_is_modified (window->editor, path));
  g_assert_true (file_holds (path, ROAD ("-9")));
  test_close (window);
}

static void
test_a_file_is_in_one_window_at_most (void)
{
  g_autofree char *path = test_write_project ("shared/road.json", ROAD ("-90"));
  g_autofree char *folder = g_path_get_dirname (path);
  NornWindow *window = open_road (path);
  GtkWindow *refusal;

  g_assert_null (norn_application_open (test_application (), folder));
  test_wait_for ((refusal = test_find_window (ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  gtk_window_close (refusal);
  test_close (window);

  window = norn_application_open (test_application (), folder);
  g_assert_true (norn_application_open (test_application (), path) == window);
  test_close (window);
}

static void
test_the_start_page_opens_a_sample_and_remembers_it (void)
{
  for (int visit = 0; visit < 2; visit++)
    {
      NornWindow *window;
      GtkWidget *start;

      g_application_activate (G_APPLICATION (test_application ()));
      test_wait_for ((start = test_find_window (NORN_TYPE_START_WINDOW)) != NULL);
      /* The first is a sample; the second is the copy of it among the recent projects. */
      g_assert_true (gtk_widget_activate (gtk_widget_get_ancestor (
          test_find (start, GTK_TYPE_LABEL, visit == 0 ? "The Winter Pass" : "winter-pass.json"),
          ADW_TYPE_ACTION_ROW)));
      test_wait_for ((window = test_find_window (NORN_TYPE_WINDOW)) != NULL
                     && norn_network_view_count_nodes (window->network) >= 40);
      g_assert_null (test_find_window (NORN_TYPE_START_WINDOW));
      g_assert_true (
          g_str_has_prefix (norn_session_get_path (window->session), g_get_user_data_dir ()));
      test_close (window);
    }
}

static void
test_a_sample_folder_is_copied_whole (void)
{
  g_autofree char *path = norn_projects_copy_sample ("quests/wedding-cake", NULL);
  g_autoptr (NornCompilation) compilation = test_load (path);

  g_assert_true (g_str_has_prefix (path, g_get_user_data_dir ()));
  g_assert_cmpuint (compilation->sources->len, ==, 3);
}

static void
test_the_showcase_is_copied_with_all_its_files (void)
{
  g_autofree char *path = norn_projects_copy_sample ("data/examples/old-news", NULL);
  g_autofree char *home = g_test_build_filename (G_TEST_DIST, "data/examples/old-news", NULL);
  g_autoptr (NornCompilation) copy = test_load (path), original = test_load (home);

  g_assert_cmpuint (copy->sources->len, ==, original->sources->len);
  g_assert_cmpuint (norn_program_count_languages (copy->program), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/window/open-edit-mend-step-scrub-branch-and-save",
                   test_open_edit_mend_step_scrub_branch_and_save);
  g_test_add_func ("/window/selection-goes-from-outline-to-source-and-why",
                   test_selection_goes_from_outline_to_source_and_why);
  g_test_add_func ("/window/edit-the-state-and-compare", test_edit_the_state_and_compare);
  g_test_add_func ("/window/a-change-on-disk-replays-the-history",
                   test_a_change_on_disk_replays_the_history);
  g_test_add_func ("/window/a-difference-on-another-branch-names-it",
                   test_a_difference_on_another_branch_names_it);
  g_test_add_func ("/window/a-file-is-in-one-window-at-most", test_a_file_is_in_one_window_at_most);
  g_test_add_func ("/window/a-failed-save-shows-a-hidden-source",
                   test_a_failed_save_shows_a_hidden_source);
  g_test_add_func ("/window/a-save-that-meets-a-conflict-shows-a-hidden-source",
                   test_a_save_that_meets_a_conflict_shows_a_hidden_source);
  g_test_add_func ("/window/closing-asks", test_closing_asks);
  g_test_add_func ("/window/the-start-page-opens-a-sample-and-remembers-it",
                   test_the_start_page_opens_a_sample_and_remembers_it);
  g_test_add_func ("/window/a-sample-folder-is-copied-whole", test_a_sample_folder_is_copied_whole);
  g_test_add_func ("/window/the-showcase-is-copied-whole",
                   test_the_showcase_is_copied_with_all_its_files);
  return g_test_run ();
}
