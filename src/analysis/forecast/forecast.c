/* Running a forecast, and playing one of its histories again. */
#include <glib/gi18n-lib.h>

#include "analysis/forecast/chooser.h"
#include "analysis/forecast/exact.h"
#include "compiler/build.h"
#include "runtime/history/bookmark.h"

/* What an asynchronous forecast's threads share. */
typedef struct
{
  NornStudy *study;
  NornForecastWatcher watch;
  gpointer data;
  GMutex lock;
  NornForecast *latest; /* that the main context has yet to see, or NULL */
} Errand;

guint32
norn_forecast_usual_runs (const NornProgram *program)
{
  return norn_program_is_joined (program) || norn_program_count_quests (program) > 0 ? 1000 : 10000;
}

static gboolean
is_sound (const NornForecastRequest *request)
{
  return request->runs > 0 && request->runs <= NORN_MAX_RUNS && request->steps <= NORN_MAX_STEPS
         && norn_world_program (request->world) == request->compilation->program
         && (!request->reseeds || norn_world_place (request->world).step == 0);
}

static NornForecast *
carry_out (NornStudy *study, NornHerald herald, GCancellable *cancellable, GError **error)
{
  g_autoptr (NornTotals) totals = NULL;

  if (!norn_study_open (study, cancellable, error))
    return NULL;
  totals = norn_totals_new (study);
  if (!norn_crew_sample (totals, &herald, cancellable, error)
      || (study->request.is_exact && !norn_totals_make_exact (totals, &herald, cancellable, error)))
    return NULL;
  return norn_totals_publish (totals, TRUE);
}

NornForecast *
norn_forecast_run (const NornForecastRequest *request, NornForecastWatcher watch, gpointer data,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (NornStudy) study = NULL;

  g_return_val_if_fail (is_sound (request), NULL);

  study = norn_study_new (request);
  return carry_out (study, norn_herald_new (watch, data), cancellable, error);
}

static void
free_errand (gpointer data)
{
  Errand *self = data;

  g_mutex_clear (&self->lock);
  g_free (self);
}

static NornForecast *
swap_latest (Errand *self, NornForecast *latest)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  NornForecast *earlier = self->latest;

  self->latest = latest;
  return earlier;
}

static gboolean
deliver (gpointer task)
{
  Errand *self = g_task_get_task_data (task);
  g_autoptr (NornForecast) latest = swap_latest (self, NULL);

  if (latest != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    self->watch (latest, self->data);
  return G_SOURCE_REMOVE;
}

/* A busy main context sees only the latest. */
static void
post (NornForecast *so_far, gpointer task)
{
  g_autoptr (NornForecast) unseen =
      swap_latest (g_task_get_task_data (task), norn_forecast_ref (so_far));
  g_autoptr (GSource) source = NULL;

  if (unseen != NULL)
    return;
  source = g_idle_source_new ();
  g_task_attach_source (task, source, deliver);
}

static void
run_errand (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Errand *self = data;
  GError *error = NULL;
  NornForecast *forecast = carry_out (
      self->study, norn_herald_new (self->watch != NULL ? post : NULL, task), cancellable, &error);
  NornForecast *unseen = swap_latest (self, NULL);

  g_clear_pointer (&unseen, norn_forecast_unref);
  g_clear_pointer (&self->study, norn_study_free);
  if (forecast != NULL)
    g_task_return_pointer (task, forecast, (GDestroyNotify) norn_forecast_unref);
  else
    g_task_return_error (task, error);
}

void
norn_forecast_run_async (const NornForecastRequest *request, NornForecastWatcher watch,
                         GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = NULL;
  Errand *self;

  g_return_if_fail (is_sound (request));

  self = g_new (Errand, 1);
  *self = (Errand){ norn_study_new (request), watch, data };
  g_mutex_init (&self->lock);
  task = g_task_new (NULL, cancellable, callback, data);
  g_task_set_task_data (task, self, free_errand);
  g_task_run_in_thread (task, run_errand);
}

NornForecast *
norn_forecast_run_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

guint64
norn_forecast_example_seed (const NornForecast *self, NornExample example)
{
  return norn_run_luck (self->seed, example.run);
}

static gboolean
go_to_start (const NornForecast *self, NornWorld *world)
{
  if (norn_world_program (world) != self->compilation->program)
    return FALSE;
  if (self->reseeds || norn_world_config (world).seed != self->world_seed)
    return self->reseeds;
  for (guint32 branch = 0; branch < norn_world_count_branches (world); branch++)
    if (norn_world_branch (world, branch).number == self->branch_number)
      return norn_world_seek (world, (NornPlace){ branch, self->start.step }) == NORN_OK;
  return FALSE;
}

static NornCourse
play_run (NornPilot *pilot, guint32 steps)
{
  NornCourse course = NORN_COURSE_OPEN;

  for (; steps > 0 && course == NORN_COURSE_OPEN; steps--)
    course = norn_pilot_step (pilot);
  return course;
}

static NornCourse
play_script (NornPilot *pilot, const GArray *script)
{
  NornCourse course = NORN_COURSE_OPEN;
  NornChooser chooser;

  norn_chooser_init (&chooser, pilot->world);
  for (guint at = 0; at < script->len && course == NORN_COURSE_OPEN;
       at += 1 + g_array_index (script, guint32, at))
    {
      const guint32 *step = &g_array_index (script, guint32, at);

      norn_chooser_follow (&chooser, step + 1, *step);
      course = norn_pilot_step (pilot);
    }
  norn_chooser_clear (&chooser);
  return course;
}

/* From the start, where the world has caught up. A failure leaves no step behind. */
static gboolean
play_example (const NornForecast *self, NornExample example, NornPilot *pilot)
{
  NornWorld *world = pilot->world;
  NornBookmark start = norn_world_bookmark (world);
  NornCourse course;
  gboolean is_played;

  if (!self->reseeds)
    norn_need_memory (norn_world_fork (world) == NORN_OK);
  course = example.run < self->wanted_runs
               ? play_run (pilot, self->steps)
               : play_script (pilot, self->scripts->pdata[example.run - self->wanted_runs]);
  is_played =
      course != NORN_COURSE_CANCELLED && world->place.step >= start.place.step + example.step;
  if (!is_played || world->place.step == start.place.step)
    norn_world_return (world, &start);
  else
    norn_world_seek (world, (NornPlace){ world->place.branch, start.place.step + example.step });
  return is_played;
}

gboolean
norn_forecast_play (const NornForecast *self, NornExample example, NornWorld *world,
                    GCancellable *cancellable, GError **error)
{
  NornPlace before = norn_world_place (world);
  NornPilot pilot;
  gboolean is_played;

  g_return_val_if_fail (example.run != NORN_NONE, FALSE);

  norn_pilot_init (&pilot, world, self->player, cancellable);
  is_played = go_to_start (self, world)
              && norn_pilot_begin (&pilot, norn_run_luck (self->seed, example.run), self->reseeds)
                     == NORN_COURSE_OPEN
              && play_example (self, example, &pilot);
  norn_pilot_clear (&pilot);
  if (is_played)
    return TRUE;
  norn_world_seek (world, before);
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                         _ ("The world has changed since this forecast. Forecast again."));
  return FALSE;
}
