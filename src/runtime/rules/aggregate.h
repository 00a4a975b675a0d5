/* Sum, Count, Min and Max over a group's members.
 *
 * Members are not kept one by one. Each adds an amount to the *tally* of a key, which it can take
 * back exactly: short fractions add their numerators under their denominator, and other values
 * count themselves. So a sum of a million whole numbers is one tally. groups.h keeps them.
 */
#pragma once

#include "runtime/rules/evaluate.h"

typedef struct
{
  NornValue key;
  int64_t amount;
} NornShare;

typedef NORN_ARRAY (NornShare) NornShares;

/* What one member adds. Its key is a fault if the aggregate at `node` cannot take it. */
NornShare norn_aggregate_split (NornValues *values, NornOp op, uint32_t node, NornValue member);
/* The result for at least one key, or a fault. It does not depend on their order, and may change
 * that. */
NornValue norn_aggregate_fold (NornValues *values, NornOp op, uint32_t node, NornShares *shares);
/* The order of keys for Min and Max, in which dice go by their mean. */
int norn_aggregate_compare (NornValues *values, NornValue key, NornValue other);

/* Whether its result is one of its members. */
static inline bool
norn_op_picks (NornOp op)
{
  return op == NORN_OP_MIN || op == NORN_OP_MAX;
}

/* Whether Min or Max takes one key over another. */
static inline bool
norn_aggregate_prefers (NornValues *values, NornOp op, NornValue key, NornValue other)
{
  int order = norn_is_small (key) && norn_is_small (other)
                  ? norn_small_number (key) - norn_small_number (other)
                  : norn_aggregate_compare (values, key, other);

  return op == NORN_OP_MIN ? order < 0 : order > 0;
}
