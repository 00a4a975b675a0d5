/* A history is pinned, broken, opened, pinned again and unpinned, under real keys. */
#include <gtksourceview/gtksource.h>

#include "app/assist/rename-dialog.h"
#include "app/pins/pin-dialog.h"
#include "app/window/window-private.h"
#include "support/driver.h"

static const char events[] =
    "{'events': [{'name': 'Sow', 'preconditions': {'field': '!'}, 'effects': {'field': 'green'}},\n"
    " {'name': 'Reap', 'preconditions': {'field': 'green'}, 'effects': {'barn': 'full'}}]}";

static void
activate (NornWindow *window, const char *action, GVariant *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, parameter);
}

static gboolean
is_modified (NornWindow *window)
{
  gboolean modified;

  g_object_get (window->editor, "modified", &modified, NULL);
  return modified;
}

static void
save (NornWindow *window)
{
  activate (window, "save", NULL);
  test_wait_for (!is_modified (window));
}

static GtkWidget *
await_offer (const char *offer)
{
  GtkWidget *dialog;

  test_wait_for ((dialog = test_find_window (NORN_TYPE_PIN_DIALOG)) != NULL
                 && test_shows (dialog, offer));
  return dialog;
}

static void
accept (GtkWidget *dialog)
{
  g_assert_true (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"));
  g_assert_true (gtk_widget_activate (gtk_window_get_default_widget (GTK_WINDOW (dialog))));
  test_wait_for (test_find_window (NORN_TYPE_PIN_DIALOG) == NULL);
}

static void
replace (NornWindow *window, const char *path, const char *old, const char *new)
{
  g_autoptr (NornSource) source = norn_session_read (window->session, path);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  guint start = g_strrstr (norn_source_text (source), old) - norn_source_text (source);

  norn_patch_replace (patch, source, start, start + strlen (old), new);
  norn_session_apply (window->session, patch);
}

static gboolean
has_verdict (NornWindow *window, NornPinVerdict verdict)
{
  GPtrArray *results = norn_pinboard_get_results (norn_session_get_pinboard (window->session));

  return results->len == 1 && ((NornPinResult *) results->pdata[0])->verdict == verdict;
}

/* What is underlined has a tooltip. */
static gboolean
is_underlined (NornWindow *window, const char *path, const char *text)
{
  g_autoptr (NornSource) source = norn_session_read (window->session, path);
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  guint offset = strstr (norn_source_text (source), text) - norn_source_text (source);
  gboolean has_tooltip;

  norn_editor_reveal (window->editor, path, offset, offset, FALSE);
  g_signal_emit_by_name (test_find (window->editor, GTK_SOURCE_TYPE_VIEW, NULL), "query-tooltip",
                         -1, -1, TRUE, tooltip, &has_tooltip);
  return has_tooltip;
}

static void
pin_two_steps (NornWindow *window)
{
  GtkWidget *dialog;

  norn_playback_run (window->playback, 2);
  test_wait_for (test_playhead (window) == 2);
  test_keys ("ctrl+shift+b");
  dialog = await_offer ("barn(Full)");
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"));
  gtk_editable_set_text (test_find (dialog, GTK_TYPE_ENTRY, NULL), "Good <year>");
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (gtk_widget_get_parent (test_find (dialog, GTK_TYPE_LABEL, "barn(Full)"))),
      TRUE);
  accept (dialog);
  test_wait_for (has_verdict (window, NORN_PIN_PASSES)
                 && test_shows (window->pin_list, "Good <year>"));
}

static void
test_a_pin_follows_the_edits (void)
{
  g_autofree char *path = test_write_project ("farm/events.json", events);
  g_autofree char *folder = g_path_get_dirname (path),
                  *file = norn_pin_locate (folder, "Good year");
  NornWindow *window = test_open (folder);
  GtkWidget *dialog;

  test_wait_for (norn_playback_get_world (window->playback) != NULL);
  pin_two_steps (window);

  replace (window, path, "\"green\"", "\"!green\"");
  test_wait_for (test_shows (window->pin_list, "Breaks at step 2"));
  test_wait_for (test_lists (window, NORN_TYPE_PROBLEMS, "*breaks at step 2: “Reap” is blocked*"));
  norn_editor_open (window->editor, file);
  test_wait_for (norn_editor_get_buffer (window->editor, file) != NULL);
  test_wait_for_frame (GTK_WIDGET (window));
  g_assert_true (is_underlined (window, file, "Reap"));
  g_assert_false (is_underlined (window, file, "seed"));
  activate (window, "restart", NULL);
  activate (window, "open-pin", g_variant_new_uint32 (0));
  test_wait_for (test_playhead (window) == 1);
  g_assert_cmpuint (norn_playback_get_selected_event (window->playback), ==, 1);

  activate (window, "repin", g_variant_new_uint32 (0));
  accept (await_offer ("No longer holds: barn(Full)"));
  test_wait_for (has_verdict (window, NORN_PIN_PASSES));
  activate (window, "undo", NULL);
  test_wait_for (has_verdict (window, NORN_PIN_BREAKS));
  replace (window, path, "\"!green\"", "\"green\"");
  test_wait_for (has_verdict (window, NORN_PIN_PASSES) && test_shows (window, "No problems"));
  g_assert_false (is_underlined (window, file, "Reap"));
  save (window);

  activate (window, "unpin", g_variant_new_uint32 (0));
  test_wait_for ((dialog = test_find_window (ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  g_assert_true (g_file_test (file, G_FILE_TEST_EXISTS));
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), "trash");
  gtk_window_destroy (GTK_WINDOW (dialog));
  test_wait_for (!gtk_widget_get_visible (GTK_WIDGET (window->pin_list)));
  g_assert_false (g_file_test (file, G_FILE_TEST_EXISTS));
  test_close (window);
}

/* Its `no_repeat` is not the window's, so it cannot be a branch. */
static void
test_a_replaced_history_comes_back (void)
{
  g_autofree char *path = test_write_project ("once/events.json", events);
  g_autofree char *file = test_write_project (
      "once/histories/once.history.json",
      "{'format': 1, 'name': 'Once', 'seed': 5, 'no_repeat': true, 'steps': [{'event': 'Sow'}]}");
  g_autofree char *folder = g_path_get_dirname (path);
  NornWindow *window = test_open (folder);

  test_wait_for (has_verdict (window, NORN_PIN_PASSES));
  norn_playback_set_seed (window->playback, 9);
  test_wait_for (norn_world_config (norn_playback_get_world (window->playback)).seed == 9);
  norn_playback_run (window->playback, 4);
  test_wait_for (test_playhead (window) == 4);
  activate (window, "open-pin", g_variant_new_uint32 (0));
  test_wait_for (test_playhead (window) == 1);
  g_assert_cmpuint (norn_playback_get_seed (window->playback), ==, 5);
  activate (window, "restore", NULL);
  test_wait_for (test_playhead (window) == 4);
  g_assert_cmpuint (norn_playback_get_seed (window->playback), ==, 9);
  test_close (window);
}

static void
rename_sow (NornWindow *window, const char *path, const char *name)
{
  g_autofree char *preview = g_strdup_printf ("*\"event\": \"%s\"*", name);
  GtkWidget *dialog;

  norn_editor_reveal (window->editor, path, strlen ("{'events': [{'name': 'S"), 0, TRUE);
  test_keys ("F2");
  test_wait_for ((dialog = test_find_window (NORN_TYPE_RENAME_DIALOG)) != NULL);
  gtk_editable_set_text (test_find (dialog, GTK_TYPE_ENTRY, NULL), name);
  test_wait_for (test_lists (dialog, NORN_TYPE_RENAME_DIALOG, preview));
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), "accept");
  test_wait_for (
      norn_program_find_event (norn_playback_get_compilation (window->playback)->program, name)
      != NORN_NONE);
}

static void
test_it_opens_beside_another_branch_and_follows_a_rename (void)
{
  g_autofree char *path = test_write_project ("twice/events.json", events);
  g_autofree char *file = test_write_project (
      "twice/histories/sown.history.json",
      "{'format': 1, 'name': 'Sown', 'seed': 5, 'steps': [{'event': 'Sow'}, {'tag': 'barn', 'set': 'bare'}]}");
  g_autofree char *folder = g_path_get_dirname (path), *saved = NULL;
  NornWindow *window = test_open (folder);

  test_wait_for (has_verdict (window, NORN_PIN_PASSES));
  norn_playback_run (window->playback, 4);
  test_wait_for (test_playhead (window) == 4);
  activate (window, "open-pin", g_variant_new_uint32 (0));
  test_wait_for (test_playhead (window) == 2);
  g_assert_cmpuint (norn_world_branch (norn_playback_get_world (window->playback), 0).length, ==,
                    4);
  g_assert_cmpuint (norn_world_branch (norn_playback_get_world (window->playback), 1).fork, ==, 1);

  rename_sow (window, path, "Plant");
  save (window);
  g_assert_true (g_file_get_contents (file, &saved, NULL, NULL) && strstr (saved, "Plant") != NULL);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pins-window/a-pin-follows-the-edits", test_a_pin_follows_the_edits);
  g_test_add_func ("/pins-window/a-replaced-history-comes-back",
                   test_a_replaced_history_comes_back);
  g_test_add_func ("/pins-window/it-opens-beside-another-branch-and-follows-a-rename",
                   test_it_opens_beside_another_branch_and_follows_a_rename);
  return g_test_run ();
}
