#include "runtime/planner/balances.h"

#include <string.h>

#define MAX_GUESSES 400
#define MAX_FOUND 64
/* An action with more is left to the test on operators. */
#define MAX_ATOMS 64

void
norn_balances_free (NornBalances *balances)
{
  norn_array_free (&balances->effort->allocator, &balances->found);
  norn_array_free (&balances->effort->allocator, &balances->guesses);
}

static uint32_t
argument_of (const NornQuestbook *book, uint32_t atom, uint32_t field)
{
  return book->indices.at[book->atoms.at[atom].arguments + field];
}

static bool
needs (const NornQuestbook *book, const NornAction *action, uint32_t atom)
{
  uint32_t relation = book->atoms.at[atom].relation, arity = norn_relation_arity (book, relation);

  for (uint32_t i = action->pre.start; i < action->pre.end; i++)
    if (book->atoms.at[i].relation == relation && !book->atoms.at[i].is_negated)
      {
        uint32_t same = 0;

        while (same < arity && argument_of (book, i, same) == argument_of (book, atom, same))
          same++;
        if (same == arity)
          return true;
      }
  return false;
}

/* NULL if the action is too long to look into. */
static const NornAction *
action_at (const NornBalances *self, uint32_t index)
{
  const NornAction *action = &self->book->actions.at[self->actions->at[index]];

  return norn_range_length (action->pre) + norn_range_length (action->rem)
                     + norn_range_length (action->add)
                 <= MAX_ATOMS
             ? action
             : NULL;
}

/* There is room for it. */
static void
guess (NornBalances *self, const NornBalance *balance)
{
  self->effort->spent += self->guesses.count / 4;
  for (uint32_t i = 0; i < self->guesses.count; i++)
    if (memcmp (&self->guesses.at[i], balance, sizeof *balance) == 0)
      return;
  if (self->guesses.count < MAX_GUESSES)
    self->guesses.at[self->guesses.count++] = *balance;
}

/* Each relation that is used up, keyed by all of its fields but at most one. */
static NornStatus
guess_single_relations (void *data, uint32_t item)
{
  NornBalances *self = data;
  const NornAction *action;

  if (item == self->actions->count)
    return NORN_ENDED;
  action = action_at (self, item);
  if (action == NULL)
    return NORN_OK;
  if (!norn_array_reserve (&self->effort->allocator, &self->guesses,
                           (size_t) (NORN_MAX_KEYS + 1) * norn_range_length (action->rem)))
    return NORN_NO_MEMORY;
  for (uint32_t i = action->rem.start; i < action->rem.end; i++)
    {
      uint32_t relation = self->book->atoms.at[i].relation;
      uint32_t arity = norn_relation_arity (self->book, relation);

      for (uint32_t left_out = 0; left_out <= arity; left_out++)
        {
          NornBalance balance = { arity - (left_out < arity), 1, { { relation } } };

          if (balance.n_keys > NORN_MAX_KEYS || !needs (self->book, action, i))
            break;
          for (uint32_t key = 0; key < balance.n_keys; key++)
            balance.parts[0].fields[key] = (uint8_t) (key + (key >= left_out));
          guess (self, &balance);
        }
    }
  return NORN_OK;
}

/* Finds in `atom` the fields that hold the key of `added`. */
static bool
find_key (const NornQuestbook *book, const NornBalance *balance, uint32_t added, uint32_t atom,
          NornBalancePart *out_part)
{
  const NornBalancePart *part = norn_balance_part (balance, book->atoms.at[added].relation);
  uint32_t arity = norn_relation_arity (book, book->atoms.at[atom].relation);

  *out_part = (NornBalancePart){ book->atoms.at[atom].relation };
  for (uint32_t key = 0; key < balance->n_keys; key++)
    {
      uint32_t field = 0;

      while (field < arity
             && argument_of (book, atom, field) != argument_of (book, added, part->fields[key]))
        field++;
      if (field == arity)
        return false;
      out_part->fields[key] = (uint8_t) field;
    }
  return true;
}

static bool
is_paid_for (const NornQuestbook *book, const NornBalance *balance, const NornAction *action,
             uint32_t added)
{
  for (uint32_t i = action->rem.start; i < action->rem.end; i++)
    {
      const NornBalancePart *part = norn_balance_part (balance, book->atoms.at[i].relation);
      NornBalancePart same;

      if (part != NULL && find_key (book, balance, added, i, &same)
          && memcmp (part, &same, sizeof same) == 0 && needs (book, action, i))
        return true;
    }
  return false;
}

/* False if there is no way to. */
static bool
widen (NornBalances *self, const NornBalance *balance, const NornAction *action, uint32_t added)
{
  bool has_widened = false;

  for (uint32_t i = action->rem.start; i < action->rem.end; i++)
    {
      NornBalance wider = *balance;
      NornBalancePart part;
      uint32_t at = wider.n_parts++;

      if (at == NORN_MAX_BALANCE_PARTS || !find_key (self->book, balance, added, i, &part)
          || norn_balance_part (balance, part.relation) != NULL || !needs (self->book, action, i))
        continue;
      for (; at > 0 && wider.parts[at - 1].relation > part.relation; at--)
        wider.parts[at] = wider.parts[at - 1];
      wider.parts[at] = part;
      guess (self, &wider);
      has_widened = true;
    }
  return has_widened;
}

/* An action that nothing can balance may concern only some keys, so it does not refute a guess. */
static NornStatus
try_guess (void *data, uint32_t item)
{
  NornBalances *self = data;
  NornBalance balance;
  bool is_ever_paid = false;

  if (item == self->guesses.count || self->found.count == MAX_FOUND)
    return NORN_ENDED;
  if (!norn_array_reserve (&self->effort->allocator, &self->guesses, MAX_ATOMS)
      || !norn_array_reserve (&self->effort->allocator, &self->found, 1))
    return NORN_NO_MEMORY;
  balance = self->guesses.at[item];
  for (uint32_t i = 0; i < self->actions->count; i++)
    {
      const NornAction *action = action_at (self, i);
      NornRange add = action != NULL ? action->add : (NornRange){ 0 };

      self->effort->spent += 1 + 2 * norn_range_length (add);
      for (uint32_t atom = add.start; atom < add.end; atom++)
        {
          if (norn_balance_part (&balance, self->book->atoms.at[atom].relation) == NULL
              || needs (self->book, action, atom))
            continue;
          if (is_paid_for (self->book, &balance, action, atom))
            is_ever_paid = true;
          else if (widen (self, &balance, action, atom))
            return NORN_OK;
        }
    }
  if (is_ever_paid)
    self->found.at[self->found.count++] = balance;
  return NORN_OK;
}

NornStatus
norn_balances_find (NornBalances *balances)
{
  static const NornPass passes[] = { guess_single_relations, try_guess, NULL };

  return norn_passes_run (&balances->progress, passes, balances, balances->effort);
}
