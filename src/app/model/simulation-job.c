#include "app/model/simulation-job.h"

#include <glib/gi18n.h>

#include "app/model/worker.h"
#include "app/widgets/drawing.h"

struct NornSimulationJob
{
  NornCompilation *compilation;
  NornWorldConfig config; /* its save is the job's own */
  GMutex lock;            /* for the rest */
  guint timelines;
  NornPlanningProgress planning;
};

static void
free_job (gpointer data)
{
  NornSimulationJob *job = data;

  norn_compilation_unref (job->compilation);
  g_free ((gpointer) job->config.save);
  g_mutex_clear (&job->lock);
  g_free (job);
}

static void
note_progress (gpointer data, guint timelines, NornPlanningProgress planning)
{
  NornSimulationJob *job = data;

  g_mutex_lock (&job->lock);
  job->timelines = timelines;
  job->planning = planning;
  g_mutex_unlock (&job->lock);
}

static void
simulate_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  NornSimulationJob *job = data;
  GError *error = NULL;
  NornSimulation *simulation =
      norn_simulate (job->compilation, &job->config, note_progress, job, cancellable, &error);

  if (simulation != NULL)
    g_task_return_pointer (task, simulation, (GDestroyNotify) norn_simulation_free);
  else
    g_task_return_error (task, error);
}

NornSimulationJob *
norn_simulate_async (gpointer source, const NornHeldWorld *held, GCancellable *cancellable,
                     GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, NULL);
  NornSimulationJob *job = g_new (NornSimulationJob, 1);

  *job = (NornSimulationJob){ .compilation = norn_compilation_ref (held->compilation),
                              .config = norn_world_config (held->world),
                              .planning.quest = NORN_NONE };
  job->config.save = g_memdup2 (job->config.save, job->config.save_size);
  g_mutex_init (&job->lock);
  g_task_set_task_data (task, job, free_job);
  norn_run_on_worker (task, simulate_in_thread);
  return job;
}

NornSimulation *
norn_simulate_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

char *
norn_simulation_job_describe (NornSimulationJob *job)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->lock);
  g_autofree char *quest = NULL;

  if (job->planning.quest == NORN_NONE)
    return g_strdup_printf (_ ("Playing timeline %u"), job->timelines + 1);
  quest = norn_shorten (norn_program_quest_name (job->compilation->program, job->planning.quest));
  return g_strdup_printf (_ ("Planning %s in timeline %u: %.0f%% of its limit"), quest,
                          job->timelines + 1, job->planning.share * 100);
}
