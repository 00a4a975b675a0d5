/* The ways to ask for a step. Each becomes an order. */
#include <glib/gi18n.h>

#include "analysis/chance.h"
#include "app/model/contents.h"
#include "app/model/playback-private.h"
#include "app/model/step-text.h"
#include "compiler/quests/lookup.h"
#include "compiler/rules/request.h"

#define MAX_REROLL_TRIES 10000

/* A key may be pressed again before the last step could be taken. */
static void
repeat (NornPlayback *self, NornOrderKind kind, guint32 quest, guint32 steps)
{
  guint32 owed = self->order.kind == kind && self->order.quest == quest ? self->order.count : 0;

  if (self->world == NULL || steps == 0)
    return;
  norn_playback_stop_running (self);
  norn_playback_give_order (
      self, (NornOrder){ kind, MIN ((guint64) owed + steps, NORN_MAX_STEPS), .quest = quest });
}

static NornOrderKind
kind_of_stepping (NornPlayback *self)
{
  return norn_playback_steps_by_plan (self) ? NORN_ORDER_FOLLOW : NORN_ORDER_DRAW;
}

void
norn_playback_run (NornPlayback *self, guint32 steps)
{
  repeat (self, kind_of_stepping (self), NORN_NONE, steps);
}

void
norn_playback_follow_plan (NornPlayback *self, guint32 quest, guint32 moves)
{
  repeat (self, NORN_ORDER_FOLLOW, quest, moves);
}

void
norn_playback_play_on (NornPlayback *self)
{
  NornOrderKind kind = kind_of_stepping (self);

  norn_playback_give_order (
      self, (NornOrder){ kind, 1, .quest = NORN_NONE, .may_stop = kind == NORN_ORDER_FOLLOW });
}

void
norn_playback_force (NornPlayback *self, guint32 event)
{
  if (self->world != NULL && event < norn_program_count_events (self->compilation->program))
    norn_playback_give_order (
        self,
        (NornOrder){ NORN_ORDER_FORCE, 1,
                     g_strdup (norn_program_event_name (self->compilation->program, event)) });
}

void
norn_playback_edit (NornPlayback *self, const NornEdit *edit)
{
  if (self->world != NULL)
    norn_playback_give_order (self, (NornOrder){ NORN_ORDER_EDIT, 1, norn_edit_title (edit),
                                                 .effect = edit->kind, .tag = g_strdup (edit->tag),
                                                 .label = g_strdup (edit->label) });
}

/* Takes `statement`. It replaces one that the rules are still at work on. */
static void
state (NornPlayback *self, char *statement)
{
  norn_playback_stop_running (self);
  if (self->proposal == NORN_AWAITED_STATEMENT)
    {
      norn_playback_go_to (self, norn_world_place (self->world));
      norn_playback_end_proposal (self, NORN_BUDGET_SPENT);
    }
  norn_playback_give_order (self, (NornOrder){ NORN_ORDER_STATEMENT, 1, statement });
}

void
norn_playback_propose (NornPlayback *self, const NornRequest *request)
{
  if (self->world != NULL)
    state (self, g_strdup (norn_request_text (request)));
}

gboolean
norn_playback_has_proposal (NornPlayback *self)
{
  return self->proposal != NORN_AWAITED_NONE
         || (self->order.kind == NORN_ORDER_STATEMENT && self->order.count > 0);
}

void
norn_playback_drop_proposal (NornPlayback *self)
{
  if (norn_playback_has_proposal (self))
    norn_playback_move (self, 0);
}

NornStatus
norn_playback_apply_move (NornPlayback *self, const NornMove *move)
{
  g_return_val_if_fail (self->world != NULL, NORN_INVALID);

  norn_playback_stop_running (self);
  return norn_playback_give_order (
      self, (NornOrder){ NORN_ORDER_MOVE, 1, norn_move_text (self->compilation->program, move) });
}

const char *
norn_playback_get_waiting_step (NornPlayback *self)
{
  return self->order.text;
}

gboolean
norn_playback_can_reroll (NornPlayback *self)
{
  NornPlace place = self->world != NULL ? norn_world_place (self->world) : (NornPlace){ 0, 0 };

  return place.step > 0 && norn_step_is_by_chance (norn_world_step_info (self->world, place));
}

/* The playhead has gone back one step from `place`. */
static void
draw_another_event (NornPlayback *self, NornPlace place, guint32 replaced)
{
  guint32 luck = g_random_int () | 1;

  for (guint tries = 0; tries < MAX_REROLL_TRIES && norn_world_peek (self->world, luck) == replaced;
       tries++)
    luck += 2;
  if (norn_world_peek (self->world, luck) != replaced
      || norn_event_has_own_chance (self->compilation->program, replaced))
    norn_playback_give_order (self, (NornOrder){ NORN_ORDER_REDRAW, 1, .luck = luck });
  else
    {
      norn_playback_seek (self, place);
      g_signal_emit_by_name (self, "refused", _ ("No other event has a real chance at this step."));
    }
}

void
norn_playback_reroll (NornPlayback *self)
{
  NornStepInfo step;
  NornPlace place;

  if (!norn_playback_can_reroll (self))
    return;
  place = norn_world_place (self->world);
  step = norn_world_step_info (self->world, place);
  norn_playback_stop_running (self);
  norn_playback_go_to (self, (NornPlace){ place.branch, place.step - 1 });
  if (step.kind == NORN_STEP_PROPOSED)
    state (self, g_strdup (step.statement));
  else
    draw_another_event (self, place, step.event);
}

gboolean
norn_playback_steps_by_plan (NornPlayback *self)
{
  return norn_contains_quests (self->compilation) && norn_lacks_events (self->compilation);
}

gboolean
norn_playback_can_step (NornPlayback *self)
{
  NornStatus status;
  NornMove move;

  if (self->world == NULL)
    return FALSE;
  if (norn_playback_steps_by_plan (self))
    return !norn_world_is_planned (self->world)
           || norn_world_next_move (self->world, NORN_NONE, &move, NULL);
  /* A quest's new status may yet wake an event. */
  status = norn_world_status (self->world);
  return status == NORN_OK || status == NORN_UNSETTLED
         || (status == NORN_STALLED && norn_program_is_joined (self->compilation->program)
             && !norn_world_is_planned (self->world));
}
