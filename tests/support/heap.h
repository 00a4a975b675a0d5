/* An allocator that keeps count, checks the sizes that it is told, and fails when asked to. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

typedef struct
{
  gsize in_use, peak;
  guint requests;
  guint failing_request; /* from 1; 0 for none */
  gsize limit;           /* on what is in use; 0 for none */
} TestHeap;

NornAllocator test_heap_allocator (TestHeap *heap);
