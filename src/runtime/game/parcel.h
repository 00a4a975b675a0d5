/* A result that a game owns. Its parts lie in blocks that hang from a header before its root, so
 * norn_free() needs nothing else. A lack of memory is remembered, and reported at the end. */
#pragma once

#include "runtime/rules/print.h"
#include "runtime/world.h"

typedef struct
{
  NornWorld *world;
  struct NornParcelBlock *first, *last;
  size_t used; /* of the last */
  NornPrinter printer;
  bool has_failed;
} NornParcel;

NornParcel norn_parcel_new (NornWorld *world);
/* Zeroed, or NULL. The first that is taken is the root. */
void *norn_parcel_take (NornParcel *self, size_t count, size_t item_size);
void *norn_parcel_copy (NornParcel *self, const void *items, size_t count, size_t item_size);
/* These give an empty text for lack of memory. The second takes what `printer` has. */
const char *norn_parcel_text (NornParcel *self, const char *text);
const char *norn_parcel_printed (NornParcel *self);
/* NORN_UNBOUND is a blank. */
NornValueInfo *norn_parcel_values (NornParcel *self, const NornValue *values, uint32_t count);
/* Gives the root; or frees all and gives NULL, if `*status` is a failure or becomes one. */
void *norn_parcel_finish (NornParcel *self, NornStatus *status);

/* Appends to an array that is yet to be copied into the parcel. */
#define norn_parcel_gather(self, array, item)                                                      \
  ((self)->has_failed |= !norn_array_push (&(self)->world->config.allocator, (array), (item)))
