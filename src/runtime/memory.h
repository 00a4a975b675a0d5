/* Allocation through the caller's allocator, and arrays that grow by it. */
#pragma once

#include "runtime/studio.h"

/* Under -Os or -Oz, code that is only there for speed gives way to shorter code with the same
 * results. */
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define NORN_SIZE_FIRST true
#else
#define NORN_SIZE_FIRST false
#endif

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

/* The first makes room for `extra` more items. The second may work out `item` even if it fails. */
#if NORN_SIZE_FIRST
#define norn_array_reserve(allocator, array, extra)                                                \
  norn_array_grow ((allocator), (array), sizeof *(array)->at, (extra))
#define norn_array_push(allocator, array, item)                                                    \
  NORN_PUSH_BY (norn_array_push_index, norn_array_push_sized, allocator, array, item)
#else
#define norn_array_reserve(allocator, array, extra)                                                \
  ((array)->capacity - (array)->count >= (extra)                                                   \
   || norn_array_grow ((allocator), (array), sizeof *(array)->at, (extra)))
#define norn_array_push(allocator, array, item)                                                    \
  (norn_array_reserve ((allocator), (array), 1) && ((array)->at[(array)->count++] = (item), true))
#endif

/* Calls the first function with an item that is an index, or the second with any other's place. */
#define NORN_PUSH_BY(push_index, push_sized, owner, array, item)                                   \
  _Generic((array)->at, uint32_t *                                                                 \
           : (push_index) ((owner), (array),                                                       \
                           _Generic((array)->at, uint32_t *                                        \
                                    : (item), default : 0)),                                       \
             default                                                                               \
           : (push_sized) ((owner), (array), sizeof *(array)->at,                                  \
                           (__typeof__ (*(array)->at)[]){ item }))

/* Appends `extra` items from `items`, or zeroed ones if that is NULL. */
#define norn_array_append(allocator, array, items, extra)                                          \
  norn_array_append_sized ((allocator), (array), sizeof *(array)->at, (items), (extra))

/* Appends all of `from`. */
#define norn_array_copy(allocator, array, from)                                                    \
  norn_array_copy_sized ((allocator), (array), sizeof *(array)->at, (from))

#define norn_array_free(allocator, array)                                                          \
  norn_array_free_sized ((allocator), (array), sizeof *(array)->at)

/* Frees up to nine arrays that are members of `*owner`. A table of them takes less room than calls.
 */
#define norn_arrays_free(allocator, Type, owner, ...)                                              \
  do                                                                                               \
    {                                                                                              \
      static const NornMember listed_[] = { NORN_MEMBERS (Type, __VA_ARGS__), { 0 } };             \
      norn_members_free ((allocator), (Type *){ owner }, listed_);                                 \
    }                                                                                              \
  while (0)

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
bool norn_array_copy_sized (const NornAllocator *allocator, void *array, size_t item_size,
                            const void *from);
#if NORN_SIZE_FIRST
bool norn_array_push_sized (const NornAllocator *allocator, void *array, size_t item_size,
                            const void *item);
bool norn_array_push_index (const NornAllocator *allocator, void *array, uint32_t index);
#endif
void norn_array_trim_sized (const NornAllocator *allocator, void *array, size_t item_size);
void norn_array_free_sized (const NornAllocator *allocator, void *array, size_t item_size);

/* Where a struct has an array. A list of these ends with one that is all zero. */
typedef struct
{
  uint16_t offset, item_size;
} NornMember;

void norn_members_free (const NornAllocator *allocator, void *owner, const NornMember *members);

/* clang-format off */
#define NORN_MEMBERS_1(T, m) { offsetof (T, m), sizeof *((T *) 0)->m.at }
#define NORN_MEMBERS_2(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_1 (T, __VA_ARGS__)
#define NORN_MEMBERS_3(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_2 (T, __VA_ARGS__)
#define NORN_MEMBERS_4(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_3 (T, __VA_ARGS__)
#define NORN_MEMBERS_5(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_4 (T, __VA_ARGS__)
#define NORN_MEMBERS_6(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_5 (T, __VA_ARGS__)
#define NORN_MEMBERS_7(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_6 (T, __VA_ARGS__)
#define NORN_MEMBERS_8(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_7 (T, __VA_ARGS__)
#define NORN_MEMBERS_9(T, m, ...) NORN_MEMBERS_1 (T, m), NORN_MEMBERS_8 (T, __VA_ARGS__)
#define NORN_TENTH(a, b, c, d, e, f, g, h, i, tenth, ...) tenth
#define NORN_MEMBERS(T, ...)                                                                       \
  NORN_TENTH (__VA_ARGS__, NORN_MEMBERS_9, NORN_MEMBERS_8, NORN_MEMBERS_7, NORN_MEMBERS_6,         \
              NORN_MEMBERS_5, NORN_MEMBERS_4, NORN_MEMBERS_3, NORN_MEMBERS_2, 0) (T, __VA_ARGS__)
/* clang-format on */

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
#if defined(__GNUC__) && !NORN_SIZE_FIRST
#define NORN_PREFETCH(address) __builtin_prefetch (address)
#define NORN_INLINE inline __attribute__ ((always_inline))
#else
#define NORN_PREFETCH(address) ((void) (address))
#define NORN_INLINE inline
#endif

/* Where size comes first, these keep a function out of line, because its code is longer than
 * compilers take it to be. The second is otherwise `inline`. */
#if NORN_SIZE_FIRST
#define NORN_APART __attribute__ ((noinline))
#define NORN_APART_INLINE __attribute__ ((noinline, unused))
#else
#define NORN_APART
#define NORN_APART_INLINE inline
#endif

/* For a product of doubles that is then added to something; see kit/norn-prologue.h. */
#ifndef NORN_ROUNDED
#define NORN_ROUNDED(product) (product)
#endif
