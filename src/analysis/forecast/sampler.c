#include "analysis/forecast/sampler.h"

#include <math.h>

#include "runtime/history/bookmark.h"

/* A world is replaced once its names have grown by this much, and by as much as it began with. */
#define MAX_NEW_NAMES (1U << 20)

/* Of a matter in the history in hand. */
typedef struct
{
  guint32 count, first, last;
} Count;

typedef struct
{
  guint32 matter;
  NornSums sums;
} Entry;

struct NornBatch
{
  NornRange runs;
  guint64 steps_taken;
  GArray *entries;
  GArray *lengths; /* by run, if there are clauses */
  GArray *values;  /* by run, moment and clause */
  GArray *extents;
  NornCoverage *coverage;
  char *fault;
  NornSpan fault_source;
  GError *error;
};

struct NornSampler
{
  NornStudy *study;
  NornObserver observer;
  gboolean is_plain; /* nothing but the events of plain draws is to be read */
  gboolean has_bookmark;
  NornBookmark bookmark;
  NornBatch *batch;

  /* By matter. */
  guint32 room;
  Count *counts;
  NornSums *sums; /* of the batch */

  guint32 *counted, counted_length; /* the matters of the history in hand */
};

static void
make_room (NornSampler *self, guint32 room)
{
  self->counts = g_renew (Count, self->counts, room);
  self->sums = g_renew (NornSums, self->sums, room);
  self->counted = g_renew (guint32, self->counted, room + 1);
  for (; self->room < room; self->room++)
    {
      self->counts[self->room] = (Count){ 0 };
      self->sums[self->room] = (NornSums){ 0 };
    }
}

NornSampler *
norn_sampler_new (NornStudy *study, GCancellable *cancellable)
{
  NornSampler *self = g_new0 (NornSampler, 1);

  self->study = study;
  norn_observer_init (&self->observer, study, cancellable);
  self->is_plain = !study->program->is_joined && study->request.player == NORN_PLAYER_IDLE
                   && study->clauses->len == 0 && !study->request.covers_words;
  make_room (self, study->first_clause + study->clauses->len);
  return self;
}

void
norn_sampler_free (NornSampler *self)
{
  norn_observer_clear (&self->observer);
  g_free (self->counts);
  g_free (self->sums);
  g_free (self->counted);
  g_free (self);
}

/* Without a branch, since none could be foreseen. */
static inline void
count (NornSampler *self, guint32 matter, guint32 step)
{
  Count *own = &self->counts[matter];
  guint32 is_new = own->count++ == 0;

  self->counted[self->counted_length] = matter;
  self->counted_length += is_new;
  own->first += step * is_new;
  own->last = step;
}

static void
count_observed (NornSampler *self, guint32 step)
{
  GArray *matters = self->observer.matters;

  for (guint i = 0; i < matters->len; i++)
    {
      guint32 matter = g_array_index (matters, guint32, i);

      if (matter >= self->room)
        make_room (self, matter + 1);
      count (self, matter, step);
    }
  g_array_set_size (matters, 0);
}

static void
record_values (NornSampler *self)
{
  g_array_append_vals (self->batch->values, self->observer.values, self->study->clauses->len);
}

static NornCourse
play_plain (NornSampler *self, guint32 *out_length)
{
  const NornWorld *world = self->observer.pilot.world;
  guint32 start = world->place.step;
  NornCourse course = norn_pilot_draw (&self->observer.pilot, self->study->request.steps);
  const NornBranch *branch = &world->history.branches.at[world->place.branch];
  guint32 length = *out_length = world->place.step - start;

  for (guint32 step = 1; step <= length; step++)
    count (self, branch->steps.at[branch->steps.count - length + step - 1].event, step);
  return course;
}

static NornCourse
play_observed (NornSampler *self, guint32 *out_length)
{
  NornObserver *observer = &self->observer;
  const NornStudy *study = self->study;
  NornCourse course = NORN_COURSE_OPEN;

  for (guint32 step = 0; course == NORN_COURSE_OPEN; step++)
    {
      norn_observer_read_step (observer, step == 0);
      if (!norn_observer_read_clauses (observer))
        return NORN_COURSE_CANCELLED;
      count_observed (self, *out_length = step);
      if (step % study->stride == 0)
        record_values (self);
      if (step == study->request.steps)
        break;
      course = norn_pilot_step (&observer->pilot);
    }
  return course;
}

static void
sum_up (NornSampler *self, guint32 run, guint32 length)
{
  NornBatch *batch = self->batch;
  guint32 traced = run < NORN_MAX_IMPACT_RUNS ? self->study->program->events.count : 0;

  for (guint32 i = 0; i < self->counted_length; i++)
    {
      guint32 matter = self->counted[i];
      Count own = self->counts[matter];
      NornSums *sums = &self->sums[matter];

      if (sums->histories++ == 0)
        {
          sums->example = (NornExample){ run, own.first };
          g_array_append_vals (batch->entries, &(Entry){ matter }, 1);
        }
      sums->counts += own.count;
      sums->count_squares += (double) own.count * own.count;
      sums->firsts += own.first;
      sums->first_squares += (double) own.first * own.first;
      sums->greatest_count = MAX (sums->greatest_count, own.count);
      if (matter < traced)
        g_array_append_vals (batch->extents, &(NornExtent){ matter, own.first, own.last }, 1);
      self->counts[matter] = (Count){ 0 };
    }
  self->counted_length = 0;
  if (traced > 0)
    g_array_append_vals (batch->extents, &(NornExtent){ NORN_NONE, 0, length }, 1);
  batch->steps_taken += length;
}

static NornCourse
begin (NornSampler *self, guint32 run)
{
  const NornForecastRequest *request = &self->study->request;
  NornPilot *pilot = &self->observer.pilot;
  NornCourse course;

  if (norn_world_measure_names (pilot->world)
      > 2 * norn_world_measure_names (request->world) + MAX_NEW_NAMES)
    {
      norn_observer_renew (&self->observer);
      self->has_bookmark = FALSE;
    }
  if (self->has_bookmark)
    norn_world_return (pilot->world, &self->bookmark);
  course = norn_pilot_begin (pilot, norn_run_luck (request->seed, run), request->reseeds);
  if (!self->has_bookmark && !request->reseeds)
    self->bookmark = norn_world_bookmark (pilot->world);
  self->has_bookmark = !request->reseeds;
  return course;
}

static gboolean
play (NornSampler *self, guint32 run)
{
  NornObserver *observer = &self->observer;
  NornBatch *batch = self->batch;
  NornCourse course = begin (self, run);
  guint32 length = 0, values = batch->values->len + norn_study_count_digests (self->study);

  if (course == NORN_COURSE_OPEN)
    course = (self->is_plain ? play_plain : play_observed) (self, &length);
  else
    for (guint i = 0; i < self->study->clauses->len; i++)
      observer->values[i] = (NornClauseValue){ FALSE, NAN };
  if (course == NORN_COURSE_OPEN)
    course = norn_pilot_look (&observer->pilot);
  if (course == NORN_COURSE_CANCELLED)
    return FALSE;
  if (course == NORN_COURSE_FAULT && batch->fault == NULL)
    {
      batch->fault = g_strdup (observer->pilot.fault);
      batch->fault_source = observer->pilot.fault_source;
    }
  norn_observer_read_close (observer, course);
  count_observed (self, length);
  sum_up (self, run, length);
  while (batch->values->len < values)
    record_values (self);
  if (values > 0)
    g_array_append_val (batch->lengths, length);
  return TRUE;
}

NornBatch *
norn_sampler_run (NornSampler *self, NornRange runs)
{
  NornBatch *batch = self->batch = g_new (NornBatch, 1);
  gboolean goes_on = TRUE;

  *batch = (NornBatch){ runs, .entries = g_array_new (FALSE, FALSE, sizeof (Entry)),
                        .lengths = g_array_new (FALSE, FALSE, sizeof (guint32)),
                        .values = g_array_new (FALSE, FALSE, sizeof (NornClauseValue)),
                        .extents = g_array_new (FALSE, FALSE, sizeof (NornExtent)) };
  for (; goes_on && runs.start < runs.end; runs.start++)
    goes_on = play (self, runs.start);
  if (g_cancellable_is_cancelled (self->observer.pilot.cancellable))
    {
      norn_batch_free (batch);
      return NULL;
    }
  batch->error = g_steal_pointer (&self->observer.error);
  for (guint i = 0; i < batch->entries->len; i++)
    {
      Entry *entry = &g_array_index (batch->entries, Entry, i);

      entry->sums = self->sums[entry->matter];
      self->sums[entry->matter] = (NornSums){ 0 };
    }
  if (self->observer.coverage != NULL)
    batch->coverage = norn_coverage_copy (self->observer.coverage);
  return batch;
}

static void
add_sums (NornSums *sums, const NornSums *more)
{
  if (sums->histories == 0)
    sums->example = more->example;
  sums->histories += more->histories;
  sums->counts += more->counts;
  sums->count_squares += more->count_squares;
  sums->firsts += more->firsts;
  sums->first_squares += more->first_squares;
  sums->greatest_count = MAX (sums->greatest_count, more->greatest_count);
}

static void
add_values (const NornBatch *self, NornTotals *totals)
{
  const NornStudy *study = totals->study;
  guint digests = norn_study_count_digests (study);

  for (guint i = 0; i < self->values->len; i++)
    {
      NornDigest *digest = &totals->digests[i % digests];
      guint32 step = norn_study_step_at (study, i % digests / study->clauses->len);

      step = MIN (step, g_array_index (self->lengths, guint32, i / digests));
      norn_digest_add (digest, g_array_index (self->values, NornClauseValue, i), 1,
                       (NornExample){ self->runs.start + i / digests, step });
      norn_digest_trim (digest);
    }
}

gboolean
norn_batch_add_to (NornBatch *self, NornTotals *totals, GError **error)
{
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      add_sums (norn_totals_sums (totals, entry->matter), &entry->sums);
    }
  add_values (self, totals);
  if (self->extents->len > 0 && totals->extents->len < NORN_MAX_IMPACT_EXTENTS)
    {
      g_array_append_vals (totals->extents, self->extents->data, self->extents->len);
      totals->extent_runs = MIN (self->runs.end, NORN_MAX_IMPACT_RUNS);
    }
  if (self->coverage != NULL)
    norn_coverage_merge (totals->coverage, self->coverage);
  if (totals->fault == NULL)
    {
      totals->fault = g_steal_pointer (&self->fault);
      totals->fault_source = self->fault_source;
    }
  totals->runs = self->runs.end;
  totals->steps_taken += self->steps_taken;
  return TRUE;
}

void
norn_batch_free (NornBatch *self)
{
  g_array_unref (self->entries);
  g_array_unref (self->lengths);
  g_array_unref (self->values);
  g_array_unref (self->extents);
  g_clear_pointer (&self->coverage, norn_coverage_free);
  g_free (self->fault);
  g_clear_error (&self->error);
  g_free (self);
}
