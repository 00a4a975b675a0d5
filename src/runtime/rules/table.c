/* A bucket is a block of entries whose size is a power of two. One that fills moves to a block of
 * twice the size, and leaves its own for another. */
#include "runtime/rules/table.h"

#define MAX_KEY 64
/* The most cells that a shelf may have for each row. */
#define CELLS_PER_ROW 2
/* A row and its key. */
#define HEAP_ENTRY_WORDS 2
#define ROWS_MEASURED_A_TURN 2
#define WORK_TO_HASH 5

static void
read_key (const NornIndex *index, const uint32_t *row, NornValue *key)
{
  for (uint64_t columns = index->columns; columns != 0; columns >>= 1, row++)
    if (columns & 1)
      *key++ = *row;
}

static uint32_t *
entry_at (const NornIndex *index, const uint32_t *bucket, uint32_t position)
{
  return index->entries.at + bucket[NORN_BUCKET_START] + (size_t) position * index->entry_size;
}

static inline void
write_entry (const NornTable *table, NornIndex *index, const uint32_t *bucket, uint32_t position,
             uint32_t row)
{
  const uint32_t *values = norn_rows_at (&table->rows, row);
  uint32_t *entry = entry_at (index, bucket, position);

  *entry++ = row;
  for (uint32_t column = 0; column < table->rows.width; column++)
    if (!norn_columns_have (index->columns, column))
      *entry++ = values[column];
  if (table->stamp != 0)
    *entry = values[table->stamp];
  index->positions.at[row] = position;
}

/* Moves a heap's vacant position as far up or down as a row belongs. */
static uint32_t
move_vacancy (NornValues *values, const NornTable *table, NornIndex *index, const uint32_t *bucket,
              uint32_t at, uint32_t row)
{
  for (;;)
    {
      NornValue key = norn_rows_extra (&table->rows, row)[-1];
      uint32_t other = 2 * at + 1, count = bucket[NORN_BUCKET_COUNT];

      if (other + 1 < count
          && norn_aggregate_prefers (values, table->op, entry_at (index, bucket, other + 1)[1],
                                     entry_at (index, bucket, other)[1]))
        other++;
      if (at > 0
          && norn_aggregate_prefers (values, table->op, key,
                                     entry_at (index, bucket, (at - 1) / 2)[1]))
        other = (at - 1) / 2;
      else if (other >= count
               || !norn_aggregate_prefers (values, table->op, entry_at (index, bucket, other)[1],
                                           key))
        return at;
      memcpy (entry_at (index, bucket, at), entry_at (index, bucket, other),
              HEAP_ENTRY_WORDS * sizeof (uint32_t));
      index->positions.at[*entry_at (index, bucket, at)] = at;
      at = other;
    }
}

/* Writes a row's entry at a vacant position, or where it belongs in a heap. */
static NORN_INLINE void
fill_position (NornValues *values, const NornTable *table, NornIndex *index, const uint32_t *bucket,
               uint32_t at, uint32_t row)
{
  if (norn_table_is_heap (table))
    at = move_vacancy (values, table, index, bucket, at, row);
  write_entry (table, index, bucket, at, row);
}

static uint32_t
take_block (const NornAllocator *allocator, NornIndex *index, uint32_t power)
{
  uint32_t start = index->spare[power] - 1;
  size_t size = (size_t) index->entry_size << power;

  if (start != NORN_NONE)
    index->spare[power] = index->entries.at[start];
  else if (norn_array_reserve (allocator, &index->entries, size))
    {
      start = index->entries.count;
      index->entries.count += (uint32_t) size;
    }
  return start;
}

static void
give_block (NornIndex *index, const uint32_t *bucket)
{
  *entry_at (index, bucket, 0) = index->spare[bucket[NORN_BUCKET_POWER]];
  index->spare[bucket[NORN_BUCKET_POWER]] = bucket[NORN_BUCKET_START] + 1;
}

static bool
insert (NornValues *values, const NornTable *table, NornIndex *index, uint32_t row)
{
  const NornAllocator *allocator = values->allocator;
  NornValue key[MAX_KEY];
  uint32_t found = 0, *bucket, count;

  read_key (index, norn_rows_at (&table->rows, row), key);
  bucket = norn_index_shelved (index, key, index->buckets.width);
  if ((bucket == NULL && (found = norn_rows_add (allocator, &index->buckets, key)) == NORN_NONE)
      || (row >= index->positions.count
          && !norn_array_append (allocator, &index->positions, NULL,
                                 table->rows.words.count - index->positions.count)))
    return false;
  if (bucket == NULL)
    bucket = norn_rows_extra (&index->buckets, found);
  count = bucket[NORN_BUCKET_COUNT];
  index->keys += count == 0;
  if (count == 0 || count == 1U << bucket[NORN_BUCKET_POWER])
    {
      uint32_t power = count > 0 ? bucket[NORN_BUCKET_POWER] + 1 : 0;
      uint32_t start = take_block (allocator, index, power);

      if (start == NORN_NONE)
        return false;
      if (count > 0)
        {
          memcpy (index->entries.at + start, entry_at (index, bucket, 0),
                  (size_t) count * index->entry_size * sizeof (uint32_t));
          give_block (index, bucket);
        }
      bucket[NORN_BUCKET_START] = start;
      bucket[NORN_BUCKET_POWER] = power;
    }
  fill_position (values, table, index, bucket, bucket[NORN_BUCKET_COUNT]++, row);
  return true;
}

static void
erase (NornValues *values, const NornTable *table, NornIndex *index, uint32_t row)
{
  NornValue key[MAX_KEY];
  uint32_t found = NORN_NONE, *bucket, last;

  read_key (index, norn_rows_at (&table->rows, row), key);
  bucket = norn_index_shelved (index, key, index->buckets.width);
  if (bucket == NULL)
    bucket = norn_rows_extra (&index->buckets, found = norn_rows_find (&index->buckets, key));
  last = --bucket[NORN_BUCKET_COUNT];
  if (index->positions.at[row] != last)
    fill_position (values, table, index, bucket, index->positions.at[row],
                   entry_at (index, bucket, last)[0]);
  if (last > 0)
    return;
  index->keys--;
  give_block (index, bucket);
  if (found != NORN_NONE)
    norn_rows_remove (&index->buckets, found);
}

static bool
measure (const NornAllocator *allocator, const NornTable *table, NornIndex *index)
{
  index->grid =
      norn_grid_measure (&table->rows, index->columns, (uint64_t) CELLS_PER_ROW * table->holding);
  return norn_array_reserve (allocator, &index->positions,
                             norn_with_headroom (table->rows.words.count))
         && norn_array_append (allocator, &index->positions, NULL, table->rows.words.count)
         && norn_array_append (allocator, &index->shelf, NULL,
                               (size_t) index->grid.cells * NORN_BUCKET_WORDS)
         && norn_array_reserve (allocator, &index->entries,
                                (size_t) norn_with_headroom (table->holding) * index->entry_size);
}

/* These two count the rows of each bucket, and note each row's bucket in place of its position. */
static void
count_shelved (const NornTable *table, NornIndex *index, NornRange rows)
{
  NornValue key[NORN_MAX_GRID_WIDTH] = { 0 };

  for (uint32_t row = rows.start; row < rows.end; row++)
    if (norn_table_holds (table, row))
      {
        read_key (index, norn_rows_at (&table->rows, row), key);
        index->positions.at[row] = norn_grid_cell (&index->grid, key, index->buckets.width);
        norn_index_bucket_at (index, index->positions.at[row])[NORN_BUCKET_COUNT]++;
      }
}

static bool
count_hashed (const NornAllocator *allocator, const NornTable *table, NornIndex *index,
              NornRange rows)
{
  NornValue keys[NORN_LOOKAHEAD][MAX_KEY];
  uint32_t hashes[NORN_LOOKAHEAD];

  for (uint32_t first = rows.start; first < rows.end; first += NORN_LOOKAHEAD)
    {
      uint32_t count = norn_min (NORN_LOOKAHEAD, rows.end - first), room = count;

      /* While nearly every key is new, the set grows in larger strides, and so is hashed anew less.
       */
      if (!norn_slots_are_roomy (index->buckets.slots.count, index->buckets.count + count)
          && index->buckets.count > first - first / 8)
        room = norn_max (count, norn_min (7 * first, index->positions.count - first));
      if (!norn_rows_reserve (allocator, &index->buckets, room))
        return false;
      for (uint32_t i = 0; i < count; i++)
        {
          read_key (index, norn_rows_at (&table->rows, first + i), keys[i]);
          hashes[i] = norn_rows_hash (&index->buckets, keys[i]);
          norn_rows_expect (&index->buckets, hashes[i]);
        }
      for (uint32_t i = 0; i < count; i++)
        if (norn_table_holds (table, first + i))
          {
            uint32_t bucket = norn_rows_put (&index->buckets, keys[i], hashes[i]);

            norn_rows_extra (&index->buckets, bucket)[NORN_BUCKET_COUNT]++;
            index->positions.at[first + i] = bucket;
          }
    }
  return true;
}

static bool
place_buckets (const NornAllocator *allocator, NornIndex *index, NornRange buckets)
{
  for (uint32_t i = buckets.start; i < buckets.end; i++)
    {
      uint32_t *bucket = norn_index_bucket_at (index, i);

      if (bucket[NORN_BUCKET_COUNT] == 0)
        continue;
      index->keys++;
      while (1U << bucket[NORN_BUCKET_POWER] < bucket[NORN_BUCKET_COUNT])
        bucket[NORN_BUCKET_POWER]++;
      bucket[NORN_BUCKET_COUNT] = 0;
      bucket[NORN_BUCKET_START] = take_block (allocator, index, bucket[NORN_BUCKET_POWER]);
      if (bucket[NORN_BUCKET_START] == NORN_NONE)
        return false;
    }
  return true;
}

static void
fill_buckets (NornValues *values, const NornTable *table, NornIndex *index, NornRange rows)
{
  uint32_t wanted = NORN_ROW_HOLDS | (index->pass == NORN_INDEX_FILLING ? 0 : NORN_ROW_IN_BATCH);

  for (uint32_t row = rows.start; row < rows.end; row++)
    if ((*norn_table_state (table, row) & (NORN_ROW_HOLDS | NORN_ROW_IN_BATCH)) == wanted)
      {
        uint32_t *bucket = norn_index_bucket_at (index, index->positions.at[row]);

        fill_position (values, table, index, bucket, bucket[NORN_BUCKET_COUNT]++, row);
      }
}

static bool
take_pass (NornValues *values, const NornTable *table, NornIndex *index, NornRange part)
{
  if (index->pass == NORN_INDEX_WANTED)
    return measure (values->allocator, table, index);
  if (index->pass == NORN_INDEX_PLACING)
    return place_buckets (values->allocator, index, part);
  if (index->pass != NORN_INDEX_COUNTING)
    fill_buckets (values, table, index, part);
  else if (index->grid.cells > 0)
    count_shelved (table, index, part);
  else
    return count_hashed (values->allocator, table, index, part);
  return true;
}

/* Frees all that it has, and leaves it wanted. */
static void
clear_index (const NornAllocator *allocator, NornIndex *index)
{
  norn_rows_free (allocator, &index->buckets);
  norn_arrays_free (allocator, NornIndex, index, shelf, entries, positions);
  index->pass = NORN_INDEX_WANTED;
  index->next = index->keys = 0;
}

uint32_t
norn_index_offset (const NornIndex *index, uint32_t column)
{
  uint32_t offset = 1;

  while (column-- > 0)
    offset += !norn_columns_have (index->columns, column);
  return offset;
}

uint32_t
norn_table_find_any (NornValues *values, NornTable *table, const NornValue *fields)
{
  NornRows *rows = &table->rows;

  if (rows->slots.count > 0
      || (norn_table_deserves_index (table) && norn_rows_reserve (values->allocator, rows, 0)))
    return norn_rows_find (rows, fields);
  table->scanned += rows->count;
  for (uint32_t row = 0; row < rows->count; row++)
    if (norn_words_equal (norn_rows_at (rows, row), fields, rows->width))
      return row;
  return NORN_NONE;
}

uint32_t
norn_table_find_index (const NornTable *table, uint64_t columns)
{
  for (uint32_t i = 0; i < table->indexes.count; i++)
    if (table->indexes.at[i].columns == columns)
      return i;
  return NORN_NONE;
}

uint32_t
norn_table_want_index (NornValues *values, NornTable *table, uint64_t columns)
{
  uint32_t found = norn_table_find_index (table, columns), others;
  NornIndex index = { columns };

  if (found != NORN_NONE)
    return found;
  others = norn_index_offset (&index, table->rows.width) - 1;
  index.entry_size = 1 + others + (table->stamp != 0);
  index.buckets = norn_rows_new (table->rows.width - others, NORN_BUCKET_WORDS);
  table->is_watched = true;
  if (norn_array_push (values->allocator, &table->indexes, index))
    return table->indexes.count - 1;
  values->lacks_memory = true;
  return NORN_NONE;
}

bool
norn_table_build_index (NornValues *values, NornTable *table, uint32_t which, uint32_t turns)
{
  NornIndex *index = &table->indexes.at[which];

  while (index->pass != NORN_INDEX_BUILT && turns > 0)
    {
      uint32_t end = index->pass == NORN_INDEX_PLACING ? index->grid.cells + index->buckets.count
                     : index->pass != NORN_INDEX_FILLING_BATCH || table->has_batch
                         ? index->positions.count
                         : 0;
      NornRange part = { index->next, index->next + norn_min (turns, end - index->next) };
      uint32_t work = index->pass == NORN_INDEX_WANTED ? table->holding / ROWS_MEASURED_A_TURN
                                                       : norn_range_length (part);

      if (!take_pass (values, table, index, part))
        {
          clear_index (values->allocator, index);
          values->lacks_memory = true;
          break;
        }
      values->work += index->pass == NORN_INDEX_COUNTING && index->grid.cells == 0
                          ? WORK_TO_HASH * (uint64_t) work
                          : work;
      turns -= norn_min (turns, work);
      index->next = part.end < end ? part.end : 0;
      index->pass += part.end == end;
      if (index->pass == NORN_INDEX_BUILT)
        table->scanned = 0;
    }
  return index->pass == NORN_INDEX_BUILT;
}

void
norn_table_add_index (NornValues *values, NornTable *table, uint64_t columns, uint32_t turns)
{
  uint32_t index = norn_table_want_index (values, table, columns);

  if (index != NORN_NONE)
    norn_table_build_index (values, table, index, turns);
}

void
norn_table_index (NornValues *values, NornTable *table, uint32_t row)
{
  for (uint32_t i = 0; i < table->indexes.count && !values->lacks_memory; i++)
    if (table->indexes.at[i].pass == NORN_INDEX_BUILT)
      values->lacks_memory |= !insert (values, table, &table->indexes.at[i], row);
    else if (table->indexes.at[i].pass != NORN_INDEX_WANTED)
      clear_index (values->allocator, &table->indexes.at[i]);
}

void
norn_table_hide (NornValues *values, NornTable *table, uint32_t row)
{
  *norn_table_state (table, row) &= ~(uint32_t) NORN_ROW_HOLDS;
  table->holding--;
  for (uint32_t i = 0; i < table->indexes.count && !values->lacks_memory; i++)
    if (table->indexes.at[i].pass == NORN_INDEX_BUILT)
      erase (values, table, &table->indexes.at[i], row);
    else if (table->indexes.at[i].pass != NORN_INDEX_WANTED)
      clear_index (values->allocator, &table->indexes.at[i]);
}

void
norn_index_expect (const NornIndex *index, const NornRows *rows, const uint32_t *which,
                   uint32_t count)
{
  uint32_t found[NORN_LOOKAHEAD];
  NornValue key[MAX_KEY] = { 0 };

  if (NORN_SIZE_FIRST || index->keys < NORN_UNCACHED_ROWS)
    return;
  for (uint32_t i = 0; i < count; i++)
    {
      read_key (index, norn_rows_at (rows, which[i]), key);
      found[i] = norn_index_expect_key (index, key, index->buckets.width);
    }
  norn_index_expect_buckets (index, found, count);
}

void
norn_table_make_room (NornValues *values, NornTable *table)
{
  const NornAllocator *allocator = values->allocator;
  uint32_t extra = table->holding / NORN_HEADROOM;
  bool ok = norn_rows_reserve (allocator, &table->rows, extra);

  for (NornIndex *index = table->indexes.at;
       extra > 0 && index != NULL && index < table->indexes.at + table->indexes.count; index++)
    ok = ok && norn_rows_reserve (allocator, &index->buckets, index->buckets.count / NORN_HEADROOM)
         && norn_array_reserve (allocator, &index->positions, extra)
         && norn_array_reserve (allocator, &index->entries, index->entries.count / NORN_HEADROOM);
  values->work += table->holding / 4;
  values->lacks_memory |= !ok;
}

void
norn_table_free (const NornAllocator *allocator, NornTable *table)
{
  for (uint32_t i = 0; i < table->indexes.count; i++)
    clear_index (allocator, &table->indexes.at[i]);
  norn_arrays_free (allocator, NornTable, table, indexes, raised, pile.marks, arriving.rows,
                    leaving.rows);
  norn_rows_free (allocator, &table->rows);
  norn_rows_free (allocator, &table->changes);
}
