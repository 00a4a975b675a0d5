/* Allocation through the caller's allocator, and arrays that grow by it. */
#pragma once

#include "runtime/studio.h"

/* As NornAllocator's `resize`. */
void *norn_resize (const NornAllocator *allocator, void *block, size_t old_size, size_t new_size);
/* Zeroed, or NULL. */
void *norn_allocate (const NornAllocator *allocator, size_t size);
void norn_release (const NornAllocator *allocator, void *block, size_t size);

/* All zero is an empty array. A call that fails leaves the array as it was. */
#define NORN_ARRAY(Type)                                                                           \
  struct                                                                                           \
  {                                                                                                \
    Type *at;                                                                                      \
    uint32_t count, capacity;                                                                      \
  } /* NOLINT(bugprone-macro-parentheses) */

/* Makes room for `extra` more items. */
#define norn_array_reserve(allocator, array, extra)                                                \
  ((array)->capacity - (array)->count >= (extra)                                                   \
   || norn_array_grow ((allocator), (array), sizeof *(array)->at, (extra)))

#define norn_array_push(allocator, array, item)                                                    \
  (norn_array_reserve ((allocator), (array), 1) && ((array)->at[(array)->count++] = (item), true))

/* Appends `extra` items from `items`, or zeroed ones if that is NULL. */
#define norn_array_append(allocator, array, items, extra)                                          \
  norn_array_append_sized ((allocator), (array), sizeof *(array)->at, (items), (extra))

/* Appends all of `from`. */
#define norn_array_copy(allocator, array, from)                                                    \
  norn_array_append ((allocator), (array), (from)->at, (from)->count)

#define norn_array_free(allocator, array)                                                          \
  norn_array_free_sized ((allocator), (array), sizeof *(array)->at)

/* Gives back the room that it does not use, if the allocator can. */
#define norn_array_trim(allocator, array)                                                          \
  norn_array_trim_sized ((allocator), (array), sizeof *(array)->at)

/* Keeps equal items in their order, which qsort() need not. It fails only for lack of memory. */
#define norn_array_sort(allocator, array, compare, data)                                           \
  norn_sort ((allocator), (array)->at, (array)->count, sizeof *(array)->at, (compare), (data))

typedef int (*NornCompare) (void *data, const void *a, const void *b);

/* For indices, in ascending order. */
int norn_compare_indices (void *data, const void *a, const void *b);
bool norn_sort (const NornAllocator *allocator, void *items, size_t count, size_t item_size,
                NornCompare compare, void *data);
bool norn_array_grow (const NornAllocator *allocator, void *array, size_t item_size, size_t extra);
bool norn_array_append_sized (const NornAllocator *allocator, void *array, size_t item_size,
                              const void *items, size_t extra);
void norn_array_trim_sized (const NornAllocator *allocator, void *array, size_t item_size);
void norn_array_free_sized (const NornAllocator *allocator, void *array, size_t item_size);

typedef NORN_ARRAY (uint32_t) NornIndices;
typedef NORN_ARRAY (char) NornChars;

/* The items from `start` up to, but not including, `end`. */
typedef struct
{
  uint32_t start, end;
} NornRange;

static inline uint32_t
norn_min (uint32_t a, uint32_t b)
{
  return a < b ? a : b;
}

static inline uint32_t
norn_max (uint32_t a, uint32_t b)
{
  return a > b ? a : b;
}

static inline uint32_t
norn_range_length (NornRange range)
{
  return range.end - range.start;
}

static inline bool
norn_ascending_has (const uint32_t *items, NornRange range, uint32_t wanted)
{
  while (range.start < range.end)
    {
      uint32_t middle = range.start + norn_range_length (range) / 2;

      if (items[middle] == wanted)
        return true;
      if (items[middle] < wanted)
        range.start = middle + 1;
      else
        range.end = middle;
    }
  return false;
}

/* The first starts to fetch memory that will soon be read. The second is for a function that is
 * to be compiled anew for each constant that it is given, unless size comes first. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define NORN_PREFETCH(address) __builtin_prefetch (address)
#define NORN_INLINE inline __attribute__ ((always_inline))
#else
#define NORN_PREFETCH(address) ((void) (address))
#define NORN_INLINE inline
#endif

/* For a product of doubles that is then added to something; see kit/norn-prologue.h. */
#ifndef NORN_ROUNDED
#define NORN_ROUNDED(product) (product)
#endif
