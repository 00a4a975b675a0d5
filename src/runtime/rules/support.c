#include "runtime/rules/support.h"

#define MAX_PENDING 64

/* First runs and arrivals take turns, so that an endless cycle keeps no rule waiting. */
static uint64_t
first_key (const NornNet *net, NornTaskKind kind, uint32_t table)
{
  uint64_t phase = kind == NORN_TASK_ACTIVATE ? NORN_TASK_ARRIVE : kind;

  return (uint64_t) net->tables.at[table].stratum << 35 | phase << 32;
}

bool
norn_net_has_task_before (const NornNet *net, NornTaskKind kind, uint32_t table)
{
  return net->tasks.count > 0 && net->tasks.at[0].key < first_key (net, kind, table);
}

void
norn_net_schedule (NornNet *net, NornTaskKind kind, uint32_t table, uint32_t order, NornTask task)
{
  uint32_t at = net->tasks.count;

  task.kind = kind;
  task.key = first_key (net, kind, table) | order;
  if (!norn_net_push (net, &net->tasks, task))
    return;
  for (; at > 0 && net->tasks.at[(at - 1) / 2].key > task.key; at = (at - 1) / 2)
    net->tasks.at[at] = net->tasks.at[(at - 1) / 2];
  net->tasks.at[at] = task;
}

NornTask
norn_net_take_task (NornNet *net)
{
  NornTask *tasks = net->tasks.at, first = tasks[0], last = tasks[--net->tasks.count];
  uint32_t at = 0;

  for (uint32_t child; (child = 2 * at + 1) < net->tasks.count; at = child)
    {
      child += child + 1 < net->tasks.count && tasks[child + 1].key < tasks[child].key;
      if (tasks[child].key >= last.key)
        break;
      tasks[at] = tasks[child];
    }
  tasks[at] = last;
  return first;
}

void
norn_net_schedule_queue (NornNet *net, NornTable *table, NornQueue *queue)
{
  uint32_t index = (uint32_t) (table - net->tables.at);
  NornTaskKind kind = queue == &table->leaving ? NORN_TASK_LEAVE : NORN_TASK_ARRIVE;

  if (queue->is_scheduled || queue->taken == queue->rows.count)
    return;
  queue->is_scheduled = true;
  norn_net_schedule (net, table->links != NORN_NONE ? NORN_TASK_RANK : kind, index, net->sequence++,
                     (NornTask){ .subject = index });
}

bool
norn_net_count_surplus (NornNet *net, const NornTable *table, uint32_t row, int sign)
{
  uint32_t key[] = { (uint32_t) (table - net->tables.at), row };
  uint32_t entry = norn_rows_add (net->values->allocator, &net->surplus, key);

  if (!norn_net_need (net, entry != NORN_NONE)
      || (sign < 0 && norn_read_tally (norn_rows_extra (&net->surplus, entry)) == 0))
    return false;
  norn_add_tally (norn_rows_extra (&net->surplus, entry), sign);
  return true;
}

static uint32_t
add_row (NornNet *net, NornTable *table, const NornValue *values)
{
  uint32_t row = norn_rows_add (net->values->allocator, &table->rows, values);

  norn_net_need (net, row != NORN_NONE);
  return row;
}

void
norn_net_support (NornNet *net, uint32_t table, const NornValue *values, int sign)
{
  uint32_t row = add_row (net, &net->tables.at[table], values);

  if (row != NORN_NONE)
    norn_row_support (net, &net->tables.at[table], row, sign, 0);
}

bool
norn_pending_begin (NornPending *pending, NornNet *net, uint32_t table, int sign)
{
  size_t size = NORN_PENDING_VALUES + net->tables.at[table].rows.width;

  if (!norn_net_need (
          net, norn_array_reserve (net->values->allocator, &net->pending, MAX_PENDING * size)))
    return false;
  *pending = (NornPending){ net, &net->tables.at[table], sign, net->pending.at,
                            net->pending.at + (MAX_PENDING - 1) * size };
  return true;
}

uint32_t *
norn_pending_count (NornPending pending)
{
  NornNet *net = pending.net;
  NornTable *table = pending.table;
  uint32_t size = NORN_PENDING_VALUES + table->rows.width, *first = net->pending.at;

  if (pending.next == first
      || !norn_net_need (net, norn_rows_reserve (net->values->allocator, &table->rows,
                                                 (uint32_t) (pending.next - first) / size)))
    return first;
  if (table->rows.count > NORN_UNCACHED_ROWS)
    for (const uint32_t *support = first; support < pending.next; support += size)
      norn_rows_expect_row (&table->rows, support[NORN_PENDING_HASH]);
  for (const uint32_t *support = first; support < pending.next; support += size)
    {
      uint32_t row =
          norn_rows_put (&table->rows, support + NORN_PENDING_VALUES, support[NORN_PENDING_HASH]);

      if (table->kind == NORN_TABLE_TALLIES)
        {
          norn_add_tally (norn_table_state (table, row),
                          (int64_t) (int32_t) support[NORN_PENDING_AMOUNT] * pending.sign);
          norn_net_enqueue (net, table, row, NORN_ROW_ARRIVING);
        }
      norn_row_support (net, table, row, pending.sign, support[NORN_PENDING_RANK]);
    }
  return first;
}

static bool
set_stated (NornNet *net, NornTable *table, uint32_t row, bool is_stated)
{
  uint32_t *state = norn_table_state (table, row);

  if (((*state & NORN_ROW_STATED) != 0) == is_stated)
    return false;
  *state ^= NORN_ROW_STATED;
  net->inputs++;
  if (table->origin != 0)
    norn_rows_at (&table->rows, row)[table->origin] = 0;
  norn_row_support (net, table, row, is_stated ? 1 : -1, 0);
  return true;
}

bool
norn_net_state (NornNet *net, uint32_t table, const NornValue *values, bool is_stated)
{
  NornTable *target = &net->tables.at[table];
  uint32_t row = is_stated ? add_row (net, target, values) : norn_rows_find (&target->rows, values);

  return row != NORN_NONE && set_stated (net, target, row, is_stated);
}

void
norn_net_state_facts (NornNet *net, const NornIndices *facts, uint32_t *offset, uint32_t end,
                      int64_t *budget)
{
  struct
  {
    NornTable *table;
    uint32_t offset, hash;
    NornValue fields[NORN_MAX_FIELDS];
  } ahead[NORN_LOOKAHEAD];

  while (*offset<end && * budget> 0)
    {
      uint32_t count = 0;

      for (; count < NORN_LOOKAHEAD && *offset < end; count++)
        {
          const uint32_t *fact = facts->at + *offset;
          uint32_t length = fact[NORN_FACT_HEAD] % 256;
          NornTable *table = &net->tables.at[net->layers.at[fact[NORN_FACT_HEAD] / 256].stated];

          if (!norn_net_need (net,
                              norn_rows_reserve (net->values->allocator, &table->rows, count + 1)))
            return;
          for (uint32_t i = 0; i < table->rows.width; i++)
            ahead[count].fields[i] = i < length ? fact[NORN_FACT_FIELDS + i] : NORN_ABSENT;
          ahead[count].table = table;
          ahead[count].offset = *offset;
          ahead[count].hash = norn_rows_hash (&table->rows, ahead[count].fields);
          norn_rows_expect (&table->rows, ahead[count].hash);
          *offset += NORN_FACT_FIELDS + length;
        }
      for (uint32_t i = 0; i < count; i++)
        {
          NornTable *table = ahead[i].table;
          uint32_t row = norn_rows_put (&table->rows, ahead[i].fields, ahead[i].hash);

          if (set_stated (net, table, row, true))
            norn_rows_at (&table->rows, row)[table->origin] = ahead[i].offset + 1;
        }
      *budget -= count;
    }
}

void
norn_net_activate (NornNet *net, uint32_t statement)
{
  const uint32_t *joins = net->joins_by_statement.at;
  uint32_t low = 0, high = net->joins.count;

  net->inputs++;
  while (low < high)
    if (net->joins.at[joins[(low + high) / 2]].statement < statement)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (; low < net->joins.count && net->joins.at[joins[low]].statement == statement; low++)
    norn_net_schedule (net, NORN_TASK_ACTIVATE, net->joins.at[joins[low]].head, net->sequence++,
                       (NornTask){ .subject = joins[low] });
}
