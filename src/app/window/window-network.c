/* The window's part in editing on the event network. */
#include <glib/gi18n.h>

#include "app/window/window-private.h"

static GtkTextBuffer *
get_current_buffer (NornWindow *self)
{
  return norn_editor_get_buffer (self->editor, norn_editor_get_current_path (self->editor));
}

/* Selecting another event may have turned to another tab since. */
static void
on_undo_in (GSimpleAction *action, GVariant *path, gpointer data)
{
  norn_editor_open (NORN_WINDOW (data)->editor, g_variant_get_bytestring (path));
  norn_editor_undo (NORN_WINDOW (data)->editor);
}

static void
withdraw_offer (AdwToast *toast)
{
  if (g_object_steal_data (G_OBJECT (toast), "norn-is-offered") != NULL)
    adw_toast_dismiss (toast);
}

static void
on_offer_dismissed (AdwToast *toast)
{
  g_object_steal_data (G_OBJECT (toast), "norn-is-offered");
}

/* The toast comes first, so that a refusal replaces it. Its offer lasts until the next edit. */
static void
on_removal (NornWindow *self, NornPatch *patch, const char *account)
{
  const char *path = ((NornFilePatch *) g_ptr_array_index (patch->files, 0))->path;
  g_autoptr (AdwToast) toast = g_object_ref (norn_window_tell (self, account));

  adw_toast_set_action_target_value (toast, g_variant_new_bytestring (path));
  g_object_set (toast, "button-label", _ ("_Undo"), "action-name", "win.undo-in", NULL);
  g_object_set_data (G_OBJECT (toast), "norn-is-offered", toast);
  g_signal_connect (toast, "dismissed", G_CALLBACK (on_offer_dismissed), NULL);
  norn_session_apply (self->session, patch);
  if (norn_editor_get_buffer (self->editor, path) != NULL)
    g_signal_connect_object (norn_editor_get_buffer (self->editor, path), "changed",
                             G_CALLBACK (withdraw_offer), toast, G_CONNECT_SWAPPED);
}

gboolean
norn_window_replay_arranging (NornWindow *self, gboolean is_undo)
{
  GtkTextBuffer *buffer = get_current_buffer (self);

  return norn_network_view_replay (
      self->network, is_undo,
      buffer == NULL
          || !(is_undo ? gtk_text_buffer_get_can_undo : gtk_text_buffer_get_can_redo) (buffer));
}

void
norn_window_add_network (NornWindow *self)
{
  static const GActionEntry actions[] = { { "undo-in", on_undo_in, "ay" } };

  norn_network_view_set_session (self->network, self->session);
  norn_network_view_add_actions (self->network, G_ACTION_MAP (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->network, "notice", G_CALLBACK (norn_window_tell), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->network, "removal", G_CALLBACK (on_removal), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "saved", G_CALLBACK (norn_network_view_follow_save),
                           self->network, G_CONNECT_SWAPPED);
}
