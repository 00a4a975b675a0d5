#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

#define MIN_CAPACITY 8
#define MAX_CAPACITY ((size_t) INT32_MAX)

/* Arrays of every type are copied through this one, since C does not let it alias them. */
typedef NORN_ARRAY (char) AnyArray;

/* A sort that needs no more spare room than this takes it from the stack. */
#define LITTLE_SORT_BYTES 256

void *
norn_resize (const NornAllocator *allocator, void *block, size_t old_size, size_t new_size)
{
  if (allocator->resize != NULL)
    return allocator->resize (allocator->data, block, old_size, new_size);
  if (new_size > 0)
    return realloc (block, new_size);
  free (block);
  return NULL;
}

void *
norn_allocate (const NornAllocator *allocator, size_t size)
{
  void *block = norn_resize (allocator, NULL, 0, size);

  return block != NULL ? memset (block, 0, size) : NULL;
}

void
norn_release (const NornAllocator *allocator, void *block, size_t size)
{
  if (block != NULL)
    norn_resize (allocator, block, size, 0);
}

bool
norn_array_grow (const NornAllocator *allocator, void *array, size_t item_size, size_t extra)
{
  size_t limit, capacity;
  AnyArray any;

  memcpy (&any, array, sizeof any);
  if (any.capacity - any.count >= extra)
    return true;
  limit = SIZE_MAX / item_size < MAX_CAPACITY ? SIZE_MAX / item_size : MAX_CAPACITY;
  if (extra > limit - any.count)
    return false;

  capacity = (size_t) any.capacity + any.capacity / 2 + MIN_CAPACITY;
  if (capacity < any.count + extra || capacity > limit)
    capacity = any.count + extra;
  any.at = norn_resize (allocator, any.at, any.capacity * item_size, capacity * item_size);
  if (any.at == NULL)
    return false;
  any.capacity = (uint32_t) capacity;
  memcpy (array, &any, sizeof any);
  return true;
}

bool
norn_array_append_sized (const NornAllocator *allocator, void *array, size_t item_size,
                         const void *items, size_t extra)
{
  AnyArray any;

  if (extra == 0)
    return true;
  memcpy (&any, array, sizeof any);
  if (any.capacity - any.count < extra && !norn_array_grow (allocator, array, item_size, extra))
    return false;

  memcpy (&any, array, sizeof any);
  if (items != NULL)
    memcpy (any.at + any.count * item_size, items, extra * item_size);
  else
    memset (any.at + any.count * item_size, 0, extra * item_size);
  any.count += (uint32_t) extra;
  memcpy (array, &any, sizeof any);
  return true;
}

bool
norn_array_copy_sized (const NornAllocator *allocator, void *array, size_t item_size,
                       const void *from)
{
  AnyArray any;

  memcpy (&any, from, sizeof any);
  return norn_array_append_sized (allocator, array, item_size, any.at, any.count);
}

#if NORN_SIZE_FIRST
bool
norn_array_push_sized (const NornAllocator *allocator, void *array, size_t item_size,
                       const void *item)
{
  return norn_array_append_sized (allocator, array, item_size, item, 1);
}

bool
norn_array_push_index (const NornAllocator *allocator, void *array, uint32_t index)
{
  return norn_array_push_sized (allocator, array, sizeof index, &index);
}
#endif

void
norn_array_trim_sized (const NornAllocator *allocator, void *array, size_t item_size)
{
  AnyArray any;

  memcpy (&any, array, sizeof any);
  if (any.count == any.capacity)
    return;
  any.at = norn_resize (allocator, any.at, any.capacity * item_size, any.count * item_size);
  any.capacity = any.count;
  if (any.at != NULL || any.count == 0)
    memcpy (array, &any, sizeof any);
}

void
norn_array_free_sized (const NornAllocator *allocator, void *array, size_t item_size)
{
  AnyArray any;

  memcpy (&any, array, sizeof any);
  norn_release (allocator, any.at, any.capacity * item_size);
  memset (array, 0, sizeof any);
}

void
norn_members_free (const NornAllocator *allocator, void *owner, const NornMember *members)
{
  for (; members->item_size > 0; members++)
    norn_array_free_sized (allocator, (char *) owner + members->offset, members->item_size);
}

static void
merge_sort (char *items, char *spare, size_t count, size_t size, NornCompare compare, void *data)
{
  char *right = items + count / 2 * size, *end = items + count * size;
  char *left = spare, *left_end = spare + (right - items);

  if (count < 2)
    return;
  merge_sort (items, spare, count / 2, size, compare, data);
  merge_sort (right, spare, count - count / 2, size, compare, data);
  if (compare (data, right - size, right) <= 0)
    return;
  memcpy (spare, items, (size_t) (right - items));
  for (; left < left_end; items += size)
    {
      char **next = right < end && compare (data, right, left) < 0 ? &right : &left;

      memcpy (items, *next, size);
      *next += size;
    }
}

int
norn_compare_indices (void *data, const void *a, const void *b)
{
  return (*(const uint32_t *) a > *(const uint32_t *) b)
         - (*(const uint32_t *) a < *(const uint32_t *) b);
}

bool
norn_sort (const NornAllocator *allocator, void *items, size_t count, size_t item_size,
           NornCompare compare, void *data)
{
  _Alignas(max_align_t) char little[LITTLE_SORT_BYTES];
  size_t room = count / 2 * item_size;
  char *spare = room > sizeof little ? norn_resize (allocator, NULL, 0, room) : little;

  if (spare == NULL)
    return false;
  if (count > 1)
    merge_sort (items, spare, count, item_size, compare, data);
  if (spare != little)
    norn_release (allocator, spare, room);
  return true;
}
