#include "runtime/rules/tasks.h"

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
norn_net_schedule (NornNet *net, NornTaskKind kind, uint32_t table, uint32_t order,
                   const NornTask *about)
{
  NornTask task = *about;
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
                     &(NornTask){ .subject = index });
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
                       &(NornTask){ .subject = joins[low] });
}
