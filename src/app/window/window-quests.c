/* The actions for quests, and where a selected quest, move or fact is shown. */
#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/window/window-private.h"

static void
on_follow (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornPlayback *playback = NORN_WINDOW (data)->playback;
  gboolean is_one = g_str_equal (g_action_get_name (G_ACTION (action)), "next-move");

  norn_playback_follow_plan (playback, norn_playback_get_shown_quest (playback),
                             is_one ? 1 : NORN_MAX_STEPS);
}

static void
on_pick_move (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  if (norn_window_shows_play (self)
      || !norn_contains_quests (norn_playback_get_compilation (self->playback)))
    {
      norn_window_focus_graph (self, "play");
      norn_play_view_search (self->play_view);
      return;
    }
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->quests_view)))
    norn_window_focus_graph (self, "quests");
  norn_quests_view_pick_move (self->quests_view);
}

static void
on_start_with (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornMove init = { g_variant_get_uint32 (parameter) };
  gboolean had_history = norn_world_branch (world, 0).length > 0;

  if (init.action != NORN_NONE
      && init.action >= norn_world_program (world)->questbook.actions.count)
    return;
  norn_playback_set_init (self->playback, init.action != NORN_NONE ? &init : NULL);
  if (had_history)
    g_object_set (norn_window_tell (self, _ ("History cleared")), "button-label", _ ("_Undo"),
                  "action-name", "win.restore", NULL);
}

static void
on_stop_planning (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_playback_stop_planning (NORN_WINDOW (data)->playback);
}

static void
on_plan_again (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  norn_playback_plan_again (NORN_WINDOW (data)->playback);
}

static void
enable_actions (NornWindow *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  gboolean has_quests = norn_contains_quests (norn_playback_get_compilation (self->playback));
  guint32 quest = norn_playback_get_shown_quest (self->playback);
  NornMove move;
  gboolean can_follow =
      quest != NORN_NONE
      && (!norn_world_is_planned (world) || norn_world_next_move (world, quest, &move, NULL));

  norn_window_enable (self, "next-move", can_follow);
  norn_window_enable (self, "whole-plan", can_follow);
  norn_window_enable (self, "pick-move",
                      has_quests
                          || norn_contains_plays (norn_playback_get_compilation (self->playback)));
  norn_window_enable (self, "start-with", has_quests);
  norn_window_enable (self, "stop-planning",
                      norn_playback_get_planning (self->playback, NULL, NULL));
  norn_window_enable (self, "plan-again", norn_playback_can_plan_again (self->playback));
}

/* Where an init action states it, or else its relation. */
static NornSpan
locate_fact (const NornQuestbook *book, const NornQuestFact *fact)
{
  for (guint32 i = 0; i < book->inits.count; i++)
    for (NornRange add = book->actions.at[book->inits.at[i].move.action].add; add.start < add.end;
         add.start++)
      if (norn_atom_match (book, &book->atoms.at[add.start], fact,
                           &(NornMove){ book->inits.at[i].move.action }, &(guint64){ 0 }))
        return book->atoms.at[add.start].span;
  return book->relations.at[fact->relation].declared.span;
}

void
norn_window_show_quest_selection (NornWindow *self)
{
  NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  guint32 quest = norn_playback_get_selected_quest (self->playback);
  NornQuestFact fact;
  NornMove move;

  if (norn_playback_get_selected_move (self->playback, &move))
    {
      gboolean is_preview = norn_playback_get_selected_plan_step (self->playback) != NORN_NONE;

      norn_session_reveal (self->session, compilation,
                           compilation->program->questbook.actions.at[move.action].declared.span,
                           FALSE);
      norn_window_inspect_selection (self, is_preview ? "world" : "why");
    }
  else if (quest != NORN_NONE)
    {
      norn_session_reveal (self->session, compilation,
                           compilation->program->questbook.quests.at[quest].declared.span, FALSE);
      /* The Quests view explains it too. */
      if (!gtk_widget_get_mapped (GTK_WIDGET (self->quests_view)))
        norn_window_inspect_selection (self, "why");
    }
  else if (norn_playback_get_selected_quest_fact (self->playback, &fact))
    {
      norn_session_reveal (self->session, compilation,
                           locate_fact (&compilation->program->questbook, &fact), FALSE);
      norn_window_inspect_selection (self, "why");
    }
}

void
norn_window_add_quests (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "next-move", on_follow },
    { "whole-plan", on_follow },
    { "pick-move", on_pick_move },
    { "start-with", on_start_with, "u" },
    { "stop-planning", on_stop_planning },
    { "plan-again", on_plan_again },
  };
  static const char *const signals[] = { "changed", "selection-changed", "planning" };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  norn_quests_view_set_session (self->quests_view, self->session);
  norn_planning_bar_set_playback (self->planning_bar, self->playback);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (self->playback, signals[i], G_CALLBACK (enable_actions), self,
                             G_CONNECT_SWAPPED);
  enable_actions (self);
}
