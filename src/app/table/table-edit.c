#include "app/table/table-edit.h"

#include <glib/gi18n.h>

#include "app/model/worker.h"

/* So many rows can be rewritten within a frame. */
#define QUICK_ROWS 2000

/* A relation's first facts go to the rule file in the current tab, or else to the first. */
static guint
choose_home (const NornTableEdit *edit)
{
  const char *current = norn_editor_get_current_path (edit->view->editor);

  for (guint file = 0; file < edit->sheet->sources->len; file++)
    if (g_strcmp0 (norn_source_path (norn_sheet_source (edit->sheet, file)), current) == 0)
      return file;
  return 0;
}

static gboolean
finish (const NornTableEdit *edit)
{
  NornTableView *view = edit->view;

  if (edit->error != NULL)
    {
      norn_table_view_refuse (view, edit->error->message);
      return FALSE;
    }
  if (edit->copied != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (view)), edit->copied);
  if (!norn_patch_is_empty (edit->patch))
    {
      norn_session_apply (view->session, edit->patch);
      if (edit->next != NULL)
        norn_live_sheet_expect (view->live, edit->next);
      norn_live_sheet_catch_up (view->live);
    }
  if (edit->selects)
    norn_sheet_grid_select (view->grid, edit->after);
  return TRUE;
}

static void
make_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  NornTableEdit *edit = data;

  edit->make (edit);
  if (edit->error == NULL && !norn_patch_is_empty (edit->patch))
    {
      g_autoptr (GPtrArray) sources = norn_patch_apply_to_all (edit->patch, edit->sheet->sources);

      edit->next = norn_sheet_new (sources, edit->sheet->relation);
    }
  g_task_return_boolean (task, TRUE);
}

/* Even freeing a million splices would hold up the window. */
static void
on_made (GObject *source, GAsyncResult *result, gpointer edit)
{
  NornTableView *view = NORN_TABLE_VIEW (source);

  view->is_working = FALSE;
  if (view->live != NULL)
    {
      g_signal_emit_by_name (view->grid, "cursor-moved");
      finish (edit);
    }
  norn_free_on_worker (edit, (GDestroyNotify) norn_table_edit_free);
}

NornTableEdit *
norn_table_edit_new (NornTableView *view)
{
  NornTableEdit edit = { view };
  const NornSheet *sheet;

  if (view->is_working)
    norn_table_view_refuse (view, _ ("The last edit is still being worked out."));
  if (view->is_working || !norn_sheet_grid_commit (view->grid))
    return NULL;
  sheet = norn_live_sheet_catch_up (view->live);
  if (*sheet->relation == '\0')
    return NULL;
  edit.sheet = norn_sheet_ref (sheet);
  edit.area = norn_sheet_grid_get_selection (view->grid);
  edit.area.rows = MIN (edit.area.rows, sheet->rows->len - edit.area.row);
  edit.area.columns = MIN (edit.area.columns, sheet->columns - edit.area.column);
  edit.home = choose_home (&edit);
  edit.patch = norn_patch_new ();
  return g_memdup2 (&edit, sizeof edit);
}

void
norn_table_edit_free (NornTableEdit *edit)
{
  norn_sheet_free (edit->sheet);
  norn_patch_free (edit->patch);
  g_free (edit->text);
  g_free (edit->copied);
  g_clear_error (&edit->error);
  g_clear_pointer (&edit->next, norn_sheet_free);
  g_free (edit);
}

gboolean
norn_table_edit_run (NornTableEdit *edit, NornTableEditFunc make, gsize rows)
{
  g_autoptr (GTask) task = NULL;

  if (rows <= QUICK_ROWS || edit->error != NULL)
    {
      g_autoptr (NornTableEdit) owned = edit;

      if (owned->error == NULL)
        make (owned);
      return finish (owned);
    }
  edit->make = make;
  edit->view->is_working = TRUE;
  norn_table_view_tell (edit->view, _ ("Working it out…"));
  task = g_task_new (edit->view, NULL, on_made, edit);
  g_task_set_task_data (task, edit, NULL);
  norn_run_on_worker (task, make_in_thread);
  return TRUE;
}
