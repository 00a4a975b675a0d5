/* The ways to ask for a step. Each becomes an order. */
#include <glib/gi18n.h>

#include "analysis/chance.h"
#include "app/model/contents.h"
#include "app/model/step-text.h"
#include "app/playback/playback-private.h"
#include "compiler/lookup.h"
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

/* `names` are borrowed. */
static NornSubject *
name_subject (NornPlayback *self, NornSubject names, guint32 storyline)
{
  NornSubject *subject = norn_subject_copy (&names);

  if (storyline < norn_world_count_storylines (self->world))
    norn_subject_set_storyline (subject, self->world, storyline);
  return subject;
}

static char *
name_event (NornPlayback *self, guint32 event)
{
  return (char *) norn_program_event_name (self->compilation->program, event);
}

void
norn_playback_force_in (NornPlayback *self, guint32 storyline, guint32 event)
{
  NornEventTrigger trigger;

  if (self->world == NULL || event >= norn_program_count_events (self->compilation->program))
    return;
  trigger = norn_program_event_trigger (self->compilation->program, event);
  if (trigger == NORN_TRIGGER_AUTO)
    g_signal_emit_by_name (self, "refused",
                           _ ("That event occurs by itself, in the step that makes it eligible."));
  else if (trigger == NORN_TRIGGER_PLAYER
           && norn_program_count_params (self->compilation->program, event) > 0)
    g_signal_emit_by_name (self, "refused",
                           _ ("That move needs arguments. Choose it in Play, or type it in full."));
  else if (trigger == NORN_TRIGGER_PLAYER)
    norn_playback_apply_play (self, &(NornPlay){ event });
  else if (storyline == NORN_NONE)
    g_signal_emit_by_name (self, "refused", norn_refusal_text (NORN_NOT_ELIGIBLE));
  else
    norn_playback_give_order (
        self, (NornOrder){ NORN_ORDER_FORCE, 1, norn_event_text (self->world, storyline, event),
                           name_subject (self, (NornSubject){ .event = name_event (self, event) },
                                         storyline) });
}

void
norn_playback_force (NornPlayback *self, guint32 event)
{
  norn_playback_force_in (self, norn_playback_find_storyline_for (self, event), event);
}

void
norn_playback_edit (NornPlayback *self, const NornEdit *edit)
{
  NornSubject names = { .tag = (char *) edit->tag, .label = (char *) edit->label };

  if (self->world != NULL)
    norn_playback_give_order (self, (NornOrder){ NORN_ORDER_EDIT, 1, norn_edit_title (edit),
                                                 name_subject (self, names, edit->storyline),
                                                 .effect = edit->kind });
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

static NornStatus
order_play (NornPlayback *self, const NornPlay *play, guint32 luck)
{
  char *text = norn_play_text (self->compilation->program, play);
  NornSubject names = { .event = name_event (self, play->event), .play = text };

  for (guint32 i = 0; i < norn_program_count_params (self->compilation->program, play->event); i++)
    names.arguments[i] = (char *) play->arguments[i];
  norn_playback_stop_running (self);
  return norn_playback_give_order (
      self, (NornOrder){ NORN_ORDER_PLAY, 1, text, norn_subject_copy (&names), .luck = luck });
}

NornStatus
norn_playback_apply_play (NornPlayback *self, const NornPlay *play)
{
  g_return_val_if_fail (self->world != NULL, NORN_INVALID);

  return order_play (self, play, 0);
}

gboolean
norn_playback_is_stepping (NornPlayback *self)
{
  return self->order.kind != NORN_ORDER_NONE || self->proposal != NORN_AWAITED_NONE;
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
  NornStepInfo step;

  if (place.step == 0)
    return FALSE;
  step = norn_world_step_info (self->world, place);
  return step.kind == NORN_STEP_TICK || norn_step_is_by_chance (step);
}

/* The playhead goes forward again to `place`. */
static void
refuse_reroll (NornPlayback *self, NornPlace place, const char *message)
{
  norn_playback_seek (self, place);
  g_signal_emit_by_name (self, "refused", message);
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
    refuse_reroll (self, place, _ ("No other event has a real chance at this step."));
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
  if (step.kind == NORN_STEP_TICK)
    {
      if (!norn_playback_reroll_round (self))
        refuse_reroll (self, place, _ ("Nothing was drawn just before this tick."));
      return;
    }
  norn_playback_stop_running (self);
  norn_playback_go_to (self, (NornPlace){ place.branch, place.step - 1 });
  if (step.kind == NORN_STEP_PROPOSED)
    state (self, g_strdup (step.statement));
  else if (step.kind == NORN_STEP_PLAYED)
    {
      NornPlay play = norn_world_step_play (self->world, place);

      order_play (self, &play, g_random_int () | 1);
    }
  else if (norn_world_next_storyline (self->world) != step.storyline)
    refuse_reroll (self, place, _ ("This event was forced out of turn, so no draw stands for it."));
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
