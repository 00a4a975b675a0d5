#include "runtime/rules/rows.h"

#define MIN_SLOTS 16
#define MIN_DOUBLED_SLOTS 256

static NORN_INLINE void
place (NornRows *rows, uint32_t row, uint32_t hash)
{
  uint32_t mask = rows->slots.count - 1, probe = hash;

  while (rows->slots.at[probe & mask] != 0)
    probe++;
  rows->slots.at[probe & mask] = (hash & ~mask) | (row + 1);
}

/* Reads the rows in order, which is far quicker than by their old slots. */
static NORN_INLINE void
place_all (const NornRows *all, uint32_t width)
{
  NornRows copy = norn_rows_borrow (all, width), *rows = &copy;
  uint32_t hashes[NORN_LOOKAHEAD];

  for (uint32_t first = 0; first < rows->words.count; first += NORN_LOOKAHEAD)
    {
      uint32_t count = norn_min (NORN_LOOKAHEAD, rows->words.count - first);

      for (uint32_t i = 0; i < count; i++)
        {
          hashes[i] = norn_rows_hash (rows, norn_rows_at (rows, first + i));
          norn_rows_expect (rows, hashes[i]);
        }
      for (uint32_t i = 0; i < count; i++)
        place (rows, first + i, hashes[i]);
    }
}

/* Where rows have been removed, only the old slots tell which are left. */
static bool
grow_slots (const NornAllocator *allocator, NornRows *rows, size_t needed)
{
  NornIndices old = { 0 };
  size_t slots = norn_max (rows->slots.count, MIN_SLOTS);

  while (!norn_slots_are_roomy (slots, needed))
    slots *= slots < MIN_DOUBLED_SLOTS ? 4 : 2;
  if (!norn_array_reserve (allocator, &rows->slots, slots - rows->slots.count)
      || (rows->first_free != 0 && !norn_array_copy (allocator, &old, &rows->slots)))
    return false;
  rows->slots.count = 0;
  norn_array_append (allocator, &rows->slots, NULL, slots);
  if (rows->first_free == 0)
    NORN_WITH_WIDTH (rows->width, place_all, rows);
  for (uint32_t i = 0; i < old.count; i++)
    if (old.at[i] != 0)
      {
        uint32_t row = (old.at[i] & (old.count - 1)) - 1;

        place (rows, row, norn_rows_hash (rows, norn_rows_at (rows, row)));
      }
  norn_array_free (allocator, &old);
  return true;
}

bool
norn_rows_grow (const NornAllocator *allocator, NornRows *rows, uint32_t extra)
{
  size_t needed = (size_t) rows->count + extra;

  return norn_rows_reserve_words (allocator, rows, extra)
         && (norn_slots_are_roomy (rows->slots.count, needed)
             || grow_slots (allocator, rows, needed));
}

uint32_t
norn_rows_add (const NornAllocator *allocator, NornRows *rows, const uint32_t *key)
{
  return norn_rows_reserve (allocator, rows, 1)
             ? norn_rows_put (rows, key, norn_rows_hash (rows, key))
             : NORN_NONE;
}

/* Later slots move back into the gap, so that no probe stops short of them. */
void
norn_rows_remove (NornRows *rows, uint32_t row)
{
  uint32_t *words = norn_rows_at (rows, row), *slots = rows->slots.at, mask = rows->slots.count - 1;
  uint32_t hash = norn_rows_hash (rows, words);
  uint32_t gap = (uint32_t) (norn_rows_probe (rows, words, hash, hash) - slots);

  for (uint32_t at = (gap + 1) & mask; slots[at] != 0; at = (at + 1) & mask)
    {
      uint32_t home = norn_rows_hash (rows, norn_rows_at (rows, (slots[at] & mask) - 1));

      if (((at - home) & mask) >= ((at - gap) & mask))
        {
          slots[gap] = slots[at];
          gap = at;
        }
    }
  slots[gap] = 0;
  memset (words, 0, rows->stride * sizeof *words);
  words[0] = rows->first_free;
  rows->first_free = row + 1;
  rows->count--;
}

void
norn_rows_free (const NornAllocator *allocator, NornRows *rows)
{
  norn_array_free_sized (allocator, &rows->words, rows->stride * sizeof (uint32_t));
  norn_array_free (allocator, &rows->slots);
  rows->count = rows->first_free = 0;
}
