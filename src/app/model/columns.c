#include "app/model/columns.h"

#include <math.h>

struct NornColumns
{
  GArray *all; /* of NornColumn */
};

static NornColumn *
last_of (const NornColumns *self)
{
  return &g_array_index (self->all, NornColumn, self->all->len - 1);
}

NornColumns *
norn_columns_new (const NornColumns *parent, guint32 fork)
{
  NornColumns *self = g_new (NornColumns, 1);

  self->all = g_array_new (FALSE, TRUE, sizeof (NornColumn));
  if (parent == NULL)
    g_array_set_size (self->all, 1);
  else
    g_array_append_vals (self->all, parent->all->data, norn_columns_find (parent, fork) + 1);
  last_of (self)->last = MIN (last_of (self)->last, fork);
  return self;
}

void
norn_columns_free (NornColumns *self)
{
  g_array_unref (self->all);
  g_free (self);
}

/* A tick comes before every storyline, and the start after them all. */
static gint64
rank_step (const NornWorld *world, NornPlace place, const guint32 *ranks)
{
  NornStepInfo step;

  if (place.step == 0)
    return G_MAXINT64;
  step = norn_world_step_info (world, place);
  return step.kind == NORN_STEP_TICK ? -1 : (gint64) ranks[step.storyline];
}

void
norn_columns_extend (NornColumns *self, const NornWorld *world, NornPlace end, const guint32 *ranks)
{
  NornPlace place = { end.branch, norn_columns_length (self) };
  gint64 before = rank_step (world, place, ranks);

  while (place.step++ < end.step)
    {
      gint64 rank = rank_step (world, place, ranks);

      if (rank <= before)
        g_array_append_vals (self->all, &(NornColumn){ place.step, .has_tick = rank < 0 }, 1);
      last_of (self)->last = place.step;
      before = rank;
    }
}

guint
norn_columns_last (const NornColumns *self)
{
  return self->all->len - 1;
}

guint32
norn_columns_length (const NornColumns *self)
{
  return last_of (self)->last;
}

NornColumn
norn_columns_get (const NornColumns *self, guint column)
{
  return g_array_index (self->all, NornColumn, column);
}

guint
norn_columns_find (const NornColumns *self, guint32 step)
{
  guint low = 0, high = norn_columns_last (self);

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (norn_columns_get (self, middle).last < step)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

double
norn_columns_position (const NornColumns *self, double step)
{
  guint index;
  NornColumn column;
  double taken;

  step = MIN (step, norn_columns_length (self));
  if (step <= 0)
    return step;
  index = norn_columns_find (self, (guint32) ceil (step));
  column = norn_columns_get (self, index);
  taken = step - (column.first - 1);
  if (!column.has_tick)
    return index - 1 + taken / (column.last - column.first + 1);
  if (taken <= 1)
    return index - 1 + taken * NORN_TICK_SHARE;
  return index - 1 + NORN_TICK_SHARE
         + (1 - NORN_TICK_SHARE) * (taken - 1) / (column.last - column.first);
}

double
norn_columns_step_at (const NornColumns *self, double position)
{
  NornColumn column;
  double part = position - floor (position);

  if (position < 0)
    return position;
  if (position >= norn_columns_last (self))
    return norn_columns_length (self) + (position - norn_columns_last (self));
  column = norn_columns_get (self, (guint) position + 1);
  /* A round in which nothing occurred belongs to its tick. */
  if (!column.has_tick || column.first == column.last)
    return column.first - 1 + part * (column.last - column.first + 1);
  if (part < NORN_TICK_SHARE)
    return column.first - 1 + part / NORN_TICK_SHARE;
  return column.first
         + (part - NORN_TICK_SHARE) / (1 - NORN_TICK_SHARE) * (column.last - column.first);
}
