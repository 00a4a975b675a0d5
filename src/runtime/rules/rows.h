/* A hashed set of rows of one size. A row is its key and then its owner's own words, and keeps its
 * number until it is removed.
 *
 * The slots are probed in order. One holds a row's number plus one, and in the bits that this does
 * not need, more of the row's hash, so that few probes have to fetch a row.
 */
#pragma once

#include <string.h>

#include "runtime/rules/pool.h"

/* All zero but for `width` and `stride` is an empty set. `stride` is at least 1. */
typedef struct
{
  uint32_t width, stride; /* the words of a key, and of a whole row */
  NornIndices words;      /* it counts whole rows, not words */
  NornIndices slots;
  uint32_t count;
  uint32_t first_free; /* plus one. A removed row is zero but for the link in its first word */
} NornRows;

bool norn_rows_grow (const NornAllocator *allocator, NornRows *rows, uint32_t extra);
/* Finds or adds. NORN_NONE means no memory. */
uint32_t norn_rows_add (const NornAllocator *allocator, NornRows *rows, const uint32_t *key);
void norn_rows_remove (NornRows *rows, uint32_t row);
void norn_rows_free (const NornAllocator *allocator, NornRows *rows);

static NORN_APART_INLINE NornRows
norn_rows_new (uint32_t width, uint32_t extra_words)
{
  return (NornRows){ width, norn_max (width + extra_words, 1) };
}

static NORN_INLINE bool
norn_slots_are_roomy (size_t slots, size_t rows)
{
  return rows * 10 <= slots * 7;
}

/* Makes room for `extra` more rows. */
static NORN_INLINE bool
norn_rows_reserve (const NornAllocator *allocator, NornRows *rows, uint32_t extra)
{
  size_t needed = (size_t) rows->count + extra;

  return (needed <= rows->words.capacity && norn_slots_are_roomy (rows->slots.count, needed))
         || norn_rows_grow (allocator, rows, extra);
}

/* The same for norn_rows_append(), which needs no slots. */
static NORN_INLINE bool
norn_rows_reserve_words (const NornAllocator *allocator, NornRows *rows, uint32_t extra)
{
  size_t needed = (size_t) rows->count + extra;

  return needed <= rows->words.capacity
         || norn_array_grow (allocator, &rows->words, rows->stride * sizeof (uint32_t),
                             needed - rows->words.count);
}

/* A copy to work on in a loop, which the compiler can keep in registers and knows the width of. If
 * rows are added to it, it must be assigned back. */
static NORN_INLINE NornRows
norn_rows_borrow (const NornRows *rows, uint32_t width)
{
  NornRows copy = *rows;

  copy.width = width;
  return copy;
}

static NORN_INLINE uint32_t *
norn_rows_at (const NornRows *rows, uint32_t row)
{
  return rows->words.at + (size_t) row * rows->stride;
}

/* The owner's words. */
static NORN_INLINE uint32_t *
norn_rows_extra (const NornRows *rows, uint32_t row)
{
  return norn_rows_at (rows, row) + rows->width;
}

static NORN_INLINE uint32_t
norn_rows_hash (const NornRows *rows, const uint32_t *key)
{
  return norn_hash_words (key, rows->width);
}

/* The slot that has a key, or the empty one where it belongs. There must be slots. `probe` is the
 * hash, or where norn_rows_skip() has got to. */
static NORN_INLINE uint32_t *
norn_rows_probe (const NornRows *rows, const uint32_t *key, uint32_t hash, uint32_t probe)
{
  uint32_t mask = rows->slots.count - 1;

  for (;; probe++)
    {
      uint32_t *slot = &rows->slots.at[probe & mask];

      if (*slot == 0
          || ((*slot ^ hash) <= mask
              && norn_words_equal (norn_rows_at (rows, (*slot & mask) - 1), key, rows->width)))
        return slot;
    }
}

static NORN_INLINE uint32_t
norn_rows_find (const NornRows *rows, const uint32_t *key)
{
  uint32_t hash = norn_rows_hash (rows, key);

  return rows->count > 0 ? (*norn_rows_probe (rows, key, hash, hash) & (rows->slots.count - 1)) - 1
                         : NORN_NONE;
}

/* Gives a row a key, and zero for its own words. */
static NORN_INLINE void
norn_rows_write (const NornRows *rows, uint32_t row, const uint32_t *key)
{
  uint32_t *words = norn_rows_at (rows, row), width = rows->width, stride = rows->stride;

  /* A loop of unknown length would cost more than the few words that most rows have. */
  words[stride - 1] = words[norn_min (width, stride - 1)] = 0;
  if (stride > width + 2)
    memset (words + width, 0, (stride - width) * sizeof *words);
  for (uint32_t i = 0; i < width; i++)
    words[i] = key[i];
}

/* Adds a row that is known to be new to a set that has no slots yet. Nothing can be found in it
 * until norn_rows_reserve() has made them. */
static NORN_INLINE uint32_t
norn_rows_append (NornRows *rows, const uint32_t *key)
{
  norn_rows_write (rows, rows->count, key);
  rows->words.count++;
  return rows->count++;
}

/* Finds or adds, in room that has been reserved. */
static NORN_INLINE uint32_t
norn_rows_put_from (NornRows *rows, const uint32_t *key, uint32_t hash, uint32_t probe)
{
  uint32_t *slot = norn_rows_probe (rows, key, hash, probe), mask = rows->slots.count - 1;
  uint32_t row = rows->first_free - 1;

  if (*slot != 0)
    return (*slot & mask) - 1;
  if (row != NORN_NONE)
    rows->first_free = *norn_rows_at (rows, row);
  else
    row = rows->words.count++;
  norn_rows_write (rows, row, key);
  *slot = (hash & ~mask) | (row + 1);
  rows->count++;
  return row;
}

static NORN_INLINE uint32_t
norn_rows_put (NornRows *rows, const uint32_t *key, uint32_t hash)
{
  return norn_rows_put_from (rows, key, hash, hash);
}

/* A set with fewer rows stays in the cache. */
#define NORN_UNCACHED_ROWS 16384
/* How many lookups overlap. */
#define NORN_LOOKAHEAD 32

/* A lookup misses the cache twice, for its slot and for its row. A batch overlaps those waits by
 * calling the first of these for all its hashes, and then the second. */
static NORN_INLINE void
norn_rows_expect (const NornRows *rows, uint32_t hash)
{
  NORN_PREFETCH (&rows->slots.at[hash & (rows->slots.count - 1)]);
}

/* The first probe that finds no row, or one that may have this hash. */
static NORN_INLINE uint32_t
norn_rows_skip (const NornRows *rows, uint32_t hash)
{
  uint32_t mask = rows->slots.count - 1, probe = hash, slot;

  while ((slot = rows->slots.at[probe & mask]) != 0 && (slot ^ hash) > mask)
    probe++;
  return probe;
}

/* Returns the row that is at a probe, or NORN_NONE. */
static NORN_INLINE uint32_t
norn_rows_expect_at (const NornRows *rows, uint32_t probe)
{
  uint32_t mask = rows->slots.count - 1, found = rows->slots.at[probe & mask] & mask;

  NORN_PREFETCH (norn_rows_at (rows, found - (found != 0)));
  return found - 1;
}

static NORN_INLINE uint32_t
norn_rows_expect_row (const NornRows *rows, uint32_t hash)
{
  return norn_rows_expect_at (rows, norn_rows_skip (rows, hash));
}
