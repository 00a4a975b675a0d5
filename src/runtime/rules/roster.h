/* Bindings in name order, from which one can be had by its rank. They lie in short pages, so one
 * that comes or goes moves few others. A lack of memory is noted in the values. */
#pragma once

#include "runtime/rules/value.h"

/* All zero but for `width` is empty. */
typedef struct
{
  uint32_t width, count;
  NORN_ARRAY (NornIndices) pages; /* none is empty */
  uint32_t upkeep;                /* how often it has changed since its last draw */
} NornRoster;

void norn_bindings_sort (NornValues *values, NornValue *bindings, uint32_t count, uint32_t width);

/* It must be empty, and `bindings` sorted. */
void norn_roster_fill (NornValues *values, NornRoster *roster, const NornValue *bindings,
                       uint32_t count);
void norn_roster_clear (const NornAllocator *allocator, NornRoster *roster);
/* These two need a roster that is not empty. */
void norn_roster_add (NornValues *values, NornRoster *roster, const NornValue *binding);
void norn_roster_remove (NornValues *values, NornRoster *roster, const NornValue *binding);
const NornValue *norn_roster_at (const NornRoster *roster, uint32_t rank);
