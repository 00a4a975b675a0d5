/* The rules catch up on the main loop, for part of each frame. That is also how a proposed step is
 * taken or refused. */
#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/idle.h"
#include "app/model/step-text.h"
#include "app/playback/playback-private.h"

/* Work on the rules, between two looks at the clock. */
#define SETTLE_SLICE 50000

void
norn_playback_refuse (NornPlayback *self, NornStatus status, gboolean of_statement)
{
  NornSpan place = { 0 };
  g_autofree char *reason = NULL, *message = NULL;
  gboolean was_told = FALSE;

  if (status == NORN_REFUSED || status == NORN_FAULT)
    reason = norn_fault_text (self->world, &place);
  else if (status == NORN_STALLED && norn_contains_only_rules (self->compilation))
    reason =
        g_strdup (_ ("There is nothing more to play. State a fact, roll dice or draw a card."));
  else
    reason = g_strdup (norn_refusal_text (status));
  if (status == NORN_FAULT)
    self->stuck = status;
  /* What dropped a step may be the next one. */
  if (status != NORN_BUDGET_SPENT)
    norn_playback_stop_running (self);

  if (of_statement)
    g_signal_emit_by_name (self, "proposal-ended", reason, &was_told);
  if (was_told)
    return;
  /* Translators: %s is a sentence or two that give the reason. */
  message =
      g_strdup_printf (status == NORN_REFUSED ? _ ("The step was not taken. %s") : "%s", reason);
  g_signal_emit_by_name (self, "refused", message);
  if (place.line > 0)
    g_signal_emit_by_name (self, "faulted", &place);
}

void
norn_playback_end_proposal (NornPlayback *self, NornStatus status)
{
  NornAwaited proposal = self->proposal;
  gboolean was_told;

  if (proposal == NORN_AWAITED_NONE)
    return;
  self->proposal = NORN_AWAITED_NONE;
  self->has_grown |= status == NORN_OK;
  if (status != NORN_OK)
    norn_playback_refuse (self, status, proposal == NORN_AWAITED_STATEMENT);
  else if (proposal == NORN_AWAITED_STATEMENT)
    {
      norn_playback_emit_changed (self);
      g_signal_emit_by_name (self, "proposal-ended", NULL, &was_told);
    }
}

gboolean
norn_playback_settle (NornPlayback *self, gint64 deadline)
{
  NornStatus status;

  if (!norn_world_has_proposal (self->world))
    norn_playback_end_proposal (self, NORN_BUDGET_SPENT);
  if (self->cannot_settle)
    return FALSE;
  do
    status = norn_world_settle (self->world, SETTLE_SLICE);
  while (status == NORN_BUDGET_SPENT && g_get_monotonic_time () < deadline);
  if (status == NORN_BUDGET_SPENT)
    return FALSE;
  self->cannot_settle = status != NORN_OK && status != NORN_REFUSED;
  if (self->cannot_settle)
    self->stuck = status;
  if (self->proposal != NORN_AWAITED_NONE)
    norn_playback_end_proposal (self, status);
  /* With no step of ours, what is refused is the planning's news of a quest. */
  else if (status != NORN_OK)
    norn_playback_refuse (self, status == NORN_REFUSED ? NORN_FAULT : status, FALSE);
  /* A handler may have proposed another step, or moved the playhead. */
  return norn_world_is_settled (self->world);
}

/* False once there is no more to do. */
static gboolean
settle_a_while (NornPlayback *self)
{
  return !norn_playback_settle (self, g_get_monotonic_time () + NORN_FRAME_SHARE_MICROSECONDS)
         && !self->cannot_settle;
}

static gboolean
on_settle_slice (gpointer data)
{
  NornPlayback *self = data;

  if (settle_a_while (self))
    return G_SOURCE_CONTINUE;
  self->settle_source = 0;
  norn_playback_emit_changed (self);
  return G_SOURCE_REMOVE;
}

void
norn_playback_keep_settling (NornPlayback *self)
{
  if (self->settle_source == 0
      && (!norn_world_is_settled (self->world) || self->proposal != NORN_AWAITED_NONE)
      && settle_a_while (self) && self->settle_source == 0)
    self->settle_source = norn_idle_add (on_settle_slice, self);
}
