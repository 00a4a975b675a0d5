#include "support/heap.h"

typedef union
{
  gsize size;
  max_align_t alignment;
} Header;

static void *
resize (void *data, void *block, size_t old_size, size_t new_size)
{
  TestHeap *heap = data;
  Header *header = block != NULL ? (Header *) block - 1 : NULL;

  g_assert_cmpuint (old_size, ==, header != NULL ? header->size : 0);
  if (new_size > 0 && ++heap->requests == heap->failing_request)
    return NULL;
  if (heap->limit > 0 && heap->in_use - old_size + new_size > heap->limit)
    return NULL;

  heap->in_use += new_size - old_size;
  heap->peak = MAX (heap->peak, heap->in_use);
  if (new_size == 0)
    {
      g_free (header);
      return NULL;
    }
  header = g_realloc (header, sizeof *header + new_size);
  header->size = new_size;
  return header + 1;
}

NornAllocator
test_heap_allocator (TestHeap *heap)
{
  return (NornAllocator){ resize, heap };
}
