#include "app/forecast/outlook.h"

#include <math.h>

#include "app/widgets/row-view.h"

/* Exact figures that differ by less than this differ only by rounding. */
#define ROUNDING 1e-9

typedef struct
{
  const NornOutlook *outlook;
  NornOrdering ordering;
  int sign;
} Sorter;

static void
clear_row (gpointer data)
{
  NornProspect *row = data;

  g_free (row->key);
  g_free (row->name);
}

NornOutlook *
norn_outlook_new (NornOutlookShape shape, const char *title)
{
  NornOutlook *self = g_new (NornOutlook, 1);

  *self = (NornOutlook){ shape, g_strdup (title), g_array_new (FALSE, FALSE, sizeof (NornProspect)),
                         g_ptr_array_new_with_free_func (g_free) };
  g_array_set_clear_func (self->rows, clear_row);
  return self;
}

void
norn_outlook_free (NornOutlook *self)
{
  g_free (self->title);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->labels);
  g_free (self);
}

NornProspect *
norn_outlook_add (NornOutlook *self, char *key, char *name)
{
  NornProspect row = {
    .group = self->groups,
    .now = { NAN, NAN, NAN },
    .before = { NAN, NAN, NAN },
    .mean_count = NAN,
    .first_step = NAN,
    .otherwise = NAN,
    .event = NORN_NONE,
    .quest = NORN_NONE,
    .example = { NORN_NONE },
  };

  row.key = key;
  row.name = name;
  g_array_append_val (self->rows, row);
  return &g_array_index (self->rows, NornProspect, self->rows->len - 1);
}

NornProspect *
norn_outlook_add_heading (NornOutlook *self, char *name)
{
  NornProspect *row;

  self->groups++;
  row = norn_outlook_add (self, NULL, name);
  row->is_heading = row->is_unsorted = TRUE;
  return row;
}

void
norn_outlook_compare (NornOutlook *self, const NornOutlook *earlier)
{
  g_autoptr (GHashTable) old = g_hash_table_new (g_str_hash, g_str_equal);

  if (earlier->shape != self->shape)
    return;
  for (guint i = 0; i < earlier->rows->len; i++)
    if (norn_outlook_at (earlier, i)->key != NULL)
      g_hash_table_insert (old, norn_outlook_at (earlier, i)->key,
                           (gpointer) norn_outlook_at (earlier, i));
  for (guint i = 0; i < self->rows->len; i++)
    {
      NornProspect *row = &g_array_index (self->rows, NornProspect, i);
      const NornProspect *found = row->key != NULL ? g_hash_table_lookup (old, row->key) : NULL;

      if (found != NULL)
        row->before = found->now;
      self->has_before |= !isnan (row->before.value);
    }
}

int
norn_prospect_trend (const NornProspect *row)
{
  double change = row->now.value - row->before.value;
  double luck = change > 0
                    ? hypot (row->now.value - row->now.low, row->before.high - row->before.value)
                    : hypot (row->now.high - row->now.value, row->before.value - row->before.low);

  return (change > luck + ROUNDING) - (change < -luck - ROUNDING);
}

/* What comes first has the least. */
static double
rank (const NornProspect *row, NornOrdering ordering)
{
  if (ordering == NORN_BY_CHANGE)
    return -fabs (row->now.value - row->before.value);
  if (ordering == NORN_BY_COUNT)
    return -row->mean_count;
  return ordering == NORN_BY_FIRST_STEP ? row->first_step : -row->now.value;
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorter *sorter = data;
  const NornProspect *one = norn_outlook_at (sorter->outlook, *(const guint *) a);
  const NornProspect *other = norn_outlook_at (sorter->outlook, *(const guint *) b);
  double x = rank (one, sorter->ordering), y = rank (other, sorter->ordering);

  if (one->group != other->group)
    return one->group < other->group ? -1 : 1;
  if (one->is_unsorted || other->is_unsorted)
    return other->is_unsorted - one->is_unsorted;
  if (sorter->ordering == NORN_BY_NAME)
    return sorter->sign * g_ascii_strcasecmp (one->name, other->name);
  if (isnan (x) || isnan (y))
    return (isnan (x) != 0) - (isnan (y) != 0);
  return sorter->sign * ((x > y) - (x < y));
}

GArray *
norn_outlook_arrange (const NornOutlook *self, const char *search, NornOrdering ordering,
                      gboolean is_reversed)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *folded = norn_search_fold (search);
  Sorter sorter = { self, ordering, is_reversed ? -1 : 1 };
  guint waiting_heading = G_MAXUINT;
  gboolean takes_group = FALSE;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const NornProspect *row = norn_outlook_at (self, i);

      if (row->is_heading)
        {
          takes_group = norn_search_matches (folded, row->name);
          waiting_heading = i;
        }
      else if (takes_group || norn_search_matches (folded, row->name))
        {
          if (waiting_heading != G_MAXUINT)
            g_array_append_val (order, waiting_heading);
          waiting_heading = G_MAXUINT;
          g_array_append_val (order, i);
        }
    }
  /* The sort is stable, so equals stay in source order. */
  g_array_sort_with_data (order, compare_rows, &sorter);
  return order;
}
