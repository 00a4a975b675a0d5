#include "app/model/replay-job.h"

#include "app/model/step-text.h"
#include "compiler/review.h"

#define REPLAY_SLICE 4096

typedef struct
{
  NornHeldWorld *baseline; /* NULL for the first program */
  NornCompilation *compilation;
  NornWorldConfig config;
  NornCompilation *review;
} ReplayJob;

static void
free_job (gpointer data)
{
  ReplayJob *job = data;

  g_clear_pointer (&job->baseline, norn_held_world_unref);
  norn_compilation_unref (job->compilation);
  g_clear_pointer (&job->review, norn_compilation_unref);
  g_free (job);
}

static NornStatus
replay_history (const ReplayJob *job, GCancellable *cancellable, NornWorld **out_world)
{
  NornReplay *replay;
  NornStatus status =
      norn_replay_new (job->baseline->world, job->compilation->program, &job->config, &replay);

  if (status != NORN_OK)
    return status;
  do
    status = norn_replay_run (replay, REPLAY_SLICE, out_world);
  while (status == NORN_BUDGET_SPENT && !g_cancellable_is_cancelled (cancellable));
  norn_replay_free (replay);
  return status;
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
norn_replay_async (gpointer source, NornHeldWorld *baseline, NornCompilation *compilation,
                   const NornWorldConfig *config, GCancellable *cancellable,
                   GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, NULL);
  ReplayJob *job = g_new (ReplayJob, 1);

  *job = (ReplayJob){
    .baseline = baseline != NULL ? norn_held_world_ref (baseline) : NULL,
    .compilation = norn_compilation_ref (compilation),
    .config = *config,
  };
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, replay_in_thread);
}

NornHeldWorld *
norn_replay_finish (GAsyncResult *result, NornCompilation **out_review, GError **error)
{
  *out_review = ((const ReplayJob *) g_task_get_task_data (G_TASK (result)))->review;
  return g_task_propagate_pointer (G_TASK (result), error);
}
