/* Rows of words, numbered from 0 and found by their first words.
 *
 * Rows lie in pages and never move. A slot of the hash table is one word: a row's number plus one,
 * under whatever bits of its hash there is room for. The table is made anew from the rows, a slice
 * at a time, so no step takes long and the old table need not be kept meanwhile.
 *
 * Pages come in ever larger blocks. The C library would give thousands of small ones back to the
 * system all at once, however slowly they were freed.
 */
#pragma once

#include "runtime/planner/effort.h"

typedef struct
{
  uint32_t key_width, width, page_shift;
  uint32_t count;
  uint32_t room;                  /* the count up to which rows may be added */
  NORN_ARRAY (NornIndices) pages; /* only the first of a block has a capacity */
  uint32_t spare_pages;           /* in the last block */
  NornIndices slots;              /* its count is that of those cleared so far */
  uint32_t mask, placed;          /* the latter counts the rows that a new table has taken */
} NornRowSet;

void norn_row_set_init (NornRowSet *set, uint32_t key_width, uint32_t extra_width);
void norn_row_set_free (NornRowSet *set, NornEffort *effort);
NornStatus norn_row_set_grow (NornRowSet *set, uint32_t extra, NornEffort *effort);

/* Until this gives NORN_OK, no row may be looked for. */
static inline NornStatus
norn_row_set_reserve (NornRowSet *set, uint32_t extra, NornEffort *effort)
{
  return set->count + extra <= set->room ? NORN_OK : norn_row_set_grow (set, extra, effort);
}

static inline uint32_t *
norn_row_set_at (const NornRowSet *set, uint32_t row)
{
  return set->pages.at[row >> set->page_shift].at
         + (size_t) (row & ((1U << set->page_shift) - 1)) * set->width;
}

/* The words after a row's key, which start as 0. */
static inline uint32_t *
norn_row_set_extra (const NornRowSet *set, uint32_t row)
{
  return norn_row_set_at (set, row) + set->key_width;
}

static inline uint64_t
norn_hash_word (uint64_t hash, uint64_t word)
{
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32);
}

/* NORN_NONE if there is none. */
uint32_t norn_row_set_find (const NornRowSet *set, const uint32_t *key);
/* Finds the row, or adds it in room that was reserved. */
uint32_t norn_row_set_add (NornRowSet *set, const uint32_t *key);
