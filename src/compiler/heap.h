#pragma once

#include "runtime/norn.h"

/* The C library's allocator, which asks for huge pages for large blocks. Tables of millions of
 * facts are read at random, and fill and search faster on those. */
NornAllocator norn_system_allocator (void);
