#include "runtime/rules/basin.h"

#include "runtime/rules/weave.h"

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

/* A counting sort by holes. */
void
norn_basin_sort_batch (NornNet *net, const NornJoinPlan *plan)
{
  const NornRows *rows = &net->tables.at[net->batch_table].rows;
  uint32_t count = net->batch.count, *starts, *holes, *unsorted;

  if (!norn_net_need (
          net, norn_array_reserve (net->values->allocator, &net->scratch, NORN_HOLES + 2 * count)))
    return;
  starts = memset (net->scratch.at, 0, (NORN_HOLES + count) * sizeof *starts);
  holes = starts + NORN_HOLES;
  unsorted = memcpy (holes + count, net->batch.at, count * sizeof *unsorted);
  for (uint32_t i = plan->driver->takes.start; i < plan->driver->takes.end; i++)
    if (norn_weave_has_operand (net, plan->join->operands, plan->moves.at[i].slot))
      for (uint32_t j = 0; j < count; j++)
        holes[j] = holes[j] * 97 + norn_rows_at (rows, unsorted[j])[plan->moves.at[i].offset];
  for (uint32_t i = 0; i < count; i++)
    starts[norn_hole (holes[i])]++;
  for (uint32_t i = 1; i < NORN_HOLES; i++)
    starts[i] += starts[i - 1];
  for (uint32_t i = count; i-- > 0;)
    net->batch.at[--starts[norn_hole (holes[i])]] = unsorted[i];
  net->values->work += count;
}
