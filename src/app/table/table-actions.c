/* What can be done to the selected cells. Each change is one patch, and so one step to undo. */
#include <glib/gi18n.h>

#include "app/table/table-private.h"
#include "compiler/edits/entish/tsv.h"

/* An edit in the making. `area` is the selection, without the empty row and column. */
typedef struct
{
  NornTableView *view;
  const NornSheet *sheet;
  NornSheetArea area;
  NornPatch *patch;
  GError *error;
} Edit;

/* False if what is being typed is refused, or there is no table. */
static gboolean
begin (NornTableView *view, Edit *edit)
{
  *edit = (Edit){ view };
  if (!norn_sheet_grid_commit (view->grid))
    return FALSE;
  edit->sheet = norn_live_sheet_catch_up (view->live);
  if (*edit->sheet->relation == '\0')
    return FALSE;
  edit->area = norn_sheet_grid_get_selection (view->grid);
  edit->area.rows = MIN (edit->area.rows, edit->sheet->rows->len - edit->area.row);
  edit->area.columns = MIN (edit->area.columns, edit->sheet->columns - edit->area.column);
  return TRUE;
}

static NornPatch *
patch_of (Edit *edit)
{
  return edit->patch = norn_patch_new ();
}

static gboolean
finish (Edit *edit)
{
  g_autoptr (NornPatch) patch = edit->patch;
  g_autoptr (GError) error = edit->error;

  if (error != NULL)
    norn_table_view_refuse (edit->view, error->message);
  else if (patch != NULL && !norn_patch_is_empty (patch))
    {
      norn_session_apply (edit->view->session, patch);
      norn_live_sheet_catch_up (edit->view->live);
    }
  return error == NULL;
}

/* A relation's first facts go to the rule file in the current tab, or else to the first. */
static guint
choose_home (const Edit *edit)
{
  const char *current = norn_editor_get_current_path (edit->view->editor);

  for (guint file = 0; file < edit->sheet->sources->len; file++)
    if (g_strcmp0 (norn_source_path (norn_sheet_source (edit->sheet, file)), current) == 0)
      return file;
  return 0;
}

static gboolean
write_cells (Edit *edit, const GPtrArray *cells)
{
  if (edit->sheet->sources->len == 0)
    norn_refuse_edit (&edit->error, _ ("Facts are kept in rule files. Add one to the project."));
  else
    norn_sheet_write (edit->sheet, edit->area.row, edit->area.column, cells, choose_home (edit),
                      patch_of (edit), &edit->error);
  return finish (edit);
}

static GPtrArray *
repeat (const char *text, NornSheetArea area)
{
  GPtrArray *cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint row = 0; row < area.rows; row++)
    {
      GStrv line = g_new0 (char *, area.columns + 1);

      for (guint column = 0; column < area.columns; column++)
        line[column] = g_strdup (text);
      g_ptr_array_add (cells, line);
    }
  return cells;
}

gboolean
norn_table_view_write_cell (NornTableView *self, const char *text)
{
  g_autoptr (GPtrArray) cells = repeat (text, (NornSheetArea){ .rows = 1, .columns = 1 });
  Edit edit;

  return begin (self, &edit) && write_cells (&edit, cells);
}

/* One cell fills the whole selection. */
void
norn_table_view_paste (NornTableView *self, const char *text)
{
  g_autoptr (GPtrArray) cells = norn_tsv_read (text), filling = NULL;
  Edit edit;

  if (cells->len == 0 || !begin (self, &edit))
    return;
  if (cells->len == 1 && g_strv_length (cells->pdata[0]) == 1 && edit.area.rows > 0)
    filling = repeat (*(GStrv) cells->pdata[0],
                      (NornSheetArea){ .rows = edit.area.rows, MAX (edit.area.columns, 1) });
  if (write_cells (&edit, filling != NULL ? filling : cells) && filling == NULL)
    norn_sheet_grid_select (self->grid,
                            (NornSheetArea){ edit.area.row, edit.area.column, cells->len,
                                             g_strv_length (cells->pdata[0]) });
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
paste (Edit *edit)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (edit->view)), NULL,
                                 on_pasted, g_object_ref (edit->view));
}

static void
copy (Edit *edit)
{
  g_autofree char *text = norn_sheet_copy (edit->sheet, edit->area);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (edit->view)), text);
}

static void
remove_rows (Edit *edit)
{
  norn_sheet_remove_rows (edit->sheet, edit->area.row, edit->area.rows, patch_of (edit));
  finish (edit);
  norn_sheet_grid_select (edit->view->grid, (NornSheetArea){ edit->area.row, edit->area.column });
}

/* Whole rows go. */
static void
clear (Edit *edit)
{
  g_autoptr (GPtrArray) cells = repeat ("", edit->area);

  if (edit->area.columns == edit->sheet->columns)
    remove_rows (edit);
  else
    write_cells (edit, cells);
}

static void
cut (Edit *edit)
{
  copy (edit);
  clear (edit);
}

static void
select_all (Edit *edit)
{
  norn_sheet_grid_select (edit->view->grid,
                          (NornSheetArea){ 0, 0, edit->sheet->rows->len, edit->sheet->columns });
}

static void
add_row (Edit *edit)
{
  norn_sheet_grid_select (edit->view->grid, (NornSheetArea){ edit->sheet->rows->len, 0 });
  norn_sheet_grid_edit (edit->view->grid, NULL);
}

static void
duplicate_rows (Edit *edit)
{
  if (edit->area.rows == 0)
    return;
  norn_sheet_duplicate_rows (edit->sheet, edit->area.row, edit->area.rows, patch_of (edit),
                             &edit->error);
  edit->area.row += edit->area.rows;
  if (finish (edit))
    norn_sheet_grid_select (edit->view->grid, edit->area);
}

static void
add_column (Edit *edit)
{
  norn_sheet_grid_select (edit->view->grid, (NornSheetArea){ 0, edit->sheet->columns });
  norn_sheet_grid_edit (edit->view->grid, NULL);
}

static void
insert_column (Edit *edit)
{
  if (norn_live_sheet_can_move (edit->view->live, edit->area.column, &edit->error))
    norn_sheet_insert_column (edit->sheet, edit->area.column, patch_of (edit), &edit->error);
  finish (edit);
}

static void
remove_columns (Edit *edit)
{
  if (edit->area.columns > 0
      && norn_live_sheet_can_move (edit->view->live, edit->area.column, &edit->error))
    norn_sheet_remove_columns (edit->sheet, edit->area.column, edit->area.columns, patch_of (edit),
                               &edit->error);
  finish (edit);
}

static void
show_text (Edit *edit)
{
  const NornSheetRow *row =
      edit->area.rows > 0 ? norn_sheet_row (edit->sheet, edit->area.row) : NULL;

  if (row == NULL)
    return;
  norn_patch_go_to (patch_of (edit), norn_sheet_source (edit->sheet, row->file), row->place.start,
                    0);
  norn_session_apply (edit->view->session, edit->patch);
  finish (edit);
}

static const struct
{
  const char *name;
  void (*act) (Edit *edit);
  const char *keys;
} actions[] = {
  { "table.cut", cut, "<Control>x" },
  { "table.copy", copy, "<Control>c" },
  { "table.paste", paste, "<Control>v" },
  { "table.clear", clear, "Delete|KP_Delete|BackSpace" },
  { "table.select-all", select_all, "<Control>a" },
  { "table.add-row", add_row, "Insert" },
  { "table.duplicate-rows", duplicate_rows, "<Control>d" },
  { "table.remove-rows", remove_rows, "<Shift>Delete" },
  { "table.add-column", add_column },
  { "table.insert-column", insert_column },
  { "table.remove-columns", remove_columns },
  { "table.show-text", show_text },
};

static void
activate (GtkWidget *widget, const char *name, GVariant *parameter)
{
  Edit edit;

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (name, actions[i].name) && begin (NORN_TABLE_VIEW (widget), &edit))
      actions[i].act (&edit);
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
