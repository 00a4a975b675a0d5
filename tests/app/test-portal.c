/* Files are put where the document portal would show them. flatpak/try uses the real one. */
#include <glib/gstdio.h>

#include "app/start/portal.h"
#include "app/start/projects.h"
#include "support/driver.h"

static char *
give_file (const char *id, const char *name, const char *text)
{
  g_autofree char *folder = g_build_filename (g_get_user_runtime_dir (), "doc", id, NULL);
  char *path = g_build_filename (folder, name, NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
test_a_folder_brings_its_files (void)
{
  g_autofree char *inner = give_file ("a1/game", "a.ent", ""), *folder = g_path_get_dirname (inner);
  g_autofree char *place = norn_projects_describe_place (folder);

  g_assert_false (norn_portal_is_alone (inner));
  g_assert_false (norn_portal_is_alone (folder));
  g_assert_cmpstr (place, ==, "Opened earlier");
}

static void
test_a_file_alone_offers_its_folder (void)
{
  g_autofree char *path = give_file ("b2", "a.ent", "a(B).\n");
  NornWindow *window = test_open (path);

  test_wait_for (test_shows (window, "Open Folder…"));
  test_close (window);
}

static void
test_a_manifest_alone_is_not_opened (void)
{
  g_autofree char *path = give_file ("c3", "norn.json", "{}");
  GtkWindow *dialog;

  g_action_group_activate_action (G_ACTION_GROUP (test_application ()), "open-path",
                                  g_variant_new_bytestring (path));
  test_wait_for ((dialog = test_find_window (ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  g_assert_true (test_shows (dialog, "Open the Project’s Folder"));
  g_assert_null (test_find_window (NORN_TYPE_WINDOW));
  gtk_window_destroy (dialog);
}

static void
test_a_new_file_has_only_the_name_given (void)
{
  g_autofree char *path = give_file ("d4", "mine", "");
  g_autoptr (GError) error = NULL;
  g_autofree char *made = norn_projects_add_quests (path, &error);

  g_assert_null (made);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/portal/a-folder-brings-its-files", test_a_folder_brings_its_files);
  g_test_add_func ("/portal/a-file-alone-offers-its-folder", test_a_file_alone_offers_its_folder);
  g_test_add_func ("/portal/a-manifest-alone-is-not-opened", test_a_manifest_alone_is_not_opened);
  g_test_add_func ("/portal/a-new-file-has-only-the-name-given",
                   test_a_new_file_has_only_the_name_given);
  return g_test_run ();
}
