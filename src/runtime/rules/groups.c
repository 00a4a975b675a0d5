#include "runtime/rules/groups.h"

#include "runtime/rules/support.h"

static void
drop_tally (NornNet *net, NornTable *tallies, uint32_t row)
{
  norn_table_hide (net->values, tallies, row);
  norn_rows_remove (&tallies->rows, row);
  net->rows--;
}

/* A key holds while its tally is not zero. */
static void
add_to_tallies (NornNet *net, NornTable *tallies, const uint32_t *group, NornValue key,
                int64_t amount)
{
  uint32_t width = tallies->rows.width, row, *words;

  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, &net->scratch, width)))
    return;
  for (uint32_t i = 0; i < width; i++)
    net->scratch.at[i] = i + 1 < width ? group[i] : key;
  row = norn_rows_add (net->values->allocator, &tallies->rows, net->scratch.at);
  if (!norn_net_need (net, row != NORN_NONE))
    return;
  words = norn_rows_at (&tallies->rows, row);
  if (!norn_table_holds (tallies, row))
    {
      norn_table_mark_holding (net->values, tallies, words, width);
      norn_table_index (net->values, tallies, row);
      net->rows++;
    }
  norn_add_tally (words + width, amount);
  if (norn_read_tally (words + width) == 0)
    drop_tally (net, tallies, row);
}

void
norn_cell_count (NornNet *net, NornTable *groups, uint32_t aggregate, uint32_t *group,
                 NornValue member, int sign)
{
  NornTable *tallies = groups + NORN_GROUPS_TALLIES + aggregate;
  uint32_t *cell = norn_group_cell (groups, group, aggregate), count = cell[NORN_CELL_COUNT];

  if (tallies->op == NORN_OP_SUM)
    {
      NornShare share = norn_aggregate_split (net->values, tallies->op, tallies->node, member);

      add_to_tallies (net, tallies, group, share.key, share.amount * sign);
    }
  else if (NORN_FOR_TOOLS && groups->keeps_only_best)
    {
      if (count == 0
          || norn_aggregate_prefers (net->values, tallies->op, member, cell[NORN_CELL_KEY]))
        cell[NORN_CELL_KEY] = member;
      cell[NORN_CELL_COUNT] = 1;
    }
  else if (count == 0 ? sign > 0
                      : member == cell[NORN_CELL_KEY] && (sign < 0 || count < UINT32_MAX))
    {
      cell[NORN_CELL_KEY] = member;
      cell[NORN_CELL_COUNT] += (uint32_t) sign;
    }
  else
    add_to_tallies (net, tallies, group, member, sign);
}

NornValue
norn_cell_fold (NornNet *net, const NornTable *groups, uint32_t aggregate, uint32_t *group)
{
  const NornTable *tallies = groups + NORN_GROUPS_TALLIES + aggregate;
  const NornIndex *index = &tallies->indexes.at[0];
  const uint32_t *cell = norn_group_cell (groups, group, aggregate);
  NornRange keys = tallies->holding > 0 ? norn_index_find (index, group) : (NornRange){ 0 };
  NornShare own = norn_op_picks (tallies->op)
                      ? (NornShare){ cell[NORN_CELL_KEY], cell[NORN_CELL_COUNT] }
                      : (NornShare){ norn_small (1), norn_read_tally (cell) };

  if (norn_table_is_heap (tallies))
    keys.end = norn_min (keys.end, keys.start + index->entry_size);
  for (net->shares.count = 0; keys.start < keys.end; keys.start += index->entry_size)
    {
      const uint32_t *key = norn_rows_at (&tallies->rows, index->entries.at[keys.start]);
      NornShare share = { key[groups->rows.width], norn_read_tally (key + tallies->rows.width) };

      if (norn_words_equal (key, group, groups->rows.width))
        norn_net_push (net, &net->shares, share);
    }
  if (own.amount != 0 || net->shares.count == 0)
    norn_net_push (net, &net->shares, own);
  net->values->work += net->shares.count;
  return net->shares.count > 0
             ? norn_aggregate_fold (net->values, tallies->op, tallies->node, &net->shares)
             : NORN_FALSE;
}

void
norn_groups_empty (NornNet *net, NornTable *groups)
{
  groups->keeps_only_best = false;
  net->values->work += groups->rows.words.count;
  for (uint32_t row = 0; row < groups->rows.words.count; row++)
    if (*norn_table_state (groups, row) >= NORN_ROW_SUPPORT)
      {
        norn_net_take_supports (net, groups, row);
        norn_net_enqueue (net, groups, row, NORN_ROW_ARRIVING);
        for (uint32_t i = 0; i < groups->aggregates; i++)
          {
            uint32_t *cell = norn_group_cell (groups, norn_rows_at (&groups->rows, row), i);

            cell[NORN_CELL_KEY] = cell[NORN_CELL_COUNT] = 0;
          }
      }
  for (uint32_t i = 0; i < groups->aggregates; i++)
    {
      NornTable *tallies = groups + NORN_GROUPS_TALLIES + i;

      for (uint32_t row = 0; row < tallies->rows.words.count; row++)
        if (norn_table_holds (tallies, row))
          drop_tally (net, tallies, row);
    }
}

void
norn_net_expect_no_changes (NornNet *net)
{
  for (NornTable *table = net->tables.at; table < net->tables.at + net->tables.count; table++)
    for (uint32_t i = 0; i < table->aggregates && table->links == NORN_NONE; i++)
      table->keeps_only_best |= norn_op_picks (table[NORN_GROUPS_TALLIES + i].op);
}
