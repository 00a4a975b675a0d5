#include <glib/gi18n.h>

#include "app/forms/rules/vocabulary.h"
#include "app/model/idle.h"
#include "app/table/table-private.h"
#include "app/widgets/focus.h"
#include "app/widgets/picker.h"
#include "app/widgets/popup.h"
#include "compiler/edits/entish/words.h"

G_DEFINE_FINAL_TYPE (NornTableView, norn_table_view, GTK_TYPE_BOX)

static char *
count_facts (guint count)
{
  return g_strdup_printf (ngettext ("%u fact", "%u facts", count), count);
}

/* A column is called what the rules call it. */
static GStrv
name_columns (const NornSheet *sheet)
{
  g_autoptr (NornVocabulary) vocabulary = norn_vocabulary_new (NULL, sheet->sources, NULL);
  GStrv titles = g_new0 (char *, sheet->columns + 1);

  for (guint column = 0; column < sheet->columns; column++)
    {
      const char *name = norn_vocabulary_find_name (vocabulary, sheet->relation, column);

      titles[column] =
          name != NULL ? g_strdup (name) : g_strdup_printf (_ ("field %u"), column + 1);
    }
  return titles;
}

static void
show_status (NornTableView *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->status, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status),
                              (const char *[]){ "canvas-hint", is_error ? "error" : NULL, NULL });
}

static void
on_cursor_moved (NornTableView *self)
{
  const NornSheet *sheet = norn_live_sheet_get (self->live);
  guint row = norn_sheet_grid_get_selection (self->grid).row;
  g_autofree char *file = NULL, *text = NULL;

  if (sheet != NULL && row < sheet->rows->len)
    {
      const NornSheetRow *fact = norn_sheet_row (sheet, row);
      g_autoptr (NornEntishStatement) statement = norn_sheet_parse (sheet, fact);
      g_autofree char *written = norn_entish_write (statement->head);

      file = norn_session_name_file (self->session,
                                     norn_source_path (norn_sheet_source (sheet, fact->file)));
      text = g_strdup_printf (_ ("%s, in %s"), written, file);
    }
  else if (sheet != NULL && *sheet->relation != '\0')
    text = g_strdup (
        _ ("Type a new fact, with Tab between its fields, or paste rows from a spreadsheet."));
  show_status (self, text, FALSE);
}

static void
on_sheet_changed (NornTableView *self)
{
  const NornSheet *sheet = norn_live_sheet_get (self->live);
  gboolean has_relation = *sheet->relation != '\0';
  g_autofree char *count = has_relation ? count_facts (sheet->rows->len) : NULL;

  gtk_label_set_text (self->relation_label, has_relation ? sheet->relation : _ ("Relation"));
  gtk_label_set_text (self->count, count);
  norn_sheet_grid_show (self->grid, has_relation ? sheet : NULL,
                        has_relation ? name_columns (sheet) : NULL);
  gtk_stack_set_visible_child_name (self->stack, has_relation ? "table" : "empty");
}

static void
on_refresh_due (gpointer data)
{
  NornTableView *self = data;

  self->refresh = 0;
  norn_live_sheet_refresh (self->live);
}

static void
on_text_changed (NornTableView *self)
{
  if (self->refresh == 0 && self->live != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->refresh = norn_idle_add_once (on_refresh_due, self);
}

static void
on_choose (NornTableView *self)
{
  const NornSheet *sheet = norn_live_sheet_catch_up (self->live);
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (sheet->counts), (GCompareFunc) strcmp);
  GPtrArray *offers = norn_offers_new ();

  for (const GList *name = names; name != NULL; name = name->next)
    {
      g_autofree char *count =
          count_facts (*(const guint *) g_hash_table_lookup (sheet->counts, name->data));

      norn_offer (offers, name->data, NULL, count);
    }
  norn_picker_open (NORN_PICKER (self->picker), _ ("Relation"), offers, sheet->relation, TRUE);
}

static void
on_picked (NornTableView *self, const char *relation)
{
  g_autoptr (GError) error = NULL;

  if (!norn_table_view_open (self, relation, &error))
    norn_table_view_refuse (self, error->message);
}

static void
on_menu (NornTableView *self, const GdkRectangle *place)
{
  graphene_point_t point;

  if (!gtk_widget_compute_point (GTK_WIDGET (self->grid), GTK_WIDGET (self),
                                 &GRAPHENE_POINT_INIT (place->x, place->y), &point))
    return;
  gtk_popover_set_pointing_to (
      GTK_POPOVER (self->menu),
      &(GdkRectangle){ (int) point.x, (int) point.y, place->width, place->height });
  norn_pop_up (GTK_POPOVER (self->menu));
}

static gboolean
norn_table_view_grab_focus (GtkWidget *widget)
{
  NornTableView *self = NORN_TABLE_VIEW (widget);

  return gtk_widget_grab_focus (
      g_str_equal (gtk_stack_get_visible_child_name (self->stack), "table")
          ? GTK_WIDGET (self->grid)
          : self->chooser);
}

static void
norn_table_view_dispose (GObject *object)
{
  NornTableView *self = NORN_TABLE_VIEW (object);

  if (self->live != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->grid, self);
      norn_sheet_grid_show (self->grid, NULL, NULL);
    }
  g_clear_handle_id (&self->refresh, g_source_remove);
  g_clear_pointer (&self->live, norn_live_sheet_free);
  g_clear_pointer (&self->picker, gtk_widget_unparent);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (norn_table_view_parent_class)->dispose (object);
}

static void
norn_table_view_class_init (NornTableViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_table_view_dispose;
  widget_class->grab_focus = norn_table_view_grab_focus;
  widget_class->focus = norn_focus_children;
  norn_table_view_install_actions (widget_class);
  g_type_ensure (NORN_TYPE_SHEET_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/table/table-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornTableView, chooser);
  gtk_widget_class_bind_template_child (widget_class, NornTableView, relation_label);
  gtk_widget_class_bind_template_child (widget_class, NornTableView, count);
  gtk_widget_class_bind_template_child (widget_class, NornTableView, status);
  gtk_widget_class_bind_template_child (widget_class, NornTableView, stack);
  gtk_widget_class_bind_template_child (widget_class, NornTableView, grid);
  gtk_widget_class_bind_template_child (widget_class, NornTableView, actions);
  gtk_widget_class_bind_template_callback (widget_class, on_choose);
  gtk_widget_class_bind_template_callback (widget_class, on_cursor_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, norn_table_view_paste);
  gtk_widget_class_bind_template_callback (widget_class, norn_table_view_write_cell);
}

static void
norn_table_view_init (NornTableView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->picker = norn_picker_new ();
  gtk_widget_set_parent (self->picker, self->chooser);
  g_signal_connect_swapped (self->picker, "picked", G_CALLBACK (on_picked), self);
  self->menu = gtk_popover_menu_new_from_model (self->actions);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  norn_table_view_add_shortcuts (self);
}

void
norn_table_view_set_session (NornTableView *self, NornSession *session, NornEditor *editor)
{
  self->session = session;
  self->editor = editor;
  self->live = norn_live_sheet_new (session, (GDestroyNotify) on_sheet_changed, self);
  g_signal_connect_object (session, "compiled", G_CALLBACK (on_text_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "text-changed", G_CALLBACK (on_text_changed), self,
                           G_CONNECT_SWAPPED);
}

void
norn_table_view_commit (NornTableView *self)
{
  norn_sheet_grid_commit (self->grid);
}

gboolean
norn_table_view_open (NornTableView *self, const char *relation, GError **error)
{
  g_autofree char *name = *relation != '\0' ? norn_entish_write_relation (relation, error) : NULL;

  if (name == NULL)
    return *relation == '\0';
  if (!norn_sheet_grid_commit (self->grid))
    norn_sheet_grid_cancel (self->grid);
  norn_sheet_grid_show (self->grid, NULL, NULL);
  norn_live_sheet_set_relation (self->live, name);
  if (norn_live_sheet_get (self->live) != NULL
      && g_str_equal (norn_live_sheet_get (self->live)->relation, name))
    on_sheet_changed (self);
  gtk_stack_set_visible_child_name (self->stack, "table");
  norn_sheet_grid_select (self->grid, (NornSheetArea){ 0, 0, 1, 1 });
  gtk_widget_grab_focus (GTK_WIDGET (self->grid));
  return TRUE;
}

void
norn_table_view_refuse (NornTableView *self, const char *reason)
{
  show_status (self, reason, TRUE);
  gtk_widget_error_bell (GTK_WIDGET (self));
}

void
norn_table_view_tell (NornTableView *self, const char *text)
{
  show_status (self, text, FALSE);
}
