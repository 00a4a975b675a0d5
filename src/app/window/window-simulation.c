/* The action that simulates, and what the window does when that ends. */
#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/window/window-private.h"

static void
on_simulate (NornWindow *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->timeline), TRUE);
  norn_simulator_start (norn_session_get_simulator (self->session));
}

static void
on_laid_out (NornWindow *self, gboolean replaced_steps)
{
  if (replaced_steps)
    g_object_set (norn_window_tell (self, _ ("History replaced by the simulation")), "button-label",
                  _ ("_Undo"), "action-name", "win.restore", NULL);
}

static void
on_program_changed (GSimpleAction *action, NornPlayback *playback)
{
  g_simple_action_set_enabled (action,
                               norn_contains_quests (norn_playback_get_compilation (playback)));
}

void
norn_window_add_simulation (NornWindow *self)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("simulate", NULL);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
  g_signal_connect_object (action, "activate", G_CALLBACK (on_simulate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (on_program_changed),
                           action, G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_session_get_simulator (self->session), "laid-out",
                           G_CALLBACK (on_laid_out), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_session_get_simulator (self->session), "failed",
                           G_CALLBACK (norn_window_tell), self, G_CONNECT_SWAPPED);
  on_program_changed (action, self->playback);
}
