#include "runtime/rules/roster.h"

#include <string.h>

/* A page is split when it has twice as many. */
#define PAGE_BINDINGS 256

typedef struct
{
  const NornValues *values;
  uint32_t width;
} Order;

static int
compare_bindings (void *data, const void *a, const void *b)
{
  const Order *self = data;

  return norn_fields_compare (self->values, a, b, self->width);
}

void
norn_bindings_sort (NornValues *values, NornValue *bindings, uint32_t count, uint32_t width)
{
  values->lacks_memory |= !norn_sort (values->allocator, bindings, count, width * sizeof *bindings,
                                      compare_bindings, &(Order){ values, width });
}

static bool
insert_page (NornValues *values, NornRoster *roster, uint32_t index, const NornValue *bindings,
             uint32_t count)
{
  NornIndices page = { 0 };

  if (!norn_array_reserve (values->allocator, &roster->pages, 1)
      || !norn_array_append (values->allocator, &page, bindings, (size_t) count * roster->width))
    {
      values->lacks_memory = true;
      return false;
    }
  memmove (roster->pages.at + index + 1, roster->pages.at + index,
           (roster->pages.count++ - index) * sizeof page);
  roster->pages.at[index] = page;
  return true;
}

void
norn_roster_fill (NornValues *values, NornRoster *roster, const NornValue *bindings, uint32_t count)
{
  while (roster->count < count)
    {
      uint32_t some = norn_min (count - roster->count, PAGE_BINDINGS);

      if (!insert_page (values, roster, roster->pages.count,
                        bindings + (size_t) roster->count * roster->width, some))
        return;
      roster->count += some;
    }
}

void
norn_roster_clear (const NornAllocator *allocator, NornRoster *roster)
{
  for (uint32_t i = 0; i < roster->pages.count; i++)
    norn_array_free (allocator, &roster->pages.at[i]);
  norn_array_free (allocator, &roster->pages);
  roster->count = 0;
}

/* The last page that does not begin after a binding, or the first. */
static uint32_t
find_page (const NornValues *values, const NornRoster *roster, const NornValue *binding)
{
  uint32_t low = 0, high = roster->pages.count - 1;

  while (low < high)
    {
      uint32_t middle = high - (high - low) / 2;

      if (norn_fields_compare (values, roster->pages.at[middle].at, binding, roster->width) <= 0)
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

/* How many words of a page come before a binding. */
static uint32_t
find_place (const NornValues *values, const NornIndices *page, const NornValue *binding,
            uint32_t width)
{
  uint32_t low = 0, high = page->count / width;

  while (low < high)
    {
      uint32_t middle = low + (high - low) / 2;

      if (norn_fields_compare (values, page->at + (size_t) middle * width, binding, width) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low * width;
}

void
norn_roster_add (NornValues *values, NornRoster *roster, const NornValue *binding)
{
  uint32_t index = find_page (values, roster, binding), width = roster->width,
           half = PAGE_BINDINGS * width;
  NornIndices *page = &roster->pages.at[index];
  uint32_t place = find_place (values, page, binding, width);

  if (!norn_array_reserve (values->allocator, page, width))
    {
      values->lacks_memory = true;
      return;
    }
  memmove (page->at + place + width, page->at + place, (page->count - place) * sizeof *binding);
  memcpy (page->at + place, binding, width * sizeof *binding);
  page->count += width;
  roster->count++;
  if (page->count == 2 * half
      && insert_page (values, roster, index + 1, page->at + half, PAGE_BINDINGS))
    roster->pages.at[index].count = half;
}

void
norn_roster_remove (NornValues *values, NornRoster *roster, const NornValue *binding)
{
  uint32_t index = find_page (values, roster, binding), width = roster->width;
  NornIndices *page = &roster->pages.at[index];
  uint32_t place = find_place (values, page, binding, width);

  page->count -= width;
  roster->count--;
  memmove (page->at + place, page->at + place + width, (page->count - place) * sizeof *binding);
  if (page->count > 0)
    return;
  norn_array_free (values->allocator, page);
  memmove (page, page + 1, (--roster->pages.count - index) * sizeof *page);
}

const NornValue *
norn_roster_at (const NornRoster *roster, uint32_t rank)
{
  const NornIndices *page = roster->pages.at;
  size_t place = (size_t) rank * roster->width;

  for (; place >= page->count; page++)
    place -= page->count;
  return page->at + place;
}
