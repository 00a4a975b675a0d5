/* Guesses, from the actions as written, which facts exclude one another.
 *
 * A *balance* is a set of relations, with the fields that make up a key: At(parcel, _) and
 * In(parcel, _), keyed by the parcel. An action that adds a fact of the set should use up one with
 * the same key. Where one does not, the set is widened by a relation that it does use up. This is
 * after Helmert (2009), but nothing is proved here: groups.h tests each guess on the operators.
 */
#pragma once

#include "runtime/planner/effort.h"
#include "runtime/quests/questbook.h"

#define NORN_MAX_KEYS 3
#define NORN_MAX_BALANCE_PARTS 8

typedef struct
{
  uint32_t relation;
  uint8_t fields[4]; /* by key */
} NornBalancePart;

typedef struct
{
  uint32_t n_keys, n_parts;
  NornBalancePart parts[NORN_MAX_BALANCE_PARTS]; /* in ascending order of relation */
} NornBalance;

typedef struct
{
  const NornQuestbook *book;
  const NornIndices *actions;
  NornEffort *effort;
  NORN_ARRAY (NornBalance) found, guesses;
  NornPasses progress;
} NornBalances;

/* Set the first three fields, and leave the rest zero. */
NornStatus norn_balances_find (NornBalances *balances);
void norn_balances_free (NornBalances *balances);

/* NULL if it has none. */
static inline const NornBalancePart *
norn_balance_part (const NornBalance *balance, uint32_t relation)
{
  for (uint32_t i = 0; i < balance->n_parts; i++)
    if (balance->parts[i].relation == relation)
      return &balance->parts[i];
  return NULL;
}
