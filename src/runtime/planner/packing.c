#include "runtime/planner/packing.h"

/* More operators than this are put in order by their bits. */
#define MAX_INSERTED 24

void
norn_packing_init (NornPacking *packing, const NornGroups *groups)
{
  *packing = (NornPacking){ groups->task, .groups = groups, .effort = groups->effort };
}

void
norn_packing_free (NornPacking *packing)
{
  norn_arena_free (&packing->arena, packing->effort);
}

static NornStatus
begin (void *data, uint32_t item)
{
  NornPacking *self = data;

  norn_arena_take (&self->arena, self->effort, self->places, self->task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->facts, self->task->n_facts);
  norn_arena_take (&self->arena, self->effort, self->fields, self->groups->proved.count);
  norn_arena_take (&self->arena, self->effort, self->keys, self->task->n_operators);
  norn_arena_take (&self->arena, self->effort, self->found, self->task->n_operators / 32 + 1);
  return norn_arena_check (&self->arena);
}

static NornStatus
place_group (void *data, uint32_t item)
{
  NornPacking *self = data;
  NornPackedField field = { .first = self->n_placed };
  NornList members;
  uint32_t bits = 0;

  self->first_bit = self->n_bits;
  self->n_in_fields = self->n_placed;
  if (item == self->groups->proved.count)
    return NORN_ENDED;
  members = norn_lists_get (&self->groups->members, self->groups->proved.at[item]);
  norn_for_list (fact, members)
    if (self->places[*fact].mask == 0)
      self->facts[field.first + field.count++] = *fact;
  self->effort->spent += norn_list_length (members);
  if (field.count < 2)
    return NORN_OK;

  while (field.count >> bits != 0)
    bits++;
  if (self->n_bits % 32 + bits > 32)
    self->n_bits += 32 - self->n_bits % 32;
  field.word = self->n_bits / 32;
  field.shift = self->n_bits % 32;
  field.mask = (1U << bits) - 1;
  for (uint32_t i = 0; i < field.count; i++)
    self->places[self->facts[self->n_placed++]] =
        (NornFactPlace){ field.word, field.mask << field.shift, (i + 1) << field.shift,
                         self->n_fields };
  self->n_bits += bits;
  self->fields[self->n_fields++] = field;
  return NORN_OK;
}

static NornStatus
place_fact (void *data, uint32_t fact)
{
  NornPacking *self = data;
  uint32_t bit = 1U << self->n_bits % 32;

  if (fact == self->task->n_facts)
    {
      self->width = norn_max ((self->n_bits + 31) / 32, 1);
      norn_arena_take (&self->arena, self->effort, self->start, self->width);
      norn_arena_take (&self->arena, self->effort, self->goal, self->width);
      norn_arena_take (&self->arena, self->effort, self->goal_mask, self->width);
      return norn_arena_check (&self->arena);
    }
  if (self->places[fact].mask == 0)
    {
      self->places[fact] = (NornFactPlace){ self->n_bits++ / 32, bit, bit, NORN_NONE };
      self->facts[self->n_placed++] = fact;
    }
  return NORN_OK;
}

static NornStatus
pack_start_and_goal (void *data, uint32_t fact)
{
  NornPacking *self = data;
  const NornFactPlace *place = &self->places[fact];

  if (fact == self->task->n_facts)
    return NORN_ENDED;
  if (self->task->is_initial[fact])
    self->start[place->word] |= place->value;
  if (self->task->is_goal[fact])
    {
      self->goal[place->word] |= place->value;
      self->goal_mask[place->word] |= place->mask;
    }
  return NORN_OK;
}

/* How unlikely a fact seems. */
static uint64_t
rarity (const NornPacking *self, uint32_t fact)
{
  uint32_t field = self->places[fact].field;
  uint64_t odds = field != NORN_NONE             ? self->fields[field].count
                  : self->task->is_initial[fact] ? 1
                                                 : 3;

  return odds << 32 | ~norn_list_length (norn_lists_get (&self->task->users, fact));
}

static NornStatus
choose_key (void *data, uint32_t op)
{
  NornPacking *self = data;
  uint64_t best = 0;

  if (op == self->task->n_operators)
    return NORN_ENDED;
  self->keys[op] = self->task->n_facts;
  norn_for_list (fact, norn_strips_pre (self->task, op))
    if (rarity (self, *fact) > best)
      {
        best = rarity (self, *fact);
        self->keys[op] = *fact;
      }
  self->effort->spent += norn_list_length (norn_strips_pre (self->task, op));
  return NORN_OK;
}

static NornList
key_of (const void *data, uint32_t op)
{
  const NornPacking *self = data;

  return (NornList){ self->keys + op, self->keys + op + 1 };
}

static NornStatus
file_operators (void *data, uint32_t item)
{
  NornPacking *self = data;

  return norn_pass_ends_with (norn_lists_invert (
      &self->filed,
      (NornInversion){ self->task->n_operators, self->task->n_facts + 1, key_of, self },
      &self->arena, self->effort));
}

NornStatus
norn_packing_run (NornPacking *packing)
{
  static const NornPass passes[] = { begin,      place_group,    place_fact, pack_start_and_goal,
                                     choose_key, file_operators, NULL };

  return norn_passes_run (&packing->progress, passes, packing, packing->effort);
}

uint32_t
norn_packed_list_facts (const NornPacking *packing, const uint32_t *state, uint32_t *out_facts)
{
  uint32_t count = 0, wanted = ~0U << packing->first_bit % 32;

  for (uint32_t i = 0; i < packing->n_fields; i++)
    {
      const NornPackedField *field = &packing->fields[i];
      uint32_t value = norn_packed_read (field, state);

      if (value > 0)
        out_facts[count++] = packing->facts[field->first + value - 1];
    }
  for (uint32_t i = packing->first_bit / 32; i < packing->width; i++, wanted = ~0U)
    for (uint32_t bits = state[i] & wanted; bits != 0; bits &= bits - 1)
      out_facts[count++] =
          packing
              ->facts[packing->n_in_fields + 32 * i + norn_lowest_bit (bits) - packing->first_bit];
  packing->effort->spent += 1 + count / 3;
  return count;
}

static void
sort_operators (const NornPacking *packing, uint32_t *operators, uint32_t count)
{
  if (count <= MAX_INSERTED)
    {
      for (uint32_t i = 1; i < count; i++)
        {
          uint32_t op = operators[i], j = i;

          for (; j > 0 && operators[j - 1] > op; j--)
            operators[j] = operators[j - 1];
          operators[j] = op;
        }
      return;
    }
  for (uint32_t i = 0; i < count; i++)
    packing->found[operators[i] / 32] |= 1U << operators[i] % 32;
  for (uint32_t word = 0, i = 0; i < count; word++)
    for (; packing->found[word] != 0; packing->found[word] &= packing->found[word] - 1)
      operators[i++] = 32 * word + norn_lowest_bit (packing->found[word]);
  packing->effort->spent += operators[count - 1] / 256;
}

uint32_t
norn_packed_list_operators (const NornPacking *packing, const uint32_t *state, NornList facts,
                            uint32_t *out_operators)
{
  uint32_t count = 0, tested = 0;

  norn_for_list (op, norn_lists_get (&packing->filed, packing->task->n_facts))
    out_operators[count++] = *op;
  norn_for_list (fact, facts)
    norn_for_list (op, norn_lists_get (&packing->filed, *fact))
      {
        out_operators[count] = *op;
        count += norn_packed_allows (packing, state, *op);
        tested++;
      }
  sort_operators (packing, out_operators, count);
  packing->effort->spent += (tested + count) / 2 + norn_list_length (facts) / 4;
  return count;
}
