/* Lets any view ask for a clause to be watched. */
#include "app/window/window-private.h"

/* The focus stays in the console, but cannot stay on a page that is turned. */
static void
on_watch (GSimpleAction *action, GVariant *clause, gpointer data)
{
  NornWindow *self = data;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus != NULL && gtk_widget_is_ancestor (focus, self->inspector))
    g_action_group_activate_action (data, "inspect", g_variant_new_string ("watch"));
  gtk_widget_set_visible (self->inspector, TRUE);
  gtk_stack_set_visible_child (self->inspector_stack, GTK_WIDGET (self->watch_pane));
  norn_watch_pane_add (self->watch_pane, g_variant_get_string (clause, NULL));
}

void
norn_window_add_watch (NornWindow *self)
{
  static const GActionEntry actions[] = { { "watch", on_watch, "s" } };

  norn_watch_pane_set_session (self->watch_pane, self->session);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
