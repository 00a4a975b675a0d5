/* Time as a player meets it: by rounds, and back by their own moves. In a program without rounds,
 * each step is one. */
#include "app/model/move-list.h"
#include "app/playback/playback-private.h"

static gboolean
is_between_rounds (NornPlayback *self)
{
  return !self->compilation->program->has_rounds || norn_world_is_between_rounds (self->world);
}

static gboolean
is_turn (NornStepKind kind)
{
  return kind == NORN_STEP_DRAWN || kind == NORN_STEP_REROLLED || kind == NORN_STEP_FORCED
         || kind == NORN_STEP_REFUSED || kind == NORN_STEP_TICK;
}

static NornStepKind
get_last_kind (NornPlayback *self)
{
  return norn_world_step_info (self->world, norn_world_place (self->world)).kind;
}

static guint64
digest (NornPlayback *self)
{
  return norn_digest_prospects (self->held, norn_playback_get_realm (self));
}

NornStatus
norn_playback_draw_afresh (NornPlayback *self)
{
  return norn_world_next_storyline (self->world) != NORN_NONE
             ? norn_world_reroll (self->world, g_random_int () | 1)
             : norn_world_step (self->world);
}

/* Waiting again after an undo meets the same future, as it would in the game. */
static NornStatus
take_turn (NornPlayback *self, gboolean *out_is_new)
{
  NornPlace next = norn_world_place (self->world);

  next.step++;
  if (self->order.luck != 0)
    return norn_playback_draw_afresh (self);
  *out_is_new =
      !norn_playback_is_in_past (self) || !is_turn (norn_world_step_info (self->world, next).kind);
  return *out_is_new ? norn_world_step (self->world) : norn_playback_go_to (self, next);
}

NornStatus
norn_playback_pass_turn (NornPlayback *self, gboolean *out_is_new)
{
  NornOrder *order = &self->order;
  NornStatus status;

  if (!norn_playback_has_caught_up (self))
    return NORN_UNSETTLED;
  if (order->watches && !order->may_stop)
    order->digest = digest (self);
  if (order->may_stop && is_between_rounds (self))
    order->count = order->watches && digest (self) != order->digest ? 0 : order->count - 1;
  *out_is_new = order->count > 0;
  if (order->count == 0)
    return NORN_OK;
  status = take_turn (self, out_is_new);
  order->may_stop |= status == NORN_OK;
  return status;
}

gboolean
norn_playback_has_time (NornPlayback *self)
{
  const NornProgram *program = self->world != NULL ? self->compilation->program : NULL;

  for (guint32 event = 0; program != NULL && event < norn_program_count_events (program); event++)
    if (norn_program_event_trigger (program, event) == NORN_TRIGGER_CHANCE)
      return TRUE;
  return program != NULL && norn_program_clock (program) != NULL;
}

gboolean
norn_playback_is_waiting (NornPlayback *self)
{
  return self->order.kind == NORN_ORDER_ROUND;
}

static void
order_rounds (NornPlayback *self, NornOrder order)
{
  if (self->world == NULL || order.count == 0)
    return;
  norn_playback_stop_running (self);
  norn_playback_give_order (self, order);
}

void
norn_playback_pass_rounds (NornPlayback *self, guint32 rounds)
{
  /* A key may be pressed again before the last round is over. */
  if (norn_playback_is_waiting (self) && !self->order.watches && self->order.luck == 0)
    self->order.count = MIN ((guint64) self->order.count + rounds, NORN_MAX_STEPS);
  else
    order_rounds (self, (NornOrder){ NORN_ORDER_ROUND, rounds });
}

void
norn_playback_wait (NornPlayback *self)
{
  order_rounds (self, (NornOrder){ NORN_ORDER_ROUND, NORN_MAX_WAIT, .watches = TRUE });
}

/* Over one step that is no turn, or else over the turns of a round. Says whether one was a draw. */
static gboolean
go_back (NornPlayback *self)
{
  NornPlace place = norn_world_place (self->world);
  gboolean has_draw = FALSE;
  NornStepKind kind;

  norn_playback_stop_running (self);
  do
    {
      kind = get_last_kind (self);
      has_draw |= kind != NORN_STEP_TICK && is_turn (kind);
      place.step--;
      norn_playback_go_to (self, place);
    }
  while (place.step > 0 && is_turn (kind) && is_turn (get_last_kind (self))
         && !is_between_rounds (self));
  return has_draw;
}

void
norn_playback_take_back (NornPlayback *self)
{
  if (self->world == NULL || norn_world_place (self->world).step == 0)
    return;
  go_back (self);
  norn_playback_emit_changed (self);
}

gboolean
norn_playback_reroll_round (NornPlayback *self)
{
  if (!go_back (self))
    return FALSE;
  order_rounds (self, (NornOrder){ NORN_ORDER_ROUND, 1, .luck = 1 });
  return TRUE;
}
