#include "runtime/store.h"

#include <string.h>

void
norn_store_extend (NornStore *store, uint32_t terms)
{
  for (; store->count < terms; store->count++)
    store->at[store->count] = (NornCell){ 0, store->count, store->count };
}

void
norn_store_restore (NornStore *store, const NornStore *earlier)
{
  uint32_t terms = store->count;

  memcpy (store->at, earlier->at, earlier->count * sizeof *store->at);
  store->count = earlier->count;
  norn_store_extend (store, terms);
}
