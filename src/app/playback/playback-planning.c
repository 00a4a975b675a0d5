/* Quests are planned on the main loop for part of a frame, so that small ones never flicker. A
 * search that needs longer is lent to a worker. It goes on there while the playhead visits steps
 * that are planned already, and is recalled when another step needs planning, or the text changes.
 */
#include "app/model/idle.h"
#include "app/model/worker.h"
#include "app/playback/playback-private.h"
#include "compiler/build.h"

#define QUICK_MICROSECONDS 4000
#define PROGRESS_INTERVAL_MS 200

struct NornSearchJob
{
  NornHeldWorld *held; /* the worker leaves it alone */
  NornPlanning *planning;
  NornPlace place;
  NornSearchWatch *watch;
  int is_recalled;
};

static gboolean
on_progress_due (gpointer data)
{
  NornPlayback *self = data;

  self->shows_progress |= norn_search_watch_read (self->watch).quest != NORN_NONE;
  if (self->shows_progress)
    g_signal_emit_by_name (self, "planning");
  return G_SOURCE_CONTINUE;
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  NornSearchJob *job = data;
  NornStatus status = NORN_BUDGET_SPENT;

  while (status == NORN_BUDGET_SPENT && !g_atomic_int_get (&job->is_recalled)
         && !norn_search_watch_is_stopped (job->watch))
    {
      status = norn_planning_run (job->planning, NORN_PLANNING_SLICE);
      norn_search_watch_report (job->watch, norn_planning_progress (job->planning));
    }
  if (status == NORN_NO_MEMORY)
    norn_search_watch_stop (job->watch);
  g_task_return_boolean (task, TRUE);
}

/* In a joined world, planning may add changes to the last step, and find a fault in the rules. */
static NornStatus
conclude_planning (NornPlayback *self, NornStatus status)
{
  if (norn_program_is_joined (self->compilation->program))
    self->revision++;
  if (status == NORN_FAULT)
    norn_playback_refuse (self, status, FALSE);
  return status;
}

/* The playhead may have left the step that was being planned. */
static void
give_up_at (NornPlayback *self, NornPlace place)
{
  NornWorld *world = self->world;
  NornPlace playhead = norn_world_place (world);
  gboolean is_elsewhere = playhead.branch != place.branch || playhead.step != place.step;

  if (is_elsewhere)
    norn_playback_go_to (self, place);
  norn_world_stop_planning (world);
  norn_need_memory (conclude_planning (self, norn_world_plan (world, NORN_UNLIMITED))
                    != NORN_NO_MEMORY);
  if (is_elsewhere)
    norn_playback_go_to (self, playhead);
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer data)
{
  NornPlayback *self = NORN_PLAYBACK (source);
  g_autofree NornSearchJob *job = g_steal_pointer (&self->search);

  norn_world_return_planning (job->held->world, job->planning);
  if (norn_search_watch_is_stopped (job->watch) && !job->is_recalled)
    give_up_at (self, job->place);
  if (!self->is_disposed)
    norn_playback_emit_changed (self);
  if (self->watch == job->watch)
    norn_playback_watch (self, NULL);
  norn_search_watch_unref (job->watch);
  norn_held_world_unref (job->held);
}

static void
lend (NornPlayback *self, NornPlanning *planning)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_searched, NULL);

  self->search = g_new (NornSearchJob, 1);
  *self->search =
      (NornSearchJob){ norn_held_world_ref (self->held), planning, norn_world_place (self->world),
                       norn_search_watch_new (self->compilation) };
  norn_search_watch_report (self->search->watch, norn_planning_progress (planning));
  norn_playback_watch (self, norn_search_watch_ref (self->search->watch));
  g_task_set_task_data (task, self->search, NULL);
  norn_run_on_worker (task, search_in_thread);
}

static void
on_planning_due (gpointer data)
{
  NornPlayback *self = data;

  self->planning_source = 0;
  norn_playback_emit_changed (self);
}

static void
plan_a_while (NornPlayback *self)
{
  gint64 deadline = g_get_monotonic_time () + QUICK_MICROSECONDS;
  NornPlanning *planning;
  NornStatus status;

  do
    status = norn_playback_plan (self);
  while (status == NORN_BUDGET_SPENT && g_get_monotonic_time () < deadline);
  if (status == NORN_NO_MEMORY)
    give_up_at (self, norn_world_place (self->world));
  /* A replay is about to replace this world. */
  if (status != NORN_BUDGET_SPENT || self->replay != NULL)
    return;
  planning = norn_world_lend_planning (self->world);
  if (planning != NULL)
    lend (self, planning);
  else if (self->planning_source == 0)
    self->planning_source = norn_idle_add_once (on_planning_due, self);
}

NornStatus
norn_playback_plan (NornPlayback *self)
{
  if (self->search != NULL || self->stuck != NORN_OK)
    return NORN_UNSETTLED;
  return conclude_planning (self, norn_world_plan (self->world, NORN_PLANNING_SLICE));
}

void
norn_playback_keep_planning (NornPlayback *self)
{
  NornPlace place = norn_world_place (self->world);

  if (norn_world_is_planned (self->world))
    return;
  if (self->search == NULL)
    plan_a_while (self);
  else if (self->search->place.branch != place.branch || self->search->place.step != place.step)
    norn_playback_recall_search (self);
}

void
norn_playback_recall_search (NornPlayback *self)
{
  g_clear_handle_id (&self->planning_source, g_source_remove);
  if (self->search != NULL)
    g_atomic_int_set (&self->search->is_recalled, TRUE);
}

void
norn_playback_watch (NornPlayback *self, NornSearchWatch *watch)
{
  g_clear_pointer (&self->watch, norn_search_watch_unref);
  self->watch = watch;
  if (watch != NULL && self->progress_source == 0)
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_due, self);
  if (watch != NULL)
    return;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (self->shows_progress)
    {
      self->shows_progress = FALSE;
      g_signal_emit_by_name (self, "planning");
    }
}

gboolean
norn_playback_get_planning (NornPlayback *self, NornPlanningProgress *out_progress,
                            const char **out_quest)
{
  NornPlanningProgress progress;

  if (!self->shows_progress)
    return FALSE;
  progress = norn_search_watch_read (self->watch);
  if (out_progress != NULL)
    *out_progress = progress;
  if (out_quest != NULL)
    *out_quest = progress.quest != NORN_NONE ? norn_program_quest_name (
                     norn_search_watch_get_compilation (self->watch)->program, progress.quest)
                                             : NULL;
  return TRUE;
}

void
norn_playback_stop_planning (NornPlayback *self)
{
  if (self->watch != NULL)
    norn_search_watch_stop (self->watch);
}

gboolean
norn_playback_can_plan_again (NornPlayback *self)
{
  if (self->world == NULL || self->replay != NULL)
    return FALSE;
  for (guint32 quest = 0; quest < norn_program_count_quests (self->compilation->program); quest++)
    if (norn_world_standing (self->world, quest).grounds == NORN_GROUNDS_STOPPED
        && !norn_world_quest_waits (self->world, quest))
      return TRUE;
  return FALSE;
}
