#include "app/model/live-series.h"

#include "app/model/second-world.h"

#define SLICE_MICROSECONDS 100000

typedef struct
{
  NornSeries *series;
  NornVersion version; /* of the history whose length it has */
  gboolean goes_on;    /* from a slice that did not reach the end */
} Job;

struct NornLiveSeries
{
  NornPlayback *playback;
  NornSecondWorld *worker;
  GDestroyNotify changed;
  gpointer data;

  char *clause;
  guint column;
  gboolean is_paused;
  NornSeries *series;
  NornVersion version;
};

static gpointer
draft (gpointer owner)
{
  NornLiveSeries *self = owner;
  guint32 branch = norn_world_place (norn_playback_get_world (self->playback)).branch;
  Job job = { .version = norn_version_of (self->playback) };

  if (self->clause == NULL || self->is_paused)
    return NULL;
  if (self->series == NULL || self->series->branch != branch
      || self->version.edition != job.version.edition)
    job.series = norn_series_new (self->clause, self->column, branch);
  else if (!norn_series_is_whole (self->series))
    job = (Job){ norn_series_copy (self->series), self->version, TRUE };
  else if (!self->series->has_given_up && !norn_version_stands (self->version, self->playback))
    norn_series_reopen (job.series = norn_series_copy (self->series));
  return job.series != NULL ? g_memdup2 (&job, sizeof job) : NULL;
}

/* Else a history that keeps growing would have each slice spent on settling a new copy. */
static gboolean
can_lag (gpointer data, const NornWorld *copy)
{
  const Job *job = data;

  return job->goes_on && job->series->branch < norn_world_count_branches (copy);
}

static void
work (gpointer job, NornHeldWorld *copy, GCancellable *cancellable)
{
  norn_series_read (((Job *) job)->series, copy->world,
                    g_get_monotonic_time () + SLICE_MICROSECONDS, cancellable);
}

static void
finish (gpointer owner, gpointer data)
{
  NornLiveSeries *self = owner;
  Job *job = data;

  g_clear_pointer (&self->series, norn_series_free);
  self->series = g_steal_pointer (&job->series);
  self->version = job->version;
  self->changed (self->data);
}

static void
free_job (gpointer job)
{
  g_clear_pointer (&((Job *) job)->series, norn_series_free);
  g_free (job);
}

NornLiveSeries *
norn_live_series_new (NornPlayback *playback, GDestroyNotify changed, gpointer data)
{
  static const NornJobKind kind = { draft, work, finish, free_job, can_lag };
  NornLiveSeries *self = g_new (NornLiveSeries, 1);

  *self =
      (NornLiveSeries){ playback, norn_second_world_new (playback, &kind, self), changed, data };
  return self;
}

void
norn_live_series_free (NornLiveSeries *self)
{
  norn_second_world_free (self->worker);
  g_clear_pointer (&self->series, norn_series_free);
  g_free (self->clause);
  g_free (self);
}

void
norn_live_series_set_clause (NornLiveSeries *self, const char *clause, guint column)
{
  if (g_strcmp0 (clause, self->clause) == 0 && column == self->column)
    return;
  g_free (self->clause);
  self->clause = g_strdup (clause);
  self->column = column;
  g_clear_pointer (&self->series, norn_series_free);
  if (clause == NULL)
    norn_second_world_rest (self->worker);
  else
    norn_second_world_start_over (self->worker);
}

void
norn_live_series_set_paused (NornLiveSeries *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  norn_second_world_start_over (self->worker);
}

const NornSeries *
norn_live_series_get (const NornLiveSeries *self)
{
  return self->series;
}

gboolean
norn_live_series_is_busy (const NornLiveSeries *self)
{
  return norn_second_world_is_busy (self->worker);
}
