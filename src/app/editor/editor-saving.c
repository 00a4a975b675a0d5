/* Saving an editor's tabs, and closing them without losing work. */
#include "app/editor/close-question.h"
#include "app/editor/editor-private.h"

/* A save that fails must be seen, even in a tab that was not the current one. */
static void
show_failure (NornEditor *self, AdwTabPage *tab)
{
  NornDocument *document = document_of (tab);

  adw_tab_view_set_selected_page (self->tabs, tab);
  if (needs_attention (norn_document_get_status (document)))
    g_signal_emit_by_name (self, "save-failed", norn_document_get_name (document));
}

static void
on_save_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornEditor) self = data;
  NornDocument *document = NORN_DOCUMENT (source);
  AdwTabPage *tab = norn_editor_find_tab (self, norn_document_get_path (document));

  if (!norn_document_save_finish (document, result) && tab != NULL)
    show_failure (self, tab);
}

static void
save_document (NornEditor *self, NornDocument *document)
{
  norn_document_save_async (document, FALSE, on_save_finished, g_object_ref (self));
}

void
norn_editor_save_all (NornEditor *self)
{
  g_autoptr (GPtrArray) documents = norn_editor_list_documents (self);

  for (guint i = 0; i < documents->len; i++)
    save_document (self, g_ptr_array_index (documents, i));
}

static void
remove_tab (NornEditor *self, AdwTabPage *tab)
{
  g_autoptr (NornDocument) document = g_object_ref (document_of (tab));

  norn_document_close (document);
  adw_tab_view_close_page_finish (self->tabs, tab, TRUE);
  norn_editor_let_go (self, document);
}

/* A tab that another editor has taken meanwhile stays open there. */
static void
on_close_tab_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornDocument) document = data;
  NornEditor *self = norn_editor_find_holder (norn_document_get_path (document));
  AdwTabPage *tab =
      self != NULL ? norn_editor_find_tab (self, norn_document_get_path (document)) : NULL;

  if (tab == NULL || document_of (tab) != document)
    return;
  if (self == NORN_EDITOR (source) && norn_close_question_ask_finish (result))
    remove_tab (self, tab);
  else
    {
      adw_tab_view_close_page_finish (self->tabs, tab, FALSE);
      show_failure (self, tab);
    }
}

gboolean
norn_editor_on_close_page (NornEditor *self, AdwTabPage *tab)
{
  NornDocument *document = document_of (tab);
  g_autoptr (GPtrArray) documents = g_ptr_array_new ();

  g_ptr_array_add (documents, document);
  if (self->asks_nothing || !norn_document_get_status (document)->is_modified)
    remove_tab (self, tab);
  else
    norn_close_question_ask_async (GTK_WIDGET (self), documents, on_close_tab_answered,
                                   g_object_ref (document));
  return GDK_EVENT_STOP;
}

gboolean
norn_editor_close_unedited (NornEditor *self, const char *path)
{
  AdwTabPage *tab = norn_editor_find_tab (self, path);

  if (tab == NULL || norn_document_has_edits (document_of (tab)))
    return tab == NULL;
  self->asks_nothing = TRUE;
  adw_tab_view_close_page (self->tabs, tab);
  self->asks_nothing = FALSE;
  return TRUE;
}

static void
on_drafts_flushed (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;

  g_task_return_boolean (task, TRUE);
}

static void
on_close_all_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  NornEditor *self = NORN_EDITOR (source);
  g_autoptr (GTask) task = data;
  g_autoptr (GPtrArray) documents = norn_editor_list_documents (self);
  gboolean may_close = norn_close_question_ask_finish (result);

  self->asks_nothing = may_close;
  for (guint i = documents->len; i > 0; i--)
    {
      NornDocument *document = g_ptr_array_index (documents, i - 1);
      AdwTabPage *tab = norn_editor_find_tab (self, norn_document_get_path (document));

      if (may_close)
        adw_tab_view_close_page (self->tabs, tab);
      else if (needs_attention (norn_document_get_status (document)))
        show_failure (self, tab);
    }
  self->asks_nothing = FALSE;

  if (may_close)
    norn_drafts_flush (on_drafts_flushed, g_steal_pointer (&task));
  else
    g_task_return_boolean (task, FALSE);
}

void
norn_editor_close_all_async (NornEditor *self, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GPtrArray) documents = norn_editor_list_documents (self);

  norn_close_question_ask_async (GTK_WIDGET (self), documents, on_close_all_answered,
                                 g_task_new (self, NULL, callback, data));
}

gboolean
norn_editor_close_all_finish (NornEditor *self, GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}
