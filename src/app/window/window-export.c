/* The action that opens the export dialog, of which a window has one at most. */
#include "app/export/export-dialog.h"
#include "app/window/window-private.h"

static void
on_dialog_closed (NornWindow *self)
{
  self->export_dialog = NULL;
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  if (!norn_window_commit_before (self, "export"))
    return;
  if (self->export_dialog == NULL)
    {
      self->export_dialog = norn_export_dialog_new (GTK_WINDOW (self), self->session);
      g_signal_connect_object (self->export_dialog, "told", G_CALLBACK (norn_window_tell), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (self->export_dialog, "unrealize", G_CALLBACK (on_dialog_closed),
                               self, G_CONNECT_SWAPPED);
    }
  gtk_window_present (self->export_dialog);
}

void
norn_window_add_export (NornWindow *self)
{
  static const GActionEntry actions[] = { { "export", on_export } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
