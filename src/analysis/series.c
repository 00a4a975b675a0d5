#include "analysis/series.h"

#include <math.h>

static NornSample *
sample_at (NornSeries *self, guint index)
{
  return &g_array_index (self->samples, NornSample, index);
}

static guint32
last_step (const NornSeries *self)
{
  return norn_series_at (self, self->samples->len - 1)->step;
}

NornSeries *
norn_series_new (const char *clause, guint column, guint32 branch)
{
  NornSeries *self = g_new (NornSeries, 1);

  *self = (NornSeries){ g_strdup (clause),
                        column,
                        g_ptr_array_new_with_free_func (g_free),
                        .samples = g_array_new (FALSE, FALSE, sizeof (NornSample)),
                        .branch = branch,
                        .stride = 1 };
  return self;
}

NornSeries *
norn_series_copy (const NornSeries *self)
{
  NornSeries *copy = g_memdup2 (self, sizeof *self);

  copy->clause = g_strdup (self->clause);
  copy->problem = g_strdup (self->problem);
  copy->samples = g_array_copy (self->samples);
  copy->lines = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->lines->len; i++)
    g_ptr_array_add (copy->lines, g_strdup (g_ptr_array_index (self->lines, i)));
  return copy;
}

void
norn_series_free (NornSeries *self)
{
  g_free (self->clause);
  g_free (self->problem);
  g_ptr_array_unref (self->lines);
  g_array_unref (self->samples);
  g_free (self);
}

static void
thin (NornSeries *self, guint32 length)
{
  guint kept = 0;

  self->length = length;
  while (length / self->stride >= NORN_MAX_SAMPLES)
    self->stride *= 2;
  for (guint i = 0; i < self->samples->len; i++)
    if (sample_at (self, i)->step % self->stride == 0 || sample_at (self, i)->step == length)
      *sample_at (self, kept++) = *sample_at (self, i);
  g_array_set_size (self->samples, kept);
}

/* The counts so far give way to it. */
static void
look_for_number (NornSeries *self, const NornGrid *matches)
{
  for (guint column = matches->columns; column-- > 0;)
    for (guint row = 0; row < matches->rows; row++)
      if (!isnan (norn_grid_at (matches, row, column)->number))
        {
          self->column = column;
          for (guint i = 0; i < self->samples->len; i++)
            sample_at (self, i)->values[0] = NAN;
          return;
        }
}

/* By row; NULL for one without a number. Other numbers are part of a name only where it takes them
 * to tell two rows apart. */
static GPtrArray *
name_rows (const NornSeries *self, const NornGrid *matches)
{
  g_autoptr (GHashTable) uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *names = g_ptr_array_new_full (matches->rows, g_free);
  gboolean has_twins = FALSE;

  for (guint row = 0; row < matches->rows; row++)
    {
      char *name = !isnan (norn_grid_at (matches, row, self->column)->number)
                       ? norn_grid_write_row (matches, row, FALSE, self->column)
                       : NULL;

      g_ptr_array_add (names, name);
      if (name != NULL)
        has_twins |= !g_hash_table_insert (uses, g_strdup (name),
                                           GINT_TO_POINTER (g_hash_table_contains (uses, name)));
    }
  for (guint row = 0; has_twins && row < matches->rows; row++)
    if (names->pdata[row] != NULL && g_hash_table_lookup (uses, names->pdata[row]) != NULL)
      {
        g_free (names->pdata[row]);
        names->pdata[row] = norn_grid_write_row (matches, row, TRUE, self->column);
      }
  return names;
}

/* Where several matches still share a line, it has the greatest. */
static void
take_numbers (NornSeries *self, NornGrid *matches, NornSample *sample)
{
  g_autoptr (GPtrArray) names = NULL;

  if (self->lines->len < NORN_MAX_LINES)
    norn_grid_sort (matches);
  names = name_rows (self, matches);
  for (guint row = 0; row < matches->rows; row++)
    {
      const char *name = g_ptr_array_index (names, row);
      guint line = self->lines->len;

      if (name == NULL)
        continue;
      if (!g_ptr_array_find_with_equal_func (self->lines, name, g_str_equal, &line)
          && line < NORN_MAX_LINES)
        g_ptr_array_add (self->lines, g_strdup (name));
      self->is_crowded |= line == NORN_MAX_LINES;
      if (line < NORN_MAX_LINES)
        sample->values[line] =
            fmax (sample->values[line], norn_grid_at (matches, row, self->column)->number);
    }
}

static void
take_sample (NornSeries *self, NornWorld *world, const NornRequest *clause, NornPlace place,
             GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornGrid) matches = norn_list_matches (world, place, clause, cancellable, &error);
  NornSample sample = { place.step, norn_world_time (world, place) };

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  for (guint line = 0; line < NORN_MAX_LINES; line++)
    sample.values[line] = NAN;
  if (matches != NULL && self->column == NORN_CHART_LAST_NUMBER)
    look_for_number (self, matches);
  if (matches != NULL && self->column < matches->columns)
    take_numbers (self, matches, &sample);
  else if (matches != NULL)
    sample.values[0] = matches->rows;
  else if (self->problem == NULL)
    self->problem = g_strdup (error->message);
  self->has_given_up = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  g_array_append_val (self->samples, sample);
}

static void
lay_out (NornSeries *self, const NornWorld *world)
{
  double last = norn_world_time (world, (NornPlace){ self->branch, self->length });
  guint count = self->samples->len;

  self->is_timed = norn_program_clock (norn_world_program (world)) != NULL && count > 0
                   && sample_at (self, 0)->time < last;
  for (guint i = 0; i < count; i++)
    self->is_timed &=
        sample_at (self, i)->time <= (i + 1 < count ? sample_at (self, i + 1)->time : last);
  self->end = (self->is_timed ? last : self->length) + 1;
  for (guint first = 0, end = 0; first < count; first = end)
    {
      double time = sample_at (self, first)->time, span;

      while (end < count && (end == first || sample_at (self, end)->time == time))
        end++;
      span = MIN ((end < count ? sample_at (self, end)->time : self->end) - time, 1);
      for (guint i = first; i < end; i++)
        sample_at (self, i)->x =
            self->is_timed ? time + span * (i - first) / (end - first) : sample_at (self, i)->step;
    }
}

void
norn_series_read (NornSeries *self, NornWorld *world, gint64 deadline, GCancellable *cancellable)
{
  g_autoptr (NornRequest) clause = norn_request_parse_clause (self->clause, NULL);
  gboolean has_time = TRUE;

  g_return_if_fail (clause != NULL);

  thin (self, norn_world_branch (world, self->branch).length);
  while (has_time && !norn_series_is_whole (self) && !g_cancellable_is_cancelled (cancellable))
    {
      guint32 step =
          self->samples->len > 0 ? MIN (last_step (self) + self->stride, self->length) : 0;

      take_sample (self, world, clause, (NornPlace){ self->branch, step }, cancellable);
      has_time = g_get_monotonic_time () < deadline;
    }
  lay_out (self, world);
}

gboolean
norn_series_is_whole (const NornSeries *self)
{
  return self->has_given_up || (self->samples->len > 0 && last_step (self) == self->length);
}

void
norn_series_reopen (NornSeries *self)
{
  if (!self->has_given_up && norn_series_is_whole (self))
    g_array_set_size (self->samples, self->samples->len - 1);
}

guint
norn_series_count_lines (const NornSeries *self)
{
  return MAX (self->lines->len, 1);
}

static const NornSample *
search (const NornSeries *self, gboolean by_step, double wanted)
{
  const NornSample *sample = norn_series_at (self, 0);

  for (guint count = self->samples->len; count > 1; count -= count / 2)
    {
      const NornSample *middle = sample + count / 2;

      if ((by_step ? middle->step : middle->x) <= wanted)
        sample = middle;
    }
  return sample;
}

const NornSample *
norn_series_find (const NornSeries *self, guint32 step)
{
  return search (self, TRUE, step);
}

/* After the last comes the end of the branch. */
static NornSample
follow (const NornSeries *self, const NornSample *sample)
{
  return sample->step < last_step (self) ? sample[1]
                                         : (NornSample){ self->length + 1, .x = self->end };
}

double
norn_series_place (const NornSeries *self, double step)
{
  const NornSample *sample = search (self, TRUE, step);
  NornSample next = follow (self, sample);

  return sample->x
         + (next.x - sample->x) * MIN ((step - sample->step) / (next.step - sample->step), 1);
}

guint32
norn_series_step_at (const NornSeries *self, double x)
{
  const NornSample *sample = search (self, FALSE, x);
  NornSample next = follow (self, sample);
  double step = sample->step + (next.step - sample->step) * (x - sample->x) / (next.x - sample->x);

  return step > 0 ? (guint32) MIN (step, self->length) : 0;
}
