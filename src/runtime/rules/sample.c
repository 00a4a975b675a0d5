#include "runtime/rules/sample.h"

#include "runtime/random.h"

#define MIN_SAMPLE 16
#define WORK_TO_SAMPLE 4

/* The hash of a row's key, or 0 if the row does not have the literal's constants. */
static uint32_t
hash_sample (const NornNet *net, const NornLiteral *literal, uint64_t columns, const uint32_t *row)
{
  uint64_t hash = 0;

  for (uint32_t i = 0; i < norn_range_length (literal->operands); i++)
    {
      uint32_t slot = net->operands.at[literal->operands.start + i];

      if (net->marks.at[slot] == NORN_NONE && net->slots.at[slot] != row[i])
        return 0;
      if (norn_columns_have (columns, i))
        hash = norn_mix (hash + row[i] + 1);
    }
  return (uint32_t) hash | 1;
}

double
norn_sample_bucket (NornNet *net, const NornLiteral *literal, uint64_t columns)
{
  const NornTable *table = &net->tables.at[literal->table];
  uint32_t rows = table->rows.words.count, size = MIN_SAMPLE, fitting = 0;
  NornIndices *seen = &net->scratch; /* open-addressed pairs of a hash and its count */
  uint32_t mask;
  NornStream stream = 0;
  double pairs = 0;

  while ((uint64_t) size * size < (uint64_t) rows * 16)
    size *= 2;
  mask = 4 * size - 1;
  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, seen, mask + 1)))
    return 1;
  memset (seen->at, 0, (mask + 1) * sizeof *seen->at);
  size = norn_min (size, rows);
  for (uint32_t i = 0; i < size; i++)
    {
      uint32_t row = size < rows ? norn_stream_pick (&stream, rows) : i, hash, at;

      if (!norn_table_holds (table, row)
          || (hash = hash_sample (net, literal, columns, norn_rows_at (&table->rows, row))) == 0)
        continue;
      for (at = (hash - 1) & mask; seen->at[at] != 0 && seen->at[at] != hash;)
        at = (at + 2) & mask;
      seen->at[at] = hash;
      pairs += seen->at[at + 1]++;
      fitting++;
    }
  net->values->work += (uint64_t) WORK_TO_SAMPLE * size;
  if (size == rows)
    return fitting > 0 ? 1 + 2 * pairs / fitting : 0.5;
  return pairs > 0 ? 2 * pairs / fitting * rows / size : 1;
}
