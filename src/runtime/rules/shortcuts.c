/* Finds where a plan can be run faster than row by row. None of it changes what the plan finds. */
#include "runtime/rules/basin.h"
#include "runtime/rules/weave.h"

/* A sieve or a basin pays for buckets of about this size. */
#define MIN_LONG_BUCKET 16
#define MIN_SORTED_ROWS 512

static bool
has_long_buckets (const NornNet *net, const NornStage *loop)
{
  const NornTable *table = &net->tables.at[loop->literal->table];

  return table->holding > (uint64_t) MIN_LONG_BUCKET * table->indexes.at[loop->index].keys;
}

/* The offset from which a loop takes a slot, or NORN_NONE. */
static uint32_t
find_taken (const NornJoinPlan *plan, const NornStage *loop, uint32_t slot)
{
  for (uint32_t i = loop->takes.start; i < loop->takes.end; i++)
    if (plan->moves.at[i].slot == slot)
      return plan->moves.at[i].offset;
  return NORN_NONE;
}

static void
add_sieve (NornNet *net, NornJoinPlan *plan, NornStage *loop)
{
  NornStage *lookup = loop + 1;
  uint32_t column = NORN_NONE, taken = 0, width;
  uint64_t columns;
  NornTable *table;

  while (lookup->kind == NORN_STAGE_PART && !lookup->binds)
    lookup++;
  width = norn_range_length (lookup->key);
  if (lookup->kind != NORN_STAGE_LOOKUP || lookup->is_negated || width < 2 || width >= 64)
    return;
  for (uint32_t i = 0; i < width; i++)
    if (find_taken (plan, loop, plan->keys.at[lookup->key.start + i]) != NORN_NONE)
      {
        column = i;
        taken++;
      }
  if (taken != 1 || !has_long_buckets (net, loop))
    return;

  table = &net->tables.at[lookup->literal->table];
  columns = (UINT64_C (1) << width) - 1 - (UINT64_C (1) << column);
  loop->sieve.index = norn_table_want_index (net->values, table, columns);
  loop->sieve.key.start = plan->keys.count;
  for (uint32_t i = 0; i < width; i++)
    {
      uint32_t slot = plan->keys.at[lookup->key.start + i];

      if (i != column)
        norn_net_push (net, &plan->keys, slot);
    }
  loop->sieve.key.end = plan->keys.count;

  loop->sieve.own_offset = find_taken (plan, loop, plan->keys.at[lookup->key.start + column]);
  loop->sieve.holes = norn_allocate (net->values->allocator, sizeof (NornSieve));
  if (norn_net_need (net, loop->sieve.holes != NULL))
    loop->sieve.lookup = lookup;
}

static uint32_t
find_poured (const NornNet *net, const NornJoinPlan *plan, const NornStage *loop)
{
  NornRange head = plan->join->operands;
  uint32_t column = 0, count = 0;

  if (loop[1].kind != NORN_STAGE_HEAD || norn_range_length (loop->takes) != 1
      || norn_range_length (loop->compares) > 0 || norn_range_length (head) > NORN_MAX_POURED_WIDTH)
    return 0;
  for (uint32_t i = head.start; i < head.end; i++)
    if (find_taken (plan, loop, net->operands.at[i]) != NORN_NONE)
      {
        column = i - head.start + 1;
        count++;
      }
  return count == 1 ? column : 0;
}

/* Matches can share a head only if an outer loop takes something that the head lacks. */
static void
add_basin (NornNet *net, NornJoinPlan *plan, const NornStage *loop)
{
  if (loop->pours == 0 || !has_long_buckets (net, loop))
    return;
  for (const NornStage *outer = plan->stages.at; outer < loop; outer++)
    for (uint32_t i = outer->takes.start; i < outer->takes.end; i++)
      plan->has_basin |=
          !norn_weave_has_operand (net, plan->join->operands, plan->moves.at[i].slot);
  if (plan->has_basin && net->basin == NULL)
    norn_net_need (net, (net->basin = norn_allocate (net->values->allocator, sizeof *net->basin))
                            != NULL);
}

static bool
is_foreseen (const NornNet *net, const NornJoinPlan *plan, const NornStage *stage)
{
  for (uint32_t i = stage->key.start; i < stage->key.end; i++)
    if (net->marks.at[plan->keys.at[i]] != NORN_NONE
        && find_taken (plan, plan->driver, plan->keys.at[i]) == NORN_NONE)
      return false;
  return stage->kind == NORN_STAGE_BUCKET || stage->kind == NORN_STAGE_LOOKUP;
}

void
norn_join_plan_find_shortcuts (NornNet *net, NornJoinPlan *plan)
{
  for (uint32_t i = 0; i < plan->stages.count && !net->values->lacks_memory; i++)
    {
      NornStage *stage = &plan->stages.at[i];

      stage->is_foreseen =
          !NORN_SIZE_FIRST && plan->driver != NULL && is_foreseen (net, plan, stage);
      if (plan->driver == NULL
          && (stage->kind == NORN_STAGE_BATCH || stage->kind == NORN_STAGE_SCAN))
        plan->driver = stage;
      if (stage->kind == NORN_STAGE_BUCKET)
        {
          stage->pours = find_poured (net, plan, stage);
          add_basin (net, plan, stage);
          add_sieve (net, plan, stage);
        }
    }
}

/* Brings together those of the driver's rows that give some slots the same values. It is a counting
 * sort by holes. */
static void
sort_by_slots (NornNet *net, const NornJoinPlan *plan, NornIndices *which, const NornIndices *slots,
               NornRange wanted)
{
  const NornRows *rows = &net->tables.at[plan->driver->literal->table].rows;
  uint32_t count = which->count, *starts, *holes, *unsorted;

  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, &net->scratch,
                                               NORN_HOLES + (size_t) 2 * count)))
    return;
  starts = memset (net->scratch.at, 0, (NORN_HOLES + count) * sizeof *starts);
  holes = starts + NORN_HOLES;
  unsorted = memcpy (holes + count, which->at, count * sizeof *unsorted);
  for (uint32_t i = wanted.start; i < wanted.end; i++)
    {
      uint32_t offset = find_taken (plan, plan->driver, slots->at[i]);

      for (uint32_t j = 0; j < count && offset != NORN_NONE; j++)
        holes[j] = holes[j] * 97 + norn_rows_at (rows, unsorted[j])[offset];
    }
  for (uint32_t i = 0; i < count; i++)
    starts[norn_hole (holes[i])]++;
  for (uint32_t i = 1; i < NORN_HOLES; i++)
    starts[i] += starts[i - 1];
  for (uint32_t i = count; i-- > 0;)
    which->at[--starts[norn_hole (holes[i])]] = unsorted[i];
  net->values->work += count;
  if (count > NORN_HOLES)
    norn_array_free (net->values->allocator, &net->scratch);
}

void
norn_join_plan_sort_rows (NornNet *net, NornJoinPlan *plan)
{
  const NornStage *driver = plan->driver, *inner = driver;
  uint32_t rows;

  if (driver == NULL)
    return;
  if (driver->kind == NORN_STAGE_BATCH && plan->has_basin && plan->bulk > 0)
    sort_by_slots (net, plan, &net->batch, &net->operands, plan->join->operands);
  while (inner->kind != NORN_STAGE_HEAD && inner->sieve.lookup == NULL)
    inner++;
  rows = net->tables.at[driver->literal->table].rows.words.count;
  plan->sorted.count = 0;
  if (driver->kind != NORN_STAGE_SCAN || inner->sieve.lookup == NULL || rows < MIN_SORTED_ROWS
      || !norn_net_need (net, norn_array_reserve (net->values->allocator, &plan->sorted, rows)))
    return;
  for (; plan->sorted.count < rows; plan->sorted.count++)
    plan->sorted.at[plan->sorted.count] = plan->sorted.count;
  sort_by_slots (net, plan, &plan->sorted, &plan->keys, inner->sieve.key);
}
