#include "runtime/planner/lists.h"

#define STRIDE 8

typedef struct
{
  NornLists *lists;
  NornInversion of;
  NornArena *arena;
  NornEffort *effort;
} Inverter;

static NornStatus
take_starts (void *data, uint32_t unused)
{
  Inverter *self = data;

  norn_arena_take (self->arena, self->effort, self->lists->starts, (size_t) self->of.n_keys + 2);
  return norn_arena_check (self->arena);
}

/* A key's count is kept two places on, so that filling its list leaves its end one place on. */
static NornStatus
count_keys (void *data, uint32_t item)
{
  Inverter *self = data;
  NornList keys;

  if (item == self->of.n_items)
    return NORN_ENDED;
  keys = self->of.keys_of (self->of.data, item);
  norn_for_list (key, keys)
    self->lists->starts[*key + 2]++;
  self->effort->spent += norn_list_length (keys) / 4;
  return NORN_OK;
}

static NornStatus
sum_counts (void *data, uint32_t item)
{
  Inverter *self = data;
  uint32_t *starts = self->lists->starts, end = norn_min ((item + 1) * STRIDE, self->of.n_keys);

  for (uint32_t key = item * STRIDE; key < end; key++)
    starts[key + 2] += starts[key + 1];
  return end < self->of.n_keys ? NORN_OK : NORN_ENDED;
}

static NornStatus
take_items (void *data, uint32_t unused)
{
  Inverter *self = data;

  norn_arena_take (self->arena, self->effort, self->lists->items,
                   self->lists->starts[self->of.n_keys + 1]);
  return norn_arena_check (self->arena);
}

static NornStatus
fill_lists (void *data, uint32_t item)
{
  Inverter *self = data;
  NornList keys;

  if (item == self->of.n_items)
    return NORN_ENDED;
  keys = self->of.keys_of (self->of.data, item);
  norn_for_list (key, keys)
    self->lists->items[self->lists->starts[*key + 1]++] = item;
  self->effort->spent += norn_list_length (keys) / 4;
  return NORN_OK;
}

NornStatus
norn_lists_invert (NornLists *lists, NornInversion inversion, NornArena *arena, NornEffort *effort)
{
  static const NornPass passes[] = { take_starts, count_keys, sum_counts,
                                     take_items,  fill_lists, NULL };

  return norn_passes_run (&lists->progress, passes, &(Inverter){ lists, inversion, arena, effort },
                          effort);
}

NornStatus
norn_sorter_run (NornSorter *sorter, NornIndices *items, NornCompare compare, void *data,
                 NornEffort *effort)
{
  uint32_t count = items->count;

  if (sorter->run == 0)
    {
      if (!norn_array_reserve (&effort->allocator, &sorter->spare, count))
        return NORN_NO_MEMORY;
      sorter->spare.count = count;
      sorter->run = 1;
    }
  while (sorter->run < count)
    {
      uint32_t middle = norn_min (sorter->start + sorter->run, count);
      uint32_t end = norn_min (middle + sorter->run, count);

      for (uint32_t out = sorter->start + sorter->left + sorter->right; out < end; out++)
        {
          uint32_t left = sorter->start + sorter->left, right = middle + sorter->right;

          if (norn_effort_is_spent (effort))
            return NORN_BUDGET_SPENT;
          effort->spent++;
          if (left == middle
              || (right < end && compare (data, items->at + right, items->at + left) < 0))
            sorter->spare.at[out] = items->at[middle + sorter->right++];
          else
            sorter->spare.at[out] = items->at[sorter->start + sorter->left++];
        }
      sorter->left = sorter->right = 0;
      sorter->start = end;
      if (end == count)
        {
          NornIndices merged = sorter->spare;

          sorter->spare = *items;
          *items = merged;
          sorter->start = 0;
          sorter->run *= 2;
        }
    }
  norn_sorter_free (sorter, effort);
  return NORN_OK;
}

void
norn_sorter_free (NornSorter *sorter, NornEffort *effort)
{
  norn_array_free (&effort->allocator, &sorter->spare);
  *sorter = (NornSorter){ 0 };
}
