/* The Facts page, which joins the graphs once it is asked for. */
#include "analysis/dependencies.h"
#include "app/window/window-private.h"

/* Without a name it is for the relation of the selected fact, if there is one. */
static void
on_edit_facts (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  const char *name = g_variant_get_string (parameter, NULL);
  const char *clause = norn_playback_get_selected_clause (self->playback);
  g_autofree char *selected = clause != NULL ? norn_clause_find_relation (clause) : NULL;
  g_autoptr (GError) error = NULL;

  if (!norn_table_view_open (self->table_view, *name == '\0' && selected != NULL ? selected : name,
                             &error))
    {
      norn_window_tell (self, error->message);
      return;
    }
  gtk_widget_set_visible (GTK_WIDGET (self->table_view), TRUE);
  gtk_stack_page_set_visible (gtk_stack_get_page (self->graphs, GTK_WIDGET (self->table_view)),
                              TRUE);
  norn_window_focus_graph (self, "facts");
}

void
norn_window_add_table (NornWindow *self)
{
  static const GActionEntry actions[] = { { "edit-facts", on_edit_facts, "s" } };

  norn_table_view_set_session (self->table_view, self->session, self->editor);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
