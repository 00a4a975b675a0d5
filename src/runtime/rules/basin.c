#include "runtime/rules/basin.h"

static NORN_INLINE void
drain (NornBasin *basin, NornPending *pending, uint32_t width)
{
  for (uint32_t i = 0; i < basin->count; i++)
    {
      uint32_t hole = basin->used[i].hole, matches = basin->holes[hole].matches;

      basin->holes[hole].matches = 0;
      norn_pending_write (pending, basin->row, basin->column, basin->holes[hole].value, width);
      norn_pending_add (pending, basin->used[i].rank, matches, width, 0);
    }
  basin->count = 0;
}

void
norn_basin_drain (NornBasin *basin, NornPending *pending)
{
  NORN_WITH_WIDTH (pending->table->rows.width, drain, basin, pending);
}

void
norn_basin_aim (NornBasin *basin, NornPending *pending, const NornValue *row, uint32_t column)
{
  for (uint32_t i = 0; i < pending->table->rows.width; i++)
    if (i != column && basin->row[i] != row[i])
      {
        norn_basin_drain (basin, pending);
        basin->row[i] = row[i];
      }
  basin->column = column;
}
