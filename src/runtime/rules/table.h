/* A table: the rows of a relation, or of something that the rules need on the way.
 *
 * A row is there while anything supports it. It *holds* only once the net has come to it and told
 * the rules that read it; only rows that hold are in the indexes, or seen by a join.
 */
#pragma once

#include "runtime/rules/aggregate.h"
#include "runtime/rules/grid.h"

/* The word after a row's values has these flags and two counts. */
enum
{
  NORN_ROW_HOLDS = 1,
  NORN_ROW_IN_BATCH = 2,
  NORN_ROW_ARRIVING = 4, /* these two: it is in that queue */
  NORN_ROW_LEAVING = 8,
  NORN_ROW_STATED = 16,
  /* Its supports that rest on older rows alone. It may count too few, which only costs time. */
  NORN_ROW_FOOTING = 32,
  NORN_ROW_FOOTINGS = 7 * NORN_ROW_FOOTING,
  NORN_ROW_SUPPORT = 256, /* all its supports, but for any past the most that fit */
};

#define NORN_MOST_SUPPORTS (UINT32_MAX / NORN_ROW_SUPPORT)

/* A settled table has room for this share of its rows again. */
#define NORN_HEADROOM 64

typedef enum
{
  NORN_TABLE_PLAIN,
  NORN_TABLE_GROUPS,  /* a rule with aggregates has these in a row: its groups (groups.h); */
  NORN_TABLE_RESULTS, /* a group and all its results, for rules to read; */
  NORN_TABLE_TALLIES, /* and for each aggregate, a group and a key, with a tally */
  NORN_TABLE_LINKS,   /* see levels.h */
} NornTableKind;

/* The passes that build an index. Each can stop anywhere. */
typedef enum
{
  NORN_INDEX_WANTED,
  NORN_INDEX_COUNTING, /* the rows of each bucket */
  NORN_INDEX_PLACING,  /* the buckets */
  NORN_INDEX_FILLING,
  NORN_INDEX_FILLING_BATCH,
  NORN_INDEX_BUILT,
} NornIndexPass;

/* The rows that hold, by the values in some of the first 64 columns. Until it is built it cannot be
 * read, and it starts again if a row comes or goes. */
typedef struct
{
  uint64_t columns;
  NornIndexPass pass;
  uint32_t next;         /* row or bucket of that pass */
  uint32_t entry_size;   /* an entry is a row's number, its other values, and its stamp if any */
  uint32_t keys;         /* how many buckets have entries */
  NornRows buckets;      /* for a key off the grid: that, and then its bucket */
  NornIndices entries;   /* each bucket's are together, those of an arriving batch last */
  NornIndices positions; /* by row: where in its bucket it is */
  NornGrid grid;         /* of its keys, if they were dense when it was built */
  NornIndices shelf;     /* a bucket for each cell of that */
  uint32_t spare[32];    /* by the power of two of its size: the first unused block, plus one */
} NornIndex;

enum
{
  NORN_BUCKET_START,
  NORN_BUCKET_COUNT,
  NORN_BUCKET_POWER,
  NORN_BUCKET_WORDS,
};

typedef struct
{
  NornIndices rows;
  uint32_t taken;
  bool is_scheduled;
} NornQueue;

/* See pile.h. */
typedef struct
{
  bool is_allowed, is_derived, is_distinct, has_been_dense;
  uint32_t expected; /* rows */
  NornGrid grid;
  NORN_ARRAY (uint64_t) marks; /* a bit for each cell; out of date once the rows have slots again */
} NornPile;

typedef struct
{
  NornTableKind kind;
  NornRows rows;
  uint32_t holding;
  NORN_ARRAY (NornIndex) indexes;
  NornQueue arriving, leaving;
  bool has_batch;   /* the net's is of its rows */
  bool has_dice;    /* or ever had */
  uint64_t scanned; /* the rows read for lack of an index, since the last was built */

  uint32_t stratum;
  bool is_in_knot;
  /* Where a row has these, or 0. A stamp tells when it came to hold, in a table that depends on
   * itself. An origin is where the sources state it, plus one. */
  uint32_t stamp, origin;
  NornRange triggers;
  bool is_watched; /* by an index, a stamp, an active join or the net's log, so its rows must queue
                    */

  uint32_t relation; /* the one whose facts it shows, or NORN_NONE */
  uint32_t shadowed; /* the one whose shadows it has (shadows.c), plus one; or 0 */
  NornRows changes;  /* of those, in this step: each with 1, 0 or -1 */

  /* For tallies. Those of Min and Max are kept as heaps, the best first. */
  NornOp op;
  uint32_t node;

  /* For groups. */
  uint32_t aggregates;
  bool keeps_only_best; /* of the members of Min and Max, since none has left yet */
  uint32_t outlet;      /* a join that would only copy the results to its head, or NORN_NONE */
  uint32_t links;       /* if they may depend on each other, the table that says how */
  NornIndices raised;   /* for that table: the places whose links must be looked at again, */
  uint64_t untied_at;   /* and the net's `inputs` when its groups last began afresh */
  NornPile pile;
} NornTable;

/* The row with these values, even if it does not hold; or NORN_NONE. It may hash a pile. */
uint32_t norn_table_find_any (NornValues *values, NornTable *table, const NornValue *fields);
/* The index on some columns, or NORN_NONE. */
uint32_t norn_table_find_index (const NornTable *table, uint64_t columns);
/* Finds it, or adds it unbuilt. NORN_NONE means no memory. */
uint32_t norn_table_want_index (NornValues *values, NornTable *table, uint64_t columns);
/* Goes on building it, through at most `turns` rows or buckets. Whether it is built by then. */
bool norn_table_build_index (NornValues *values, NornTable *table, uint32_t which, uint32_t turns);
/* Both of those. */
void norn_table_add_index (NornValues *values, NornTable *table, uint64_t columns, uint32_t turns);
/* Puts a row that has been marked as holding in the indexes, which may lack memory. */
void norn_table_index (NornValues *values, NornTable *table, uint32_t row);
void norn_table_hide (NornValues *values, NornTable *table, uint32_t row);
/* Fetches the buckets that up to NORN_LOOKAHEAD rows of a set belong in, going by their columns. */
void norn_index_expect (const NornIndex *index, const NornRows *rows, const uint32_t *which,
                        uint32_t count);
/* Makes room for a few more rows everywhere, so that the next change moves nothing. */
void norn_table_make_room (NornValues *values, NornTable *table);
void norn_table_free (const NornAllocator *allocator, NornTable *table);

/* Where a column that is not one of the index's own is in an entry. */
uint32_t norn_index_offset (const NornIndex *index, uint32_t column);

static inline bool
norn_columns_have (uint64_t columns, uint32_t column)
{
  return column < 64 && (columns >> column & 1);
}

/* With this much room from the first, norn_table_make_room() need move nothing. */
static inline uint32_t
norn_with_headroom (uint32_t count)
{
  return count + count / NORN_HEADROOM * 2;
}

/* Building an index costs about as much as three scans. */
static inline bool
norn_table_deserves_index (const NornTable *table)
{
  return table->scanned > (uint64_t) 3 * table->holding;
}

static inline bool
norn_table_is_heap (const NornTable *table)
{
  return table->kind == NORN_TABLE_TALLIES && table->rows.width <= 65 && norn_op_picks (table->op);
}

static inline uint32_t *
norn_table_state (const NornTable *table, uint32_t row)
{
  return norn_rows_extra (&table->rows, row);
}

static inline bool
norn_table_holds (const NornTable *table, uint32_t row)
{
  return row != NORN_NONE && (*norn_table_state (table, row) & NORN_ROW_HOLDS) != 0;
}

static NORN_INLINE void
norn_table_mark_holding (const NornValues *values, NornTable *table, uint32_t *words,
                         uint32_t width)
{
  for (uint32_t i = 0; i < width; i++)
    if (norn_is_dice (values, words[i]))
      table->has_dice = true;
  words[width] |= NORN_ROW_HOLDS;
  table->holding++;
}

/* The row with these values if it holds, or NORN_NONE. */
static inline uint32_t
norn_table_find (NornValues *values, NornTable *table, const NornValue *fields)
{
  uint32_t row = norn_table_find_any (values, table, fields);

  return norn_table_holds (table, row) ? row : NORN_NONE;
}

/* A key's bucket if it is on the shelf, or else NULL. `width` is the key's, here and below. */
static NORN_INLINE uint32_t *
norn_index_shelved (const NornIndex *index, const NornValue *key, uint32_t width)
{
  uint32_t cell = index->grid.cells > 0 ? norn_grid_cell (&index->grid, key, width) : NORN_NONE;

  return cell != NORN_NONE ? index->shelf.at + (size_t) cell * NORN_BUCKET_WORDS : NULL;
}

/* A key's bucket, which may be empty; or NULL. */
static NORN_INLINE uint32_t *
norn_index_bucket (const NornIndex *index, const NornValue *key, uint32_t width)
{
  uint32_t *shelved = norn_index_shelved (index, key, width), found;
  NornRows buckets;

  if (shelved != NULL)
    return shelved;
  buckets = norn_rows_borrow (&index->buckets, width);
  found = norn_rows_find (&buckets, key);
  return found != NORN_NONE ? norn_rows_extra (&buckets, found) : NULL;
}

/* The words of the entries that have a key. */
static inline NornRange
norn_index_find (const NornIndex *index, const NornValue *key)
{
  const uint32_t *bucket = norn_index_bucket (index, key, index->buckets.width);

  if (bucket == NULL)
    return (NornRange){ 0, 0 };
  return (NornRange){ bucket[NORN_BUCKET_START],
                      bucket[NORN_BUCKET_START] + bucket[NORN_BUCKET_COUNT] * index->entry_size };
}

/* Starts to look ahead for a key, in an index that has many. Returns a lead for the next. */
static NORN_INLINE uint32_t
norn_index_expect_key (const NornIndex *index, const NornValue *key, uint32_t width)
{
  uint32_t lead;

  if (index->grid.cells == 0)
    norn_rows_expect (&index->buckets, lead = norn_hash_words (key, width));
  else if ((lead = norn_grid_cell (&index->grid, key, width)) != NORN_NONE)
    NORN_PREFETCH (index->shelf.at + (size_t) lead * NORN_BUCKET_WORDS);
  return lead;
}

/* A bucket by its cell if there is a shelf, or else by its row. */
static inline uint32_t *
norn_index_bucket_at (const NornIndex *index, uint32_t number)
{
  return index->grid.cells > 0 ? index->shelf.at + (size_t) number * NORN_BUCKET_WORDS
                               : norn_rows_extra (&index->buckets, number);
}

/* The rest of looking ahead. It overwrites the leads. */
static inline void
norn_index_expect_buckets (const NornIndex *index, uint32_t *leads, uint32_t count)
{
  for (uint32_t i = 0; i < count && index->grid.cells == 0; i++)
    leads[i] = norn_rows_expect_row (&index->buckets, leads[i]);
  for (uint32_t i = 0; i < count; i++)
    if (leads[i] != NORN_NONE)
      NORN_PREFETCH (index->entries.at + norn_index_bucket_at (index, leads[i])[NORN_BUCKET_START]);
}

/* A tally is the two words after a row's state. */
static inline int64_t
norn_read_tally (const uint32_t *state)
{
  int64_t tally;

  memcpy (&tally, state + 1, sizeof tally);
  return tally;
}

static inline void
norn_add_tally (uint32_t *state, int64_t amount)
{
  amount += norn_read_tally (state);
  memcpy (state + 1, &amount, sizeof amount);
}
