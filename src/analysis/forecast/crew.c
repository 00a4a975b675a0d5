#include "analysis/forecast/crew.h"

#include "analysis/forecast/sampler.h"

#define FIRST_DELAY (15 * G_TIME_SPAN_MILLISECOND)
#define INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
/* Telling takes at most this part of the time. */
#define TELLING_SHARE 10

/* Batches begin small, for the first figures, and grow as long as there are enough to share. */
#define GROWTH 8
#define MIN_BATCHES 128
#define MAX_BATCH_STEPS 65536U
#define SLOTS_PER_THREAD 8

typedef struct
{
  NornStudy *study;
  GCancellable *stop;

  GMutex lock; /* for the rest */
  GCond has_batch, has_room;
  guint32 next_run;
  guint dealt, added; /* batches */
  NornBatch **slots;  /* those that wait to be added, in a ring */
  guint slot_count;
} Crew;

NornHerald
norn_herald_new (NornForecastWatcher watch, gpointer data)
{
  return (NornHerald){ watch, data, g_get_monotonic_time () + FIRST_DELAY };
}

void
norn_herald_tell (NornHerald *self, NornTotals *totals)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (NornForecast) so_far = NULL;

  if (self->watch == NULL || start < self->due)
    return;
  so_far = norn_totals_publish (totals, FALSE);
  self->watch (so_far, self->data);
  self->due = start + MAX (INTERVAL, TELLING_SHARE * (g_get_monotonic_time () - start));
}

/* False once there is no more to do. */
static gboolean
deal (Crew *self, NornRange *out_runs, guint *out_slot)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const NornForecastRequest *request = &self->study->request;
  guint32 size = MIN (request->runs / MIN_BATCHES, MAX_BATCH_STEPS / (request->steps + 1));

  while (self->dealt - self->added == self->slot_count && !g_cancellable_is_cancelled (self->stop))
    g_cond_wait (&self->has_room, &self->lock);
  if (self->next_run == request->runs || g_cancellable_is_cancelled (self->stop))
    return FALSE;
  size = MIN (size, self->next_run / GROWTH) + 1;
  *out_runs = (NornRange){ self->next_run, MIN (self->next_run + size, request->runs) };
  *out_slot = self->dealt++ % self->slot_count;
  self->next_run = out_runs->end;
  return TRUE;
}

static gpointer
work (gpointer data)
{
  Crew *self = data;
  NornSampler *sampler = norn_sampler_new (self->study, self->stop);
  NornRange runs;
  guint slot;

  while (deal (self, &runs, &slot))
    {
      NornBatch *batch = norn_sampler_run (sampler, runs);
      G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

      self->slots[slot] = batch;
      g_cond_signal (&self->has_batch);
    }
  norn_sampler_free (sampler);
  return NULL;
}

static void
stop (GCancellable *cancellable, gpointer data)
{
  Crew *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_cancellable_cancel (self->stop);
  g_cond_broadcast (&self->has_room);
  g_cond_signal (&self->has_batch);
}

/* NULL once it is stopped. */
static NornBatch *
take_batch (Crew *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  NornBatch **slot = &self->slots[self->added % self->slot_count];

  while (*slot == NULL && !g_cancellable_is_cancelled (self->stop))
    g_cond_wait (&self->has_batch, &self->lock);
  if (g_cancellable_is_cancelled (self->stop))
    return NULL;
  self->added++;
  g_cond_signal (&self->has_room);
  return g_steal_pointer (slot);
}

static gboolean
collect (Crew *self, NornTotals *totals, NornHerald *herald, GError **error)
{
  while (totals->runs < self->study->request.runs)
    {
      NornBatch *batch = take_batch (self);
      gboolean is_added;

      if (batch == NULL)
        return !g_cancellable_set_error_if_cancelled (self->stop, error);
      is_added = norn_batch_add_to (batch, totals, error);
      norn_batch_free (batch);
      if (!is_added)
        return FALSE;
      norn_herald_tell (herald, totals);
    }
  return TRUE;
}

gboolean
norn_crew_sample (NornTotals *totals, NornHerald *herald, GCancellable *cancellable, GError **error)
{
  const NornForecastRequest *request = &totals->study->request;
  guint wanted = request->threads > 0 ? request->threads : g_get_num_processors ();
  guint count = MIN (wanted, MIN (request->runs, NORN_MAX_THREADS));
  g_autoptr (GCancellable) stopper = g_cancellable_new ();
  g_autofree NornBatch **slots = g_new0 (NornBatch *, (gsize) count * SLOTS_PER_THREAD);
  Crew self = { totals->study, stopper, .slots = slots, .slot_count = count * SLOTS_PER_THREAD };
  GThread *threads[NORN_MAX_THREADS];
  gulong handler = 0;
  gboolean is_done;

  g_mutex_init (&self.lock);
  g_cond_init (&self.has_batch);
  g_cond_init (&self.has_room);
  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (stop), &self, NULL);
  for (guint i = 0; i < count; i++)
    threads[i] = g_thread_new ("forecast", work, &self);
  is_done = collect (&self, totals, herald, error);
  g_cancellable_disconnect (cancellable, handler);
  stop (NULL, &self);
  for (guint i = 0; i < count; i++)
    g_thread_join (threads[i]);
  for (guint i = 0; i < self.slot_count; i++)
    g_clear_pointer (&slots[i], norn_batch_free);
  g_mutex_clear (&self.lock);
  g_cond_clear (&self.has_batch);
  g_cond_clear (&self.has_room);
  return is_done;
}
