/* Lists of numbers, and resumable ways to invert and sort them. */
#pragma once

#include "runtime/planner/effort.h"

typedef struct
{
  const uint32_t *start, *end;
} NornList;

static inline const uint32_t *
norn_list_open (NornList list, const uint32_t **out_end)
{
  *out_end = list.end;
  return list.start;
}

/* `item` is a pointer. */
#define norn_for_list(item, list)                                                                  \
  for (const uint32_t *item##_end, *(item) = norn_list_open ((list), &item##_end);                 \
       (item) < item##_end; (item)++)

static inline uint32_t
norn_list_length (NornList list)
{
  return (uint32_t) (list.end - list.start);
}

static inline bool
norn_list_has (NornList list, uint32_t wanted)
{
  norn_for_list (item, list)
    if (*item == wanted)
      return true;
  return false;
}

/* A list for each key. */
typedef struct
{
  uint32_t *starts, *items;
  NornPasses progress;
} NornLists;

static inline NornList
norn_lists_get (const NornLists *lists, uint32_t key)
{
  return (NornList){ lists->items + lists->starts[key], lists->items + lists->starts[key + 1] };
}

typedef struct
{
  uint32_t n_items, n_keys;
  NornList (*keys_of) (const void *data, uint32_t item);
  const void *data;
} NornInversion;

/* Fills zeroed `lists` with the items that have each key, in ascending order. */
NornStatus norn_lists_invert (NornLists *lists, NornInversion inversion, NornArena *arena,
                              NornEffort *effort);

/* A merge sort. All zero is one that has not begun. */
typedef struct
{
  NornIndices spare;
  uint32_t run, start, left, right;
} NornSorter;

/* `compare` is given pointers to items. Equal items keep their order. */
NornStatus norn_sorter_run (NornSorter *sorter, NornIndices *items, NornCompare compare, void *data,
                            NornEffort *effort);
void norn_sorter_free (NornSorter *sorter, NornEffort *effort);
