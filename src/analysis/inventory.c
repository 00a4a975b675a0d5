#include "analysis/inventory.h"

#include <string.h>

#include "analysis/fact-text.h"
#include "analysis/tally.h"
#include "compiler/build.h"
#include "runtime/ties/overlap.h"

typedef struct
{
  const NornProgram *program;
  NornGrid *grid;
} Lister;

static void
clear_stock (gpointer data)
{
  g_free (((NornStock *) data)->name);
  norn_grid_unref (((NornStock *) data)->grid);
}

static void
add_stock (GArray *stocks, NornStockKind kind, const char *name, NornGrid *grid)
{
  norn_grid_sort (grid);
  if (grid->rows > 0)
    g_array_append_vals (stocks, &(NornStock){ kind, g_strdup (name), norn_grid_ref (grid) }, 1);
}

static void
stock_labels (GArray *stocks, const NornWorld *world, guint32 storyline)
{
  g_autoptr (GArray) tallies = norn_tally_world (world, storyline);
  g_autoptr (NornGrid) grid = norn_grid_new (3);

  grid->first_amount = 1;
  for (guint i = 0; i < tallies->len; i++)
    {
      const NornTally *tally = &g_array_index (tallies, NornTally, i);
      g_autofree char *copies = g_strdup_printf ("%" G_GINT64_FORMAT, tally->copies);

      norn_grid_add_row (grid);
      norn_grid_put (grid, 0, tally->tag);
      norn_grid_put (grid, 1, tally->label);
      norn_grid_put (grid, 2, copies);
    }
  add_stock (stocks, storyline != NORN_MAIN ? NORN_STOCK_STORYLINE : NORN_STOCK_MAIN,
             norn_world_storyline (world, storyline).name, grid);
}

static void
list_quest_fact (void *data, const NornQuestFact *fact, bool holds)
{
  const Lister *self = data;

  norn_grid_add_row (self->grid);
  for (guint i = 0; i < self->grid->columns; i++)
    norn_grid_put (
        self->grid, i,
        norn_catalog_text (&self->program->catalog,
                           self->program->questbook.objects.at[fact->objects[i]].declared.name));
}

/* One that is joined, or is a tag, is listed as that. */
static void
stock_quest_facts (GArray *stocks, const NornWorld *world, guint32 relation)
{
  const NornProgram *program = norn_world_program (world);
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_quest_relation, relation);
  g_autoptr (NornGrid) grid = norn_grid_new (norn_relation_arity (&program->questbook, relation));

  if (tie == NULL || (tie->tag == NORN_NONE && tie->relation == NORN_NONE))
    norn_world_visit_quest_facts (world, relation, list_quest_fact, &(Lister){ program, grid });
  add_stock (stocks, NORN_STOCK_QUESTS,
             norn_catalog_text (&program->catalog,
                                program->questbook.relations.at[relation].declared.name),
             grid);
}

static void
stock_facts (GArray *stocks, const NornWorld *world, guint32 relation, guint32 storyline)
{
  NornRelationInfo info = norn_world_relation (world, relation);
  const NornTie *tie =
      info.tag != NULL ? norn_overlap_find_tag (norn_world_program (world), info.tag) : NULL;
  g_autoptr (NornGrid) grid = norn_grid_new (info.fields);
  g_autoptr (NornFacts) facts = NULL;

  norn_need_memory (norn_overlap_list_facts (world, relation, storyline, &facts) == NORN_OK);
  for (guint32 i = 0; i < norn_facts_count (facts); i++)
    {
      const char *text = norn_facts_read (facts, i).text;
      g_auto (GStrv) fields = NULL;

      norn_need_memory (text != NULL);
      fields = norn_split_fields (text);
      if (tie != NULL && norn_tie_has_binding (tie, 0) && g_strv_length (fields) == 1)
        continue;
      norn_grid_add_row (grid);
      for (guint column = 0; column < grid->columns && fields[column] != NULL; column++)
        norn_grid_put (grid, column, fields[column]);
    }
  add_stock (stocks, NORN_STOCK_RULES, info.name, grid);
}

static gint
compare_stocks (gconstpointer a, gconstpointer b)
{
  const NornStock *left = a, *right = b;

  return left->kind != right->kind ? (int) left->kind - (int) right->kind
                                   : strcmp (left->name, right->name);
}

GArray *
norn_take_inventory (NornWorld *world, NornPlace place, guint32 storyline, guint32 realm,
                     GCancellable *cancellable, GError **error)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  g_autoptr (GArray) stocks = g_array_new (FALSE, FALSE, sizeof (NornStock));

  g_array_set_clear_func (stocks, clear_stock);
  if (!norn_visit_place (world, place, cancellable, error))
    return NULL;
  stock_labels (stocks, world, NORN_MAIN);
  if (storyline != NORN_MAIN)
    stock_labels (stocks, world, storyline);
  for (guint32 relation = 0; relation < book->relations.count; relation++)
    if (book->relations.at[relation].declared.realm == realm)
      stock_quest_facts (stocks, world, relation);
  for (guint32 relation = 0; relation < norn_world_count_relations (world); relation++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (!norn_world_relation (world, relation).is_hidden)
        stock_facts (stocks, world, relation, storyline);
    }
  g_array_sort (stocks, compare_stocks);
  return g_steal_pointer (&stocks);
}

static void
clear_pair (gpointer data)
{
  NornStockPair *pair = data;

  g_free (pair->name);
  g_clear_pointer (&pair->then, norn_grid_unref);
  g_clear_pointer (&pair->now, norn_grid_unref);
  g_array_unref (pair->pairings);
}

GArray *
norn_compare_inventories (const GArray *then, const GArray *now)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (NornStockPair));

  g_array_set_clear_func (pairs, clear_pair);
  for (guint old = 0, new = 0; old < then->len || new < now->len;)
    {
      int order = old < then->len && new < now->len ? compare_stocks (
                      &g_array_index (then, NornStock, old), &g_array_index (now, NornStock, new))
                                                    : (old >= then->len) - (new >= now->len);
      const NornStock *stock =
          order < 0 ? &g_array_index (then, NornStock, old) : &g_array_index (now, NornStock, new);
      NornStockPair pair = { stock->kind, g_strdup (stock->name) };

      if (order <= 0)
        pair.then = norn_grid_ref (g_array_index (then, NornStock, old++).grid);
      if (order >= 0)
        pair.now = norn_grid_ref (g_array_index (now, NornStock, new ++).grid);
      pair.pairings = norn_grid_align (pair.then, pair.now);
      g_array_append_val (pairs, pair);
    }
  return pairs;
}

guint32
norn_find_step_at_time (const NornWorld *world, NornPlace place, double time)
{
  guint32 step = 0;

  for (guint32 count = place.step + 1; count > 1; count -= count / 2)
    if (norn_world_time (world, (NornPlace){ place.branch, step + count / 2 }) <= time)
      step += count / 2;
  return step;
}
