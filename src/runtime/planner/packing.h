/* States as a few words, and the operators that apply in them.
 *
 * The facts of a group share a *field*, which holds the number of the one that holds, or 0. Every
 * other fact has a bit, in words after the fields. Each operator is filed under the precondition
 * that seems least likely to hold, so only those filed under a state's facts are tested.
 */
#pragma once

#include "runtime/planner/groups.h"

typedef struct
{
  uint32_t word, mask, value;
  uint32_t field; /* NORN_NONE for a bit */
} NornFactPlace;

typedef struct
{
  uint32_t word, shift, mask;
  uint32_t first, count; /* in `facts` */
} NornPackedField;

typedef struct
{
  const NornStrips *task;
  uint32_t width; /* in words; never 0 */
  NornFactPlace *places;
  NornPackedField *fields;
  uint32_t n_fields, first_bit; /* the latter counts from the start of a state */
  uint32_t *facts;              /* those of each field, and then those of the bits */
  uint32_t n_in_fields;
  uint32_t *start, *goal, *goal_mask;
  NornLists filed; /* by fact; and last, those without preconditions */

  const NornGroups *groups;
  NornEffort *effort;
  NornPasses progress;
  NornArena arena;
  uint32_t n_placed, n_bits;
  uint32_t *keys;  /* by operator */
  uint32_t *found; /* a bit for each operator, all clear between calls */
} NornPacking;

/* The task's users must be indexed before it runs. */
void norn_packing_init (NornPacking *packing, const NornGroups *groups);
NornStatus norn_packing_run (NornPacking *packing);
void norn_packing_free (NornPacking *packing);

/* These return how many they wrote. Operators come in ascending order. */
uint32_t norn_packed_list_facts (const NornPacking *packing, const uint32_t *state,
                                 uint32_t *out_facts);
uint32_t norn_packed_list_operators (const NornPacking *packing, const uint32_t *state,
                                     NornList facts, uint32_t *out_operators);

/* As norn_derive_flags(). */
bool norn_derive_packed (const NornPacking *packing, uint32_t *state);

static inline uint32_t
norn_lowest_bit (uint32_t word)
{
#ifdef __GNUC__
  return (uint32_t) __builtin_ctz (word);
#else
  uint32_t bit = 0;

  while (!(word >> bit & 1))
    bit++;
  return bit;
#endif
}

static inline uint32_t
norn_packed_read (const NornPackedField *field, const uint32_t *state)
{
  return state[field->word] >> field->shift & field->mask;
}

/* What a fact's field reads while it holds. */
static inline uint32_t
norn_packed_value_of (const NornPacking *packing, uint32_t fact)
{
  return packing->places[fact].value >> norn_lowest_bit (packing->places[fact].mask);
}

static inline bool
norn_packed_holds (const NornPacking *packing, const uint32_t *state, uint32_t fact)
{
  const NornFactPlace *place = &packing->places[fact];

  return (state[place->word] & place->mask) == place->value;
}

static inline bool
norn_packed_allows (const NornPacking *packing, const uint32_t *state, uint32_t op)
{
  norn_for_list (fact, norn_strips_pre (packing->task, op))
    if (!norn_packed_holds (packing, state, *fact))
      return false;
  return true;
}

/* False if the rules then have a fault. */
static inline bool
norn_packed_apply (const NornPacking *packing, uint32_t *state, uint32_t op)
{
  norn_for_list (fact, norn_strips_del (packing->task, op))
    if (norn_packed_holds (packing, state, *fact))
      state[packing->places[*fact].word] ^= packing->places[*fact].value;
  norn_for_list (fact, norn_strips_add (packing->task, op))
    state[packing->places[*fact].word] |= packing->places[*fact].value;
  return !norn_strips_stirs (packing->task, op) || norn_derive_packed (packing, state);
}

static inline bool
norn_packed_is_goal (const NornPacking *packing, const uint32_t *state)
{
  for (uint32_t i = 0; i < packing->width; i++)
    if ((state[i] & packing->goal_mask[i]) != packing->goal[i])
      return false;
  return true;
}
