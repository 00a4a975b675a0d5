#include "analysis/forecast/digest.h"

#include <math.h>

#include "analysis/forecast/intervals.h"

#define MAX_BINS 1024
#define MAX_BARS 40

typedef struct
{
  double least, most, weight;
  NornExample example;
} Bin;

static Bin *
bin_at (const NornDigest *self, guint index)
{
  return &g_array_index (self->bins, Bin, index);
}

static void
keep_earlier (NornExample *example, NornExample other)
{
  if (other.run < example->run)
    *example = other;
}

void
norn_digest_init (NornDigest *self)
{
  *self = (NornDigest){ .example = { NORN_NONE }, .counterexample = { NORN_NONE } };
}

void
norn_digest_clear (NornDigest *self)
{
  g_clear_pointer (&self->bins, g_array_unref);
}

/* The first that does not lie below a number. */
static guint
find_bin (const NornDigest *self, double number)
{
  guint low = 0, high = self->bins->len;

  while (low < high)
    if (bin_at (self, (low + high) / 2)->most < number)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

void
norn_digest_add (NornDigest *self, NornClauseValue value, double weight, NornExample example)
{
  double deviation = value.number - self->mean;
  guint index;

  self->holding += value.holds ? weight : 0;
  keep_earlier (value.holds ? &self->example : &self->counterexample, example);
  if (isnan (value.number))
    return;
  self->weight += weight;
  self->mean += deviation * weight / self->weight;
  self->squares += weight * deviation * (value.number - self->mean);
  if (self->bins == NULL)
    self->bins = g_array_new (FALSE, FALSE, sizeof (Bin));
  index = find_bin (self, value.number);
  if (index == self->bins->len || bin_at (self, index)->least > value.number)
    g_array_insert_vals (self->bins, index, &(Bin){ value.number, value.number, 0, example }, 1);
  bin_at (self, index)->weight += weight;
}

static void
join (Bin *bin, const Bin *next)
{
  bin->most = next->most;
  bin->weight += next->weight;
  keep_earlier (&bin->example, next->example);
}

void
norn_digest_trim (NornDigest *self)
{
  guint last = 0;

  if (self->bins == NULL || self->bins->len <= MAX_BINS)
    return;
  for (guint i = 1; i < self->bins->len; i++)
    if (bin_at (self, last)->weight + bin_at (self, i)->weight <= self->weight * 4 / MAX_BINS)
      join (bin_at (self, last), bin_at (self, i));
    else
      *bin_at (self, ++last) = *bin_at (self, i);
  g_array_set_size (self->bins, last + 1);
}

void
norn_digest_borrow_examples (NornDigest *self, const NornDigest *sampled)
{
  self->example = sampled->example;
  self->counterexample = sampled->counterexample;
  for (guint i = 0; self->bins != NULL && sampled->bins != NULL && i < sampled->bins->len; i++)
    {
      const Bin *bin = bin_at (sampled, i);
      guint index = find_bin (self, bin->least);

      if (bin->least == bin->most && index < self->bins->len)
        bin_at (self, index)->example = bin->example;
    }
}

/* The least number that so many of the histories do not exceed. */
static double
find_quantile (const NornDigest *self, double share)
{
  double left = share * self->weight * (1 - 1e-12);
  const Bin *bin = bin_at (self, 0);

  for (guint i = 1; i < self->bins->len && left > bin->weight; i++)
    left -= bin++->weight;
  return bin->least + (bin->most - bin->least) * MIN (left / bin->weight, 1);
}

/* Bars of whole numbers are each as many wide. */
static void
make_bars (const NornDigest *self, guint32 runs, NornTrendPoint *point)
{
  NornRangeBar *bars = g_new (NornRangeBar, MAX_BARS);
  double width = (point->most - point->least) / (MAX_BARS - 1);

  width = width > 1 ? ceil (width) : width;
  for (guint i = 0; i < self->bins->len;)
    {
      Bin bar = *bin_at (self, i++);

      while (self->bins->len > MAX_BARS && i < self->bins->len
             && floor ((bin_at (self, i)->least - point->least) / width)
                    == floor ((bar.least - point->least) / width))
        join (&bar, bin_at (self, i++));
      bars[point->bar_count++] =
          (NornRangeBar){ bar.least, bar.most,
                          norn_estimate_share (bar.weight / MAX (runs, 1), runs), bar.example };
    }
  point->bars = bars;
}

NornTrendPoint
norn_digest_read (const NornDigest *self, guint32 step, guint32 runs)
{
  NornTrendPoint point = { step, norn_estimate_share (self->holding / MAX (runs, 1), runs),
                           self->example, self->counterexample, NORN_NO_ESTIMATE };

  point.least = point.p5 = point.p25 = point.median = point.p75 = point.p95 = point.most = NAN;
  if (self->bins == NULL)
    return point;
  point.least = bin_at (self, 0)->least;
  point.p5 = find_quantile (self, 0.05);
  point.p25 = find_quantile (self, 0.25);
  point.median = find_quantile (self, 0.5);
  point.p75 = find_quantile (self, 0.75);
  point.p95 = find_quantile (self, 0.95);
  point.most = bin_at (self, self->bins->len - 1)->most;
  point.mean = norn_estimate_mean (
      self->mean, self->squares / self->weight, runs > 0 ? self->weight : 0,
      point.most > point.least ? point.most - point.least : 1, -INFINITY, INFINITY);
  make_bars (self, runs, &point);
  return point;
}
