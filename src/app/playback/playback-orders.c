/* Carries out the one order that the designer last gave, for part of each frame. A step that the
 * world is not ready for waits until it has settled and planned. */
#include <glib/gi18n.h>

#include "app/model/idle.h"
#include "app/model/question.h"
#include "app/model/refusal.h"
#include "app/model/step-text.h"
#include "app/playback/playback-private.h"
#include "compiler/quests/lookup.h"
#include "compiler/rules/request.h"

/* An order that outlasts a frame gets more at a time, or it would mostly wait for the views. */
#define LONG_ORDER_MICROSECONDS 25000

#define RUN_SLICE 256

static void G_GNUC_PRINTF (2, 3) tell (NornPlayback *self, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list values;

  va_start (values, format);
  message = g_strdup_vprintf (format, values);
  va_end (values);
  g_signal_emit_by_name (self, "refused", message);
}

/* In the past, the stream as it is would only give the same future again. */
static NornStatus
draw (NornPlayback *self, guint32 *out_begun)
{
  if (norn_playback_is_in_past (self))
    return norn_playback_draw_afresh (self);
  if (norn_program_is_joined (self->compilation->program) || !self->order.may_stop)
    return norn_world_step (self->world);
  return norn_world_run (self->world, MIN (self->order.count, RUN_SLICE), out_begun);
}

static NornStatus
propose (NornPlayback *self)
{
  g_autoptr (NornRequest) request = norn_request_parse (self->order.text, NULL);

  /* In the past, the same luck would only give the same dice again. */
  return norn_world_propose (self->world, request,
                             norn_playback_is_in_past (self) ? g_random_int () : 0);
}

/* The move that the order means here. */
static NornStatus
find_move (NornPlayback *self, NornMove *out_move)
{
  if (self->order.kind == NORN_ORDER_MOVE)
    return norn_program_read_move (self->compilation->program, self->order.text, out_move)
               ? NORN_OK
               : NORN_INVALID;
  if (!norn_world_is_planned (self->world))
    return NORN_UNSETTLED;
  return norn_world_next_move (self->world, self->order.quest, out_move, NULL) ? NORN_OK
                                                                               : NORN_STALLED;
}

/* Goes over the branch's next step, if that is this very move or play. */
static gboolean
step_over (NornPlayback *self, NornStepKind kind, const char *text)
{
  NornPlace place = norn_world_place (self->world);
  NornStepInfo next;

  if (!norn_playback_is_in_past (self))
    return FALSE;
  place.step++;
  next = norn_world_step_info (self->world, place);
  return next.kind == kind && g_str_equal (next.statement, text)
         && norn_playback_go_to (self, place) == NORN_OK;
}

static NornStatus
make_move (NornPlayback *self, gboolean *out_is_new)
{
  g_autofree char *text = NULL;
  NornMove move;
  NornStatus status = find_move (self, &move);

  if (status != NORN_OK)
    return status;
  text = norn_move_text (self->compilation->program, &move);
  *out_is_new = !step_over (self, NORN_STEP_MOVED, text);
  return *out_is_new ? norn_world_move (self->world, &move) : NORN_OK;
}

static NornStatus
make_play (NornPlayback *self, gboolean *out_is_new)
{
  NornPlay play;

  if (!norn_subject_find_play (self->order.subject, self->compilation->program, &play))
    return NORN_INVALID;
  *out_is_new = self->order.luck != 0 || !step_over (self, NORN_STEP_PLAYED, self->order.text);
  return *out_is_new ? norn_world_play (self->world, &play, self->order.luck) : NORN_OK;
}

/* A forced event or an edit. */
static NornStatus
intervene (NornPlayback *self)
{
  const NornSubject *subject = self->order.subject;
  guint32 storyline = norn_subject_find_storyline (subject, self->world);

  if (self->order.kind == NORN_ORDER_FORCE)
    return norn_world_force (self->world, storyline,
                             norn_program_find_event (self->compilation->program, subject->event));
  return norn_world_edit (
      self->world, &(NornEdit){ self->order.effect, subject->tag, subject->label, storyline });
}

/* Takes or proposes the order's next step, or its next few. */
static NornStatus
begin_step (NornPlayback *self)
{
  NornOrder *order = &self->order;
  gboolean is_new = TRUE;
  guint32 begun = 0;
  NornStatus status;

  if (order->kind == NORN_ORDER_DRAW)
    status = draw (self, &begun);
  else if (order->kind == NORN_ORDER_REDRAW)
    status = norn_world_reroll (self->world, order->luck);
  else if (order->kind == NORN_ORDER_ROUND)
    status = norn_playback_pass_turn (self, &is_new);
  else if (order->kind == NORN_ORDER_FORCE || order->kind == NORN_ORDER_EDIT)
    status = intervene (self);
  else if (order->kind == NORN_ORDER_PLAY)
    status = make_play (self, &is_new);
  else if (order->kind == NORN_ORDER_STATEMENT)
    status = propose (self);
  else
    status = make_move (self, &is_new);

  begun = MAX (begun, status == NORN_OK);
  order->count -= order->kind != NORN_ORDER_ROUND ? begun : 0;
  order->may_stop |= begun > 0;
  order->is_blocked = status == NORN_UNSETTLED;
  if (status == NORN_OK && norn_world_has_proposal (self->world))
    self->proposal =
        order->kind == NORN_ORDER_STATEMENT ? NORN_AWAITED_STATEMENT : NORN_AWAITED_STEP;
  else
    self->has_grown |= begun > 0 && is_new;
  return status;
}

/* What keeps the order's move or play from being made; or NULL. */
static char *
find_obstacle (NornPlayback *self)
{
  NornPlay play;
  NornMove move;

  if (self->order.kind == NORN_ORDER_MOVE && find_move (self, &move) == NORN_OK)
    return norn_explain_refused_move (self->world, &move);
  if (self->order.kind == NORN_ORDER_PLAY
      && norn_subject_find_play (self->order.subject, self->compilation->program, &play))
    return norn_explain_refused_play (self->world, &play, NORN_QUICK_BUDGET);
  return NULL;
}

static void
give_up (NornPlayback *self, NornStatus status)
{
  NornOrder order = self->order;
  gboolean is_move = order.kind == NORN_ORDER_MOVE || order.kind == NORN_ORDER_PLAY;
  g_autofree char *obstacle = status == NORN_NOT_ELIGIBLE ? find_obstacle (self) : NULL;
  g_autofree char *text = g_steal_pointer (&self->order.text);

  self->order.count = 0;
  norn_playback_stop_running (self);
  if (order.may_stop && (status == NORN_STALLED || status == NORN_ENDED))
    return;
  if (order.kind == NORN_ORDER_FOLLOW && (status == NORN_STALLED || status == NORN_NOT_ELIGIBLE))
    tell (self, "%s", _ ("There is no planned step to apply."));
  else if (obstacle != NULL)
    /* Translators: a move, and a line or two that give the reason. */
    tell (self, _ ("%s cannot be applied here.\n%s"), text, obstacle);
  else if (is_move && status == NORN_NOT_ELIGIBLE)
    tell (self, _ ("%s cannot be applied here."), text);
  else if (order.kind == NORN_ORDER_EDIT && status == NORN_NOT_ELIGIBLE)
    tell (self, "%s", _ ("That storyline has not begun here, or has no such tag."));
  else if (status == NORN_INVALID && (is_move || order.kind == NORN_ORDER_FORCE))
    tell (self, _ ("%s was not applied, since the text no longer has it."), text);
  else
    norn_playback_refuse (self, status, order.kind == NORN_ORDER_STATEMENT);
}

gboolean
norn_playback_has_caught_up (NornPlayback *self)
{
  return norn_world_is_planned (self->world)
         && (norn_world_is_settled (self->world)
             || !norn_program_is_joined (self->compilation->program));
}

/* False if that will take more than the frame has left. */
static gboolean
catch_up (NornPlayback *self, gint64 deadline)
{
  NornStatus status = NORN_OK;

  if (norn_program_is_joined (self->compilation->program) && !norn_playback_settle (self, deadline))
    return FALSE;
  if (!norn_world_is_planned (self->world))
    do
      status = norn_playback_plan (self);
    while (status == NORN_BUDGET_SPENT && g_get_monotonic_time () < deadline);
  return status == NORN_OK;
}

/* Gives what came of the last step that it tried. A statement is left to the settling, since its
 * listeners may give another order. */
static NornStatus
carry_out (NornPlayback *self, gint64 microseconds)
{
  gint64 deadline = g_get_monotonic_time () + microseconds;
  NornStatus status = NORN_UNSETTLED;

  while (self->order.count > 0 && self->proposal == NORN_AWAITED_NONE)
    {
      status = begin_step (self);
      if (status == NORN_UNSETTLED && self->stuck != NORN_OK)
        status = self->stuck;
      if (status != NORN_OK && status != NORN_UNSETTLED)
        give_up (self, status);
      else if (self->proposal == NORN_AWAITED_STATEMENT
               || ((self->order.is_blocked || self->proposal == NORN_AWAITED_STEP)
                   && !catch_up (self, deadline))
               || g_get_monotonic_time () >= deadline)
        break;
    }
  return status;
}

static void
on_order_due (gpointer data)
{
  NornPlayback *self = data;

  self->order_source = 0;
  carry_out (self, LONG_ORDER_MICROSECONDS);
  norn_playback_emit_changed (self);
}

NornStatus
norn_playback_give_order (NornPlayback *self, NornOrder order)
{
  NornStatus status;

  norn_playback_drop_order (self);
  self->order = order;
  status = carry_out (self, NORN_FRAME_SHARE_MICROSECONDS);
  norn_playback_emit_changed (self);
  return self->order.kind != NORN_ORDER_NONE ? NORN_UNSETTLED : status;
}

void
norn_playback_resume_order (NornPlayback *self)
{
  if (self->proposal != NORN_AWAITED_NONE)
    return;
  if (self->order.count == 0)
    norn_playback_drop_order (self);
  else if (self->order_source == 0
           && (!self->order.is_blocked || norn_playback_has_caught_up (self)))
    self->order_source = norn_idle_add_once (on_order_due, self);
}

void
norn_playback_drop_order (NornPlayback *self)
{
  NornOrder order = self->order;
  g_autofree char *text = order.text, *message = NULL;
  gboolean was_told = FALSE;

  g_clear_handle_id (&self->order_source, g_source_remove);
  self->order = (NornOrder){ NORN_ORDER_NONE };
  g_clear_pointer (&order.subject, norn_subject_free);
  if (order.count == 0 || text == NULL)
    return;
  message = g_strdup_printf (norn_world_is_planned (self->world)
                                 ? _ ("%s was not applied: it was still waiting for the rules.")
                                 : _ ("%s was not applied: it was still waiting for the plans."),
                             text);
  if (order.kind == NORN_ORDER_STATEMENT)
    g_signal_emit_by_name (self, "proposal-ended", message, &was_told);
  if (!was_told)
    tell (self, "%s", message);
}
