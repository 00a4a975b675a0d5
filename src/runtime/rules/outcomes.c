/* Independent parts are combined outcome by outcome. Within a scope, the parts are independent
 * only once each shared roll is fixed, so every way to fix them is counted in turn. */
#include "runtime/rules/outcomes.h"

/* A second or two. */
#define MAX_WORK 400000000
/* Sorting a result costs about this many steps of a plain sum. */
#define WORK_PER_SORTED 40

/* The shared rolls of a scope, and the values to which they are fixed. */
typedef struct
{
  NornValue body, rolls[NORN_MAX_SHARED];
  NornNumber fixed[NORN_MAX_SHARED];
  uint32_t count;
  NornResults results;
} Scope;

static NornResults count (NornCounter *self, NornValue dice, const Scope *scope);

static bool
need_memory (NornCounter *self, bool had_enough)
{
  self->values->lacks_memory |= !had_enough;
  return had_enough;
}

bool
norn_counter_spend (NornCounter *counter, uint64_t work)
{
  counter->work += work;
  if (counter->work > MAX_WORK)
    norn_values_fail (counter->values, NORN_FAULT_MANY_OUTCOMES);
  else
    counter->values->work += work / 4;
  return counter->values->fault == NORN_FAULT_NONE && !counter->values->lacks_memory;
}

bool
norn_results_span (NornCounter *counter, NornResults *results, int64_t least, int64_t most)
{
  uint64_t span = (uint64_t) (most - least) + 1;

  if (!norn_counter_spend (counter, span <= NORN_MAX_OUTCOMES ? span : MAX_WORK + 1)
      || !need_memory (counter,
                       norn_array_append (counter->values->allocator, results, NULL, span)))
    return false;
  for (uint32_t i = 0; i < span; i++)
    results->at[results->count - span + i].value = norn_whole (least + i);
  return true;
}

void
norn_results_trim (NornResults *results)
{
  uint32_t kept = 0;

  for (uint32_t i = 0; i < results->count; i++)
    if (!norn_chance_is_nil (results->at[i].chance))
      results->at[kept++] = results->at[i];
  results->count = kept;
}

static int
compare_results (void *data, const void *a, const void *b)
{
  return norn_number_compare (((const NornResult *) a)->value, ((const NornResult *) b)->value);
}

/* Sorts, and merges equal values. */
static void
tidy (NornCounter *self, NornResults *results)
{
  uint32_t kept = 0;

  need_memory (self, norn_array_sort (self->values->allocator, results, compare_results, NULL));
  for (uint32_t i = 0; i < results->count; i++)
    if (kept > 0 && compare_results (NULL, &results->at[kept - 1], &results->at[i]) == 0)
      results->at[kept - 1].chance =
          norn_chance_add (results->at[kept - 1].chance, results->at[i].chance);
    else
      results->at[kept++] = results->at[i];
  results->count = kept;
}

static NornResults
certain (NornCounter *self, NornNumber value)
{
  NornResults results = { 0 };

  need_memory (
      self, norn_array_push (self->values->allocator, &results, ((NornResult){ value, { 1, 1 } })));
  return results;
}

/* The least common denominator of the values, or 0 if it or they are too large to count by it. */
static int64_t
find_grid (const NornResults *results, int64_t grid)
{
  for (uint32_t i = 0; i < results->count && grid > 0; i++)
    {
      NornNumber value = results->at[i].value;

      if (!norn_fits_small (value.numerator) || !norn_fits_small (value.denominator))
        return 0;
      grid *= norn_number_reduce (grid, value.denominator).denominator;
      grid *= norn_fits_small (grid);
    }
  return grid;
}

static int64_t
on_grid (const NornResult *result, int64_t grid)
{
  return result->value.denominator == 1
             ? result->value.numerator * grid
             : result->value.numerator * (grid / result->value.denominator);
}

/* A sum whose values lie close together needs no sorting. False if they do not. */
static bool
add_on_grid (NornCounter *self, const NornResults *a, const NornResults *b, NornResults *sums)
{
  int64_t grid = find_grid (b, find_grid (a, 1));
  int64_t least = on_grid (&a->at[0], grid) + on_grid (&b->at[0], grid);
  int64_t most = on_grid (&a->at[a->count - 1], grid) + on_grid (&b->at[b->count - 1], grid);
  int64_t pairs = (int64_t) a->count * b->count;

  if (grid == 0 || most - least >= NORN_MAX_OUTCOMES || most - least > 8 * pairs)
    return false;
  if (!norn_counter_spend (self, (uint64_t) pairs) || !norn_results_span (self, sums, least, most))
    return true;
  for (uint32_t i = 0; i < a->count; i++)
    for (uint32_t j = 0; j < b->count; j++)
      {
        NornChance *sum =
            &sums->at[on_grid (&a->at[i], grid) + on_grid (&b->at[j], grid) - least].chance;

        *sum = norn_chance_add (*sum, norn_chance_multiply (a->at[i].chance, b->at[j].chance));
      }
  norn_results_trim (sums);
  for (uint32_t i = 0; i < sums->count; i++)
    sums->at[i].value = norn_number_reduce (sums->at[i].value.numerator, grid);
  return true;
}

NornResults
norn_results_combine (NornCounter *counter, NornOp op, const NornResults *a, const NornResults *b)
{
  uint64_t pairs = (uint64_t) a->count * b->count;
  NornResults results = { 0 };

  if (pairs == 0 || (op == NORN_OP_ADD && add_on_grid (counter, a, b, &results))
      || !norn_counter_spend (counter, pairs * (op == NORN_OP_SQRT ? 100 : 1) * WORK_PER_SORTED)
      || !need_memory (counter, norn_array_reserve (counter->values->allocator, &results, pairs)))
    return results;
  for (uint32_t i = 0; i < a->count; i++)
    for (uint32_t j = 0; j < b->count; j++)
      {
        NornResult result = { .chance = norn_chance_multiply (a->at[i].chance, b->at[j].chance) };
        NornFaultKind fault = norn_number_apply (op, a->at[i].value, b->at[j].value, &result.value);

        if (fault == NORN_FAULT_NONE)
          results.at[results.count++] = result;
        norn_values_fail (counter->values, fault);
      }
  tidy (counter, &results);
  return results;
}

/* Frees both operands. */
static NornResults
merge (NornCounter *self, NornOp op, NornResults a, NornResults b)
{
  NornResults results = norn_results_combine (self, op, &a, &b);

  norn_array_free (self->values->allocator, &a);
  norn_array_free (self->values->allocator, &b);
  return results;
}

static void
find_shared (const NornValues *values, Scope *scope, NornValue dice)
{
  if (!norn_is_dice (values, dice) || norn_value_kind (values, dice) == NORN_VALUE_SCOPE)
    return;
  if (norn_value_kind (values, dice) == NORN_VALUE_SHARED)
    {
      uint32_t id = (uint32_t) norn_value_small_part (values, dice, 0);

      scope->rolls[id] = norn_value_part (values, dice, 1);
      scope->count = id >= scope->count ? id + 1 : scope->count;
    }
  for (uint32_t i = 0; i < norn_value_count_parts (values, dice); i++)
    find_shared (values, scope, norn_value_part (values, dice, i));
}

/* The rolls before `next` are fixed, in a way that has this chance. */
static void
fix_shared (NornCounter *self, Scope *scope, uint32_t next, NornChance chance)
{
  NornResults results = count (self, next < scope->count ? scope->rolls[next] : scope->body, scope);

  for (uint32_t i = 0; i < results.count && norn_counter_spend (self, WORK_PER_SORTED); i++)
    {
      NornResult result = { results.at[i].value,
                            norn_chance_multiply (chance, results.at[i].chance) };

      if (next == scope->count)
        need_memory (self, norn_array_push (self->values->allocator, &scope->results, result));
      else
        {
          scope->fixed[next] = result.value;
          fix_shared (self, scope, next + 1, result.chance);
        }
    }
  norn_array_free (self->values->allocator, &results);
}

static NornResults
count_scope (NornCounter *self, NornValue body)
{
  Scope scope = { body };

  for (uint32_t i = 0; i < NORN_MAX_SHARED; i++)
    scope.rolls[i] = norn_small (0);
  find_shared (self->values, &scope, body);
  fix_shared (self, &scope, 0, (NornChance){ 1, 1 });
  tidy (self, &scope.results);
  return scope.results;
}

static NornResults
count (NornCounter *self, NornValue dice, const Scope *scope)
{
  const NornValues *values = self->values;
  NornResults results = { 0 };

  if (!norn_counter_spend (self, WORK_PER_SORTED))
    return results;
  switch (norn_value_kind (values, dice))
    {
    case NORN_VALUE_THROW:
      return norn_count_throw (self, norn_dice_read_throw (values, dice));
    case NORN_VALUE_SUM:
      results = count (self, norn_value_part (values, dice, 0), scope);
      for (uint32_t i = 1; i < norn_value_count_parts (values, dice); i += 2)
        {
          NornResults term = count (self, norn_value_part (values, dice, i + 1), scope);
          NornValue factor = norn_value_part (values, dice, i);

          if (factor != norn_small (1))
            term = merge (self, NORN_OP_MULTIPLY, term, count (self, factor, scope));
          results = merge (self, NORN_OP_ADD, results, term);
        }
      return results;
    case NORN_VALUE_APPLY:
      results = count (self, norn_value_part (values, dice, 1), scope);
      return merge (self, norn_value_small_part (values, dice, 0), results,
                    count (self, norn_value_part (values, dice, 2), scope));
    case NORN_VALUE_SHARED:
      return certain (self, scope->fixed[norn_value_small_part (values, dice, 0)]);
    case NORN_VALUE_SCOPE:
      return count_scope (self, norn_value_part (values, dice, 0));
    default:
      return certain (self, norn_value_number (values, dice));
    }
}

NornResults
norn_count_outcomes (NornCounter *counter, NornValue dice)
{
  return count (counter, dice, &(Scope){ 0 });
}

static NornValue
count_mean (NornValues *values, NornValue dice)
{
  NornCounter counter = { values };
  NornResults results = norn_count_outcomes (&counter, dice);
  NornNumber mean = norn_whole (0);
  NornChance sum = { 0 };
  double scale = 0;

  for (uint32_t i = 0; i < results.count; i++)
    {
      NornChance term =
          norn_chance_multiply (norn_chance_of (results.at[i].value), results.at[i].chance);

      norn_denominator_include (&counter.denominator, (uint64_t) results.at[i].value.denominator);
      sum = norn_chance_add (sum, term);
      scale += term.roughly < 0 ? -term.roughly : term.roughly;
    }
  norn_array_free (values->allocator, &results);
  norn_values_fail (values, norn_chance_recover (sum, scale, &counter.denominator, &mean));
  return norn_values_add_number (values, mean);
}

static NornValue
find_mean (NornValues *values, NornValue dice)
{
  NornValue mean;

  if (norn_value_kind (values, dice) == NORN_VALUE_THROW)
    {
      NornThrow one = norn_dice_read_throw (values, dice);
      int32_t times = one.count;

      if (one.keep == NORN_KEEP_ALL && !one.explodes && one.success == NORN_OP_ADD)
        return norn_values_add_number (
            values, norn_number_reduce (one.sides > 0 ? (int64_t) times * (one.sides + 1) : 0, 2));
      one.count = 1;
      if (one.keep == NORN_KEEP_ALL && times > 1)
        return norn_dice_apply (values, NORN_OP_MULTIPLY, norn_small (times),
                                norn_dice_mean (values, norn_dice_throw (values, one)));
    }
  if (norn_value_kind (values, dice) != NORN_VALUE_SUM)
    return count_mean (values, dice);

  mean = norn_value_part (values, dice, 0);
  for (uint32_t i = 1; i < norn_value_count_parts (values, dice); i += 2)
    {
      NornValue term = norn_dice_mean (values, norn_value_part (values, dice, i + 1));

      term = norn_dice_apply (values, NORN_OP_MULTIPLY, norn_value_part (values, dice, i), term);
      mean = norn_dice_apply (values, NORN_OP_ADD, mean, term);
    }
  return mean;
}

/* The pool's note has the mean, or the fault that took its place, as a name. */
NornValue
norn_dice_mean (NornValues *values, NornValue dice)
{
  NornValue mean;

  if (!norn_is_dice (values, dice))
    return dice;
  mean = *norn_pool_note (&values->pool, dice >> 2);
  if (mean == 0 && values->fault == NORN_FAULT_NONE)
    {
      mean = find_mean (values, dice);
      if (values->fault != NORN_FAULT_NONE)
        mean = norn_name (values->fault);
      if (!values->lacks_memory)
        *norn_pool_note (&values->pool, dice >> 2) = mean;
    }
  return norn_is_name (mean) ? norn_values_fail (values, mean >> 2) : mean;
}
