#include "app/model/fact-table.h"

#include <string.h>

#include "app/widgets/row-view.h"
#include "compiler/build.h"
#include "compiler/project.h"
#include "compiler/rules/request.h"
#include "runtime/ties/overlap.h"

struct NornFactTable
{
  GStringChunk *texts;
  GArray *facts;     /* of NornFact */
  GHashTable *gains; /* a set of texts, or NULL */
};

static void
clear_table (gpointer data)
{
  NornFactTable *self = data;

  g_string_chunk_free (self->texts);
  g_array_unref (self->facts);
  g_clear_pointer (&self->gains, g_hash_table_unref);
}

static NornFactTable *
new_table (void)
{
  NornFactTable *self = g_atomic_rc_box_new0 (NornFactTable);

  self->texts = g_string_chunk_new (4096);
  self->facts = g_array_new (FALSE, FALSE, sizeof (NornFact));
  return self;
}

/* Returns the table's copy of the text. */
static char *
add (NornFactTable *self, NornFact fact)
{
  char *text;

  norn_need_memory (fact.text != NULL);
  fact.text = text = g_string_chunk_insert (self->texts, fact.text);
  if (fact.dice != NULL)
    fact.dice = g_string_chunk_insert (self->texts, fact.dice);
  g_array_append_val (self->facts, fact);
  return text;
}

NornFactTable *
norn_fact_table_list (const NornWorld *world, guint32 relation, guint32 storyline)
{
  NornFactTable *self = new_table ();
  g_autoptr (NornFacts) facts = NULL;

  norn_need_memory (norn_overlap_list_facts (world, relation, storyline, &facts) != NORN_NO_MEMORY);
  for (guint32 i = 0; facts != NULL && i < norn_facts_count (facts); i++)
    add (self, norn_facts_read (facts, i));
  return self;
}

NornFactTable *
norn_fact_table_list_changes (const NornWorld *world, NornPlace place)
{
  NornFactTable *self = new_table ();
  g_autoptr (NornFacts) facts = NULL;

  norn_need_memory (norn_overlap_list_changes (world, place, &facts) == NORN_OK);
  self->gains = g_hash_table_new (g_str_hash, g_str_equal);
  for (int went = FALSE; went <= TRUE; went++)
    for (guint32 i = 0; i < norn_facts_count (facts); i++)
      {
        NornFact fact = norn_facts_read (facts, i);

        if (fact.went && went)
          add (self, fact);
        else if (!fact.went && !went)
          g_hash_table_add (self->gains, add (self, fact));
      }
  return self;
}

/* Adds `sign` to the balance of each fact that came after step `shared`, and takes it from each
 * that went. */
static void
add_up_changes (GHashTable *balances, const NornWorld *world, guint32 branch, guint32 shared,
                int sign)
{
  for (NornPlace place = { branch, norn_world_branch (world, branch).length }; place.step > shared;
       place.step--)
    {
      g_autoptr (NornFacts) facts = NULL;

      norn_need_memory (norn_overlap_list_changes (world, place, &facts) == NORN_OK);
      for (guint32 i = 0; i < norn_facts_count (facts); i++)
        {
          NornFact fact = norn_facts_read (facts, i);
          int *balance;

          norn_need_memory (fact.text != NULL);
          if ((balance = g_hash_table_lookup (balances, fact.text)) == NULL)
            g_hash_table_insert (balances, g_strdup (fact.text), balance = g_new0 (int, 1));
          *balance += fact.went ? -sign : sign;
        }
    }
}

NornFactTable *
norn_fact_table_list_surplus (const NornWorld *world, guint32 branch, guint32 other)
{
  g_autoptr (GHashTable) balances = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  guint32 shared = norn_world_last_shared_step (world, branch, other);
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();
  NornFactTable *self = new_table ();
  gpointer text, balance;
  GHashTableIter iter;

  add_up_changes (balances, world, branch, shared, 1);
  add_up_changes (balances, world, other, shared, -1);
  for (g_hash_table_iter_init (&iter, balances); g_hash_table_iter_next (&iter, &text, &balance);)
    if (*(int *) balance > 0)
      g_ptr_array_add (texts, text);
  g_ptr_array_sort (texts, norn_compare_paths);
  for (guint i = 0; i < texts->len; i++)
    add (self, (NornFact){ g_ptr_array_index (texts, i) });
  return self;
}

NornFactTable *
norn_fact_table_search (const NornFactTable *table, const char *folded)
{
  NornFactTable *self = new_table ();

  for (guint i = 0; i < table->facts->len; i++)
    if (norn_search_matches (folded, norn_fact_table_read (table, i).text))
      add (self, norn_fact_table_read (table, i));
  return self;
}

NornFactTable *
norn_fact_table_ref (NornFactTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

void
norn_fact_table_unref (NornFactTable *table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

guint
norn_fact_table_count (const NornFactTable *table)
{
  return table != NULL ? table->facts->len : 0;
}

guint
norn_fact_table_find (const NornFactTable *table, const char *text)
{
  guint index = norn_fact_table_count (table);

  while (index-- > 0 && strcmp (norn_fact_table_read (table, index).text, text) != 0)
    continue;
  return index;
}

gboolean
norn_fact_table_has_gain (const NornFactTable *table, const char *text)
{
  return table != NULL && table->gains != NULL && g_hash_table_contains (table->gains, text);
}

NornFact
norn_fact_table_read (const NornFactTable *table, guint index)
{
  return g_array_index (table->facts, NornFact, index);
}
