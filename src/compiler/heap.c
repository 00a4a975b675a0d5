#define _DEFAULT_SOURCE

#include "compiler/heap.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define MIN_HUGE_BYTES ((size_t) 4 << 20)

static void *
resize (void *data, void *block, size_t old_size, size_t new_size)
{
  if (new_size == 0)
    {
      free (block);
      return NULL;
    }
  block = realloc (block, new_size);
#ifdef MADV_HUGEPAGE
  if (block != NULL && new_size >= MIN_HUGE_BYTES)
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
