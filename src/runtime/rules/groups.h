/* What a rule's aggregates keep of their members.
 *
 * The members' join has a table of groups as its head, and gives it a member for each aggregate
 * after the group's values. A group's supports are its members. After its state it has a *cell* for
 * each aggregate, with room for the tally (aggregate.h) of one key. Any further keys are rows of
 * that aggregate's table of tallies.
 */
#pragma once

#include "runtime/rules/net.h"

/* From a table of groups, how far on its other tables are. */
enum
{
  NORN_GROUPS_RESULTS = 1,
  NORN_GROUPS_TALLIES, /* the first aggregate's */
};

/* The cell of a Sum or Count has the tally of whole numbers in place of the last two. */
enum
{
  NORN_CELL_RESULT, /* that it last gave */
  NORN_CELL_KEY,
  NORN_CELL_COUNT,
  NORN_CELL_WORDS,
};

/* The general case of norn_group_count(). */
void norn_cell_count (NornNet *net, NornTable *groups, uint32_t aggregate, uint32_t *group,
                      NornValue member, int sign);
/* An aggregate's result for a group that has members, or a fault. */
NornValue norn_cell_fold (NornNet *net, const NornTable *groups, uint32_t aggregate,
                          uint32_t *group);
/* For groups that keep only their best members, when one may leave: they are emptied, and from now
 * on keep all. Their join must then be run anew. */
void norn_groups_empty (NornNet *net, NornTable *groups);

static inline uint32_t *
norn_group_cell (const NornTable *groups, uint32_t *group, uint32_t aggregate)
{
  return group + groups->rows.width + 1 + (size_t) aggregate * NORN_CELL_WORDS;
}

/* Adds or takes one member for each aggregate. `group` is the row's words. */
static inline void
norn_group_count (NornNet *net, NornTable *groups, uint32_t *group, const NornValue *members,
                  int sign)
{
  for (uint32_t i = 0; i < groups->aggregates; i++)
    {
      NornOp op = groups[NORN_GROUPS_TALLIES + i].op;

      if (op == NORN_OP_COUNT || (op == NORN_OP_SUM && norn_is_small (members[i])))
        norn_add_tally (norn_group_cell (groups, group, i),
                        op == NORN_OP_SUM ? sign * norn_small_number (members[i]) : sign);
      else
        norn_cell_count (net, groups, i, group, members[i], sign);
    }
}
