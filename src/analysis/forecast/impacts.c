/* A history in which a cause first occurs at step t is compared with those that have come as far
 * without it, and the steps are weighed by how often the cause first occurs at each. So an early
 * cause gets no credit for the time that is left after it.
 *
 * A history has had the cause and has yet to have the effect at each t from the cause's first step
 * until the effect's last. Only the two ends of that stretch are counted, and sums give the rest.
 */
#include "analysis/forecast/impacts.h"

#include <math.h>

#include "analysis/forecast/intervals.h"

/* A cause that first occurs later is left out. */
#define MAX_HORIZON 512U

/* Each array has a row of counts by step, from 0 to one past the horizon. */
typedef struct
{
  guint32 events, horizon, runs;
  guint32 *lengths;
  guint32 *firsts, *lengths_with, *lasts; /* by event */
  guint32 *opened, *closed;               /* by cause and effect: the ends of that stretch */
  NornImpact *impacts;
} Counts;

static gint
compare_doubts (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 *doubts = data;
  guint32 one = doubts[*(const guint32 *) a], other = doubts[*(const guint32 *) b];

  return (one < other) - (one > other);
}

static gint
compare_events (gconstpointer a, gconstpointer b)
{
  return norn_compare_indices (NULL, a, b);
}

/* Little can change the odds of an event that nearly every history has, or hardly any. */
GArray *
norn_impacts_choose (const NornStudy *study, const GArray *extents)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 all = study->program->events.count; /* each history has one extent that is no event's */
  g_autofree guint32 *histories = g_new0 (guint32, all + 1), *doubts = g_new (guint32, all + 1);

  for (char **name = study->impact_events; *name != NULL; name++)
    {
      guint32 event = norn_program_find_event (study->program, *name);

      if (event != NORN_NONE && histories[event]++ == 0 && events->len < NORN_MAX_IMPACT_EVENTS)
        g_array_append_val (events, event);
    }
  if (events->len > 0)
    return events;
  for (guint i = 0; i < extents->len; i++)
    histories[MIN (g_array_index (extents, NornExtent, i).event, all)]++;
  for (guint32 event = 0; event < all; event++)
    {
      if (histories[event] > 0)
        g_array_append_val (events, event);
      doubts[event] = MIN (histories[event], histories[all] - histories[event]);
    }
  g_array_sort_with_data (events, compare_doubts, doubts);
  g_array_set_size (events, MIN (events->len, NORN_MAX_IMPACT_EVENTS));
  g_array_sort (events, compare_events);
  return events;
}

static guint32 *
row_of (const Counts *self, guint32 *rows, guint32 row)
{
  return rows + (gsize) row * (self->horizon + 2);
}

static void
count (const Counts *self, guint32 *rows, guint32 row, guint32 step)
{
  row_of (self, rows, row)[MIN (step, self->horizon + 1)]++;
}

/* The extents' events are numbered among those that are compared. */
static void
count_history (Counts *self, const NornExtent *extents, guint32 extent_count, guint32 length)
{
  count (self, self->lengths, 0, length);
  for (const NornExtent *cause = extents; cause < extents + extent_count; cause++)
    {
      count (self, self->firsts, cause->event, cause->first);
      count (self, self->lengths_with, cause->event, length);
      count (self, self->lasts, cause->event, cause->last);
      for (const NornExtent *effect = extents; effect < extents + extent_count; effect++)
        {
          guint32 pair = cause->event * self->events + effect->event;

          if (effect->last <= cause->first)
            continue;
          count (self, self->opened, pair, cause->first);
          count (self, self->closed, pair, effect->last);
          if (self->impacts[pair].example.run == NORN_NONE)
            self->impacts[pair].example =
                (NornExample){ self->runs,
                               effect->first > cause->first ? effect->first : effect->last };
        }
    }
  self->runs++;
}

/* The longer side of the interval, which for few trials is far from even. */
static double
find_margin (double hits, double trials)
{
  NornEstimate share = norn_estimate_share (hits / trials, trials);

  return fmax (share.high - share.value, share.value - share.low);
}

/* The steps share their histories, so their margins are added, not their variances. */
static void
measure (const Counts *self, guint32 cause, guint32 effect)
{
  guint32 pair = cause * self->events + effect;
  const guint32 *firsts = row_of (self, self->firsts, cause);
  const guint32 *opened = row_of (self, self->opened, pair);
  gint64 spared = self->runs, awaiting = 0;
  double causes = 0, hits = 0, expected = 0, margins = 0;
  NornImpact *impact = &self->impacts[pair];

  for (guint32 step = 0; step <= self->horizon + 1; step++)
    awaiting += row_of (self, self->lasts, effect)[step];
  for (guint32 step = 0; step <= self->horizon; step++)
    {
      /* Those that have taken this step without the cause, and those of them that have the effect
       * still to come. */
      spared -= firsts[step];
      awaiting += (gint64) row_of (self, self->closed, pair)[step] - opened[step]
                  - row_of (self, self->lasts, effect)[step];
      if (spared > 0 && firsts[step] > 0)
        {
          causes += firsts[step];
          hits += opened[step];
          expected += firsts[step] * (double) awaiting / (double) spared;
          margins += firsts[step] * find_margin ((double) awaiting, (double) spared);
        }
      spared -= self->lengths[step] - row_of (self, self->lengths_with, cause)[step];
    }
  impact->after = causes > 0 ? hits / causes : NAN;
  impact->otherwise = causes > 0 ? expected / causes : NAN;
  impact->margin = causes > 0 ? find_margin (hits, causes) + margins / causes : NAN;
}

static void
count_histories (Counts *self, const NornStudy *study, const GArray *extents, const GArray *events)
{
  g_autofree guint32 *places = g_new0 (guint32, study->program->events.count);
  NornExtent own[NORN_MAX_IMPACT_EVENTS];
  guint32 own_count = 0;

  for (guint i = 0; i < events->len; i++)
    places[g_array_index (events, guint32, i)] = i + 1;
  for (guint i = 0; i < extents->len; i++)
    {
      NornExtent extent = g_array_index (extents, NornExtent, i);

      if (extent.event == NORN_NONE)
        {
          count_history (self, own, own_count, extent.last);
          own_count = 0;
        }
      else if (places[extent.event] > 0)
        own[own_count++] = (NornExtent){ places[extent.event] - 1, extent.first, extent.last };
    }
}

GArray *
norn_impacts_measure (const NornStudy *study, const GArray *extents, const GArray *events)
{
  guint32 size = events->len, pairs = size * size;
  Counts self = { size, MIN (study->request.steps, MAX_HORIZON) };
  g_autofree guint32 *rows =
      g_new0 (guint32, (gsize) (1 + 3 * size + 2 * pairs) * (self.horizon + 2));
  GArray *impacts = g_array_sized_new (FALSE, FALSE, sizeof (NornImpact), pairs);

  if (size == 0)
    return impacts;
  for (guint32 i = 0; i < pairs; i++)
    g_array_append_vals (impacts, &(NornImpact){ .example = { NORN_NONE } }, 1);
  self.impacts = &g_array_index (impacts, NornImpact, 0);
  self.lengths = rows;
  self.firsts = row_of (&self, self.lengths, 1);
  self.lengths_with = row_of (&self, self.firsts, size);
  self.lasts = row_of (&self, self.lengths_with, size);
  self.opened = row_of (&self, self.lasts, size);
  self.closed = row_of (&self, self.opened, pairs);
  count_histories (&self, study, extents, events);
  for (guint32 i = 0; i < pairs; i++)
    measure (&self, i / size, i % size);
  return impacts;
}
