#include "runtime/game/parcel.h"

#include <string.h>

#define MIN_BLOCK 512
#define MAX_GROWN_BLOCK 65536

typedef union
{
  int64_t whole;
  double real;
  void *pointer;
} Aligned;

struct NornParcelBlock
{
  NornAllocator allocator;
  struct NornParcelBlock *next;
  size_t size; /* of its room */
  Aligned room[];
};

NORN_APART NornParcel
norn_parcel_new (NornWorld *world)
{
  return (NornParcel){ world, .printer = { &world->rules.values } };
}

static bool
add_block (NornParcel *self, size_t needed)
{
  const NornAllocator *allocator = &self->world->config.allocator;
  size_t size = self->last != NULL ? 2 * self->last->size : MIN_BLOCK;
  struct NornParcelBlock *block;

  size = size < MAX_GROWN_BLOCK ? size : MAX_GROWN_BLOCK;
  size = size > needed ? size : needed;
  if ((block = norn_allocate (allocator, sizeof *block + size)) == NULL)
    return false;
  block->allocator = *allocator;
  block->size = size;
  *(self->last != NULL ? &self->last->next : &self->first) = block;
  self->last = block;
  self->used = 0;
  return true;
}

void *
norn_parcel_take (NornParcel *self, size_t count, size_t item_size)
{
  size_t size = (count * item_size + sizeof (Aligned) - 1) / sizeof (Aligned) * sizeof (Aligned);

  self->has_failed =
      self->has_failed || count > SIZE_MAX / 4 / item_size
      || ((self->last == NULL || self->last->size - self->used < size) && !add_block (self, size));
  if (self->has_failed)
    return NULL;
  self->used += size;
  return (char *) self->last->room + self->used - size;
}

void *
norn_parcel_copy (NornParcel *self, const void *items, size_t count, size_t item_size)
{
  void *copy = norn_parcel_take (self, count, item_size);

  return copy != NULL && count > 0 ? memcpy (copy, items, count * item_size) : copy;
}

const char *
norn_parcel_text (NornParcel *self, const char *text)
{
  const char *copy = text != NULL ? norn_parcel_copy (self, text, strlen (text) + 1, 1) : NULL;

  self->has_failed |= copy == NULL;
  return copy != NULL ? copy : "";
}

const char *
norn_parcel_printed (NornParcel *self)
{
  return norn_parcel_text (self, norn_printer_take (&self->printer));
}

static NornValueInfo
read_value (NornParcel *self, NornValue value)
{
  const NornValues *values = self->printer.values;
  NornValueInfo info = { NORN_TYPE_NAME, .variable = "" };

  if (norn_is_name (value))
    norn_print (&self->printer, norn_name_text (values, value));
  else
    {
      norn_print_value (&self->printer, value);
      info.type = norn_is_dice (values, value) ? NORN_TYPE_DICE : NORN_TYPE_BLANK;
    }
  info.text = norn_parcel_printed (self);
  if (norn_is_number (values, value))
    {
      NornNumber number = norn_value_number (values, value);

      info.type = NORN_TYPE_NUMBER;
      info.number = norn_number_approximate (number);
      info.numerator = number.numerator;
      info.denominator = number.denominator;
    }
  return info;
}

NornValueInfo *
norn_parcel_values (NornParcel *self, const NornValue *values, uint32_t count)
{
  NornValueInfo *infos = norn_parcel_take (self, count, sizeof *infos);

  for (uint32_t i = 0; infos != NULL && i < count; i++)
    infos[i] = read_value (self, values[i]);
  return infos;
}

void *
norn_parcel_finish (NornParcel *self, NornStatus *status)
{
  void *root = self->first != NULL ? self->first->room : NULL;

  norn_printer_free (&self->printer);
  if (*status == NORN_OK && (self->has_failed || self->world->rules.values.lacks_memory))
    *status = NORN_NO_MEMORY;
  if (*status == NORN_OK)
    return root;
  norn_free (root);
  return NULL;
}

void
norn_free (void *result)
{
  struct NornParcelBlock *block =
      result != NULL ? (void *) ((char *) result - offsetof (struct NornParcelBlock, room)) : NULL;

  while (block != NULL)
    {
      struct NornParcelBlock *next = block->next;
      NornAllocator allocator = block->allocator;

      norn_release (&allocator, block, sizeof *block + block->size);
      block = next;
    }
}
