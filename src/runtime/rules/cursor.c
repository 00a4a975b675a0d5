#include "runtime/rules/cursor.h"

#define MIN_INDEXED_ROWS 32
#define ROWS_FOR_ONE_WORK 4
/* A gentle call takes an index this share of the way through a pass, or so many turns. */
#define GENTLE_PARTS 16
#define MIN_GENTLE_TURNS 4096

static uint64_t
find_known (const NornValue *fields, uint32_t count)
{
  uint64_t columns = 0;

  for (uint32_t i = 0; i < norn_min (count, 64); i++)
    columns |= (uint64_t) (fields[i] != NORN_UNBOUND) << i;
  return columns;
}

NornCursor
norn_cursor_open_as_is (NornValues *values, NornTable *table, const NornValue *fields,
                        uint32_t count)
{
  NornCursor best = { table, fields, count, NORN_NONE, 0, table->rows.words.count };
  uint64_t known = find_known (fields, count);
  uint32_t fewest = best.end, unknown = 0;

  for (uint32_t i = 0; i < count; i++)
    unknown += fields[i] == NORN_UNBOUND;
  if (count > table->rows.width || (count == table->rows.width && unknown == 0))
    {
      best.at = count == table->rows.width ? norn_table_find (values, table, fields) : NORN_NONE;
      best.end = best.at + (best.at != NORN_NONE);
      return best;
    }
  for (uint32_t i = 0; i < table->indexes.count; i++)
    {
      const NornIndex *index = &table->indexes.at[i];
      NornValue key[64];
      NornRange entries;

      if ((index->columns & ~known) != 0 || index->pass != NORN_INDEX_BUILT)
        continue;
      for (uint32_t column = 0, length = 0; length < index->buckets.width; column++)
        if (norn_columns_have (index->columns, column))
          key[length++] = fields[column];
      entries = norn_index_find (index, key);
      if (norn_range_length (entries) / index->entry_size <= fewest)
        {
          fewest = norn_range_length (entries) / index->entry_size;
          best = (NornCursor){ table, fields, count, i, entries.start, entries.end };
        }
    }
  return best;
}

static uint32_t
count_left (const NornCursor *cursor)
{
  return (cursor->end - cursor->at)
         / (cursor->index != NORN_NONE ? cursor->table->indexes.at[cursor->index].entry_size : 1);
}

static uint64_t
find_unused (const NornCursor *cursor)
{
  return find_known (cursor->fields, cursor->count)
         & ~(cursor->index != NORN_NONE ? cursor->table->indexes.at[cursor->index].columns : 0);
}

/* Whether the table has been read whole too often. */
static bool
note_scan (NornTable *table, const NornCursor *cursor)
{
  if (count_left (cursor) < MIN_INDEXED_ROWS || find_unused (cursor) == 0)
    return false;
  table->scanned += count_left (cursor);
  return norn_table_deserves_index (table);
}

/* A question has paid for its scans, so it pays for the index as for one more. */
NornCursor
norn_cursor_open (NornValues *values, NornTable *table, const NornValue *fields, uint32_t count)
{
  NornCursor cursor = norn_cursor_open_as_is (values, table, fields, count);
  uint64_t work = values->work + table->holding;

  if (!note_scan (table, &cursor))
    return cursor;
  norn_table_add_index (values, table, find_known (fields, count), UINT32_MAX);
  values->work = work;
  return norn_cursor_open_as_is (values, table, fields, count);
}

void
norn_cursor_expect (NornValues *values, NornTable *table, const NornValue *fields, uint32_t count)
{
  NornCursor cursor = norn_cursor_open_as_is (values, table, fields, count);

  if (note_scan (table, &cursor))
    norn_table_add_index (values, table, find_known (fields, count),
                          norn_max (table->holding / GENTLE_PARTS, MIN_GENTLE_TURNS));
}

NornCursor
norn_cursor_open_gently (NornValues *values, NornTable *table, const NornValue *fields,
                         uint32_t count, int64_t *budget)
{
  NornCursor cursor;

  norn_cursor_expect (values, table, fields, count);
  cursor = norn_cursor_open_as_is (values, table, fields, count);
  *budget -= (int64_t) values->work + count_left (&cursor) / ROWS_FOR_ONE_WORK;
  values->work = 0;
  return cursor;
}

uint32_t
norn_cursor_next (NornCursor *cursor, int64_t *budget)
{
  const NornTable *table = cursor->table;

  while (cursor->at < cursor->end)
    {
      const NornIndex *index =
          cursor->index != NORN_NONE ? &table->indexes.at[cursor->index] : NULL;
      uint32_t row = index != NULL ? index->entries.at[cursor->at] : cursor->at;

      cursor->at += index != NULL ? index->entry_size : 1;
      --*budget;
      if (norn_table_holds (table, row)
          && norn_fields_match (norn_rows_at (&table->rows, row), cursor->fields, cursor->count))
        return row;
    }
  return NORN_NONE;
}

bool
norn_cursor_has_any (NornValues *values, NornTable *table, const NornValue *fields, uint32_t count)
{
  NornCursor cursor = norn_cursor_open (values, table, fields, count);

  /* An index on just these fields spares fetching a row. */
  if (cursor.index != NORN_NONE && count < 64
      && table->indexes.at[cursor.index].columns == (UINT64_C (1) << count) - 1)
    return cursor.at < cursor.end;
  return norn_cursor_next (&cursor, &(int64_t){ 0 }) != NORN_NONE;
}

double
norn_cursor_estimate (NornValues *values, NornTable *table, const NornValue *fields, uint32_t count)
{
  NornCursor cursor = norn_cursor_open_as_is (values, table, fields, count);
  uint32_t rows = norn_min (count_left (&cursor), table->holding);

  /* With no index to tell, a known field is taken to leave about the square root. */
  for (uint64_t unused = find_unused (&cursor); unused != 0; unused &= unused - 1)
    for (uint32_t rest = rows; rest > 3; rest /= 4)
      rows /= 2;
  return rows;
}
