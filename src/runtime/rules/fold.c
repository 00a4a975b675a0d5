#include "runtime/rules/fold.h"

#include "runtime/rules/groups.h"
#include "runtime/rules/levels.h"

uint32_t
norn_find_results (const NornNet *net, uint32_t groups)
{
  uint32_t outlet = net->tables.at[groups].outlet;

  return outlet != NORN_NONE ? net->joins.at[outlet].head : groups + NORN_GROUPS_RESULTS;
}

/* Turns a row of results into what a join would make of it. */
static void
pass_through (NornNet *net, const NornJoin *join, const NornValue *results, NornValue *head)
{
  NornRange read = net->literals.at[join->literals.start].operands;

  for (uint32_t i = read.start; i < read.end; i++)
    net->slots.at[net->operands.at[i]] = *results++;
  norn_words_gather (head, net->slots.at, net->operands.at + join->operands.start,
                     norn_range_length (join->operands));
}

/* A group holds while it has given its results. `pending` may be NULL, or is for those and this
 * sign. */
static void
give_results (NornNet *net, uint32_t table, uint32_t row, int sign, NornPending *pending)
{
  NornTable *groups = &net->tables.at[table];
  uint32_t *group = norn_rows_at (&groups->rows, row), width = groups->rows.width;
  uint32_t target = norn_find_results (net, table),
           target_width = net->tables.at[target].rows.width;
  NornValue *results, *values;

  group[width] ^= NORN_ROW_HOLDS;
  groups->holding += (uint32_t) sign;
  net->rows += (uint64_t) sign;
  if (!norn_net_need (net,
                      norn_array_reserve (net->values->allocator, &net->scratch,
                                          norn_max (width + groups->aggregates, target_width))))
    return;
  values = pending != NULL ? pending->next + NORN_PENDING_VALUES : net->scratch.at;
  results = groups->outlet != NORN_NONE ? net->scratch.at : values;
  for (uint32_t i = 0; i < width + groups->aggregates; i++)
    {
      results[i] =
          i < width ? group[i] : norn_group_cell (groups, group, i - width)[NORN_CELL_RESULT];
      if (norn_is_fault (results[i]))
        {
          norn_net_support (net, NORN_FAULTS_TABLE, results + i, sign);
          return;
        }
    }
  if (groups->outlet != NORN_NONE)
    pass_through (net, &net->joins.at[groups->outlet], results, values);
  if (pending != NULL)
    norn_pending_add (pending, 0, 1, target_width, 0);
  else
    norn_net_support (net, target, values, sign);
}

void
norn_fold_group (NornNet *net, uint32_t table, uint32_t row, NornPending *results)
{
  NornTable *groups = &net->tables.at[table];
  uint32_t *group = norn_rows_at (&groups->rows, row), *state = group + groups->rows.width;
  bool has_members = *state >= NORN_ROW_SUPPORT;

  *state &= ~(uint32_t) NORN_ROW_ARRIVING;
  for (uint32_t i = 0; i < groups->aggregates; i++)
    {
      NornValue result = has_members ? norn_cell_fold (net, groups, i, group) : NORN_ABSENT;
      uint32_t *cell = norn_group_cell (groups, group, i);

      if ((*state & NORN_ROW_HOLDS) != 0 && cell[NORN_CELL_RESULT] != result)
        give_results (net, table, row, -1, NULL);
      cell[NORN_CELL_RESULT] = result;
    }
  if (has_members && (*state & NORN_ROW_HOLDS) == 0)
    give_results (net, table, row, 1, results);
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
                     &(NornTask){ .subject = groups, .row = row });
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
            give_results (net, table, row, -1, NULL);
            norn_net_enqueue (net, groups, row, NORN_ROW_ARRIVING);
          }
    }
}
