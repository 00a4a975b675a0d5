#include "runtime/rules/fold.h"

#include "runtime/rules/levels.h"

/* `pending` may be NULL, or is for the group's results and this sign. */
static void
give_result (NornNet *net, uint32_t groups, uint32_t row, int sign, NornPending *pending)
{
  const NornRows *rows = &net->tables.at[groups].rows;
  NornValue result = norn_rows_extra (rows, row)[1], *values;

  if (norn_is_fault (result))
    {
      norn_net_support (net, NORN_FAULTS_TABLE, &result, sign);
      return;
    }
  if (!norn_net_need (net,
                      norn_array_reserve (net->values->allocator, &net->scratch, rows->width + 1)))
    return;
  values = pending != NULL ? pending->next + NORN_PENDING_VALUES : net->scratch.at;
  for (uint32_t i = 0; i <= rows->width; i++)
    values[i] = i < rows->width ? norn_rows_at (rows, row)[i] : result;
  if (pending != NULL)
    norn_pending_add (pending, 0, rows->width + 1);
  else
    norn_net_support (net, groups + 1, values, sign);
}

/* A group holds while it has given a result. */
void
norn_fold_group (NornNet *net, uint32_t table, uint32_t row, NornPending *results)
{
  NornTable *groups = &net->tables.at[table], *tallies = groups - 1;
  const NornIndex *index = &tallies->indexes.at[0];
  const NornValue *group = norn_rows_at (&groups->rows, row);
  uint32_t *state = norn_table_state (groups, row);
  NornRange keys = norn_index_find (index, group);
  NornValue result = NORN_ABSENT;

  if (norn_table_is_heap (tallies))
    keys.end = norn_min (keys.end, keys.start + index->entry_size);
  for (net->shares.count = 0; keys.start < keys.end; keys.start += index->entry_size)
    {
      const uint32_t *key = norn_rows_at (&tallies->rows, index->entries.at[keys.start]);
      NornShare share = { key[groups->rows.width], norn_read_tally (key + tallies->rows.width) };

      if (norn_words_equal (key, group, groups->rows.width))
        norn_net_push (net, &net->shares, share);
    }
  net->values->work += 1 + net->shares.count;
  if (net->shares.count > 0)
    result = norn_aggregate_fold (net->values, tallies->op, tallies->node, &net->shares);

  if ((*state & NORN_ROW_HOLDS) == 0 || state[1] != result)
    {
      if ((*state & NORN_ROW_HOLDS) != 0)
        give_result (net, table, row, -1, NULL);
      state[1] = result;
      if (result != NORN_ABSENT)
        give_result (net, table, row, 1, results);
    }
  *state = result != NORN_ABSENT ? NORN_ROW_HOLDS : 0;
  norn_row_drop_if_unused (groups, row);
}

static uint32_t
level_of (NornNet *net, uint32_t groups, uint32_t row)
{
  uint32_t place =
      norn_place_of (net, groups, norn_rows_at (&net->tables.at[groups].rows, row), NULL);

  return place != NORN_NONE ? *norn_pool_note (&net->places, place) : 0;
}

static void
schedule_fold (NornNet *net, uint32_t groups, uint32_t row, uint32_t level)
{
  norn_net_schedule (net, NORN_TASK_FOLD, groups, level,
                     (NornTask){ .subject = groups, .row = row });
}

/* All groups of one level are folded together, since none depends on another. */
void
norn_fold_level (NornNet *net, NornTask first)
{
  NORN_ARRAY (NornTask) level = { 0 };

  norn_net_push (net, &level, first);
  while (net->tasks.count > 0 && net->tasks.at[0].key == first.key && !net->values->lacks_memory)
    norn_net_push (net, &level, norn_net_take_task (net));
  for (uint32_t i = 0; i < level.count && !net->values->lacks_memory; i++)
    {
      NornTask task = level.at[i];
      uint32_t now = level_of (net, task.subject, task.row);

      if (now > (uint32_t) task.key)
        schedule_fold (net, task.subject, task.row, now);
      else
        norn_fold_group (net, task.subject, task.row, NULL);
    }
  norn_array_free (net->values->allocator, &level);
}

void
norn_rank_group (NornNet *net, uint32_t groups, uint32_t row)
{
  schedule_fold (net, groups, row, level_of (net, groups, row));
}

void
norn_untie_knot (NornNet *net, uint32_t links)
{
  for (uint32_t table = 0; table < net->tables.count; table++)
    {
      NornTable *groups = &net->tables.at[table];

      for (uint32_t row = 0; groups->links == links && row < groups->rows.words.count; row++)
        if (norn_table_holds (groups, row))
          {
            give_result (net, table, row, -1, NULL);
            *norn_table_state (groups, row) &= ~(uint32_t) NORN_ROW_HOLDS;
            norn_net_enqueue (net, groups, row, NORN_ROW_ARRIVING);
          }
    }
}
