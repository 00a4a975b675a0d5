/* Moves by hand and by plan. A move needs the quests to be planned, so one that is asked for before
 * then waits. */
#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/playback-private.h"
#include "app/model/step-text.h"
#include "compiler/quests/lookup.h"

static void G_GNUC_PRINTF (2, 3) refuse (NornPlayback *self, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list values;

  va_start (values, format);
  message = g_strdup_vprintf (format, values);
  va_end (values);
  g_signal_emit_by_name (self, "refused", message);
}

static gboolean
branch_goes_on_with (NornPlayback *self, const char *move)
{
  NornPlace place = norn_world_place (self->world);
  NornStepInfo next;

  if (!norn_playback_is_in_past (self))
    return FALSE;
  next = norn_world_step_info (self->world, (NornPlace){ place.branch, place.step + 1 });
  return next.kind == NORN_STEP_MOVED && g_str_equal (next.statement, move);
}

/* Views are not told yet. It sets `*adds_step` if the history grew. */
static NornStatus
make_move (NornPlayback *self, const NornMove *move, gboolean *adds_step)
{
  g_autofree char *text = norn_move_text (self->compilation->program, move);
  NornPlace place = norn_world_place (self->world);
  NornStatus status;

  if (branch_goes_on_with (self, text))
    return norn_world_seek (self->world, (NornPlace){ place.branch, place.step + 1 });
  status = norn_world_move (self->world, move);
  *adds_step |= status == NORN_OK;
  if (status == NORN_NOT_ELIGIBLE)
    refuse (self, _ ("%s cannot be applied here."), text);
  else if (status != NORN_OK && status != NORN_UNSETTLED)
    refuse (self, "%s", norn_refusal_text (status));
  return status;
}

static void
tell_views (NornPlayback *self, gboolean adds_step)
{
  (adds_step ? norn_playback_history_changed : norn_playback_emit_changed) (self);
}

static void
make_waiting_move (NornPlayback *self, gboolean *adds_step)
{
  g_autofree char *text = g_steal_pointer (&self->waiting_move);
  NornMove move;

  if (norn_program_read_move (self->compilation->program, text, &move))
    make_move (self, &move, adds_step);
  else
    refuse (self, _ ("%s was not applied, since the text no longer has it."), text);
}

static void
make_planned_moves (NornPlayback *self, gboolean *adds_step)
{
  gint64 deadline = g_get_monotonic_time () + NORN_FRAME_SHARE_MICROSECONDS;
  NornMove move;

  while (self->moves_to_make > 0 && g_get_monotonic_time () < deadline
         && (norn_world_is_planned (self->world)
             || (self->search == NULL
                 && norn_world_plan (self->world, NORN_PLANNING_SLICE) == NORN_OK)))
    {
      gboolean has_move = norn_world_next_move (self->world, self->followed_quest, &move, NULL);
      gboolean is_made = has_move && make_move (self, &move, adds_step) == NORN_OK;

      self->moves_to_make = is_made ? self->moves_to_make - 1 : 0;
      if (!has_move && !self->has_followed)
        refuse (self, "%s", _ ("There is no planned step to apply."));
      self->has_followed = TRUE;
    }
}

static void
on_moves_due (gpointer data)
{
  NornPlayback *self = data;
  gboolean adds_step = FALSE;

  self->move_source = 0;
  if (self->waiting_move != NULL && norn_world_is_planned (self->world))
    make_waiting_move (self, &adds_step);
  make_planned_moves (self, &adds_step);
  tell_views (self, adds_step);
}

void
norn_playback_resume_moves (NornPlayback *self)
{
  if (self->move_source == 0 && (self->waiting_move != NULL || self->moves_to_make > 0))
    self->move_source = g_idle_add_once (on_moves_due, self);
}

void
norn_playback_make_planned_move (NornPlayback *self)
{
  gboolean adds_step = FALSE;
  NornMove move;

  if (norn_world_next_move (self->world, NORN_NONE, &move, NULL)
      && make_move (self, &move, &adds_step) == NORN_OK)
    tell_views (self, adds_step);
  else
    norn_playback_set_playing (self, FALSE);
}

void
norn_playback_drop_moves (NornPlayback *self)
{
  g_autofree char *dropped = g_steal_pointer (&self->waiting_move);

  g_clear_handle_id (&self->move_source, g_source_remove);
  self->moves_to_make = 0;
  if (dropped != NULL)
    refuse (self, _ ("%s was not applied: it was still waiting for the plans."), dropped);
}

NornStatus
norn_playback_apply_move (NornPlayback *self, const NornMove *move)
{
  gboolean adds_step = FALSE;
  NornStatus status;

  g_return_val_if_fail (self->world != NULL, NORN_INVALID);

  norn_playback_stop_running (self);
  status = make_move (self, move, &adds_step);
  if (status == NORN_UNSETTLED)
    self->waiting_move = norn_move_text (self->compilation->program, move);
  tell_views (self, adds_step);
  return status;
}

const char *
norn_playback_get_waiting_move (NornPlayback *self)
{
  return self->waiting_move;
}

void
norn_playback_follow_plan (NornPlayback *self, guint32 quest, guint32 moves)
{
  /* A key may be pressed again before the last move could be made. */
  guint32 owed = quest == self->followed_quest ? self->moves_to_make : 0;
  gboolean adds_step = FALSE;

  if (self->world == NULL)
    return;
  norn_playback_stop_running (self);
  self->followed_quest = quest;
  self->has_followed = FALSE;
  self->moves_to_make = MIN ((guint64) owed + moves, NORN_MAX_STEPS);
  make_planned_moves (self, &adds_step);
  tell_views (self, adds_step);
}

gboolean
norn_playback_steps_by_plan (NornPlayback *self)
{
  return norn_contains_quests (self->compilation) && norn_lacks_events (self->compilation);
}

gboolean
norn_playback_can_step (NornPlayback *self)
{
  NornMove move;

  if (!norn_playback_steps_by_plan (self))
    return self->world != NULL && norn_world_status (self->world) == NORN_OK;
  return !norn_world_is_planned (self->world)
         || norn_world_next_move (self->world, NORN_NONE, &move, NULL);
}
