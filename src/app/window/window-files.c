/* The actions that make, rename, trash and search the project's files. */
#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/project-files.h"
#include "app/model/symbols.h"
#include "app/sidebar/name-dialog.h"
#include "app/window/window-private.h"
#include "compiler/edits/file-move.h"

#define PATH_KEY "norn-path"

static const char *
get_folder (NornWindow *self)
{
  return norn_session_get_path (self->session);
}

/* `format` has a %s for the file, and may have one more for `reason`. */
static void
tell_of_file (NornWindow *self, const char *format, const char *path, const char *reason)
{
  g_autofree char *name = norn_session_name_file (self->session, path);
  g_autofree char *message = g_strdup_printf (format, name, reason);

  norn_window_tell (self, message);
}

/* The designer is told if a file that they have just named turns out not to be read. */
static void
expect_source (NornWindow *self, const char *path)
{
  g_free (self->expected_source);
  self->expected_source = g_strdup (path);
  norn_session_refresh (self->session);
}

static void
on_patch (NornWindow *self, const NornPatch *patch)
{
  for (guint i = 0; i < patch->files->len; i++)
    {
      const NornFilePatch *file = g_ptr_array_index (patch->files, i);

      if (file->is_new && !norn_is_manifest (file->path))
        expect_source (self, file->path);
    }
}

static void
check_expected_source (NornWindow *self)
{
  g_autofree char *path = g_steal_pointer (&self->expected_source);

  if (path != NULL && !norn_session_reads (self->session, path))
    tell_of_file (
        self, _ ("“%s” is not among the project’s sources. Name it under “sources” in norn.json."),
        path, NULL);
}

static gboolean
provide_file (NornWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS) && !norn_make_source_file (path, &error))
    {
      tell_of_file (self, _ ("“%s” could not be made. %s"), path, error->message);
      return FALSE;
    }
  expect_source (self, path);
  return TRUE;
}

static void
make_file (NornWindow *self, const char *path)
{
  if (!provide_file (self, path))
    return;
  gtk_widget_set_visible (self->source_pane, TRUE);
  norn_editor_open (self->editor, path);
  norn_editor_focus (self->editor);
}

/* The first of the three languages that the project lacks. */
static NornLanguage
guess_language (const NornCompilation *compilation)
{
  if (compilation == NULL || !norn_contains_event_files (compilation))
    return NORN_LANGUAGE_JSON;
  if (!norn_contains_rules (compilation))
    return NORN_LANGUAGE_ENTISH;
  return norn_contains_quest_files (compilation) ? NORN_LANGUAGE_JSON : NORN_LANGUAGE_QUEST;
}

static void
on_new_file (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  GtkWindow *dialog =
      norn_name_dialog_new (self->editor, get_folder (self),
                            guess_language (norn_session_get_compilation (self->session)));

  g_signal_connect_object (dialog, "named", G_CALLBACK (make_file), self, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

/* The file of that kind that is on show, or else the first. NULL if there is none. */
static char *
find_file_of_kind (NornWindow *self, gboolean (*is_wanted) (const char *path))
{
  const char *current = norn_editor_get_current_path (self->editor);

  return g_strdup (
      current != NULL && is_wanted (current)
          ? current
          : norn_find_source (norn_session_get_compilation (self->session), is_wanted));
}

/* Goes to the overview of events, rules or quests, and makes their first file if need be. */
static void
on_edit_kind (GSimpleAction *action, GVariant *name, gpointer data)
{
  NornWindow *self = data;
  const NornSourceKind *kind = norn_source_kinds ();
  g_autofree char *path = NULL;

  while (kind->name != NULL && !g_str_equal (kind->name, g_variant_get_string (name, NULL)))
    kind++;
  g_return_if_fail (kind->name != NULL);
  norn_window_commit_typing (self);
  if ((path = find_file_of_kind (self, kind->has_file)) == NULL
      && !provide_file (self, path = g_build_filename (get_folder (self), kind->first_file, NULL)))
    return;
  norn_editor_open (self->editor, path);
  norn_window_await_graph (self, kind->name);
  norn_edit_pane_show_file (self->edit_pane);
  g_action_group_activate_action (G_ACTION_GROUP (self), "edit", NULL);
}

static void
on_project_settings (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  g_autofree char *path = find_file_of_kind (self, norn_is_manifest);

  if (path == NULL)
    path = g_build_filename (get_folder (self), NORN_MANIFEST_NAME, NULL);
  make_file (self, path);
}

/* In the text as it is now, which may be ahead of the compiler. */
static NornPatch *
plan_move (NornWindow *self, const char *path, const char *new_path)
{
  g_autoptr (GPtrArray) sources = norn_session_read_sources (self->session);

  return norn_patch_for_move (sources, path, new_path);
}

static void
on_renamed (NornWindow *self, const char *new_path, GObject *dialog)
{
  const char *path = g_object_get_data (dialog, PATH_KEY);
  g_autoptr (NornPatch) patch = plan_move (self, path, new_path);
  g_autoptr (GError) error = NULL;

  if (!norn_editor_rename (self->editor, path, new_path, &error))
    {
      tell_of_file (self, _ ("“%s” could not be renamed. %s"), path, error->message);
      return;
    }
  if (!norn_patch_is_empty (patch))
    norn_session_apply (self->session, patch);
  if (norn_session_reads (self->session, path))
    expect_source (self, new_path);
  else
    norn_session_refresh (self->session);
}

static void
on_trashed (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornWindow) self = data;
  const char *path = g_file_peek_path (G_FILE (file));
  g_autoptr (GError) error = NULL;
  gboolean is_trashed = g_file_trash_finish (G_FILE (file), result, &error);

  if (self->session == NULL)
    return;
  if (!is_trashed)
    tell_of_file (self, _ ("“%s” could not be moved to the trash, so it is still there. %s"), path,
                  error->message);
  else if (norn_editor_close_unedited (self->editor, path))
    tell_of_file (self, _ ("“%s” is in the trash"), path, NULL);
  else
    tell_of_file (self, _ ("“%s” is in the trash. Its unsaved text is still in its tab."), path,
                  NULL);
  norn_session_refresh (self->session);
}

static void
on_trash_confirmed (NornWindow *self, const char *response, GObject *dialog)
{
  g_autoptr (GFile) file = g_file_new_for_path (g_object_get_data (dialog, PATH_KEY));

  g_file_trash_async (file, G_PRIORITY_DEFAULT, NULL, on_trashed, g_object_ref (self));
}

void
norn_window_ask_to_trash (NornWindow *self, const char *path)
{
  g_autofree char *name = norn_session_name_file (self->session, path);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self), _ ("Move This File to the Trash?"), NULL));

  adw_message_dialog_format_body (dialog, _ ("Your file manager can bring “%s” back."), name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "trash", _ ("_Move to Trash"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "trash", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "trash");
  g_signal_connect_object (dialog, "response::trash", G_CALLBACK (on_trash_confirmed), self,
                           G_CONNECT_SWAPPED);
  g_object_set_data_full (G_OBJECT (dialog), PATH_KEY, g_strdup (path), g_free);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_change_file (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  const char *path = norn_files_get_chosen (self->files);
  GtkWindow *dialog;

  if (path == NULL)
    return;
  if (!norn_project_contains (get_folder (self), path))
    {
      tell_of_file (self, _ ("“%s” is outside the project’s folder."), path, NULL);
      return;
    }
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "trash-file"))
    {
      norn_window_ask_to_trash (self, path);
      return;
    }
  dialog = norn_name_dialog_new_to_rename (self->editor, get_folder (self), path);
  g_signal_connect_object (dialog, "named", G_CALLBACK (on_renamed), self, G_CONNECT_SWAPPED);
  g_object_set_data_full (G_OBJECT (dialog), PATH_KEY, g_strdup (path), g_free);
  gtk_window_present (dialog);
}

/* The selected text, if it is within one line. */
static char *
copy_selection (NornEditor *editor)
{
  GtkTextBuffer *buffer = norn_editor_get_buffer (editor, norn_editor_get_current_path (editor));
  GtkTextIter start, end;

  return buffer != NULL && gtk_text_buffer_get_selection_bounds (buffer, &start, &end)
                 && gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end)
             ? gtk_text_iter_get_slice (&start, &end)
             : NULL;
}

static void
on_search_files (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  g_autofree char *text = copy_selection (self->editor);

  gtk_widget_set_visible (self->source_pane, TRUE);
  norn_problems_search (self->problems, text);
}

/* An empty folder has no text to show yet. */
static void
begin_with_forms (NornWindow *self)
{
  gtk_widget_set_visible (self->source_pane, norn_editor_get_current_path (self->editor) != NULL);
  gtk_stack_set_visible_child (self->inspector_stack, GTK_WIDGET (self->edit_pane));
  gtk_widget_set_visible (self->first_steps, TRUE);
  gtk_widget_child_focus (self->first_steps, GTK_DIR_TAB_FORWARD);
}

static void
on_listed (NornWindow *self)
{
  gboolean is_folder = norn_session_is_folder (self->session);
  gboolean is_blank = is_folder && norn_session_get_failure (self->session) == NULL
                      && norn_is_empty (norn_session_get_compilation (self->session));
  guint count = norn_session_get_files (self->session)->len;

  norn_window_enable (self, "edit-kind",
                      is_folder && norn_session_get_compilation (self->session) != NULL);
  norn_window_enable (self, "rename-file", is_folder && count > 0);
  norn_window_enable (self, "trash-file", is_folder && count > 0);
  if (is_blank && count == 0 && !gtk_widget_get_visible (self->first_steps))
    begin_with_forms (self);
  gtk_widget_set_visible (self->first_steps, is_blank);
  check_expected_source (self);
}

static void
on_opened (NornWindow *self)
{
  gtk_widget_set_visible (self->source_pane, TRUE);
}

void
norn_window_add_files (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "new-file", on_new_file },
    { "edit-kind", on_edit_kind, "s" },
    { "project-settings", on_project_settings },
    { "rename-file", on_change_file },
    { "trash-file", on_change_file },
    { "search-files", on_search_files },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    norn_window_enable (self, actions[i].name,
                        actions[i].activate == on_search_files
                            || norn_session_is_folder (self->session));
  /* Until the files are known, it would make ones that the project has. */
  norn_window_enable (self, "edit-kind", FALSE);
  norn_files_set_session (self->files, self->session, self->editor);
  g_signal_connect_object (self->files, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "patch", G_CALLBACK (on_patch), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "listed", G_CALLBACK (on_listed), self,
                           G_CONNECT_SWAPPED);
}
