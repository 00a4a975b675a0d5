/* A project of many files, under real keys and clicks. */
#include <glib/gstdio.h>

#include "app/search/search-view.h"
#include "app/sidebar/files.h"
#include "app/sidebar/name-dialog.h"
#include "app/start/projects.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/worlds.h"

static gboolean
has_draft (const char *path)
{
  g_auto (GStrv) drafts = norn_drafts_list ();

  return g_strv_contains ((const char *const *) drafts, path);
}

static GtkWidget *
await_dialog (GType type)
{
  GtkWidget *dialog;

  test_wait_for ((dialog = test_find_window (type)) != NULL);
  test_wait_for_frame (dialog);
  return dialog;
}

static void
name_file (const char *name, const char *button)
{
  GtkWidget *dialog = await_dialog (NORN_TYPE_NAME_DIALOG);

  if (name != NULL)
    gtk_editable_set_text (test_find (dialog, GTK_TYPE_ENTRY, NULL), name);
  g_assert_true (gtk_widget_activate (
      gtk_widget_get_ancestor (test_find (dialog, GTK_TYPE_LABEL, button), GTK_TYPE_BUTTON)));
  test_wait_for (test_find_window (NORN_TYPE_NAME_DIALOG) == NULL);
}

static void
activate (NornWindow *window, const char *action)
{
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (window), action));
  g_action_group_activate_action (G_ACTION_GROUP (window), action, NULL);
}

static void
trash_current (NornWindow *window)
{
  activate (window, "trash-file");
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (await_dialog (ADW_TYPE_MESSAGE_DIALOG)),
                               "trash");
  gtk_window_destroy (test_find_window (ADW_TYPE_MESSAGE_DIALOG));
}

static GtkTextBuffer *
open_text (NornWindow *window, const char *path)
{
  norn_editor_open (window->editor, path);
  test_wait_for (norn_editor_get_buffer (window->editor, path) != NULL);
  return norn_editor_get_buffer (window->editor, path);
}

static void
test_an_empty_folder_grows_into_three_languages (void)
{
  g_autofree char *place = g_build_filename (g_get_user_cache_dir (), "New World", NULL);
  g_autofree char *folder = norn_projects_add_folder (place, NULL);
  NornWindow *window = test_open (folder);

  test_wait_for (test_shows (window, "Begin Your World"));
  test_press (test_find (window, GTK_TYPE_BUTTON, "Add Events"));
  test_wait_for (test_lists (window, NORN_TYPE_FILES, "events.json"));
  g_assert_false (test_shows (window, "Begin Your World"));

  activate (window, "new-file");
  /* Only the stem of the offered name is selected, so its suffix stays behind what is typed. */
  name_file ("town/weather.ent.ent", "Create");
  test_wait_for (test_lists (window, NORN_TYPE_FILES, "events.json | town | weather.ent"));
  activate (window, "new-file");
  name_file (NULL, "Create");
  test_wait_for (
      test_lists (window, NORN_TYPE_FILES, "events.json | quests.quest | town | weather.ent"));
  test_wait_for (test_shows (window, "No problems"));
  activate (window, "project-settings");
  test_wait_for (test_lists (window, NORN_TYPE_FILES,
                             "events.json | norn.json | quests.quest | town | weather.ent"));
  g_assert_true (test_shows (window, "No problems"));
  test_close (window);
}

static void
test_unsaved_text_and_its_draft_follow_a_rename (void)
{
  g_autofree char *path = test_write_project ("rename/a.ent", "a(B).\n");
  g_autofree char *loader = test_write_project ("rename/main.ent", "load('a.ent').\n");
  g_autofree char *folder = g_path_get_dirname (path), *contents = NULL, *loading = NULL;
  g_autofree char *new_path = g_build_filename (folder, "más", "b.ent", NULL);
  NornWindow *window = test_open (folder);
  GtkTextBuffer *buffer = open_text (window, path);
  GtkWidget *dialog;

  gtk_text_buffer_insert_at_cursor (buffer, "a(C). ", -1);
  test_wait_for (has_draft (path) && test_shows (window, "No problems"));
  gtk_widget_child_focus (test_find (window, NORN_TYPE_FILES, NULL), GTK_DIR_TAB_FORWARD);
  test_keys ("F2");
  dialog = await_dialog (NORN_TYPE_NAME_DIALOG);
  gtk_editable_set_text (test_find (dialog, GTK_TYPE_ENTRY, NULL), "main");
  g_assert_true (test_shows (dialog, "There is a file of that name already."));
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"));
  name_file ("más/b", "Rename");

  g_assert_true (norn_editor_get_buffer (window->editor, new_path) == buffer);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  test_wait_for (has_draft (new_path) && !has_draft (path));
  test_wait_for (test_lists (window, NORN_TYPE_FILES, "main.ent | más | b.ent"));
  test_wait_for (norn_editor_is_modified (window->editor, loader));
  activate (window, "save");
  test_wait_for (!norn_editor_is_modified (window->editor, new_path)
                 && !norn_editor_is_modified (window->editor, loader));
  g_assert_true (g_file_get_contents (loader, &loading, NULL, NULL));
  g_assert_cmpstr (loading, ==, "load(\"más/b.ent\").\n");
  g_assert_true (g_file_get_contents (new_path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "a(C). a(B).\n");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  test_close (window);
}

static void
test_trashing_keeps_unsaved_text (void)
{
  g_autofree char *plain = test_write_project ("trash/a.ent", "a(B).\n");
  g_autofree char *edited = test_write_project ("trash/b.ent", "b(B).\n");
  g_autofree char *gone = test_write_project ("trash/c.ent", "c(B).\n");
  g_autofree char *folder = g_path_get_dirname (plain);
  g_autofree char *trashed = g_build_filename (g_get_user_data_dir (), "Trash/files/a.ent", NULL);
  NornWindow *window = test_open (folder);

  test_wait_for (test_lists (window, NORN_TYPE_FILES, "a.ent | b.ent | c.ent"));
  open_text (window, plain);
  trash_current (window);
  test_wait_for (test_shows (window, "“a.ent” is in the trash"));
  g_assert_false (norn_editor_is_open (window->editor, plain));
  g_assert_true (g_file_test (trashed, G_FILE_TEST_EXISTS));

  gtk_text_buffer_insert_at_cursor (open_text (window, edited), "b(C). ", -1);
  trash_current (window);
  test_wait_for (
      test_shows (window, "“b.ent” is in the trash. Its unsaved text is still in its tab."));
  test_wait_for (test_lists (window, NORN_TYPE_FILES, "c.ent") && has_draft (edited));

  open_text (window, gone);
  g_unlink (gone);
  trash_current (window);
  test_wait_for (window->toast != NULL
                 && g_str_has_prefix (
                     gtk_label_get_text (GTK_LABEL (adw_toast_get_custom_title (window->toast))),
                     "“c.ent” could not be moved to the trash"));
  g_assert_true (norn_editor_close_unedited (window->editor, gone));
  activate (window, "save");
  test_wait_for (!norn_editor_is_modified (window->editor, edited));
  test_close (window);
}

static void
test_a_search_of_all_files_leads_to_the_place (void)
{
  g_autofree char *rules = test_write_project ("search/a.ent", "a(B).\n");
  g_autofree char *events =
      test_write_project ("search/b/c.json", "{'events': [\n{'name': 'Буря'}]}");
  g_autofree char *folder = g_path_get_dirname (rules);
  NornWindow *window = test_open (folder);
  GtkTextBuffer *buffer = open_text (window, rules);

  gtk_text_buffer_insert_at_cursor (buffer, "a(БУРЯ). ", -1);
  test_keys ("ctrl+shift+f");
  test_wait_for (test_find (window, NORN_TYPE_SEARCH_VIEW, NULL) != NULL);
  gtk_editable_set_text (test_find (window->problems, GTK_TYPE_SEARCH_ENTRY, NULL), "буря");
  test_wait_for (test_lists (
      window, NORN_TYPE_SEARCH_VIEW,
      "a.ent (1) | a(БУРЯ). a(B). (line 1) | b/c.json (1) | {\"name\": \"Буря\"}]} (line 2)"));
  test_keys ("Return Return");
  test_wait_for (norn_editor_get_buffer (window->editor, events) != NULL
                 && test_cursor_line (window, events) == 2);

  gtk_text_buffer_undo (buffer);
  test_wait_for (test_shows (window, "1 match"));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/files/an-empty-folder-grows-into-three-languages",
                   test_an_empty_folder_grows_into_three_languages);
  g_test_add_func ("/files/unsaved-text-and-its-draft-follow-a-rename",
                   test_unsaved_text_and_its_draft_follow_a_rename);
  g_test_add_func ("/files/trashing-keeps-unsaved-text", test_trashing_keeps_unsaved_text);
  g_test_add_func ("/files/a-search-of-all-files-leads-to-the-place",
                   test_a_search_of_all_files_leads_to_the_place);
  return g_test_run ();
}
