#include "runtime/rules/triggers.h"

/* Fewer are all pulled. */
#define MIN_FILED 8

static uint32_t
table_of (const NornNet *net, const NornTrigger *trigger)
{
  return net->literals.at[trigger->literal].table;
}

/* Counts each constant that a trigger asks for; or else files it under the rarest. */
static void
weigh_constants (NornNet *net, NornRows *counts, NornTrigger *trigger, bool files)
{
  NornRange operands = net->literals.at[trigger->literal].operands;
  uint32_t fewest = UINT32_MAX;

  for (uint32_t column = 0; column < norn_range_length (operands); column++)
    {
      uint32_t slot = net->operands.at[operands.start + column], row;
      uint32_t key[] = { table_of (net, trigger), column, net->slots.at[slot] };

      if (net->marks.at[slot] != NORN_NONE
          || !norn_net_need (net, (row = norn_rows_add (net->values->allocator, counts, key))
                                      != NORN_NONE))
        continue;
      if (!files)
        ++*norn_rows_extra (counts, row);
      else if (*norn_rows_extra (counts, row) < fewest)
        {
          fewest = *norn_rows_extra (counts, row);
          trigger->column = column;
          trigger->constant = key[2];
        }
    }
}

static int
compare_triggers (void *data, const void *a, const void *b)
{
  const NornTrigger *one = a, *other = b;

  if (table_of (data, one) != table_of (data, other))
    return table_of (data, one) < table_of (data, other) ? -1 : 1;
  if (one->column != other->column)
    return one->column < other->column ? -1 : 1;
  return (one->constant > other->constant) - (one->constant < other->constant);
}

static void
file_triggers (NornNet *net)
{
  NornRows counts = norn_rows_new (3, 1);

  for (int files = 0; files < 2; files++)
    for (uint32_t i = 0; i < net->triggers.count; i++)
      if (net->tables.at[table_of (net, &net->triggers.at[i])].triggers.end >= MIN_FILED)
        weigh_constants (net, &counts, &net->triggers.at[i], files);
  norn_rows_free (net->values->allocator, &counts);
  norn_net_need (net,
                 norn_array_sort (net->values->allocator, &net->triggers, compare_triggers, net));
}

void
norn_net_list_triggers (NornNet *net)
{
  for (uint32_t i = 0; i < net->joins.count; i++)
    for (uint32_t j = net->joins.at[i].literals.start; j < net->joins.at[i].literals.end; j++)
      if (net->literals.at[j].kind == NORN_LITERAL_ATOM)
        {
          norn_net_push (net, &net->triggers, ((NornTrigger){ i, j, .column = NORN_NONE }));
          net->tables.at[net->literals.at[j].table].triggers.end++;
        }
  file_triggers (net);
  for (uint32_t i = net->triggers.count; i-- > 0;)
    {
      NornTrigger *trigger = &net->triggers.at[i];
      NornRange *range = &net->tables.at[table_of (net, trigger)].triggers;
      bool is_last =
          i + 1 == net->triggers.count || table_of (net, trigger + 1) != table_of (net, trigger);

      trigger->column_end =
          is_last || trigger[1].column != trigger->column ? i + 1 : trigger[1].column_end;
      *range = (NornRange){ i, is_last ? i + 1 : range->end };
    }
}

static void
add_due (NornNet *net, uint32_t trigger)
{
  net->triggers.at[trigger].is_due = true;
  net->due.at[net->due.count++] = trigger;
}

/* Among triggers that are filed under one column. */
static void
add_matching (NornNet *net, NornRange filed, NornValue value)
{
  const NornTrigger *triggers = net->triggers.at;
  uint32_t at = filed.start;

  for (uint32_t high = filed.end; at < high;)
    if (triggers[at + (high - at) / 2].constant < value)
      at += (high - at) / 2 + 1;
    else
      high = at + (high - at) / 2;
  for (; at < filed.end && triggers[at].constant == value && !triggers[at].is_due; at++)
    add_due (net, at);
}

static int
compare_due (void *data, const void *a, const void *b)
{
  const NornTrigger *triggers = data;
  uint32_t one = triggers[*(const uint32_t *) a].literal,
           other = triggers[*(const uint32_t *) b].literal;

  return (one > other) - (one < other);
}

void
norn_net_find_due (NornNet *net)
{
  const NornTable *table = &net->tables.at[net->batch_table];

  while (net->due.count > 0)
    net->triggers.at[net->due.at[--net->due.count]].is_due = false;
  net->next_due = 0;
  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, &net->due,
                                               norn_range_length (table->triggers))))
    return;
  for (NornRange filed = table->triggers; filed.start < table->triggers.end;
       filed.start = filed.end)
    {
      uint32_t column = net->triggers.at[filed.start].column;

      filed.end = net->triggers.at[filed.start].column_end;
      for (uint32_t i = filed.start; column == NORN_NONE && i < filed.end; i++)
        add_due (net, i);
      for (uint32_t i = 0; column != NORN_NONE && i < net->batch.count; i++)
        add_matching (net, filed, norn_rows_at (&table->rows, net->batch.at[i])[column]);
    }
  /* A join's own go in order, or one could take away a support that another has yet to add. */
  if (net->due.count > 1 && norn_range_length (table->triggers) >= MIN_FILED)
    norn_net_need (
        net, norn_array_sort (net->values->allocator, &net->due, compare_due, net->triggers.at));
}
