#include "app/playback/replay-job.h"

#include "app/model/step-text.h"
#include "app/model/worker.h"
#include "compiler/review.h"
#include "compiler/symbols/renaming.h"

#define REPLAY_SLICE 1024
/* A world that is planned within this time is never shown without its plans. */
#define PLANNING_PATIENCE_MICROSECONDS 150000

typedef struct
{
  NornHeldWorld *baseline; /* NULL for the first program */
  GPtrArray *renamings;    /* or NULL */
  char *respelt;
  NornSearchWatch *watch;
  NornCompilation *compilation; /* the watch's */
  NornWorldConfig config;
  NornCompilation *review;
} ReplayJob;

static void
free_job (gpointer data)
{
  ReplayJob *job = data;

  g_clear_pointer (&job->baseline, norn_held_world_unref);
  g_clear_pointer (&job->renamings, g_ptr_array_unref);
  g_free (job->respelt);
  norn_search_watch_unref (job->watch);
  g_clear_pointer (&job->review, norn_compilation_unref);
  g_free (job);
}

static const char *
respell (void *data, NornKeptText what, const char *text)
{
  ReplayJob *job = data;

  g_free (job->respelt);
  job->respelt = g_strdup (text);
  for (guint i = 0; i < job->renamings->len; i++)
    norn_renaming_follow (g_ptr_array_index (job->renamings, i), what, &job->respelt);
  return job->respelt;
}

static NornStatus
replay_history (ReplayJob *job, GCancellable *cancellable, NornWorld **out_world)
{
  NornWorldConfig played = norn_world_config (job->baseline->world);
  NornReplay *replay;
  NornStatus status;

  job->config.save = played.save;
  job->config.save_size = played.save_size;
  job->config.save_checksum = played.save_checksum;
  status = norn_replay_new (job->baseline->world, job->compilation->program, &job->config, &replay);
  if (status != NORN_OK)
    return status;
  if (job->renamings != NULL)
    norn_replay_set_respeller (replay, respell, job);
  do
    {
      if (norn_search_watch_is_stopped (job->watch))
        norn_replay_stop_planning (replay);
      status = norn_replay_run (replay, REPLAY_SLICE, out_world);
      if (status == NORN_BUDGET_SPENT)
        norn_search_watch_report (job->watch, norn_replay_planning_progress (replay));
    }
  while (status == NORN_BUDGET_SPENT && !g_cancellable_is_cancelled (cancellable));
  norn_replay_free (replay);
  return status;
}

/* NORN_OK unless a quest's status brings a fault in the rules. */
static NornStatus
plan_a_while (const ReplayJob *job, NornWorld *world, GCancellable *cancellable)
{
  gint64 deadline = g_get_monotonic_time () + PLANNING_PATIENCE_MICROSECONDS;
  NornStatus status;

  do
    {
      if (norn_search_watch_is_stopped (job->watch))
        norn_world_stop_planning (world);
      status = norn_world_plan (world, NORN_PLANNING_SLICE);
    }
  while (status == NORN_BUDGET_SPENT && g_get_monotonic_time () < deadline
         && !g_cancellable_is_cancelled (cancellable));
  return status == NORN_FAULT ? status : NORN_OK;
}

static void
replay_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  ReplayJob *job = data;
  g_autoptr (NornWorld) world = NULL;
  NornStatus status = job->baseline != NULL
                          ? replay_history (job, cancellable, &world)
                          : norn_world_new (job->compilation->program, &job->config, &world);

  if (status == NORN_OK)
    status = norn_settle_until_cancelled (world, cancellable);
  if (status == NORN_OK)
    status = plan_a_while (job, world, cancellable);
  if (status == NORN_OK || status == NORN_FAULT)
    {
      job->review = norn_compilation_review (job->compilation, world, status);
      g_task_return_pointer (task,
                             status == NORN_OK
                                 ? norn_held_world_new (job->compilation, g_steal_pointer (&world))
                                 : NULL,
                             (GDestroyNotify) norn_held_world_unref);
    }
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", norn_refusal_text (status));
}

void
norn_replay_async (gpointer source, NornHeldWorld *baseline, GPtrArray *renamings,
                   const NornWorldConfig *config, NornSearchWatch *watch, GCancellable *cancellable,
                   GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, NULL);
  ReplayJob *job = g_new (ReplayJob, 1);

  *job = (ReplayJob){
    .baseline = baseline != NULL ? norn_held_world_ref (baseline) : NULL,
    .renamings = renamings != NULL ? g_ptr_array_ref (renamings) : NULL,
    .watch = norn_search_watch_ref (watch),
    .compilation = norn_search_watch_get_compilation (watch),
    .config = *config,
  };
  g_task_set_task_data (task, job, free_job);
  norn_run_on_worker (task, replay_in_thread);
}

NornHeldWorld *
norn_replay_finish (GAsyncResult *result, NornCompilation **out_review, GError **error)
{
  *out_review = ((const ReplayJob *) g_task_get_task_data (G_TASK (result)))->review;
  return g_task_propagate_pointer (G_TASK (result), error);
}
