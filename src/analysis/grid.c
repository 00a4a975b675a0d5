#include "analysis/grid.h"

#include <math.h>
#include <string.h>

/* The pairings of rows about one thing. */
typedef struct
{
  GQueue went, came;
} Kin;

double
norn_read_number (const char *text)
{
  double number;
  char *end;

  if (!g_ascii_isdigit (text[*text == '-']))
    return NAN;
  number = g_ascii_strtod (text, &end);
  if (*end == '/')
    number /= g_ascii_strtod (end + 1, &end);
  return *end == '\0' && isfinite (number) ? number : NAN;
}

static void
clear_grid (gpointer data)
{
  NornGrid *self = data;

  g_array_unref (self->data);
  g_string_chunk_free (self->texts);
}

NornGrid *
norn_grid_new (guint columns)
{
  NornGrid *self = g_atomic_rc_box_new (NornGrid);

  *self = (NornGrid){ columns, 0, columns, g_array_new (FALSE, FALSE, sizeof (NornDatum)),
                      g_string_chunk_new (256) };
  return self;
}

NornGrid *
norn_grid_ref (NornGrid *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
norn_grid_unref (NornGrid *self)
{
  g_atomic_rc_box_release_full (self, clear_grid);
}

void
norn_grid_add_row (NornGrid *self)
{
  for (guint column = 0; column < self->columns; column++)
    g_array_append_vals (self->data, &(NornDatum){ "", NAN }, 1);
  self->rows++;
}

void
norn_grid_put (NornGrid *self, guint column, const char *text)
{
  g_array_index (self->data, NornDatum, self->data->len - self->columns + column) =
      (NornDatum){ g_string_chunk_insert (self->texts, text), norn_read_number (text) };
}

static int
compare_data (const NornDatum *a, const NornDatum *b)
{
  if (!isnan (a->number) != !isnan (b->number))
    return isnan (a->number) ? 1 : -1;
  if (a->number < b->number || a->number > b->number)
    return a->number < b->number ? -1 : 1;
  return strcmp (a->text, b->text);
}

static gint
compare_rows (gconstpointer a, gconstpointer b, gpointer columns)
{
  int order = 0;

  for (guint column = 0; column < GPOINTER_TO_UINT (columns) && order == 0; column++)
    order = compare_data ((const NornDatum *) a + column, (const NornDatum *) b + column);
  return order;
}

void
norn_grid_sort (NornGrid *self)
{
  if (self->data->len > 0)
    g_qsort_with_data (self->data->data, (gint) self->rows, self->columns * sizeof (NornDatum),
                       compare_rows, GUINT_TO_POINTER (self->columns));
}

static gboolean
is_amount (const NornGrid *self, guint row, guint column)
{
  return column >= self->first_amount || !isnan (norn_grid_at (self, row, column)->number);
}

char *
norn_grid_write_row (const NornGrid *self, guint row, gboolean with_amounts, guint skipped)
{
  GString *text = g_string_new (NULL);

  for (guint column = 0; column < self->columns; column++)
    {
      const char *value = norn_grid_at (self, row, column)->text;

      if (*value != '\0' && column != skipped && (with_amounts || !is_amount (self, row, column)))
        g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", value);
    }
  return g_string_free (text, FALSE);
}

static void
free_kin (gpointer data)
{
  g_queue_clear (&((Kin *) data)->went);
  g_queue_clear (&((Kin *) data)->came);
  g_free (data);
}

/* The same for rows that differ only in amounts. */
static char *
write_key (const NornGrid *self, guint row)
{
  GString *key = g_string_new (NULL);

  for (guint column = 0; column < self->columns; column++)
    g_string_append_c (g_string_append (key, is_amount (self, row, column)
                                                 ? "0"
                                                 : norn_grid_at (self, row, column)->text),
                       '\n');
  return g_string_free (key, FALSE);
}

static GHashTable *
find_kin (GArray *pairings, const NornGrid *then, const NornGrid *now)
{
  GHashTable *by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_kin);

  for (guint i = 0; i < pairings->len; i++)
    {
      NornPairing *pairing = &g_array_index (pairings, NornPairing, i);
      gboolean went = pairing->fate == NORN_FATE_WENT;
      g_autofree char *key = NULL;
      Kin *kin;

      if (pairing->fate == NORN_FATE_STAYED)
        continue;
      key = went ? write_key (then, pairing->then) : write_key (now, pairing->now);
      if ((kin = g_hash_table_lookup (by_key, key)) == NULL)
        g_hash_table_insert (by_key, g_steal_pointer (&key), kin = g_new0 (Kin, 1));
      g_queue_push_tail (went ? &kin->went : &kin->came, pairing);
    }
  return by_key;
}

/* A row that changed takes the place that it has now. */
static void
pair_changes (GArray *pairings, const NornGrid *then, const NornGrid *now)
{
  g_autoptr (GHashTable) by_key = find_kin (pairings, then, now);
  GHashTableIter iter;
  guint kept = 0;
  gpointer value;

  for (g_hash_table_iter_init (&iter, by_key); g_hash_table_iter_next (&iter, NULL, &value);)
    for (Kin *kin = value; kin->went.length == kin->came.length && kin->went.length > 0;)
      {
        NornPairing *went = g_queue_pop_head (&kin->went), *came = g_queue_pop_head (&kin->came);

        *came = (NornPairing){ NORN_FATE_CHANGED, went->then, came->now };
        went->then = G_MAXUINT;
      }
  for (guint i = 0; i < pairings->len; i++)
    {
      NornPairing pairing = g_array_index (pairings, NornPairing, i);

      if (pairing.then != G_MAXUINT || pairing.now != G_MAXUINT)
        g_array_index (pairings, NornPairing, kept++) = pairing;
    }
  g_array_set_size (pairings, kept);
}

GArray *
norn_grid_align (const NornGrid *then, const NornGrid *now)
{
  GArray *pairings = g_array_new (FALSE, FALSE, sizeof (NornPairing));
  guint then_rows = then != NULL ? then->rows : 0, now_rows = now != NULL ? now->rows : 0;

  for (guint old = 0, new = 0; old < then_rows || new < now_rows;)
    {
      NornPairing pairing = { NORN_FATE_STAYED, G_MAXUINT, G_MAXUINT };
      int order = (old >= then_rows) - (new >= now_rows);

      if (old < then_rows && new < now_rows && now->columns > 0)
        order = compare_rows (norn_grid_at (then, old, 0), norn_grid_at (now, new, 0),
                              GUINT_TO_POINTER (now->columns));
      if (order != 0)
        pairing.fate = order < 0 ? NORN_FATE_WENT : NORN_FATE_CAME;
      if (order <= 0)
        pairing.then = old++;
      if (order >= 0)
        pairing.now = new ++;
      g_array_append_val (pairings, pairing);
    }
  if (then_rows > 0 && now_rows > 0)
    pair_changes (pairings, then, now);
  return pairings;
}
