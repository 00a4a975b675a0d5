/* A game is saved, opened, explained, patched and closed in the real window. */
#include "app/story/story-private.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/worlds.h"

static const char events[] =
    "{'events': [{'name': 'Sow', 'preconditions': {'field': '!'}, 'effects': {'field': 'green'}},\n"
    " {'name': 'Reap', 'preconditions': {'field': 'green'}, 'effects': {'barn': '+corn'}}]}";

static void
activate (NornWindow *window, const char *action)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, NULL);
}

static gpointer
await_chooser (NornWindow *window, const char *action)
{
  gpointer chooser;

  activate (window, action);
  test_wait_for ((chooser = test_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG)) != NULL);
  return chooser;
}

static void
save_game (NornWindow *window, const char *path)
{
  gpointer chooser = await_chooser (window, "save-game");

  gtk_file_chooser_set_current_name (chooser, path);
  test_wait_for_frame (chooser);
  gtk_dialog_response (chooser, GTK_RESPONSE_ACCEPT);
  test_wait_for (test_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG) == NULL);
}

static gboolean
has_chosen (gpointer chooser, GFile *file)
{
  g_autoptr (GFile) chosen = gtk_file_chooser_get_file (chooser);

  return chosen != NULL && g_file_equal (chosen, file);
}

static void
open_game (NornWindow *window, const char *path)
{
  gpointer chooser = await_chooser (window, "open-game");
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_assert_true (gtk_file_chooser_set_file (chooser, file, NULL));
  test_wait_for (has_chosen (chooser, file));
  gtk_dialog_response (chooser, GTK_RESPONSE_ACCEPT);
  test_wait_for (test_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG) == NULL);
}

static gboolean
has_state (NornWindow *window, const char *expected)
{
  g_autofree char *state = test_state (norn_playback_get_world (window->playback), FALSE);

  return g_str_equal (state, expected);
}

static void
remove_barn (NornWindow *window, const char *path)
{
  g_autoptr (NornSource) source = norn_session_read (window->session, path);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  guint start = strstr (norn_source_text (source), "barn") - norn_source_text (source);

  norn_patch_replace (patch, source, start, start + strlen ("barn"), "silo");
  norn_session_apply (window->session, patch);
}

static void
test_a_game_is_saved_opened_and_explained (void)
{
  static const char title[] = "The history starts from “a <b> & c.sav”, saved after 2 steps";
  g_autofree char *path = test_write_project ("farm.json", events);
  g_autofree char *slot = test_scratch_path ("a <b> & c.sav");
  NornWindow *window = test_open (path);

  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  norn_playback_run (window->playback, 3);
  test_wait_for (test_playhead (window) == 3);
  activate (window, "back");
  save_game (window, slot);
  test_wait_for (test_shows (window, "The game is saved as “a <b> & c.sav”"));

  open_game (window, path);
  g_assert_null (norn_playback_get_save_name (window->playback));
  g_assert_cmpuint (test_playhead (window), ==, 2);

  open_game (window, slot);
  test_wait_for (test_shows (window, title));
  g_assert_cmpuint (test_playhead (window), ==, 0);
  g_assert_true (has_state (window, "barn=corn; field=green"));
  norn_playback_select_label (window->playback, "barn", "corn");
  gtk_stack_set_visible_child_name (window->inspector_stack, "why");
  test_wait_for (test_lists (window, NORN_TYPE_WHY_PANE, "*came from the save*"));

  activate (window, "step");
  test_wait_for (has_state (window, "barn=corn,corn; field=green"));
  remove_barn (window, path);
  test_wait_for (test_shows (window, "1 thing dropped"));
  g_assert_true (has_state (window, "field=green; silo=corn"));

  test_press (test_find (window, GTK_TYPE_BUTTON, "Close Saved Game"));
  test_wait_for (!test_shows (window, title) && has_state (window, ""));
  activate (window, "restore");
  test_wait_for (test_shows (window, title) && has_state (window, "field=green; silo=corn"));
  activate (window, "save");
  test_wait_for (test_shows (window->save_button, "Saved"));
  test_close (window);
}

static gboolean
tells (NornWindow *window, guint32 step, const char *text)
{
  NornStoryView *view = test_find (window, NORN_TYPE_STORY_VIEW, NULL);

  return view != NULL
         && g_str_equal (pango_layout_get_text (norn_sheet_layout (&view->sheet, step)), text);
}

static void
test_a_silent_step_has_no_blank_row (void)
{
  static const char format[] = "{'events': [{'name': 'Sow', 'text': 'Seeds.'},"
                               " {'name': '%s', 'trigger': 'auto', 'text': ''}]}";
  g_autofree char *before = g_strdup_printf (format, "Dawn"),
                  *after = g_strdup_printf (format, "Sunrise");
  g_autofree char *path = test_write_project ("dawn.json", before);
  g_autofree char *slot = test_scratch_path ("dawn.sav");
  NornWindow *window = test_open (path);

  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  norn_playback_run (window->playback, 1);
  test_wait_for (tells (window, 1, "Seeds."));
  save_game (window, slot);
  test_wait_for (test_shows (window, "The game is saved as “dawn.sav”"));
  test_close (window);
  g_free (test_write_project ("dawn.json", after));
  window = test_open (path);
  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  g_assert_true (norn_playback_open_save (window->playback, slot, NULL));
  test_wait_for (tells (window, 0, "Nothing is told."));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/saves-window/a-game-is-saved-opened-and-explained",
                   test_a_game_is_saved_opened_and_explained);
  g_test_add_func ("/saves-window/a-silent-step-has-no-blank-row",
                   test_a_silent_step_has_no_blank_row);
  return g_test_run ();
}
