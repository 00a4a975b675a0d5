/* The actions that audit the quests and that go to the selection. */
#include "app/audit/audit-view.h"
#include "app/model/contents.h"
#include "app/window/window-private.h"

static void
on_audit (NornWindow *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->timeline), TRUE);
  norn_scout_audit (self->scout, 1);
}

static void
on_take_me_there (NornWindow *self)
{
  g_autofree char *subject = norn_scout_name_selection (self->scout);

  gtk_widget_set_visible (GTK_WIDGET (self->timeline), TRUE);
  norn_scout_reach (self->scout, subject);
}

static void
enable_actions (NornWindow *self)
{
  NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  g_autofree char *subject = compilation != NULL ? norn_scout_name_selection (self->scout) : NULL;

  norn_window_enable (self, "audit", norn_contains_quests (compilation));
  norn_window_enable (self, "take-me-there", subject != NULL);
}

static void
add_action (NornWindow *self, const char *name, void (*activate) (NornWindow *self))
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, NULL);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
  g_signal_connect_object (action, "activate", G_CALLBACK (activate), self, G_CONNECT_SWAPPED);
}

void
norn_window_add_audit (NornWindow *self)
{
  self->scout = norn_scout_new (self->session);
  gtk_box_append (
      GTK_BOX (self->timeline),
      norn_audit_view_new (self->scout, norn_forecast_view_get_forecaster (self->forecast_view)));
  add_action (self, "audit", on_audit);
  add_action (self, "take-me-there", on_take_me_there);
  g_signal_connect_object (self->scout, "told", G_CALLBACK (norn_window_tell), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (enable_actions), self,
                           G_CONNECT_SWAPPED);
  enable_actions (self);
}
