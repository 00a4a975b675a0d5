#include "analysis/tally.h"

#include "compiler/build.h"
#include "runtime/ties/overlap.h"

typedef struct
{
  GArray *tallies;
  GHashTable *indices; /* from a NornTally's names */
} Counter;

/* A world keeps each name once, so pointers can stand for names. */
static guint
hash_names (gconstpointer data)
{
  const NornTally *tally = data;

  return (g_direct_hash (tally->tag) * 31 + g_direct_hash (tally->label)) * 31 + tally->storyline;
}

static gboolean
equal_names (gconstpointer a, gconstpointer b)
{
  const NornTally *left = a, *right = b;

  return left->tag == right->tag && left->label == right->label
         && left->storyline == right->storyline;
}

static Counter
begin_counting (void)
{
  return (Counter){ g_array_new (FALSE, FALSE, sizeof (NornTally)),
                    g_hash_table_new_full (hash_names, equal_names, g_free, NULL) };
}

static void
count (Counter *counter, NornTally tally)
{
  gpointer index;

  if (g_hash_table_lookup_extended (counter->indices, &tally, NULL, &index))
    {
      g_array_index (counter->tallies, NornTally, GPOINTER_TO_UINT (index)).copies += tally.copies;
      return;
    }
  g_hash_table_insert (counter->indices, g_memdup2 (&tally, sizeof tally),
                       GUINT_TO_POINTER (counter->tallies->len));
  g_array_append_val (counter->tallies, tally);
}

static GArray *
finish_counting (Counter *counter, gboolean keeps_losses)
{
  guint kept = 0;

  for (guint i = 0; i < counter->tallies->len; i++)
    {
      NornTally tally = g_array_index (counter->tallies, NornTally, i);

      if (tally.copies > 0 || (tally.copies < 0 && keeps_losses))
        g_array_index (counter->tallies, NornTally, kept++) = tally;
    }
  g_hash_table_unref (counter->indices);
  return g_array_set_size (counter->tallies, kept);
}

/* Oldest first, and else as the sources first name them, which is how their text is laid out. */
static gint
compare_labels (gconstpointer a, gconstpointer b, gpointer unused)
{
  const NornLabel *left = a, *right = b;

  if (left->step != right->step)
    return left->step < right->step ? -1 : 1;
  return (left->label > right->label) - (left->label < right->label);
}

static void
count_world (Counter *counter, const NornWorld *world, int sign)
{
  g_autoptr (GArray) tallies = norn_tally_world (world, NORN_NONE);

  for (guint i = 0; i < tallies->len; i++)
    {
      NornTally tally = g_array_index (tallies, NornTally, i);

      tally.copies *= sign;
      count (counter, tally);
    }
}

static void
count_change (void *counter, guint32 storyline, const char *tag, const char *label, int32_t copies)
{
  count (counter, (NornTally){ tag, label, copies, .storyline = storyline });
}

gboolean
norn_is_variable (const NornProgram *program, const char *tag)
{
  const NornTie *tie = norn_overlap_find_tag (program, tag);

  return tie != NULL && tie->is_variable;
}

GArray *
norn_tally_world (const NornWorld *world, guint32 storyline)
{
  GArray *tallies = g_array_new (FALSE, FALSE, sizeof (NornTally));
  NornLabels labels;

  norn_need_memory (norn_world_count_labels (world, storyline, &labels) == NORN_OK);
  for (size_t first = 0, end = 0; first < labels.count; first = end)
    {
      while (end < labels.count && labels.at[end].tag == labels.at[first].tag
             && labels.at[end].storyline == labels.at[first].storyline)
        end++;
      g_qsort_with_data (labels.at + first, (gint) (end - first), sizeof *labels.at, compare_labels,
                         NULL);
    }
  for (size_t i = 0; i < labels.count; i++)
    {
      NornTally tally = { labels.at[i].tag, labels.at[i].label, labels.at[i].copies,
                          labels.at[i].step, labels.at[i].storyline };

      g_array_append_val (tallies, tally);
    }
  norn_world_free_labels (world, &labels);
  return tallies;
}

GArray *
norn_tally_surplus (NornWorld *world, NornPlace place, NornPlace other)
{
  Counter counter = begin_counting ();

  norn_world_seek (world, place);
  count_world (&counter, world, 1);
  norn_world_seek (world, other);
  count_world (&counter, world, -1);
  norn_world_seek (world, place);
  return finish_counting (&counter, FALSE);
}

GArray *
norn_tally_step (const NornWorld *world, NornPlace place)
{
  Counter counter = begin_counting ();

  norn_world_visit_changes (world, place, count_change, &counter);
  return finish_counting (&counter, TRUE);
}
