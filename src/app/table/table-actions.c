/* What can be done to the selected cells. Each change is one patch, and so one step to undo. */
#include <glib/gi18n.h>

#include "app/table/table-edit.h"
#include "compiler/edits/entish/tsv.h"

#define USUAL_ROW_BYTES 16

static void
select_after (NornTableEdit *edit, NornSheetArea area)
{
  edit->selects = TRUE;
  edit->after = area;
}

/* ---- Making patches ---- */

static void
write_cells (NornTableEdit *edit, const GPtrArray *cells)
{
  if (edit->sheet->sources->len == 0)
    norn_refuse_edit (&edit->error, _ ("Facts are kept in rule files. Add one to the project."));
  else
    norn_sheet_write (edit->sheet, edit->area.row, edit->area.column, cells, edit->home,
                      edit->patch, &edit->error);
}

static void
fill (NornTableEdit *edit, const char *text, guint rows, guint columns)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint row = 0; row < rows; row++)
    {
      GStrv line = g_new0 (char *, columns + 1);

      for (guint column = 0; column < columns; column++)
        line[column] = g_strdup (text);
      g_ptr_array_add (cells, line);
    }
  write_cells (edit, cells);
}

static void
write_cell (NornTableEdit *edit)
{
  fill (edit, edit->text, 1, 1);
}

/* One cell fills the whole selection. */
static void
write_pasted (NornTableEdit *edit)
{
  g_autoptr (GPtrArray) cells = norn_tsv_read (edit->text);
  NornSheetArea area = edit->area;

  if (cells->len == 1 && g_strv_length (cells->pdata[0]) == 1 && area.rows > 0)
    fill (edit, *(GStrv) cells->pdata[0], area.rows, MAX (area.columns, 1));
  else if (cells->len > 0)
    {
      write_cells (edit, cells);
      select_after (edit, (NornSheetArea){ area.row, area.column, cells->len,
                                           g_strv_length (cells->pdata[0]) });
    }
}

static void
copy (NornTableEdit *edit)
{
  edit->copied = norn_sheet_copy (edit->sheet, edit->area);
}

static void
remove_rows (NornTableEdit *edit)
{
  norn_sheet_remove_rows (edit->sheet, edit->area.row, edit->area.rows, edit->patch);
  select_after (edit, (NornSheetArea){ edit->area.row, edit->area.column });
}

/* Whole rows go. */
static void
clear (NornTableEdit *edit)
{
  if (edit->area.columns == edit->sheet->columns)
    remove_rows (edit);
  else
    fill (edit, "", edit->area.rows, edit->area.columns);
}

static void
cut (NornTableEdit *edit)
{
  copy (edit);
  clear (edit);
}

static void
duplicate_rows (NornTableEdit *edit)
{
  if (edit->area.rows == 0)
    return;
  norn_sheet_duplicate_rows (edit->sheet, edit->area.row, edit->area.rows, edit->patch,
                             &edit->error);
  edit->area.row += edit->area.rows;
  select_after (edit, edit->area);
}

static void
insert_column (NornTableEdit *edit)
{
  norn_sheet_insert_column (edit->sheet, edit->area.column, edit->patch, &edit->error);
}

static void
remove_columns (NornTableEdit *edit)
{
  if (edit->area.columns > 0)
    norn_sheet_remove_columns (edit->sheet, edit->area.column, edit->area.columns, edit->patch,
                               &edit->error);
}

/* ---- Actions that need the view ---- */

gboolean
norn_table_view_write_cell (NornTableView *self, const char *text)
{
  NornTableEdit *edit = norn_table_edit_new (self);

  if (edit == NULL)
    return FALSE;
  edit->text = g_strdup (text);
  return norn_table_edit_run (edit, write_cell, 1);
}

void
norn_table_view_paste (NornTableView *self, const char *text)
{
  NornTableEdit *edit = norn_table_edit_new (self);

  if (edit == NULL)
    return;
  edit->text = g_strdup (text);
  norn_table_edit_run (edit, write_pasted, edit->area.rows + strlen (text) / USUAL_ROW_BYTES);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornTableView) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  if (self->live != NULL && valid != NULL)
    norn_table_view_paste (self, valid);
}

static void
paste (NornTableEdit *edit)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (edit->view)), NULL,
                                 on_pasted, g_object_ref (edit->view));
}

static void
select_all (NornTableEdit *edit)
{
  select_after (edit, (NornSheetArea){ 0, 0, edit->sheet->rows->len, edit->sheet->columns });
}

static void
add_row (NornTableEdit *edit)
{
  norn_sheet_grid_select (edit->view->grid, (NornSheetArea){ edit->sheet->rows->len, 0 });
  norn_sheet_grid_edit (edit->view->grid, NULL);
}

static void
add_column (NornTableEdit *edit)
{
  norn_sheet_grid_select (edit->view->grid, (NornSheetArea){ 0, edit->sheet->columns });
  norn_sheet_grid_edit (edit->view->grid, NULL);
}

static void
show_text (NornTableEdit *edit)
{
  const NornSheetRow *row =
      edit->area.rows > 0 ? norn_sheet_row (edit->sheet, edit->area.row) : NULL;

  if (row == NULL)
    return;
  norn_patch_go_to (edit->patch, norn_sheet_source (edit->sheet, row->file), row->place.start, 0);
  norn_session_apply (edit->view->session, edit->patch);
}

/* Which rows an action touches. One that touches none stays on the main loop. */
typedef enum
{
  NO_ROWS,
  SELECTED_ROWS,
  ALL_ROWS, /* it moves their fields */
} Reach;

static const struct
{
  const char *name;
  NornTableEditFunc make;
  Reach reach;
  const char *keys;
} actions[] = {
  { "table.cut", cut, SELECTED_ROWS, "<Control>x" },
  { "table.copy", copy, SELECTED_ROWS, "<Control>c" },
  { "table.paste", paste, NO_ROWS, "<Control>v" },
  { "table.clear", clear, SELECTED_ROWS, "Delete|KP_Delete|BackSpace" },
  { "table.select-all", select_all, NO_ROWS, "<Control>a" },
  { "table.add-row", add_row, NO_ROWS, "Insert" },
  { "table.duplicate-rows", duplicate_rows, SELECTED_ROWS, "<Control>d" },
  { "table.remove-rows", remove_rows, SELECTED_ROWS, "<Shift>Delete" },
  { "table.add-column", add_column, NO_ROWS },
  { "table.insert-column", insert_column, ALL_ROWS },
  { "table.remove-columns", remove_columns, ALL_ROWS },
  { "table.show-text", show_text, NO_ROWS },
};

static void
run (NornTableEdit *edit, NornTableEditFunc make, Reach reach)
{
  if (reach == ALL_ROWS && (make != remove_columns || edit->area.columns > 0))
    norn_live_sheet_can_move (edit->view->live, edit->area.column, &edit->error);
  norn_table_edit_run (edit, make,
                       reach == ALL_ROWS        ? edit->sheet->rows->len
                       : reach == SELECTED_ROWS ? edit->area.rows
                                                : 0);
}

static void
activate (GtkWidget *widget, const char *name, GVariant *parameter)
{
  NornTableEdit *edit;

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (name, actions[i].name)
        && (edit = norn_table_edit_new (NORN_TABLE_VIEW (widget))) != NULL)
      run (edit, actions[i].make, actions[i].reach);
}

void
norn_table_view_install_actions (GtkWidgetClass *class)
{
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (class, actions[i].name, NULL, activate);
}

void
norn_table_view_add_shortcuts (NornTableView *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (actions[i].keys != NULL)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (keys),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (actions[i].keys),
                            gtk_named_action_new (actions[i].name)));
  gtk_widget_add_controller (GTK_WIDGET (self->grid), keys);
}
