#include "app/editor/close-question.h"

#include <glib/gi18n.h>

#define MAX_NAMES 8

typedef struct
{
  GPtrArray *unsaved;
  guint saves_left;
} Question;

static void
free_question (gpointer data)
{
  Question *question = data;

  g_ptr_array_unref (question->unsaved);
  g_free (question);
}

static gboolean
is_modified (gconstpointer document, gconstpointer unused)
{
  return norn_document_get_status ((NornDocument *) document)->is_modified;
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Question *question = g_task_get_task_data (task);

  /* Going by what is modified also covers whatever was typed during the saves. */
  if (--question->saves_left == 0)
    g_task_return_boolean (
        task, !g_ptr_array_find_with_equal_func (question->unsaved, NULL, is_modified, NULL));
}

static void
on_response (AdwMessageDialog *dialog, const char *response, gpointer data)
{
  g_autoptr (GTask) task = data;
  Question *question = g_task_get_task_data (task);

  g_signal_handlers_disconnect_by_data (dialog, task);
  if (!g_str_equal (response, "save"))
    {
      g_task_return_boolean (task, g_str_equal (response, "discard"));
      return;
    }
  question->saves_left = question->unsaved->len;
  for (guint i = 0; i < question->unsaved->len; i++)
    norn_document_save_async (g_ptr_array_index (question->unsaved, i), FALSE, on_saved,
                              g_object_ref (task));
}

static char *
describe (GPtrArray *unsaved)
{
  GString *body = g_string_new (NULL);

  if (unsaved->len == 1)
    {
      g_string_printf (body,
                       _ ("“%s” has unsaved changes. If you discard them, they are lost for good."),
                       norn_document_get_name (g_ptr_array_index (unsaved, 0)));
      return g_string_free (body, FALSE);
    }

  g_string_printf (
      body,
      ngettext ("%u file has unsaved changes. If you discard them, they are lost for good.",
                "%u files have unsaved changes. If you discard them, they are lost for good.",
                unsaved->len),
      unsaved->len);
  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (unsaved->len, MAX_NAMES); i++)
    g_string_append_printf (body, "\n%s", norn_document_get_name (g_ptr_array_index (unsaved, i)));
  if (unsaved->len > MAX_NAMES)
    g_string_append (body, "\n…");
  return g_string_free (body, FALSE);
}

void
norn_close_question_ask_async (GtkWidget *parent, GPtrArray *documents,
                               GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (parent, NULL, callback, data);
  Question *question = g_new0 (Question, 1);
  g_autofree char *body = NULL;
  AdwMessageDialog *dialog;

  question->unsaved = g_ptr_array_new_with_free_func (g_object_unref);
  g_task_set_task_data (task, question, free_question);
  for (guint i = 0; i < documents->len; i++)
    if (is_modified (g_ptr_array_index (documents, i), NULL))
      g_ptr_array_add (question->unsaved, g_object_ref (g_ptr_array_index (documents, i)));
  if (question->unsaved->len == 0)
    {
      g_task_return_boolean (task, TRUE);
      return;
    }

  body = describe (question->unsaved);
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)),
                                                       _ ("Save Changes?"), body));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), g_steal_pointer (&task));
  gtk_window_present (GTK_WINDOW (dialog));
}

gboolean
norn_close_question_ask_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}
