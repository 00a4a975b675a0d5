/* The editor's help with names, under real keys. */
#include <string.h>

#include "app/assist/rename-dialog.h"
#include "app/search/search-view.h"
#include "app/window/window.h"
#include "compiler/quests/lookup.h"
#include "support/driver.h"

#define RULES "safe :- at(OldTown).\n"

static gboolean
reads (NornWindow *window, const char *path, const char *part)
{
  g_autoptr (NornSource) source = norn_session_read (norn_window_get_session (window), path);

  return source != NULL && strstr (norn_source_text (source), part) != NULL;
}

static gboolean
began_with (NornPlayback *playback, const char *move)
{
  const NornWorld *world = norn_playback_get_world (playback);

  return norn_world_place (world).step == 1
         && g_strcmp0 (norn_world_step_info (world, norn_world_place (world)).statement, move) == 0;
}

static void
test_names_are_found_renamed_completed_and_mended (void)
{
  g_autofree char *rules = test_write_project ("assist/a.ent", RULES);
  g_autofree char *quests = test_write_project (
      "assist/b.quest", "version 1 0\ntype Place\nobject old_town : Place\n"
                        "rel At(Place)\naction Go:\n  to : Place\n  add At(to)\n");
  g_autofree char *folder = g_path_get_dirname (rules);
  NornWindow *window = test_open (folder);
  NornEditor *editor = norn_window_get_editor (window);
  NornPlayback *playback = norn_session_get_playback (norn_window_get_session (window));
  NornMove move;

  test_wait_for (norn_playback_get_world (playback) != NULL
                 && norn_editor_get_buffer (editor, rules) != NULL);
  g_assert_true (norn_look_up_move (norn_playback_get_compilation (playback)->program,
                                    "Go(old_town)", &move, NULL));
  norn_playback_apply_move (playback, &move);
  test_wait_for (began_with (playback, "Go(old_town)"));
  norn_playback_select_clause (playback, "at(OldTown)");

  norn_editor_reveal (editor, rules, strlen (RULES), 0, TRUE);
  test_type ("ergo sa");
  test_wait_for (test_find (window, GTK_SOURCE_TYPE_COMPLETION_CELL, NULL) != NULL);
  test_keys ("Tab");
  test_wait_for (reads (window, rules, "ergo safe"));
  test_keys ("ctrl+period");
  test_wait_for (test_shows (window, "Insert “.”"));
  test_keys ("Return");
  test_wait_for (reads (window, rules, "ergo safe."));
  test_keys ("Left shift+F12");
  test_wait_for (test_lists (window, NORN_TYPE_SEARCH_VIEW, "*safe :- *ergo safe.*"));

  norn_editor_reveal (editor, rules, strlen ("safe :- at(O"), 0, TRUE);
  test_keys ("F12");
  test_wait_for (g_strcmp0 (norn_editor_get_current_path (editor), quests) == 0
                 && norn_editor_get_cursor (editor) == strlen ("version 1 0\ntype Place\nobject "));
  test_keys ("F2");
  test_wait_for (test_find_window (NORN_TYPE_RENAME_DIALOG) != NULL);
  gtk_editable_set_text (
      test_find (test_find_window (NORN_TYPE_RENAME_DIALOG), GTK_TYPE_ENTRY, NULL), "new_port");
  test_wait_for (test_lists (test_find_window (NORN_TYPE_RENAME_DIALOG), NORN_TYPE_RENAME_DIALOG,
                             "*at(NewPort)*object new_port*norn.json*"));
  adw_message_dialog_response (test_find_window (NORN_TYPE_RENAME_DIALOG), "accept");
  test_wait_for (began_with (playback, "Go(new_port)") && reads (window, rules, "NewPort"));
  g_assert_cmpstr (norn_playback_get_selected_clause (playback), ==, "at(NewPort)");
  norn_editor_undo (editor);
  test_wait_for (began_with (playback, "Go(old_town)") && reads (window, rules, RULES));

  norn_editor_save_all (editor);
  test_wait_for (!norn_editor_is_modified (editor, rules));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/assist-window/names", test_names_are_found_renamed_completed_and_mended);
  return g_test_run ();
}
