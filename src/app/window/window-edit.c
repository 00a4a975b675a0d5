/* Visual editing: the Edit pane, and the way from any view's patch into the text. */
#include "app/window/window-private.h"

/* Forms read badly in less. */
#define FORM_WIDTH 370

static gboolean
is_edit_page (NornWindow *self)
{
  return gtk_stack_get_visible_child (self->inspector_stack) == GTK_WIDGET (self->edit_pane);
}

static void
select_at_cursor (NornWindow *self)
{
  const char *path = norn_editor_get_current_path (self->editor);
  GtkTextBuffer *buffer = path != NULL ? norn_editor_get_buffer (self->editor, path) : NULL;
  int offset;

  g_signal_handlers_disconnect_by_func (self->playback, select_at_cursor, self);
  if (buffer == NULL)
    return;
  g_object_get (buffer, "cursor-position", &offset, NULL);
  norn_window_select_at (self, path, (guint) offset);
}

/* What a patch has added can be selected only once it is in the program. */
static void
on_arrived (NornWindow *self, const char *path, guint offset, gboolean has_changed)
{
  g_signal_emit_by_name (self->session, "reveal", path, offset, offset, FALSE);
  if (has_changed)
    g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (select_at_cursor),
                             self, G_CONNECT_SWAPPED);
  else
    norn_window_select_at (self, path, offset);
}

/* It waits for the panes to have their first widths. */
static gboolean
make_room (GtkWidget *inspector, GdkFrameClock *clock, gpointer data)
{
  GtkPaned *paned = GTK_PANED (gtk_widget_get_parent (inspector));
  int width = gtk_widget_get_width (inspector);

  if (is_edit_page (data) && width > 0 && width < FORM_WIDTH)
    gtk_paned_set_position (paned, gtk_paned_get_position (paned) - (FORM_WIDTH - width));
  return width == 0 && gtk_widget_get_visible (inspector);
}

static void
on_written (NornWindow *self)
{
  const char *action = g_steal_pointer (&self->waiting_action);

  if (action != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), action, NULL);
}

static void
on_page_changed (NornWindow *self)
{
  if (is_edit_page (self) && make_room (self->inspector, NULL, self))
    gtk_widget_add_tick_callback (self->inspector, make_room, self, NULL);
}

static void
on_edit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  gtk_widget_set_visible (self->inspector, TRUE);
  gtk_stack_set_visible_child (self->inspector_stack, GTK_WIDGET (self->edit_pane));
  norn_edit_pane_focus (self->edit_pane);
}

/* Text and entries undo their own typing first, so these are no accelerators. */
static void
add_undo_keys (NornWindow *self)
{
  GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  gtk_shortcut_controller_add_shortcut (
      keys, gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Control>z"),
                              gtk_named_action_new ("win.undo")));
  gtk_shortcut_controller_add_shortcut (
      keys, gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Control><Shift>z|<Control>y"),
                              gtk_named_action_new ("win.redo")));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (keys));
}

void
norn_window_add_edit (NornWindow *self)
{
  static const GActionEntry actions[] = { { "edit", on_edit } };

  self->scribe = norn_scribe_new (self->editor);
  norn_edit_pane_set_session (self->edit_pane, self->session, self->editor);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  add_undo_keys (self);
  g_signal_connect_object (self->session, "patch", G_CALLBACK (norn_scribe_apply), self->scribe,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->scribe, "arrived", G_CALLBACK (on_arrived), self);
  g_signal_connect_swapped (self->scribe, "done", G_CALLBACK (on_written), self);
  g_signal_connect_swapped (self->scribe, "refused", G_CALLBACK (norn_window_tell), self);
  g_signal_connect_object (self->edit_pane, "notice", G_CALLBACK (norn_window_tell), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->inspector_stack, "notify::visible-child",
                           G_CALLBACK (on_page_changed), self, G_CONNECT_SWAPPED);
}

void
norn_window_inspect_selection (NornWindow *self, const char *page)
{
  if (!is_edit_page (self))
    gtk_stack_set_visible_child_name (self->inspector_stack, page);
}

void
norn_window_commit_typing (NornWindow *self)
{
  norn_edit_pane_commit (self->edit_pane);
  norn_table_view_commit (self->table_view);
}

gboolean
norn_window_commit_before (NornWindow *self, const char *action)
{
  norn_window_commit_typing (self);
  self->waiting_action = norn_scribe_is_waiting (self->scribe) ? action : NULL;
  return self->waiting_action == NULL;
}
