#include "runtime/planner/sweeper.h"

#define BITE ((size_t) 128 * 1024)
#define BYTES_A_UNIT 64
#define LEEWAY_SHARE 16

/* It lies at the start of the block itself. */
struct NornLitter
{
  struct NornLitter *next;
  size_t size;
};

static void *
resize_or_leave (void *data, void *block, size_t old_size, size_t new_size)
{
  NornSweeper *self = data;
  int64_t work = (int64_t) (old_size / BYTES_A_UNIT);

  if (new_size > 0 || old_size <= BITE)
    return norn_resize (&self->allocator, block, old_size, new_size);
  if (work <= self->leeway)
    {
      self->leeway -= work;
      norn_release (&self->allocator, block, old_size);
      return NULL;
    }
  *(struct NornLitter *) block = (struct NornLitter){ self->litter, old_size };
  self->litter = block;
  return NULL;
}

NornAllocator
norn_sweeper_allocator (NornSweeper *sweeper)
{
  return (NornAllocator){ resize_or_leave, sweeper };
}

/* Gives the bytes that went. A block that the allocator cannot shrink where it lies goes whole. */
static size_t
shrink_litter (NornSweeper *self)
{
  struct NornLitter *block = self->litter, *rest = NULL, old = *block;
  uintptr_t address = (uintptr_t) block;

  if (old.size >= BITE + sizeof old)
    rest = norn_resize (&self->allocator, block, old.size, old.size - BITE);
  if (rest != NULL && (uintptr_t) rest == address)
    {
      rest->size -= BITE;
      self->litter = rest;
      return BITE;
    }
  if (rest != NULL)
    norn_release (&self->allocator, rest, old.size - BITE);
  else
    norn_release (&self->allocator, block, old.size);
  self->litter = old.next;
  return old.size;
}

bool
norn_sweeper_run (NornSweeper *sweeper, int64_t *budget)
{
  while (sweeper->litter != NULL && *budget > 0)
    *budget -= (int64_t) (shrink_litter (sweeper) / BYTES_A_UNIT);
  sweeper->leeway = *budget / LEEWAY_SHARE;
  return sweeper->litter == NULL;
}
