#include "runtime/game/ledger.h"

void
norn_ledger_add (NornLedger *self, NornValue name, const NornValue *fields, uint32_t count,
                 int32_t copies)
{
  uint32_t key[1 + NORN_MAX_FIELDS] = { name }, known = self->facts.count, entry;

  count = norn_count_fields (fields, count);
  norn_pad_fields (key + 1, count, fields, count);
  entry = norn_pool_add (&self->parcel->world->config.allocator, &self->facts, key, 1 + count);
  self->parcel->has_failed |= entry == NORN_NONE;
  if (entry == NORN_NONE)
    return;
  *norn_pool_note (&self->facts, entry) += (uint32_t) copies;
  if (self->facts.count > known)
    norn_parcel_gather (self->parcel, &self->entries, entry);
}

static int
compare_entries (void *data, const void *a, const void *b)
{
  const NornLedger *self = data;
  uint32_t one = *(const uint32_t *) a, other = *(const uint32_t *) b;
  uint32_t length = norn_pool_length (&self->facts, one);
  uint32_t other_length = norn_pool_length (&self->facts, other);
  int order = norn_fields_compare (self->parcel->printer.values, self->facts.words.at + one,
                                   self->facts.words.at + other, norn_min (length, other_length));

  return order != 0 ? order : norn_compare_indices (NULL, &length, &other_length);
}

void
norn_ledger_close (NornLedger *self)
{
  uint32_t kept = 0;

  for (uint32_t i = 0; i < self->entries.count; i++)
    if (*norn_pool_note (&self->facts, self->entries.at[i]) != 0)
      self->entries.at[kept++] = self->entries.at[i];
  self->entries.count = kept;
  self->parcel->has_failed |= !norn_array_sort (&self->parcel->world->config.allocator,
                                                &self->entries, compare_entries, self);
}

NornLedgerLine
norn_ledger_line (const NornLedger *self, uint32_t index)
{
  uint32_t entry = self->entries.at[index];
  const uint32_t *words = self->facts.words.at + entry;

  return (NornLedgerLine){ words[0], words + 1, norn_pool_length (&self->facts, entry) - 1,
                           (int32_t) *norn_pool_note (&self->facts, entry) };
}

void
norn_ledger_free (NornLedger *self)
{
  const NornAllocator *allocator = &self->parcel->world->config.allocator;

  norn_pool_free (allocator, &self->facts);
  norn_array_free (allocator, &self->entries);
}
