/* Gives each distinct string of words one number, which is where its words start. */
#pragma once

#include "runtime/memory.h"

/* Numbers are at least 2, and less than this. */
#define NORN_POOL_LIMIT (1U << 30)

typedef struct
{
  NornIndices words; /* for each string: its length, a note, and its words */
  NornIndices slots;
  uint32_t count;
} NornPool;

/* NORN_NONE if it is not there. */
uint32_t norn_pool_find (const NornPool *pool, const uint32_t *words, uint32_t length);
/* Finds or adds. NORN_NONE means no memory. `words` must not point into the pool. */
uint32_t norn_pool_add (const NornAllocator *allocator, NornPool *pool, const uint32_t *words,
                        uint32_t length);
/* After a failure, `copy` must still be freed. */
bool norn_pool_copy (const NornAllocator *allocator, NornPool *copy, const NornPool *pool);
void norn_pool_free (const NornAllocator *allocator, NornPool *pool);

static inline uint32_t
norn_pool_length (const NornPool *pool, uint32_t entry)
{
  return pool->words.at[entry - 2];
}

/* A word for the pool's owner to use, 0 at first. Like the words, it moves when the pool grows. */
static inline uint32_t *
norn_pool_note (const NornPool *pool, uint32_t entry)
{
  return &pool->words.at[entry - 1];
}

/* These three are for the few words of a fact, where a loop, or a call of the C library, would cost
 * more than the work. */

static NORN_INLINE uint32_t
norn_hash_words (const uint32_t *words, uint32_t count)
{
  /* One load of both words would stall where they have just been written one by one. */
  uint64_t hash = (count > 0 ? words[0] * UINT64_C (0x9e3779b97f4a7c15) : 0)
                  + (count > 1 ? words[1] * UINT64_C (0x94d049bb133111eb) : 0);

  for (uint32_t i = 2; i < count; i++)
    hash = ((hash ^ hash >> 32) + words[i]) * UINT64_C (0x9e3779b97f4a7c15);
  return (uint32_t) ((hash ^ hash >> 32) * UINT64_C (0xbf58476d1ce4e5b9) >> 32);
}

static NORN_INLINE bool
norn_words_equal (const uint32_t *a, const uint32_t *b, uint32_t count)
{
  if (count == 2)
    return ((a[0] ^ b[0]) | (a[1] ^ b[1])) == 0;
  for (uint32_t i = 0; i < count; i++)
    if (a[i] != b[i])
      return false;
  return true;
}

/* Copies the words at some places. */
static NORN_INLINE void
norn_words_gather (uint32_t *to, const uint32_t *from, const uint32_t *places, uint32_t count)
{
  if (count > 0)
    to[0] = from[places[0]];
  if (count > 1)
    to[1] = from[places[1]];
  for (uint32_t i = 2; i < count; i++)
    to[i] = from[places[i]];
}

/* Calls a NORN_INLINE function with a width as its last argument, as a constant if it is usual. */
#if NORN_SIZE_FIRST
#define NORN_WITH_WIDTH(width, function, ...) function (__VA_ARGS__, (width))
#else
#define NORN_WITH_WIDTH(width, function, ...)                                                      \
  ((width) == 2   ? function (__VA_ARGS__, 2)                                                      \
   : (width) == 1 ? function (__VA_ARGS__, 1)                                                      \
   : (width) == 3 ? function (__VA_ARGS__, 3)                                                      \
                  : function (__VA_ARGS__, (width)))
#endif
