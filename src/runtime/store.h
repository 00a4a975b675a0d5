/* The stated facts that hold: one cell for each term of a catalog.
 *
 * A relation's cell and those of its facts that hold form a ring, so stating, withdrawing and
 * listing never search or allocate. A ring's order depends on how the world got here; nothing that
 * a user sees may follow it.
 */
#pragma once

#include "runtime/catalog.h"

typedef struct
{
  uint32_t count; /* a fact's copies, or how many of a relation's facts hold */
  NornTerm previous, next;
} NornCell;

typedef NORN_ARRAY (NornCell) NornStore;

/* Adds empty cells up to `terms`, in room that has been reserved. */
void norn_store_extend (NornStore *store, uint32_t terms);
/* Becomes as `earlier` was, which may have fewer cells. */
void norn_store_restore (NornStore *store, const NornStore *earlier);

static inline bool
norn_store_holds (const NornStore *store, NornTerm term)
{
  return term < store->count && store->at[term].count > 0;
}

/* Adds copies of a fact, or takes them away. Returns how far that reached: 0 if only the number of
 * copies changed, 1 if the fact came or went, and 2 if its relation filled or emptied too. */
static inline int
norn_store_change (NornCell *cells, NornTerm relation, NornTerm fact, int32_t copies)
{
  NornCell *cell = &cells[fact], *head = &cells[relation];
  uint32_t before = cell->count;

  cell->count += (uint32_t) copies;
  if (copies > 0)
    {
      if (before > 0)
        return 0;
      cell->previous = head->previous;
      cell->next = relation;
      cells[head->previous].next = fact;
      head->previous = fact;
      return 1 + (head->count++ == 0);
    }
  if (cell->count > 0)
    return 0;
  cells[cell->previous].next = cell->next;
  cells[cell->next].previous = cell->previous;
  return 1 + (--head->count == 0);
}
