/* A grid numbers each key that could be made of the values between each column's least and
 * greatest. Names are numbered as they come, so those of one kind lie close. Where most keys of a
 * grid are in use, an array by those numbers is smaller and quicker than a hashed set. */
#pragma once

#include "runtime/rules/rows.h"

#define NORN_MAX_GRID_WIDTH 4

typedef struct
{
  uint32_t least[NORN_MAX_GRID_WIDTH], span[NORN_MAX_GRID_WIDTH];
  uint32_t cells;
} NornGrid;

/* A grid for some columns of all the rows of a table that have a state (table.h). It has no cells
 * if it would need more than `most_cells`, or a column has both names and numbers. */
NornGrid norn_grid_measure (const NornRows *rows, uint64_t columns, uint64_t most_cells);

/* The number of a key, or NORN_NONE if it is off the grid, which must have cells. */
static NORN_INLINE uint32_t
norn_grid_cell (const NornGrid *grid, const uint32_t *key, uint32_t width)
{
  uint32_t cell = 0;

  for (uint32_t i = 0; i < width; i++)
    {
      /* A value with another tag (value.h) comes out too large. */
      uint32_t offset = key[i] - grid->least[i], step = offset >> 2 | offset << 30;

      if (step >= grid->span[i])
        return NORN_NONE;
      cell = cell * grid->span[i] + step;
    }
  return cell;
}
