/* Counting the supports of rows, and queueing the rows that this changes. */
#pragma once

#include "runtime/rules/pile.h"
#include "runtime/rules/tasks.h"

/* Adds or takes a support that uses no row of the table's stratum. */
void norn_net_support (NornNet *net, uint32_t table, const NornValue *values, int sign);
/* Takes all of a row's, and tells nobody. */
void norn_net_take_supports (NornNet *net, NornTable *table, uint32_t row);

/* `state` is the row's. */
static NORN_INLINE void
norn_net_enqueue_at (NornNet *net, NornTable *table, uint32_t row, uint32_t *state, uint32_t flag)
{
  NornQueue *queue = flag == NORN_ROW_ARRIVING ? &table->arriving : &table->leaving;

  if ((*state & flag) != 0)
    return;
  *state |= flag;
  if (!norn_array_push (net->values->allocator, &queue->rows, row))
    net->values->lacks_memory = true;
  if (!queue->is_scheduled)
    norn_net_schedule_queue (net, table, queue);
}

static inline void
norn_net_enqueue (NornNet *net, NornTable *table, uint32_t row, uint32_t flag)
{
  norn_net_enqueue_at (net, table, row, norn_table_state (table, row), flag);
}

static inline void
norn_row_drop_if_unused (NornTable *table, uint32_t row)
{
  if ((*norn_table_state (table, row) & ~(uint32_t) NORN_ROW_FOOTINGS) == 0)
    norn_rows_remove (&table->rows, row);
}

static inline bool
norn_row_must_leave (const NornTable *table, uint32_t state)
{
  return table->stamp != 0 ? (state & NORN_ROW_FOOTINGS) == 0 : state < NORN_ROW_SUPPORT;
}

/* Supports wait to be counted together, so that their cache misses overlap. Each is these words and
 * then a row's values, and for a group its members. */
enum
{
  NORN_PENDING_HASH,
  NORN_PENDING_RANK,
  NORN_PENDING_COUNT,
  NORN_PENDING_VALUES,
};

/* A net has room for one of these at a time. A dense pile (pile.h) needs none of that: the values
 * are written after its last row, and stay there if they are new. */
typedef struct
{
  NornNet *net;
  NornTable *table;
  int sign;
  bool is_alone; /* nothing else changes the table meanwhile */
  bool hashes;   /* as they come. A table without slots may have no use for that */
  uint32_t *next, *last;
  uint64_t *marks; /* a dense pile's, or NULL */
} NornPending;

/* False means no memory. */
bool norn_pending_begin (NornPending *pending, NornNet *net, uint32_t table, int sign,
                         bool is_alone);
void norn_pending_flush (NornPending *pending);
/* Ends a dense pile, for the next support is off its grid. */
void norn_pending_spill (NornPending *pending);

/* Writes the next support's values: those of `row`, but for one column. */
static NORN_INLINE void
norn_pending_write (NornPending *pending, const NornValue *row, uint32_t column, NornValue value,
                    uint32_t width)
{
  for (uint32_t i = 0; i < width; i++)
    pending->next[NORN_PENDING_VALUES + i] = i == column ? value : row[i];
}

/* Takes `count` supports whose values have been written at `next`. `rank` is the latest stamp among
 * the rows that one of them uses. `width` and `aggregates` are the table's. */
static NORN_INLINE void
norn_pending_add (NornPending *pending, uint32_t rank, uint32_t count, uint32_t width,
                  uint32_t aggregates)
{
  uint32_t *support = pending->next;

  if (NORN_FOR_TOOLS && pending->marks != NULL)
    {
      uint32_t cell =
          norn_grid_cell (&pending->table->pile.grid, support + NORN_PENDING_VALUES, width);

      if (cell != NORN_NONE)
        {
          /* Whether a row is new is hard to predict, so there is no branch on that. */
          pending->next +=
              pending->table->rows.stride & (0U - norn_pile_mark (pending->marks, cell));
          if (pending->next > pending->last)
            norn_pending_flush (pending);
          return;
        }
      norn_pending_spill (pending);
      support = pending->next;
    }
  if (pending->hashes)
    norn_rows_expect (&pending->table->rows, support[NORN_PENDING_HASH] = norn_hash_words (
                                                 support + NORN_PENDING_VALUES, width));
  support[NORN_PENDING_RANK] = rank;
  support[NORN_PENDING_COUNT] = count;
  pending->next = support + NORN_PENDING_VALUES + width + aggregates;
  if (support == pending->last)
    norn_pending_flush (pending);
}
