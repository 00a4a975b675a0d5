/* The export dialog, under real keys and clicks. */
#include <glib/gstdio.h>

#include "analysis/export/formats.h"
#include "app/export/export-dialog.h"
#include "app/window/window-private.h"
#include "support/driver.h"

static const char events[] = "{'events': [\n"
                             " {'name': 'Sow', 'effects': {'field': 'green'}},\n"
                             " {'name': 'Reap', 'when': 'field(Green)'}]}";

static const char *programs; /* a folder at the head of PATH */

static void
replace (NornWindow *window, const char *path, const char *old, const char *new)
{
  g_autoptr (NornSource) source = norn_session_read (window->session, path);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  guint start = strstr (norn_source_text (source), old) - norn_source_text (source);

  norn_patch_replace (patch, source, start, start + strlen (old), new);
  norn_session_apply (window->session, patch);
}

static NornWindow *
open_project (const char *path)
{
  NornWindow *window = test_open (path);

  test_wait_for (norn_editor_get_view (window->editor) != NULL
                 && norn_playback_get_world (window->playback) != NULL);
  return window;
}

static void
save_and_close (NornWindow *window)
{
  gboolean is_modified = TRUE;

  g_action_group_activate_action (G_ACTION_GROUP (window), "save", NULL);
  test_wait_for ((g_object_get (window->editor, "modified", &is_modified, NULL), !is_modified));
  test_close (window);
}

static GtkWidget *
await_dialog (void)
{
  GtkWidget *dialog;

  test_wait_for ((dialog = test_find_window (NORN_TYPE_EXPORT_DIALOG)) != NULL);
  test_wait_for_frame (dialog);
  return dialog;
}

static GtkWidget *
open_dialog (NornWindow *window)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "export", NULL);
  return await_dialog ();
}

static void
press (GtkWidget *dialog, const char *label)
{
  GtkWidget *button;

  test_wait_for ((button = test_find (dialog, GTK_TYPE_BUTTON, label)) != NULL
                 && gtk_widget_is_sensitive (button));
  test_wait_for_frame (dialog);
  test_press (button);
}

static void
choose_format (GtkWidget *dialog, const char *name)
{
  gtk_widget_activate (gtk_widget_get_ancestor (
      test_find (dialog, GTK_TYPE_LABEL, norn_export_find_format (name)->title),
      ADW_TYPE_ACTION_ROW));
}

static void
choose_file (const char *suggested, const char *path)
{
  g_autofree char *name = NULL;
  gpointer chooser;

  test_wait_for ((chooser = test_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG)) != NULL);
  name = gtk_file_chooser_get_current_name (chooser);
  g_assert_cmpstr (name, ==, suggested);
  gtk_file_chooser_set_current_name (chooser, path);
  test_wait_for_frame (chooser);
  gtk_dialog_response (chooser, GTK_RESPONSE_ACCEPT);
}

static void
test_unsaved_text_is_exported_and_the_choice_is_kept (void)
{
  g_autofree char *path = test_write_project ("farm.json", events), *dot = NULL;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *out = g_build_filename (folder, "graphs.dot", NULL);
  g_autofree char *again = g_build_filename (folder, "again.dot", NULL);
  NornWindow *window = open_project (path);
  GtkWidget *dialog;

  replace (window, path, "Reap", "Mow");
  norn_session_set_console_text (window->session, "scribble(Only).\n");
  test_keys ("ctrl+shift+e");
  choose_format (dialog = await_dialog (), "dot");
  press (dialog, "Export…");
  choose_file ("farm.dot", out);
  test_wait_for (test_shows (window, "Exported to “graphs.dot”")
                 && test_find_window (NORN_TYPE_EXPORT_DIALOG) == NULL);
  g_assert_true (g_file_get_contents (out, &dot, NULL, NULL));
  g_assert_nonnull (strstr (dot, "\"Mow\""));
  g_assert_null (strstr (dot, "scribble"));

  press (open_dialog (window), "Export…");
  choose_file ("graphs.dot", again);
  test_wait_for (test_shows (window, "Exported to “again.dot”"));
  save_and_close (window);
}

static void
test_what_stands_in_the_way_leads_to_the_source (void)
{
  g_autofree char *path = test_write_project ("barn/farm.json", events);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *out = g_build_filename (folder, "out.ent", NULL);
  NornWindow *window = open_project (folder);
  GtkWidget *dialog;

  replace (window, path, "\"Reap\"", "7");
  choose_format (dialog = open_dialog (window), "dot");
  press (dialog, "Export…");
  test_wait_for (test_shows (dialog, "The Project Has Errors"));
  g_signal_emit_by_name (window->session, "reveal", path, 0, 0, FALSE);
  test_wait_for (test_cursor_line (window, path) == 1);
  test_wait_for (test_find (dialog, NORN_TYPE_ROW_VIEW, NULL) != NULL);
  test_wait_for_frame (dialog);
  test_press (test_find (dialog, NORN_TYPE_ROW_VIEW, NULL));
  test_wait_for (test_cursor_line (window, path) == 3);

  replace (window, path, "7", "\"Reap\"");
  gtk_window_present (GTK_WINDOW (dialog));
  press (dialog, "Export Again…");
  choose_file ("barn.dot", out);
  test_wait_for (test_shows (dialog, "Nothing Was Exported"));
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));

  save_and_close (window);
  test_wait_for (test_find_window (NORN_TYPE_EXPORT_DIALOG) == NULL);
}

static void
test_a_refusal_is_listed (void)
{
  g_autofree char *path = test_write_project ("bare.json", "{'events': []}");
  NornWindow *window = open_project (path);
  GtkWidget *dialog = open_dialog (window);

  choose_format (dialog, "svg");
  press (dialog, "Export…");
  test_wait_for (test_lists (dialog, NORN_TYPE_EXPORT_DIALOG, "There is nothing to draw*"));

  /* Closed while it is being made again. */
  g_signal_emit_by_name (gtk_window_get_default_widget (GTK_WINDOW (dialog)), "clicked");
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *) &dialog);
  test_close (window);
  test_wait_for (dialog == NULL);
}

static void
install_graphviz (const char *script)
{
  g_autofree char *path = g_build_filename (programs, "dot", NULL);

  g_assert_true (
      g_file_set_contents_full (path, script, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700, NULL));
}

static void
test_trouble_with_graphviz_is_named_and_can_be_cancelled (void)
{
  g_autofree char *path = test_write_project ("field.json", events);
  g_autofree char *fake = g_build_filename (programs, "dot", NULL);
  g_autofree char *mark = g_strconcat (fake, ".hangs", NULL);
  NornWindow *window = open_project (path);
  GtkWidget *dialog = open_dialog (window);

  install_graphviz ("#!/bin/sh\necho 'no plugin' >&2\nexit 1\n");
  choose_format (dialog, "svg");
  press (dialog, "Export…");
  test_wait_for (test_shows (dialog, "Graphviz’s “dot” program failed: no plugin"));

  install_graphviz ("#!/bin/sh\n: >\"$0.hangs\"\nexec sleep 600\n");
  press (dialog, "Export Again…");
  test_wait_for (g_file_test (mark, G_FILE_TEST_EXISTS));
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *) &dialog);
  press (dialog, "Cancel");
  test_wait_for (dialog == NULL);
  test_close (window);
  g_assert_no_errno (g_remove (fake));
  g_assert_no_errno (g_remove (mark));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("norn-programs-XXXXXX", NULL);
  g_autofree char *search_path = g_strjoin (":", folder, g_getenv ("PATH"), NULL);
  int status;

  programs = folder;
  g_setenv ("PATH", search_path, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export-window/unsaved-text",
                   test_unsaved_text_is_exported_and_the_choice_is_kept);
  g_test_add_func ("/export-window/errors", test_what_stands_in_the_way_leads_to_the_source);
  g_test_add_func ("/export-window/refusal", test_a_refusal_is_listed);
  g_test_add_func ("/export-window/graphviz",
                   test_trouble_with_graphviz_is_named_and_can_be_cancelled);
  status = g_test_run ();
  g_rmdir (folder);
  return status;
}
