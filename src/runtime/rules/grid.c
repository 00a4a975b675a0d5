#include "runtime/rules/grid.h"

#define MAX_CELLS (UINT32_C (1) << 29)
/* A column has this share more room at each end, for the values that are yet to come. */
#define MARGIN 16
/* With this bit turned over, negative numbers come first. */
#define SIGN (UINT32_C (1) << 31)
/* Rows are read this many at a time, so that a grid which is too large is soon given up. */
#define STRETCH 1024

/* The values of a column, with SIGN turned over. */
typedef struct
{
  uint32_t column, least, greatest;
  uint32_t tags; /* a bit for each */
} Extent;

static Extent
widen (Extent extent, const NornRows *rows, uint32_t first)
{
  for (uint32_t row = first; row < norn_min (first + STRETCH, rows->words.count); row++)
    if (*norn_rows_extra (rows, row) != 0)
      {
        uint32_t value = norn_rows_at (rows, row)[extent.column] ^ SIGN;

        extent.least = norn_min (extent.least, value);
        extent.greatest = norn_max (extent.greatest, value);
        extent.tags |= 1U << value % 4;
      }
  return extent;
}

NornGrid
norn_grid_measure (const NornRows *rows, uint64_t columns, uint64_t most_cells)
{
  Extent extents[NORN_MAX_GRID_WIDTH];
  NornGrid grid = { 0 };
  uint32_t width = 0;

  for (uint32_t column = 0; column < rows->width && columns != 0; column++, columns >>= 1)
    if ((columns & 1) && width++ < NORN_MAX_GRID_WIDTH)
      extents[width - 1] = (Extent){ column, UINT32_MAX };
  if (width > NORN_MAX_GRID_WIDTH)
    return grid;
  for (uint32_t first = 0; first < rows->words.count; first += STRETCH)
    {
      uint64_t cells = 1;

      for (uint32_t i = 0; i < width; i++)
        {
          Extent extent = extents[i] = widen (extents[i], rows, first);
          uint32_t span = (extent.greatest - extent.least) / 4 + 1;

          grid.least[i] = (extent.least ^ SIGN) - span / MARGIN * 4;
          grid.span[i] = span + span / MARGIN * 2;
          cells *= grid.span[i];
          if (cells > most_cells || cells > MAX_CELLS || (extent.tags & (extent.tags - 1)) != 0)
            return (NornGrid){ 0 };
        }
      grid.cells = (uint32_t) cells;
    }
  return grid;
}
