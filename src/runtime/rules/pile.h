/* Where no change is expected, a table is hashed only so that a row is not added twice, which costs
 * a miss of the cache for each. So while there is a cheaper way to tell that a row is new, the
 * table is a *pile*: its rows have no slots. There are three such ways.
 *
 * - *Distinct*: all its rows come from one join, whose head keeps all that tells matches apart.
 * - *In order*: the first column never falls, as when facts are written hero by hero. Then only the
 *   last few rows can be the same.
 * - *Dense*: it has a bit for each cell of a grid (grid.h). That does not say where a row is, so
 * further supports go uncounted, and if one is taken after all, the net must be made anew.
 *
 * Anything that reserves room in the rows hashes them, and so ends the pile.
 */
#pragma once

#include "runtime/rules/net.h"

/* The most rows with the same first value in a pile that is in order. */
#define NORN_MAX_PILED_RUN 16

/* For a hashed table that lacks the slots for `extra` more rows. A large one becomes a pile if it
 * is dense by now, and else gets them. */
void norn_table_try_grid (NornValues *values, NornTable *table, uint32_t extra);
/* Makes room for `extra` more rows, and leaves a pile as it is. */
bool norn_table_expect_rows (NornValues *values, NornTable *table, uint32_t extra);

/* The same, but it ends a pile, with slots for all the rows that have been expected. */
static NORN_INLINE bool
norn_table_hash (NornValues *values, NornTable *table, uint32_t extra)
{
  uint32_t count = table->rows.count;

  if (table->rows.slots.count == 0)
    extra = norn_max (count + extra, table->pile.expected) - count;
  return norn_rows_reserve (values->allocator, &table->rows, extra);
}

static NORN_INLINE bool
norn_table_is_pile (const NornTable *table)
{
  return NORN_FOR_TOOLS && table->pile.is_allowed && table->rows.slots.count == 0;
}

/* To be called before a support is taken from a table. */
static inline void
norn_net_expect_loss (NornNet *net, NornTable *table)
{
  if (!NORN_FOR_TOOLS)
    return;
  table->pile.is_allowed = false;
  net->lacks_counts |= table->pile.has_been_dense;
  net->is_worn_out |= net->lacks_counts;
}

/* For a dense pile. False if the cell was marked already. */
static NORN_INLINE bool
norn_pile_mark (uint64_t *marks, uint32_t cell)
{
  uint64_t word = marks[cell / 64];

  marks[cell / 64] = word | UINT64_C (1) << cell % 64;
  return (word >> cell % 64 & 1) == 0;
}

/* Finds or adds, in a pile that is in order and has room. NORN_NONE if that would end its order. */
static NORN_INLINE uint32_t
norn_pile_put_in_order (NornRows *rows, const NornValue *key)
{
  for (uint32_t row = rows->count; row-- > 0;)
    {
      const uint32_t *words = norn_rows_at (rows, row);

      if (words[0] < key[0])
        break;
      if (words[0] > key[0] || rows->count - row == NORN_MAX_PILED_RUN)
        return NORN_NONE;
      if (norn_words_equal (words, key, rows->width))
        return row;
    }
  return norn_rows_append (rows, key);
}
