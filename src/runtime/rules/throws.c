/* The distribution of one throw: 3d6, 4d6kh3, 2d10! or 5d10cs>=8. */
#include "runtime/rules/outcomes.h"

/* Counts past this are scaled down, before they overflow. */
#define LARGE 0x1p600

typedef NORN_ARRAY (uint64_t) Inverses;

/* The residues of 1/1 up to 1/`last`, each from an earlier one. */
static bool
list_inverses (NornCounter *self, Inverses *inverses, int64_t last)
{
  if (!norn_array_append (self->values->allocator, inverses, NULL, (size_t) last + 2))
    {
      self->values->lacks_memory = true;
      return false;
    }
  inverses->at[1] = 1;
  for (uint64_t i = 2; i < inverses->count; i++)
    inverses->at[i] =
        norn_residue_multiply (NORN_MODULUS - NORN_MODULUS / i, inverses->at[NORN_MODULUS % i]);
  return true;
}

/* Scales weights so that they add up to 1. */
static void
normalize (NornResults *results)
{
  NornChance total = { 0 };

  for (uint32_t i = 0; i < results->count; i++)
    total = norn_chance_add (total, results->at[i].chance);
  total = norn_chance_invert (total);
  for (uint32_t i = 0; i < results->count; i++)
    results->at[i].chance = norn_chance_multiply (results->at[i].chance, total);
}

/* Sets a weight that was worked out from the ones before, to be divided by its own index.
 * Those before `*first` have shrunk to nothing. */
static void
set_weight (NornResults *results, int64_t at, NornChance weight, const Inverses *inverses,
            int64_t *first)
{
  results->at[at].chance = (NornChance){ weight.roughly / (double) at,
                                         norn_residue_multiply (weight.residue, inverses->at[at]) };
  if (weight.roughly < LARGE)
    return;
  for (int64_t i = *first; i <= at; i++)
    results->at[i].chance.roughly /= LARGE;
  while (results->at[*first].chance.roughly == 0)
    ++*first;
}

static NornChance
weigh (const NornResults *results, int64_t at, int64_t factor)
{
  return at >= 0
             ? norn_chance_multiply (results->at[at].chance, norn_chance_of (norn_whole (factor)))
             : (NornChance){ 0 };
}

/* The ways to throw each total are the coefficients of ((1 - x^s) / (1 - x))^n. Its derivative
 * ties each to three earlier ones. That is stable while they rise, and the rest mirror those. */
static NornResults
count_plain (NornCounter *self, int64_t n, int64_t s, int64_t lowest_face)
{
  int64_t last = n * (s - 1), first = 0;
  NornResults results = { 0 };
  Inverses inverses = { 0 };

  if (!norn_results_span (self, &results, n * lowest_face, n * lowest_face + last)
      || !list_inverses (self, &inverses, last / 2))
    return results;
  results.at[0].chance = (NornChance){ 1, 1 };
  for (int64_t k = 0; k < last / 2; k++)
    set_weight (&results, k + 1,
                norn_chance_add (weigh (&results, k, k + n),
                                 norn_chance_add (weigh (&results, k + 1 - s, k + 1 - s - n * s),
                                                  weigh (&results, k - s, last + s - k))),
                &inverses, &first);
  for (int64_t k = last / 2 + 1; k <= last; k++)
    results.at[k].chance = results.at[last - k].chance;
  normalize (&results);
  norn_array_free (self->values->allocator, &inverses);
  return results;
}

/* The chance of each number of hits from 0 to `n`, for dice that hit and miss in this proportion.
 */
static NornResults
count_hits (NornCounter *self, int64_t n, NornChance hit, NornChance miss)
{
  NornResults results = { 0 };
  Inverses inverses = { 0 };
  int64_t first = 0;

  if (!norn_counter_spend (self, 20 * (uint64_t) n + 200)
      || !norn_results_span (self, &results, 0, n))
    return results;
  results.at[norn_chance_is_nil (miss) ? n : 0].chance = (NornChance){ 1, 1 };
  if (norn_chance_is_nil (miss) || !list_inverses (self, &inverses, n))
    return results;
  hit = norn_chance_multiply (hit, norn_chance_invert (miss));
  for (int64_t k = 0; k < n; k++)
    set_weight (&results, k + 1, norn_chance_multiply (weigh (&results, k, n - k), hit), &inverses,
                &first);
  normalize (&results);
  norn_array_free (self->values->allocator, &inverses);
  return results;
}

static NornResults
count_die (NornCounter *self, const NornThrow *dice)
{
  int64_t sides = dice->sides;
  NornChance face, chance;
  NornResults results = { 0 };

  if (!dice->explodes)
    return count_plain (self, 1, sides > 0 ? sides : 3, sides > 0 ? 1 : -1);
  chance = face = norn_chance_of ((NornNumber){ 1, sides });
  norn_results_span (self, &results, 1, sides * (NORN_MAX_EXPLOSIONS + 1));
  for (uint32_t total = 1; total <= results.count; total++)
    if (total % sides != 0 || total == results.count)
      results.at[total - 1].chance = chance;
    else
      chance = norn_chance_multiply (chance, face);
  norn_results_trim (&results);
  return results;
}

/* Takes `sum`, and returns it with `other` added. */
static NornResults
add_results (NornCounter *self, NornResults sum, const NornResults *other)
{
  NornResults both = norn_results_combine (self, NORN_OP_ADD, &sum, other);

  norn_array_free (self->values->allocator, &sum);
  return both;
}

/* Every die counts. */
static NornResults
count_all (NornCounter *self, const NornThrow *dice, const NornResults *die)
{
  NornChance scores[2] = { 0 };
  NornResults sum = { 0 };

  if (dice->success != NORN_OP_ADD)
    {
      for (uint32_t i = 0; i < die->count; i++)
        {
          NornChance *score = &scores[norn_throw_score (dice, die->at[i].value.numerator)];

          *score = norn_chance_add (*score, die->at[i].chance);
        }
      return count_hits (self, dice->count, scores[1], scores[0]);
    }
  sum = count_plain (self, 0, 1, 0);
  for (int32_t i = 0; i < dice->count; i++)
    sum = add_results (self, sum, die);
  return sum;
}

/* Keeping dice goes through the faces from the best to the worst. `table` has a row for each
 * number of dice that show a better face than the present one, up to the number kept, and in it
 * the chance of each score so far. */
typedef struct
{
  NornResults table;
  int64_t kept, columns;
} Keeping;

/* Moves on the row for `placed` dice, by the chance that each number of the rest show this face. */
static void
place_dice (Keeping *keeping, int64_t placed, NornResults *hits, int64_t score)
{
  int64_t wanted = keeping->kept - placed;
  NornResult *row = keeping->table.at + placed * keeping->columns;

  for (int64_t more = wanted + 1; more < hits->count; more++)
    hits->at[wanted].chance = norn_chance_add (hits->at[wanted].chance, hits->at[more].chance);
  for (int64_t sum = 0; sum < keeping->columns; sum++)
    if (!norn_chance_is_nil (row[sum].chance))
      {
        for (int64_t more = 1; more <= wanted; more++)
          {
            NornChance *after = &row[more * keeping->columns + sum + more * score].chance;

            *after = norn_chance_add (
                *after, norn_chance_multiply (row[sum].chance, hits->at[more].chance));
          }
        row[sum].chance = norn_chance_multiply (row[sum].chance, hits->at[0].chance);
      }
}

static NornResults
count_kept (NornCounter *self, const NornThrow *dice, const NornResults *die)
{
  const NornAllocator *allocator = self->values->allocator;
  bool adds = dice->success == NORN_OP_ADD;
  int64_t least = adds ? die->at[0].value.numerator : 0;
  int64_t most = adds ? die->at[die->count - 1].value.numerator : 1;
  Keeping keeping = { .kept = dice->kept, .columns = dice->kept * (most - least) + 1 };
  NornResults results = { 0 }, worse = { 0 };
  uint32_t last = die->count - 1;
  bool from_top = dice->keep == NORN_KEEP_HIGHEST;

  if (norn_results_span (self, &keeping.table, 1, (keeping.kept + 1) * keeping.columns)
      && norn_results_span (self, &worse, 0, last))
    {
      keeping.table.at[0].chance = (NornChance){ 1, 1 };
      for (uint32_t i = last; i-- > 0;)
        worse.at[i].chance = norn_chance_add (worse.at[i + 1].chance,
                                              die->at[from_top ? last - i - 1 : i + 1].chance);
    }
  for (uint32_t i = 0; i < worse.count && norn_counter_spend (self, 1); i++)
    for (int64_t placed = keeping.kept; placed-- > 0;)
      {
        const NornResult *face = &die->at[from_top ? last - i : i];
        NornResults hits =
            count_hits (self, dice->count - placed, face->chance, worse.at[i].chance);

        if (hits.count > 0
            && norn_counter_spend (
                self, (uint64_t) (keeping.columns
                                  + (placed * (most - least) + 1) * (keeping.kept - placed))))
          place_dice (&keeping, placed, &hits,
                      norn_throw_score (dice, face->value.numerator) - least);
        norn_array_free (allocator, &hits);
      }

  norn_results_span (self, &results, keeping.kept * least, keeping.kept * most);
  for (uint32_t i = 0; i < results.count && keeping.table.count > 0; i++)
    results.at[i].chance = keeping.table.at[keeping.kept * keeping.columns + i].chance;
  norn_array_free (allocator, &keeping.table);
  norn_array_free (allocator, &worse);
  return results;
}

NornResults
norn_count_throw (NornCounter *counter, NornThrow dice)
{
  uint32_t sides = dice.sides > 0 ? (uint32_t) dice.sides : 3;
  NornResults die, results = { 0 };

  norn_denominator_add_dice (&counter->denominator, sides,
                             (uint64_t) dice.count * (dice.explodes ? NORN_MAX_EXPLOSIONS + 1 : 1));
  if (dice.keep == NORN_KEEP_ALL && !dice.explodes && dice.success == NORN_OP_ADD)
    return count_plain (counter, dice.count, sides, dice.sides > 0 ? 1 : -1);
  die = count_die (counter, &dice);
  if (die.count > 0 && norn_counter_spend (counter, 1))
    results = (dice.keep == NORN_KEEP_ALL ? count_all : count_kept) (counter, &dice, &die);
  norn_array_free (counter->values->allocator, &die);
  norn_results_trim (&results);
  return results;
}
