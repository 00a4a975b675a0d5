#define _DEFAULT_SOURCE

#include "compiler/heap.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((size_t) 2 << 20)
/* Room for what the C library keeps beside a block. */
#define OVERHEAD 64

static void *
resize (void *data, void *block, size_t old_size, size_t new_size)
{
  if (new_size == 0)
    {
      free (block);
      return NULL;
    }
  /* Only a mapping of whole huge pages is aligned to them, and keeps them when it moves. */
  if (new_size >= HUGE_PAGE && new_size < SIZE_MAX / 2)
    new_size = ((new_size + OVERHEAD - 1) | (HUGE_PAGE - 1)) + 1 - OVERHEAD;
  block = realloc (block, new_size);
#ifdef MADV_HUGEPAGE
  if (block != NULL && new_size >= HUGE_PAGE)
    {
      size_t before = (uintptr_t) block % (size_t) sysconf (_SC_PAGESIZE);

      madvise ((char *) block - before, before + new_size, MADV_HUGEPAGE);
    }
#endif
  return block;
}

NornAllocator
norn_system_allocator (void)
{
  return (NornAllocator){ resize };
}
