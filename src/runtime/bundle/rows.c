/* A section starts with a bit for each column that varies. Its first row has every column, and the
 * others only those, each as its difference from the row before.
 *
 * The numbers of a block of rows are decoded in one go, and then read a column at a time, so that
 * no loop has to ask what kind of cell comes next. */
#include "runtime/bundle/rows.h"

#include <string.h>

#define MAX_WEIGHT 1e100
#define BLOCK_NUMBERS 512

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

/* Some rows, and their numbers from those of the column in hand. */
typedef struct
{
  char *rows;
  size_t count, row_size;
  const uint64_t *numbers;
  size_t width; /* the numbers of a row */
} Block;

static uint32_t
count_numbers (const Reading *reading)
{
  return reading->kind == NORN_COLUMN_RANGE ? 2 : 1;
}

/* False if a cell is out of its bounds. `kind` is the column's, or NUMBER for any plain one. */
static NORN_INLINE bool
read_cells (NornLoader *loader, Reading *column, Block block, NornColumnKind kind)
{
  const Reading reading = *column;
  char *cell = block.rows + reading.offset;
  uint32_t last = reading.last;
  bool is_sound = true;

  for (; block.count > 0; block.count--, block.numbers += block.width, cell += block.row_size)
    {
      last += norn_unfold_sign ((uint32_t) block.numbers[0]);
      if (kind == NORN_COLUMN_WEIGHT)
        {
          double weight = norn_number_as_double (block.numbers[0]);

          memcpy (cell, &weight, sizeof weight);
          is_sound &= (weight >= -MAX_WEIGHT) & (weight <= MAX_WEIGHT);
        }
      else if (kind > NORN_COLUMN_RANGE)
        {
          NornValue value = norn_load_value (loader, last);

          memcpy (cell, &value, sizeof value);
          is_sound &= kind == NORN_COLUMN_VALUE || norn_is_name (value);
        }
      else if (kind == NORN_COLUMN_RANGE)
        {
          NornRange range = { last, last + (uint32_t) block.numbers[1] };

          memcpy (cell, &range, sizeof range);
          last = range.end;
          is_sound &= (range.start <= range.end) & (range.end < reading.limit);
        }
      else
        {
          uint32_t meant = last - reading.bias;

          if (reading.size == sizeof meant)
            memcpy (cell, &meant, sizeof meant);
          else
            *(uint8_t *) cell = (uint8_t) meant;
          is_sound &= last < reading.limit;
        }
    }
  column->last = last;
  return is_sound;
}

static NORN_APART bool
read_block (NornLoader *loader, Reading *readings, uint32_t columns, Block block)
{
  uint64_t numbers[BLOCK_NUMBERS];
  bool is_sound = true;

  norn_decode_numbers (&loader->decoder, numbers, block.count * block.width);
  block.numbers = numbers;
  for (Reading *reading = readings; reading < readings + columns; reading++)
    {
      is_sound &= !NORN_SIZE_FIRST && reading->kind < NORN_COLUMN_RANGE
                      ? read_cells (loader, reading, block, NORN_COLUMN_NUMBER)
                      : read_cells (loader, reading, block, reading->kind);
      block.numbers += count_numbers (reading);
    }
  return is_sound;
}

void
norn_load_rows (NornLoader *loader, NornBundleSection section, void *rows, uint32_t count)
{
  Reading readings[NORN_MAX_COLUMNS];
  Block block = { rows, 1, section.row_size };
  uint32_t columns = 0;
  uint64_t varying;

  if (count == 0)
    return;
  varying = norn_decode_number (&loader->decoder);
  memset (rows, 0, section.row_size);
  for (uint32_t i = 0; i < section.count; i++)
    {
      readings[i] = begin_reading (loader, &section.columns[i]);
      block.width += count_numbers (&readings[i]);
    }
  /* Each row takes a byte, so the file's length bounds the work. */
  norn_decoder_require (&loader->decoder, read_block (loader, readings, section.count, block)
                                              && varying > 0 && varying >> section.count == 0);
  for (uint32_t i = 0; i < section.count; i++)
    if (varying >> i & 1)
      readings[columns++] = readings[i];
    else
      block.width -= count_numbers (&readings[i]);

  /* Even after a failure, no row is left unwritten, since the program will be freed. */
  for (size_t done = 1; done < count; done += block.count)
    {
      /* The columns that do not vary come from the rows so far. */
      block.count =
          norn_min (norn_min (done, count - done), BLOCK_NUMBERS / norn_max (block.width, 1));
      block.rows =
          memcpy ((char *) rows + done * block.row_size, rows, block.count * block.row_size);
      norn_decoder_require (&loader->decoder, read_block (loader, readings, columns, block));
    }
}
