/* The Play page and the actions of a player. It needs room, so the panes that only a designer needs
 * give way while it is on show. */
#include "app/model/contents.h"
#include "app/window/window-private.h"

static void
on_pass_time (GSimpleAction *action, GVariant *rounds, gpointer data)
{
  norn_playback_pass_rounds (NORN_WINDOW (data)->playback,
                             rounds != NULL ? g_variant_get_uint32 (rounds) : 1);
}

static void
on_wait (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_playback_wait (NORN_WINDOW (data)->playback);
}

static void
on_take_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_playback_take_back (NORN_WINDOW (data)->playback);
}

static void
enable_actions (NornWindow *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  gboolean can_wait =
      norn_playback_has_time (self->playback) && norn_playback_can_step (self->playback);

  norn_window_enable (self, "round", can_wait);
  norn_window_enable (self, "rounds", can_wait);
  norn_window_enable (self, "wait", can_wait);
  norn_window_enable (self, "take-back", world != NULL && norn_world_place (world).step > 0);
}

static gboolean
is_play_page (NornWindow *self)
{
  return gtk_stack_get_visible_child (self->graphs) == GTK_WIDGET (self->play_view);
}

/* A pane that the designer brings back meanwhile stays. */
static void
on_page_changed (NornWindow *self)
{
  gpointer panes[] = { self->sidebar, self->source_pane, self->inspector, self->story_pane };

  for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
    if (is_play_page (self) && gtk_widget_get_visible (panes[i]))
      {
        self->panes_set_aside |= 1U << i;
        gtk_widget_set_visible (panes[i], FALSE);
      }
    else if (!is_play_page (self) && (self->panes_set_aside & 1U << i) != 0)
      gtk_widget_set_visible (panes[i], TRUE);
  if (!is_play_page (self))
    self->panes_set_aside = 0;
  norn_timeline_set_brief (self->timeline, is_play_page (self));
}

/* A folder with plays and a story is a game, and is first met as one, unless there is unsaved text
 * or a problem to see to. */
static void
on_first_review (NornWindow *self, const NornCompilation *compilation)
{
  gboolean is_modified;

  g_signal_handlers_disconnect_by_func (self->playback, on_first_review, self);
  g_object_get (self->editor, "modified", &is_modified, NULL);
  if (!is_modified && !self->opens_on_text && norn_session_is_folder (self->session)
      && compilation->diagnostics->len == 0 && norn_contains_plays (compilation)
      && norn_program_has_story (compilation->program))
    norn_window_focus_graph (self, "play");
}

static void
on_compiled (NornWindow *self)
{
  self->opens_on_text |= norn_session_is_unplayable (self->session)
                         || !norn_contains_plays (norn_session_get_compilation (self->session));
}

static void
on_refused (NornWindow *self, const char *message)
{
  if (norn_window_shows_play (self))
    norn_play_view_refuse (self->play_view, message);
  else
    norn_window_tell (self, message);
}

static void
on_explained (NornWindow *self)
{
  gtk_stack_set_visible_child_name (self->inspector_stack, "why");
  gtk_widget_set_visible (self->inspector, TRUE);
}

gboolean
norn_window_shows_play (NornWindow *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self->play_view));
}

void
norn_window_add_play (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "round", on_pass_time },
    { "rounds", on_pass_time, "u" },
    { "wait", on_wait },
    { "take-back", on_take_back },
  };
  const struct
  {
    gpointer source;
    const char *signal;
    GCallback callback;
  } handlers[] = {
    { self->session, "compiled", G_CALLBACK (on_compiled) },
    { self->playback, "changed", G_CALLBACK (enable_actions) },
    { self->playback, "reviewed", G_CALLBACK (on_first_review) },
    { self->playback, "refused", G_CALLBACK (on_refused) },
    { self->graphs, "notify::visible-child", G_CALLBACK (on_page_changed) },
    { self->play_view, "explained", G_CALLBACK (on_explained) },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  norn_play_view_set_playback (self->play_view, self->playback);
  for (guint i = 0; i < G_N_ELEMENTS (handlers); i++)
    g_signal_connect_object (handlers[i].source, handlers[i].signal, handlers[i].callback, self,
                             G_CONNECT_SWAPPED);
  enable_actions (self);
}
