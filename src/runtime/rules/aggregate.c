#include "runtime/rules/aggregate.h"

#include "runtime/rules/outcomes.h"

NornShare
norn_aggregate_split (NornValues *values, NornOp op, uint32_t node, NornValue member)
{
  if (norn_is_fault (member))
    return (NornShare){ member };
  if (op == NORN_OP_COUNT)
    return (NornShare){ norn_small (1), 1 };
  if (norn_is_small (member))
    return op == NORN_OP_SUM ? (NornShare){ norn_small (1), norn_small_number (member) }
                             : (NornShare){ member, 1 };
  if (op != NORN_OP_SUM)
    {
      norn_dice_mean (values, member);
      return (NornShare){ norn_fault_catch (values, node, member), 1 };
    }
  if (norn_is_name (member))
    return (NornShare){ norn_fault_new (values, NORN_FAULT_NOT_A_NUMBER, node, member) };
  if (norn_is_number (values, member))
    {
      NornNumber number = norn_value_number (values, member);

      if (norn_fits_small (number.numerator) && norn_fits_small (number.denominator))
        return (NornShare){ norn_small ((int32_t) number.denominator), number.numerator };
    }
  return (NornShare){ member, 1 };
}

static int
compare_shares (void *values, const void *a, const void *b)
{
  return norn_value_compare (values, ((const NornShare *) a)->key, ((const NornShare *) b)->key);
}

static NornValue
add_up (NornValues *values, NornShare share)
{
  if (share.key == norn_small (1) && norn_fits_small (share.amount))
    return norn_small ((int32_t) share.amount);
  if (norn_is_small (share.key))
    return norn_values_add_number (
        values, norn_number_reduce (share.amount, norn_small_number (share.key)));
  if (norn_is_dice (values, share.key))
    return norn_dice_repeat (values, share.key, share.amount);
  return norn_dice_apply (values, NORN_OP_MULTIPLY, share.key,
                          norn_values_add_number (values, norn_whole (share.amount)));
}

NornValue
norn_aggregate_fold (NornValues *values, NornOp op, uint32_t node, NornShares *shares)
{
  NornValue result = shares->at[0].key;

  if (norn_op_picks (op))
    {
      for (uint32_t i = 1; i < shares->count; i++)
        if (norn_aggregate_prefers (values, op, shares->at[i].key, result))
          result = shares->at[i].key;
      return result;
    }
  /* A sum may be rounded on the way. */
  values->lacks_memory |=
      shares->count > 1 && !norn_array_sort (values->allocator, shares, compare_shares, values);
  result = add_up (values, shares->at[0]);
  for (uint32_t i = 1; i < shares->count; i++)
    result = norn_dice_apply (values, NORN_OP_ADD, result, add_up (values, shares->at[i]));
  return norn_fault_catch (values, node, result);
}

int
norn_aggregate_compare (NornValues *values, NornValue key, NornValue other)
{
  int order =
      norn_value_compare (values, norn_dice_mean (values, key), norn_dice_mean (values, other));

  return order != 0 ? order : norn_value_compare (values, key, other);
}
