#include "runtime/rules/pile.h"

#include "runtime/rules/weave.h"

/* The slots of a smaller table stay in the cache. */
#define MIN_GRID_SLOTS 2048
/* A grid may be as large as the slots would be, once they had doubled. */
#define CELLS_PER_SLOT 64

/* Whatever else a match has is worked out from its atoms. */
static bool
keeps_matches_apart (const NornNet *net, const NornJoin *join)
{
  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    {
      const NornLiteral *literal = &net->literals.at[i];

      for (uint32_t j = literal->operands.start; j < literal->operands.end; j++)
        if (literal->kind == NORN_LITERAL_ATOM && !literal->is_negated
            && net->marks.at[net->operands.at[j]] != NORN_NONE
            && !norn_weave_has_operand (net, join->operands, net->operands.at[j]))
          return false;
    }
  return true;
}

void
norn_net_allow_piles (NornNet *net)
{
  for (uint32_t i = 0; i < net->tables.count; i++)
    {
      NornTable *table = &net->tables.at[i];

      table->pile.is_allowed =
          (table->kind == NORN_TABLE_PLAIN || table->kind == NORN_TABLE_RESULTS)
          && table->rows.width > 0 && !table->is_in_knot;
      table->pile.is_distinct = table->origin == 0;
    }
  for (uint32_t i = 0; i < net->joins.count; i++)
    {
      const NornJoin *join = &net->joins.at[i];
      NornPile *pile = &net->tables.at[join->head].pile;

      pile->is_distinct &= !pile->is_derived && keeps_matches_apart (net, join);
      pile->is_derived = true;
    }
}

static NORN_INLINE void
mark_all (const NornPile *pile, const NornRows *rows, uint32_t width)
{
  for (uint32_t row = 0; row < rows->count; row++)
    norn_pile_mark (pile->marks.at, norn_grid_cell (&pile->grid, norn_rows_at (rows, row), width));
}

void
norn_table_try_grid (NornValues *values, NornTable *table, uint32_t extra)
{
  NornPile *pile = &table->pile;
  uint64_t slots = table->rows.slots.count;

  if (!NORN_FOR_TOOLS || !pile->is_allowed || slots < MIN_GRID_SLOTS)
    return;
  norn_array_free (values->allocator, &pile->marks);
  pile->grid = norn_grid_measure (&table->rows, UINT64_MAX, slots * CELLS_PER_SLOT);
  if (pile->grid.cells == 0
      || !norn_array_append (values->allocator, &pile->marks, NULL, pile->grid.cells / 64 + 1))
    {
      values->lacks_memory |= !norn_rows_reserve (values->allocator, &table->rows, extra);
      return;
    }
  NORN_WITH_WIDTH (table->rows.width, mark_all, pile, &table->rows);
  norn_array_free (values->allocator, &table->rows.slots);
  pile->has_been_dense = true;
}

bool
norn_table_expect_rows (NornValues *values, NornTable *table, uint32_t extra)
{
  if (!norn_table_is_pile (table))
    return norn_rows_reserve (values->allocator, &table->rows, extra);
  table->pile.expected = norn_max (table->pile.expected, table->rows.count + extra);
  return norn_rows_reserve_words (values->allocator, &table->rows, extra);
}
