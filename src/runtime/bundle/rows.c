/* A section starts with a bit for each column that varies. Its first row has every column, and the
 * others only those, each as its difference from the row before. */
#include "runtime/bundle/rows.h"

#include <string.h>

#define MAX_WEIGHT 1e100

/* A column on its way down the rows. */
typedef struct
{
  uint32_t last;
  uint32_t bias; /* what is stored, less what is meant */
  uint64_t limit;
  uint16_t offset;
  uint8_t kind, size;
} Reading;

NornValue
norn_load_value (NornLoader *loader, uint64_t stored)
{
  uint32_t rest = (uint32_t) stored >> 2, tag = stored & 3;
  uint32_t limit = tag == NORN_TAG_NAME     ? loader->counts[NORN_SECTION_SYMBOLS]
                   : tag == NORN_TAG_POOLED ? loader->pooled.count
                   : tag == NORN_TAG_SMALL  ? UINT32_MAX
                                            : 1;

  if (!norn_decoder_require (&loader->decoder, stored <= UINT32_MAX && rest < limit))
    return norn_small (0);
  return tag == NORN_TAG_POOLED ? loader->pooled.at[rest] : (NornValue) stored;
}

static Reading
begin_reading (const NornLoader *loader, const NornColumn *column)
{
  Reading reading = { 0,
                      column->kind == NORN_COLUMN_OPTIONAL,
                      UINT64_C (1) << 32,
                      column->offset,
                      column->kind,
                      column->size };

  if (column->kind == NORN_COLUMN_NUMBER)
    reading.limit = column->bound + UINT64_C (1);
  else if (column->kind >= NORN_COLUMN_INDEX && column->kind <= NORN_COLUMN_RANGE)
    reading.limit = (uint64_t) loader->counts[column->bound] + (column->kind != NORN_COLUMN_INDEX);
  return reading;
}

static NORN_INLINE uint32_t
advance (NornDecoder *decoder, Reading *reading)
{
  return reading->last += norn_unfold_sign ((uint32_t) norn_decode_number (decoder));
}

static bool
read_rare_cell (NornLoader *loader, Reading *reading, char *cell)
{
  NornValue value;

  if (reading->kind == NORN_COLUMN_WEIGHT)
    {
      double weight = norn_decode_double (&loader->decoder);

      memcpy (cell, &weight, sizeof weight);
      return weight >= -MAX_WEIGHT && weight <= MAX_WEIGHT;
    }
  value = norn_load_value (loader, advance (&loader->decoder, reading));
  memcpy (cell, &value, sizeof value);
  return reading->kind == NORN_COLUMN_VALUE || norn_is_name (value);
}

/* False if it is out of its bounds. */
static NORN_INLINE bool
read_cell (NornLoader *loader, Reading *reading, char *row)
{
  char *cell = row + reading->offset;
  uint32_t stored, meant;

  if (reading->kind > NORN_COLUMN_RANGE)
    return read_rare_cell (loader, reading, cell);
  stored = advance (&loader->decoder, reading);
  meant = stored - reading->bias;
  if (reading->kind == NORN_COLUMN_RANGE)
    {
      NornRange range = { stored, stored + (uint32_t) norn_decode_number (&loader->decoder) };

      memcpy (cell, &range, sizeof range);
      reading->last = range.end;
      return range.start <= range.end && range.end < reading->limit;
    }
  if (reading->size == sizeof meant)
    memcpy (cell, &meant, sizeof meant);
  else
    *(uint8_t *) cell = (uint8_t) meant;
  return stored < reading->limit;
}

void
norn_load_rows (NornLoader *loader, NornBundleSection section, void *rows, uint32_t count)
{
  Reading readings[NORN_MAX_COLUMNS], *end = readings;
  char *row = rows;
  uint64_t varying;
  bool is_sound;

  if (count == 0)
    return;
  varying = norn_decode_number (&loader->decoder);
  /* Each row takes a byte, so the file's length bounds the work. */
  is_sound = varying > 0 && varying >> section.count == 0;
  memset (row, 0, section.row_size);
  for (uint32_t i = 0; i < section.count; i++)
    {
      *end = begin_reading (loader, &section.columns[i]);
      is_sound &= read_cell (loader, end, row);
      end += varying >> i & 1;
    }
  while (--count > 0)
    {
      row = memcpy (row + section.row_size, row, section.row_size);
      for (Reading *reading = readings; reading < end; reading++)
        is_sound &= read_cell (loader, reading, row);
    }
  norn_decoder_require (&loader->decoder, is_sound);
}
