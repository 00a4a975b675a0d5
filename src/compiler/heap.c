#include "compiler/heap.h"

NornAllocator
norn_system_allocator (void)
{
  return (NornAllocator){ 0 };
}
