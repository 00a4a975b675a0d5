#include "runtime/rules/pool.h"

/* The slot that has these words, or the empty one where they belong. */
static uint32_t *
find_slot (const NornPool *pool, const uint32_t *words, uint32_t length)
{
  for (uint32_t probe = norn_hash_words (words, length);; probe++)
    {
      uint32_t *slot = &pool->slots.at[probe & (pool->slots.count - 1)];

      if (*slot == 0
          || (norn_pool_length (pool, *slot) == length
              && norn_words_equal (pool->words.at + *slot, words, length)))
        return slot;
    }
}

static bool
grow_slots (const NornAllocator *allocator, NornPool *pool)
{
  NornIndices larger = { 0 };

  if (!norn_array_append (allocator, &larger, NULL,
                          pool->slots.count > 0 ? (size_t) pool->slots.count * 2 : 32))
    return false;
  norn_array_free (allocator, &pool->slots);
  pool->slots = larger;
  for (uint32_t entry = 2; entry < pool->words.count; entry += norn_pool_length (pool, entry) + 2)
    *find_slot (pool, pool->words.at + entry, norn_pool_length (pool, entry)) = entry;
  return true;
}

uint32_t
norn_pool_find (const NornPool *pool, const uint32_t *words, uint32_t length)
{
  uint32_t entry = pool->count > 0 ? *find_slot (pool, words, length) : 0;

  return entry != 0 ? entry : NORN_NONE;
}

uint32_t
norn_pool_add (const NornAllocator *allocator, NornPool *pool, const uint32_t *words,
               uint32_t length)
{
  uint32_t *slot, head[] = { length, 0 };

  if (pool->count >= pool->slots.count / 2 && !grow_slots (allocator, pool))
    return NORN_NONE;
  slot = find_slot (pool, words, length);
  if (*slot != 0)
    return *slot;
  if (pool->words.count + length + 2 >= NORN_POOL_LIMIT
      || !norn_array_reserve (allocator, &pool->words, length + 2))
    return NORN_NONE;

  norn_array_append (allocator, &pool->words, head, 2);
  *slot = pool->words.count;
  norn_array_append (allocator, &pool->words, words, length);
  pool->count++;
  return *slot;
}

bool
norn_pool_copy (const NornAllocator *allocator, NornPool *copy, const NornPool *pool)
{
  copy->count = pool->count;
  return norn_array_copy (allocator, &copy->words, &pool->words)
         && norn_array_copy (allocator, &copy->slots, &pool->slots);
}

void
norn_pool_free (const NornAllocator *allocator, NornPool *pool)
{
  norn_array_free (allocator, &pool->words);
  norn_array_free (allocator, &pool->slots);
  pool->count = 0;
}
