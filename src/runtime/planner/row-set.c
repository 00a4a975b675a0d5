#include "runtime/planner/row-set.h"

#include <string.h>

#define PAGE_WORDS 4096
#define MAX_BLOCK_PAGES 512
#define MIN_SLOTS 64
#define MAX_ROWS (1U << 29)
#define SLOTS_A_STEP 1024
#define ROWS_A_STEP 16

void
norn_row_set_init (NornRowSet *set, uint32_t key_width, uint32_t extra_width)
{
  *set = (NornRowSet){ .key_width = key_width, .width = key_width + extra_width };
  while (set->width << set->page_shift <= PAGE_WORDS / 2)
    set->page_shift++;
}

void
norn_row_set_free (NornRowSet *set, NornEffort *effort)
{
  for (uint32_t i = 0; i < set->pages.count; i++)
    if (set->pages.at[i].capacity > 0)
      norn_array_free (&effort->allocator, &set->pages.at[i]);
  norn_array_free (&effort->allocator, &set->pages);
  norn_array_free (&effort->allocator, &set->slots);
  set->count = set->room = set->mask = set->spare_pages = 0;
}

static inline uint32_t
hash_key (const NornRowSet *set, const uint32_t *key)
{
  uint64_t hash = 1;
  uint32_t i = 0;

  for (; i + 1 < set->key_width; i += 2)
    hash = norn_hash_word (hash, key[i] | (uint64_t) key[i + 1] << 32);
  return (uint32_t) norn_hash_word (hash, i < set->key_width ? key[i] : 0);
}

/* The slot that holds the key, or the empty one where it belongs. */
static inline uint32_t *
probe (const NornRowSet *set, const uint32_t *key, uint32_t hash)
{
  for (uint32_t i = hash;; i++)
    {
      uint32_t *slot = &set->slots.at[i & set->mask], same = 0;
      const uint32_t *row;

      if (*slot == 0)
        return slot;
      if ((*slot ^ hash) > set->mask)
        continue;
      row = norn_row_set_at (set, (*slot & set->mask) - 1);
      while (same < set->key_width && row[same] == key[same])
        same++;
      if (same == set->key_width)
        return slot;
    }
}

static bool
add_pages (NornRowSet *set, uint32_t wanted, NornEffort *effort)
{
  uint32_t words = set->width << set->page_shift;

  while (set->pages.count << set->page_shift < wanted)
    {
      uint32_t in_block = norn_min (1 + set->pages.count / 2, MAX_BLOCK_PAGES);
      NornIndices page = { 0 };

      if (!norn_array_reserve (&effort->allocator, &set->pages, 1))
        return false;
      if (set->spare_pages > 0)
        page.at = set->pages.at[set->pages.count - 1].at + words;
      else if (norn_array_reserve (&effort->allocator, &page, (size_t) in_block * words))
        set->spare_pages = in_block;
      else
        return false;
      set->spare_pages--;
      set->pages.at[set->pages.count++] = page;
    }
  return true;
}

static bool
begin_table (NornRowSet *set, uint32_t wanted, NornEffort *effort)
{
  NornIndices slots = { 0 };
  uint32_t size = MIN_SLOTS;

  while (size / 2 < wanted)
    size *= 2;
  if (!norn_array_reserve (&effort->allocator, &slots, size))
    return false;
  norn_array_free (&effort->allocator, &set->slots);
  set->slots = slots;
  set->mask = size - 1;
  set->placed = set->room = 0;
  return true;
}

/* Rows are taken in batches, so that their slots are fetched together. */
static void
place_rows (NornRowSet *set, NornEffort *effort)
{
  uint32_t hashes[ROWS_A_STEP], count = norn_min (set->count - set->placed, ROWS_A_STEP);

  for (uint32_t i = 0; i < count; i++)
    {
      hashes[i] = hash_key (set, norn_row_set_at (set, set->placed + i));
      NORN_PREFETCH (&set->slots.at[hashes[i] & set->mask]);
    }
  for (uint32_t i = 0; i < count; i++)
    {
      uint32_t slot = hashes[i];

      while (set->slots.at[slot & set->mask] != 0)
        slot++;
      set->slots.at[slot & set->mask] = (hashes[i] & ~set->mask) | ++set->placed;
    }
  effort->spent += (int64_t) count * (2 + set->key_width / 8);
}

NornStatus
norn_row_set_grow (NornRowSet *set, uint32_t extra, NornEffort *effort)
{
  uint32_t wanted = set->count + extra;

  if (wanted > MAX_ROWS || !add_pages (set, wanted, effort)
      || (wanted > (set->mask + 1) / 2 && !begin_table (set, wanted, effort)))
    return NORN_NO_MEMORY;
  while (set->slots.count <= set->mask || (set->room == 0 && set->placed < set->count))
    {
      uint32_t unclear = norn_min (set->mask + 1 - set->slots.count, SLOTS_A_STEP);

      if (norn_effort_is_spent (effort))
        return NORN_BUDGET_SPENT;
      if (unclear == 0)
        place_rows (set, effort);
      memset (set->slots.at + set->slots.count, 0, unclear * sizeof *set->slots.at);
      set->slots.count += unclear;
      effort->spent += unclear / 8;
    }
  set->room = norn_min (set->pages.count << set->page_shift, (set->mask + 1) / 2);
  return NORN_OK;
}

uint32_t
norn_row_set_find (const NornRowSet *set, const uint32_t *key)
{
  if (set->count == 0)
    return NORN_NONE;
  return (*probe (set, key, hash_key (set, key)) & set->mask) - 1;
}

uint32_t
norn_row_set_add (NornRowSet *set, const uint32_t *key)
{
  uint32_t hash = hash_key (set, key), *slot = probe (set, key, hash), *row;

  if (*slot != 0)
    return (*slot & set->mask) - 1;
  row = norn_row_set_at (set, set->count);
  for (uint32_t i = 0; i < set->width; i++)
    row[i] = i < set->key_width ? key[i] : 0;
  *slot = (hash & ~set->mask) | ++set->count;
  return set->count - 1;
}
