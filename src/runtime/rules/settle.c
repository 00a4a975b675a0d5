/* Works through a net's tasks, the lowest stratum first. */
#include "runtime/rules/fold.h"
#include "runtime/rules/groups.h"
#include "runtime/rules/growth.h"
#include "runtime/rules/levels.h"
#include "runtime/rules/pile.h"
#include "runtime/rules/plan.h"
#include "runtime/rules/triggers.h"

#define BATCH_ROWS 8192
/* A batch of this many rows is worth a plan of its own. */
#define MIN_BULK 512
/* The limits are looked at after this much work. */
#define SLICE 65536
/* Helpers take room too, but are not what the limit on facts is about. */
#define ROWS_PER_FACT 4
/* In a net with more rows, a join's turn takes this many times as long. */
#define CACHED_ROWS 32768
#define UNCACHED_TOLL 3
/* A smaller table is indexed in a moment, so nothing need be prepared for it. */
#define MIN_PREPARED_ROWS 1024

static void
log_change (NornNet *net, NornTable *table, uint32_t row, int sign)
{
  uint32_t entry;

  if (table->changes.count == 0)
    norn_net_push (net, &net->changed_tables, (uint32_t) (table - net->tables.at));
  entry = norn_rows_add (net->values->allocator, &table->changes, norn_rows_at (&table->rows, row));
  if (norn_net_need (net, entry != NORN_NONE))
    *norn_rows_extra (&table->changes, entry) += (uint32_t) sign;
}

/* The rows of the batch from `first` on have come to hold, or are to cease to. */
static void
count_changes (NornNet *net, NornTable *table, uint32_t first, int sign)
{
  uint64_t change = (uint64_t) sign * (net->batch.count - first);

  net->rows += change;
  if (table->relation == NORN_NONE)
    return;
  net->facts += change;
  for (uint32_t i = first; net->logs_changes && i < net->batch.count; i++)
    log_change (net, table, net->batch.at[i], sign);
}

static NORN_INLINE void
arrive (NornNet *net, NornTable *table, const uint32_t *queued, uint32_t count, uint32_t width)
{
  const NornRows rows = table->rows;
  uint32_t first = net->batch.count, *next = net->batch.at + first;
  uint32_t stamp = table->stamp, clock = net->clock;

  for (const uint32_t *end = queued + count; queued < end; queued++)
    {
      uint32_t row = *queued, *words = norn_rows_at (&rows, row);
      uint32_t state = words[width] & ~(uint32_t) NORN_ROW_ARRIVING;

      if (state < NORN_ROW_SUPPORT)
        {
          words[width] = state;
          norn_row_drop_if_unused (table, row);
          continue;
        }
      if (stamp != 0)
        {
          words[stamp] = ++clock;
          state = (state & ~(uint32_t) NORN_ROW_FOOTINGS)
                  | norn_min (state / NORN_ROW_SUPPORT * NORN_ROW_FOOTING, NORN_ROW_FOOTINGS);
        }
      words[width] = state | NORN_ROW_IN_BATCH;
      norn_table_mark_holding (net->values, table, words, width);
      *next++ = row;
    }
  net->clock = clock;
  net->batch.count = (uint32_t) (next - net->batch.at);
  count_changes (net, table, first, 1);
  for (uint32_t i = first; table->indexes.count > 0 && i < net->batch.count; i++)
    {
      norn_table_index (net->values, table, net->batch.at[i]);
      if (table->kind == NORN_TABLE_LINKS)
        norn_levels_link (net, table, norn_rows_at (&rows, net->batch.at[i]));
    }
}

/* A leaving row holds until its batch is done, and stays marked so that it is not queued again. */
static void
leave (NornNet *net, NornTable *table, uint32_t row)
{
  uint32_t *state = norn_table_state (table, row);

  if (norn_row_must_leave (table, *state))
    {
      *state |= NORN_ROW_IN_BATCH;
      net->batch.at[net->batch.count++] = row;
    }
  else
    {
      *state &= ~(uint32_t) NORN_ROW_LEAVING;
      norn_row_drop_if_unused (table, row);
    }
}

static void
close_queue (NornNet *net, NornTable *table, NornQueue *queue)
{
  uint32_t left = queue->rows.count - queue->taken;

  if (left <= queue->taken)
    {
      memmove (queue->rows.at, queue->rows.at + queue->taken, left * sizeof *queue->rows.at);
      queue->rows.count = left;
      queue->taken = 0;
    }
  if (left == 0 && queue->rows.capacity > BATCH_ROWS)
    norn_array_free (net->values->allocator, &queue->rows);
  queue->is_scheduled = false;
  norn_net_schedule_queue (net, table, queue);
}

/* Fetches what some rows of a batch will need. */
static void
look_ahead (const NornTable *table, const uint32_t *rows, uint32_t count)
{
  for (uint32_t i = 0; i < table->indexes.count; i++)
    norn_index_expect (&table->indexes.at[i], &table->rows, rows, count);
  for (uint32_t i = 0; i < table->aggregates; i++)
    norn_index_expect (table[NORN_GROUPS_TALLIES + i].indexes.at, &table->rows, rows, count);
}

static void
begin_batch (NornNet *net, NornTask task)
{
  NornTable *table = &net->tables.at[task.subject];
  NornQueue *queue = task.kind == NORN_TASK_LEAVE ? &table->leaving : &table->arriving;
  uint32_t count = norn_min (queue->rows.count - queue->taken, BATCH_ROWS);
  bool needs_mending = table->raised.count > 0, folds = table->kind == NORN_TABLE_GROUPS;
  NornPending results;

  net->batch.count = 0;
  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, &net->batch, count))
      || (folds
          && !norn_pending_begin (&results, net, norn_find_results (net, task.subject), 1, false)))
    return;
  if (folds)
    norn_net_need (net, norn_table_expect_rows (net->values, results.table,
                                                table->rows.count - table->holding));
  net->values->work += (uint64_t) count * (1 + table->indexes.count);
  for (uint32_t some; count > 0 && !net->values->lacks_memory; count -= some, queue->taken += some)
    {
      const uint32_t *rows = queue->rows.at + queue->taken;

      some = table->indexes.count > 0 || folds ? norn_min (count, NORN_LOOKAHEAD) : count;
      look_ahead (table, rows, some);
      if (task.kind == NORN_TASK_ARRIVE && !folds)
        NORN_WITH_WIDTH (table->rows.width, arrive, net, table, rows, some);
      else
        for (uint32_t i = 0; i < some; i++)
          if (task.kind == NORN_TASK_RANK)
            norn_rank_group (net, task.subject, rows[i]);
          else if (folds)
            norn_fold_group (net, task.subject, rows[i], &results);
          else
            leave (net, table, rows[i]);
    }
  if (folds)
    norn_pending_flush (&results);
  close_queue (net, table, queue);
  if (!needs_mending && table->raised.count > 0)
    norn_net_schedule (net, NORN_TASK_MEND, task.subject, 0, &task);
  if (net->batch.count == 0)
    return;
  net->batch_table = task.subject;
  table->has_batch = true;
  net->batch_sign = task.kind == NORN_TASK_LEAVE ? -1 : 1;
  norn_net_find_due (net);
}

static void
end_batch (NornNet *net)
{
  NornTable *table = &net->tables.at[net->batch_table];
  NornRows rows = table->rows;

  for (const uint32_t *row = net->batch.at, *end = row + net->batch.count; row < end; row++)
    *norn_rows_extra (&rows, *row) &= ~(uint32_t) NORN_ROW_IN_BATCH;
  if (net->batch_sign < 0)
    count_changes (net, table, 0, -1);
  for (uint32_t i = 0; i < net->batch.count && net->batch_sign < 0; i++)
    {
      uint32_t row = net->batch.at[i], *state = norn_table_state (table, row);

      *state &= ~(uint32_t) NORN_ROW_LEAVING;
      norn_table_hide (net->values, table, row);
      if (*state >= NORN_ROW_SUPPORT)
        norn_net_enqueue (net, table, row, NORN_ROW_ARRIVING);
      norn_row_drop_if_unused (table, row);
    }
  net->batch_table = NORN_NONE;
  table->has_batch = false;
}

static bool
can_match (const NornNet *net, const NornJoin *join)
{
  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    {
      const NornLiteral *literal = &net->literals.at[i];

      if (literal->kind == NORN_LITERAL_ATOM && !literal->is_negated
          && net->tables.at[literal->table].holding == 0)
        return false;
    }
  return true;
}

static NornJoinPlan *
find_plan (NornNet *net, NornTrigger *trigger, uint32_t bulk)
{
  NornJoinPlan **plan = bulk > 0 ? &trigger->bulk_plan : &trigger->plan;

  if (*plan == NULL || !norn_join_plan_is_fresh (net, *plan, bulk))
    {
      norn_join_plan_free (net->values->allocator, *plan);
      *plan = norn_join_plan_new (net, &net->joins.at[trigger->join], trigger->literal, bulk);
    }
  return *plan;
}

static void
pull_trigger (NornNet *net, NornTrigger *trigger)
{
  NornJoin *join = &net->joins.at[trigger->join];
  bool is_negated = net->literals.at[trigger->literal].is_negated;
  bool is_bulk = net->batch_sign > 0 && !is_negated && net->batch.count >= MIN_BULK;
  int sign = is_negated ? -net->batch_sign : net->batch_sign;

  net->values->work++;
  if (!join->is_active || !can_match (net, join))
    return;
  if (NORN_FOR_TOOLS && sign < 0 && net->tables.at[join->head].keeps_only_best)
    {
      join->is_active = false;
      norn_net_schedule (net, NORN_TASK_ACTIVATE, join->head, 0,
                         &(NornTask){ .subject = trigger->join });
      norn_groups_empty (net, &net->tables.at[join->head]);
    }
  else if ((net->running = find_plan (net, trigger, is_bulk ? net->batch.count : 0)) != NULL)
    net->running->sign = sign;
}

static void
activate (NornNet *net, NornJoin *join)
{
  join->is_active = true;
  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    if (net->literals.at[i].kind == NORN_LITERAL_ATOM)
      net->tables.at[net->literals.at[i].table].is_watched = true;
  net->values->work++;
  if (can_match (net, join)
      && (net->running = net->first_run = norn_join_plan_new (net, join, NORN_NONE, 0)) != NULL)
    net->running->sign = 1;
}

static NornStatus
fail (NornNet *net, NornFaultKind kind, uint32_t statement)
{
  uint32_t node = statement != NORN_NONE ? net->syntax->statements.at[statement].head : NORN_NONE;
  NornValue operand = node != NORN_NONE ? net->syntax->nodes.at[node].value : NORN_ABSENT;

  if (kind == NORN_FAULT_MANY_FACTS)
    operand = norn_values_add_number (net->values, norn_whole (net->max_facts));
  net->fault = norn_fault_new (net->values, kind, node, operand);
  net->is_worn_out |= kind != NORN_FAULT_PARADOX;
  return NORN_FAULT;
}

/* For a trigger in a cycle that makes numbers, after a slice of `work`. */
static NornStatus
watch_numbers (NornNet *net, const NornJoinPlan *plan, int64_t work)
{
  NornTrigger *trigger = &net->triggers.at[net->due.at[net->next_due - 1]];
  const NornTable *head = &net->tables.at[plan->join->head];

  if (trigger->settling != net->settling)
    trigger->rounds = trigger->work = trigger->work_at_check = 0;
  trigger->settling = net->settling;
  trigger->rounds += plan->current == NULL && plan->made_rows;
  trigger->work += (uint64_t) work;
  if (trigger->rounds > NORN_MAX_ROUNDS)
    return fail (net, NORN_FAULT_RUNAWAY, plan->join->statement);
  if (norn_grows_without_end (net, trigger))
    return fail (net, NORN_FAULT_UNBOUNDED, plan->join->statement);

  /* With nothing left to leave, a fault here is there to stay, and the cycle may never end. */
  if (plan->fault == 0 || head->is_in_knot
      || norn_net_has_task_before (net, NORN_TASK_ARRIVE, plan->join->head))
    return NORN_OK;
  net->fault = plan->fault;
  return NORN_FAULT;
}

static NornStatus
run_slice (NornNet *net, int64_t *budget)
{
  NornJoinPlan *plan = net->running;
  const NornTable *head = &net->tables.at[plan->join->head];
  uint64_t waiting;
  int64_t toll = net->rows > CACHED_ROWS ? UNCACHED_TOLL : 1;
  int64_t given = *budget < SLICE * toll ? (*budget + toll - 1) / toll : SLICE, left = given;

  if (plan->current == NULL)
    {
      if (norn_join_plan_equip (net, plan))
        norn_join_plan_start (net, plan);
      return NORN_OK;
    }
  norn_join_plan_run (net, plan, &left);
  *budget -= (given - left) * toll;
  waiting = head->rows.count - head->holding;
  if (net->rows + waiting > (uint64_t) ROWS_PER_FACT * net->max_facts
      || net->facts + waiting > net->max_facts)
    return fail (net, NORN_FAULT_MANY_FACTS, plan->join->statement);
  if (plan->current == NULL)
    net->running = NULL;
  if (plan != net->first_run && plan->join->computes && plan->sign > 0
      && head->stratum == net->tables.at[net->batch_table].stratum)
    return watch_numbers (net, plan, given - left);
  if (plan != net->first_run || plan->current != NULL)
    return NORN_OK;
  norn_join_plan_free (net->values->allocator, plan);
  net->first_run = NULL;
  return NORN_OK;
}

/* A cycle may rest on results that are out of date, so it is a paradox only if it comes back once
 * they are gone. Either way, the task stays to be done. */
static NornStatus
meet_cycle (NornNet *net, NornTask task)
{
  NornTable *links = &net->tables.at[task.subject];

  norn_net_schedule (net, NORN_TASK_MEND, task.subject, 0, &task);
  if (links->untied_at == net->inputs)
    return fail (net, NORN_FAULT_PARADOX, NORN_NONE);
  links->untied_at = net->inputs;
  norn_untie_knot (net, task.subject);
  return NORN_OK;
}

static NornStatus
begin_task (NornNet *net)
{
  NornTask task = norn_net_take_task (net);

  if (task.kind == NORN_TASK_ACTIVATE)
    activate (net, &net->joins.at[task.subject]);
  else if (task.kind == NORN_TASK_FOLD)
    norn_fold_level (net, task);
  else if (task.kind != NORN_TASK_MEND)
    begin_batch (net, task);
  else if (!norn_levels_mend (net, &net->tables.at[task.subject]))
    return meet_cycle (net, task);
  return NORN_OK;
}

/* Of several, the one that is first in the text. */
static NornStatus
find_fault (NornNet *net)
{
  const NornTable *faults = &net->tables.at[NORN_FAULTS_TABLE];

  net->fault = 0;
  for (uint32_t row = 0; faults->holding > 0 && row < faults->rows.words.count; row++)
    {
      NornValue fault = *norn_rows_at (&faults->rows, row);

      if (!norn_table_holds (faults, row))
        continue;
      if (net->fault == 0
          || norn_fault_node (net->values, fault) < norn_fault_node (net->values, net->fault)
          || (norn_fault_node (net->values, fault) == norn_fault_node (net->values, net->fault)
              && norn_value_compare (net->values, fault, net->fault) < 0))
        net->fault = fault;
    }
  return net->fault != 0 ? NORN_FAULT : NORN_OK;
}

void
norn_net_charge (NornNet *net, int64_t *budget)
{
  *budget -= (int64_t) net->values->work;
  net->values->work = 0;
}

NornStatus
norn_net_settle (NornNet *net, int64_t *budget)
{
  NornStatus status = NORN_OK;

  while (status == NORN_OK && !net->values->lacks_memory)
    {
      if (net->running == NULL && net->batch_table == NORN_NONE && net->tasks.count == 0
          && !net->is_worn_out)
        {
          net->settling++;
          net->sequence = 0;
          return find_fault (net);
        }
      net->is_worn_out |= (net->clock | net->sequence) > INT32_MAX;
      if (*budget <= 0 || net->is_worn_out)
        return NORN_BUDGET_SPENT;
      if (net->running != NULL)
        status = run_slice (net, budget);
      else if (net->batch_table == NORN_NONE)
        status = begin_task (net);
      else if (net->next_due < net->due.count)
        pull_trigger (net, &net->triggers.at[net->due.at[net->next_due++]]);
      else
        end_batch (net);
      norn_net_charge (net, budget);
    }
  return net->values->lacks_memory ? NORN_NO_MEMORY : status;
}

/* False if there is more to do for it. */
static bool
prepare_trigger (NornNet *net, NornTrigger *trigger)
{
  return norn_join_count_rows (net, &net->joins.at[trigger->join], trigger->literal)
             < MIN_PREPARED_ROWS
         || (find_plan (net, trigger, 0) != NULL && norn_join_plan_equip (net, trigger->plan));
}

NornStatus
norn_net_prepare (NornNet *net, uint32_t *next, int64_t *budget)
{
  while (*next < net->triggers.count + net->tables.count && !net->values->lacks_memory)
    {
      if (*budget <= 0)
        return NORN_BUDGET_SPENT;
      if (*next >= net->triggers.count)
        norn_table_make_room (net->values, &net->tables.at[(*next)++ - net->triggers.count]);
      else
        *next += prepare_trigger (net, &net->triggers.at[*next]);
      net->values->work++;
      norn_net_charge (net, budget);
    }
  return net->values->lacks_memory ? NORN_NO_MEMORY : NORN_OK;
}

void
norn_net_watch_all (NornNet *net)
{
  for (uint32_t table = 0; table < net->tables.count; table++)
    net->tables.at[table].is_watched = true;
}

void
norn_net_forget_changes (NornNet *net)
{
  while (net->changed_tables.count > 0)
    norn_rows_free (net->values->allocator,
                    &net->tables.at[net->changed_tables.at[--net->changed_tables.count]].changes);
}
