#include "app/audit/scout-job.h"

#include <glib/gi18n.h>

#include "analysis/search/reach.h"
#include "app/model/worker.h"

static void
free_job (gpointer data)
{
  NornScoutJob *job = data;

  g_clear_pointer (&job->audit, norn_audit_free);
  g_clear_pointer (&job->route, g_array_unref);
  norn_held_world_unref (job->held);
  g_free (job->subject);
  g_free (job->verdict);
  g_free (job);
}

static void
note_progress (gpointer job, guint states, double share)
{
  g_atomic_int_set (&((NornScoutJob *) job)->percent, (gint) (share * 100));
}

/* A history without steps needs no second lane. */
static gboolean
take_route (NornScoutJob *job, const GArray *route, GCancellable *cancellable, GError **error)
{
  NornWorld *world = job->held->world;
  gboolean forks = norn_world_branch (world, norn_world_place (world).branch).length > 0;

  if (norn_route_play (route, world, forks, cancellable) != NORN_OK)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                           _ ("Those steps can no longer be taken."));
      return FALSE;
    }
  job->has_moved = route->len > 0;
  return TRUE;
}

static gboolean
reach (NornScoutJob *job, NornSearchLimits *limits, GError **error)
{
  NornWorld *world = job->held->world;
  g_autoptr (NornTarget) target = NULL;
  g_autoptr (NornWay) way = NULL;

  limits->budget = NORN_REACH_BUDGET;
  if (!norn_visit_place (world, norn_world_place (world), limits->cancellable, error)
      || (target = norn_target_parse (world, job->subject, error)) == NULL
      || (way = norn_find_way (world, target, limits, error)) == NULL)
    return FALSE;
  job->verdict = norn_way_describe (way);
  return way->route == NULL || take_route (job, way->route, limits->cancellable, error);
}

static gboolean
work (NornScoutJob *job, GCancellable *cancellable, GError **error)
{
  NornSearchLimits limits = { NORN_AUDIT_BUDGET * job->effort, cancellable, note_progress, job };

  if (job->subject != NULL)
    return reach (job, &limits, error);
  norn_world_seek (job->held->world, (NornPlace){ 0, 0 });
  if (job->route != NULL)
    return take_route (job, job->route, cancellable, error);
  job->audit = norn_audit (job->held->compilation, job->held->world, &limits, error);
  return job->audit != NULL;
}

static void
work_in_thread (GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;

  if (work (job, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
norn_scout_job_start (NornScoutJob *job, gpointer source, GCancellable *cancellable,
                      GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, NULL);

  g_task_set_task_data (task, job, free_job);
  norn_run_on_worker (task, work_in_thread);
}
