#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/timeline/compare-window.h"
#include "app/window/window-private.h"

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

/* One visual edit may change several files, and the designer need not know which. */
static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (norn_window_commit_before (data, "win.save"))
    norn_editor_save_all (NORN_WINDOW (data)->editor);
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (norn_window_commit_before (data, is_named (action, "undo") ? "win.undo" : "win.redo")
      && !norn_window_replay_arranging (data, is_named (action, "undo")))
    (is_named (action, "undo") ? norn_editor_undo : norn_editor_redo) (NORN_WINDOW (data)->editor);
}

static void
on_close_tab (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  if (!norn_window_commit_before (self, "win.close-tab"))
    return;
  if (norn_editor_get_current_path (self->editor) != NULL)
    norn_editor_close_current (self->editor);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_find_event (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  norn_window_focus_graph (self, "events");
  norn_network_view_search (self->network);
}

/* Searches whichever of the network and the source has the focus, or the moves in its place. */
static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (is_named (action, "find") && focus != NULL
      && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->network)))
    {
      on_find_event (action, parameter, data);
      return;
    }
  if (is_named (action, "find") && norn_window_shows_play (self)
      && !gtk_widget_get_visible (self->source_pane))
    {
      norn_play_view_search (self->play_view);
      return;
    }
  gtk_widget_set_visible (self->source_pane, TRUE);
  norn_editor_find (self->editor, is_named (action, "replace"));
}

static void
on_next_problem (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_problems_show_next (NORN_WINDOW (data)->problems);
}

static void
on_focus (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  const char *pane = g_variant_get_string (parameter, NULL);

  if (g_str_equal (pane, "source"))
    {
      gtk_widget_set_visible (self->source_pane, TRUE);
      norn_editor_focus (self->editor);
    }
  else if (g_str_equal (pane, "network"))
    norn_window_focus_graph (self, NULL);
  else
    {
      gtk_widget_set_visible (GTK_WIDGET (self->timeline), TRUE);
      norn_timeline_focus (self->timeline);
    }
}

static void
on_graph (GSimpleAction *action, GVariant *page, gpointer data)
{
  norn_window_focus_graph (data, g_variant_get_string (page, NULL));
}

static void
on_inspect (GSimpleAction *action, GVariant *page, gpointer data)
{
  NornWindow *self = data;

  gtk_widget_set_visible (self->inspector, TRUE);
  gtk_stack_set_visible_child_name (self->inspector_stack, g_variant_get_string (page, NULL));
  if (gtk_stack_get_visible_child (self->inspector_stack) == GTK_WIDGET (self->why_pane))
    norn_why_pane_focus (self->why_pane);
  else
    gtk_widget_child_focus (GTK_WIDGET (self->inspector_stack), GTK_DIR_TAB_FORWARD);
}

static void
on_edit_state (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_action_group_activate_action (data, "inspect", g_variant_new_string ("world"));
  norn_world_pane_edit (NORN_WINDOW (data)->world_pane);
}

static void
on_move (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gint64 distance = is_named (action, "back") || is_named (action, "forward") ? 1 : NORN_MAX_STEPS;

  norn_playback_move (NORN_WINDOW (data)->playback,
                      is_named (action, "back") || is_named (action, "to-start") ? -distance
                                                                                 : distance);
}

static void
on_play (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornPlayback *playback = NORN_WINDOW (data)->playback;

  norn_playback_set_playing (playback, !norn_playback_get_playing (playback));
}

static void
on_run (GSimpleAction *action, GVariant *steps, gpointer data)
{
  norn_playback_run (NORN_WINDOW (data)->playback,
                     steps != NULL ? g_variant_get_uint32 (steps) : 1);
}

static void
on_reroll (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_playback_reroll (NORN_WINDOW (data)->playback);
}

/* The selected play, if it has all its arguments. */
static gboolean
get_whole_play (NornPlayback *playback, NornPlay *out_play)
{
  if (!norn_playback_get_selected_play (playback, out_play))
    return FALSE;
  for (guint32 i = 0; i < norn_program_count_params (
                          norn_playback_get_compilation (playback)->program, out_play->event);
       i++)
    if (out_play->arguments[i] == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
can_force (NornPlayback *playback)
{
  const NornWorld *world = norn_playback_get_world (playback);
  guint32 event = norn_playback_get_selected_event (playback);
  NornMove move;

  if (norn_playback_get_selected_move (playback, &move))
    return norn_world_allows_move (world, &move);
  if (event == NORN_NONE
      || !norn_world_is_eligible (world, norn_playback_find_storyline_for (playback, event), event))
    return FALSE;
  if (norn_program_count_params (norn_world_program (world), event) > 0)
    return get_whole_play (playback, &(NornPlay){ 0 });
  return norn_program_event_trigger (norn_world_program (world), event) != NORN_TRIGGER_AUTO;
}

static void
on_force (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornPlayback *playback = NORN_WINDOW (data)->playback;
  NornMove move;
  NornPlay play;

  if (norn_playback_get_selected_move (playback, &move))
    norn_playback_apply_move (playback, &move);
  else if (get_whole_play (playback, &play))
    norn_playback_apply_play (playback, &play);
  else
    norn_playback_force (playback, norn_playback_get_selected_event (playback));
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  norn_playback_set_playing (self->playback, FALSE);
  gtk_window_present (norn_compare_window_new (GTK_WINDOW (self), self->session));
}

static void
on_discard (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  gboolean clears_all = is_named (action, "restart");

  if (clears_all)
    norn_playback_restart (self->playback);
  else
    norn_playback_drop_branch (self->playback,
                               norn_world_place (norn_playback_get_world (self->playback)).branch);
  g_object_set (norn_window_tell (self, clears_all ? _ ("History cleared") : _ ("Branch deleted")),
                "button-label", _ ("_Undo"), "action-name", "win.restore", NULL);
}

static void
on_restore (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_playback_restore (NORN_WINDOW (data)->playback);
}

void
norn_window_enable (NornWindow *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)), enabled);
}

static void
enable_history_actions (NornWindow *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornPlace place = world != NULL ? norn_world_place (world) : (NornPlace){ 0, 0 };
  NornStatus status = world != NULL ? norn_world_status (world) : NORN_ENDED;
  gboolean is_in_past = norn_playback_is_in_past (self->playback);
  gboolean can_step = norn_playback_can_step (self->playback);

  norn_window_enable (self, "to-start", place.step > 0);
  norn_window_enable (self, "back", place.step > 0);
  norn_window_enable (self, "forward", is_in_past);
  norn_window_enable (self, "to-end", is_in_past);
  norn_window_enable (self, "play", is_in_past || can_step);
  norn_window_enable (self, "step", can_step);
  norn_window_enable (self, "run", can_step);
  norn_window_enable (self, "reroll", norn_playback_can_reroll (self->playback));
  norn_window_enable (self, "force", can_force (self->playback));
  norn_window_enable (
      self, "edit-state",
      status != NORN_ENDED
          && !norn_contains_only_quests (norn_playback_get_compilation (self->playback)));
  norn_window_enable (self, "compare", world != NULL && norn_world_count_branches (world) > 1);
  norn_window_enable (self, "drop-branch", place.branch > 0);
  norn_window_enable (self, "restart", place.step > 0 || is_in_past);
  norn_window_enable (self, "restore", norn_playback_can_restore (self->playback));
}

static void
add_pane_toggle (NornWindow *self, const char *name, gpointer pane)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, pane, "visible");

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
norn_window_add_actions (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "save", on_save },
    { "undo", on_undo },
    { "redo", on_undo },
    { "close-tab", on_close_tab },
    { "find", on_find },
    { "replace", on_find },
    { "find-event", on_find_event },
    { "next-problem", on_next_problem },
    { "focus", on_focus, "s" },
    { "graph", on_graph, "s" },
    { "inspect", on_inspect, "s" },
    { "edit-state", on_edit_state },
    { "to-start", on_move },
    { "back", on_move },
    { "forward", on_move },
    { "to-end", on_move },
    { "play", on_play },
    { "step", on_run },
    { "run", on_run, "u" },
    { "reroll", on_reroll },
    { "force", on_force },
    { "compare", on_compare },
    { "drop-branch", on_discard },
    { "restart", on_discard },
    { "restore", on_restore },
  };
  static const char *const signals[] = { "changed", "selection-changed", "storyline-changed" };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  add_pane_toggle (self, "show-sidebar", self->sidebar);
  add_pane_toggle (self, "show-source", self->source_pane);
  add_pane_toggle (self, "show-network", self->network_pane);
  add_pane_toggle (self, "show-inspector", self->inspector);
  add_pane_toggle (self, "show-timeline", self->timeline);

  enable_history_actions (self);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (self->playback, signals[i], G_CALLBACK (enable_history_actions), self,
                             G_CONNECT_SWAPPED);
}
