/* Groups of facts of which at most one holds in any state that can be reached.
 *
 * A group is proved by induction: at most one member holds at the start, and an operator that adds
 * a member either adds just one and uses up another, or needs two and so never applies.
 */
#pragma once

#include "runtime/planner/balances.h"
#include "runtime/planner/grounder.h"
#include "runtime/planner/strips.h"

/* What the operator in hand does to a group. */
typedef struct
{
  uint32_t op; /* plus one */
  uint32_t needed, added;
  bool is_used_up;
} NornGroupTally;

typedef struct
{
  NornIndices proved; /* the groups that hold and have several members, largest first */
  NornLists members;  /* by group */

  const NornGrounder *grounder;
  const NornStrips *task;
  NornEffort *effort;
  NornPasses progress;
  NornArena arena;
  NornIndices actions;
  NornIndices memberships; /* the groups of each fact in turn */
  uint32_t *first_membership;
  NornGroupTally *tallies;
  bool *is_refuted;
  NornBalances balances;
  NornRowSet keys; /* a balance and its key's objects, for each group */
  NornSorter sorter;
} NornGroups;

void norn_groups_init (NornGroups *groups, const NornGrounder *grounder, const NornStrips *task);
NornStatus norn_groups_find (NornGroups *groups);
void norn_groups_free (NornGroups *groups);

/* Refuted ones too. */
static inline NornList
norn_groups_of (const NornGroups *groups, uint32_t fact)
{
  return (NornList){ groups->memberships.at + groups->first_membership[fact],
                     groups->memberships.at + groups->first_membership[fact + 1] };
}
