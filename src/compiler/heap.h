#pragma once

#include "runtime/norn.h"

/* The C library's allocator. */
NornAllocator norn_system_allocator (void);
