#include "runtime/history/wishes.h"

#include <string.h>

#include "runtime/rules/outcomes.h"
#include "runtime/world.h"

bool
norn_world_wish (NornWorld *world, const uint64_t *keys, uint32_t count)
{
  world->forks.wishes =
      count > 0 ? norn_world_intern_text (world, (const char *) keys, count * sizeof *keys) + 1 : 0;
  return count == 0 || world->forks.wishes > 0;
}

void
norn_forks_clear (NornForks *forks)
{
  forks->all.count = forks->options.count = 0;
  forks->is_partial = false;
}

void
norn_forks_free (const NornAllocator *allocator, NornForks *forks)
{
  norn_array_free (allocator, &forks->all);
  norn_array_free (allocator, &forks->options);
}

bool
norn_forks_are_listed (const NornWorld *world)
{
  return NORN_FOR_TOOLS
         && (world->forks.is_watched || world->rules.proposal.draft.choice.wishes > 0);
}

static uint32_t
first_open_option (const NornForks *forks)
{
  return forks->all.count > 0 ? forks->all.at[forks->all.count - 1].options.end : 0;
}

/* One that ran out of budget is opened again. */
void
norn_fork_open (NornWorld *world)
{
  world->forks.options.count = first_open_option (&world->forks);
}

bool
norn_fork_offer (NornWorld *world, uint64_t key)
{
  uint32_t wishes = world->rules.proposal.draft.choice.wishes;
  size_t offset = world->forks.all.count * sizeof key;

  world->rules.values.lacks_memory |=
      !norn_array_push (&world->config.allocator, &world->forks.options, key);
  return wishes > 0 && offset < norn_catalog_length (world->catalog, wishes - 1)
         && memcmp (norn_catalog_text (world->catalog, wishes - 1) + offset, &key, sizeof key) == 0;
}

/* What amends a step is no choice of the history, so it has no wishes. */
void
norn_fork_close (NornWorld *world, uint64_t taken)
{
  NornForks *self = &world->forks;
  NornFork fork = { { first_open_option (self), self->options.count }, taken };

  if (world->rules.proposal.draft.amends)
    self->is_partial |= norn_range_length (fork.options) > 1;
  else if (norn_range_length (fork.options) > 0)
    world->rules.values.lacks_memory |=
        !norn_array_push (&world->config.allocator, &self->all, fork);
}

static uint64_t
key_of_binding (const NornWorld *world, const NornValue *binding, uint32_t width)
{
  uint64_t key = 0;

  for (uint32_t i = 0; i < width; i++)
    key = norn_key_extend (key, norn_value_hash (&world->rules.values, binding[i]));
  return key;
}

uint32_t
norn_fork_cast (NornWorld *world, const NornValue *bindings, uint32_t count, uint32_t width,
                uint32_t drawn)
{
  if (count == 0 || !norn_forks_are_listed (world))
    return drawn;
  norn_fork_open (world);
  for (uint32_t i = 0; i < count; i++)
    if (norn_fork_offer (world, key_of_binding (world, bindings + (size_t) width * i, width)))
      drawn = i;
  norn_fork_close (world, key_of_binding (world, bindings + (size_t) width * drawn, width));
  return drawn;
}

NornValue
norn_fork_roll (NornWorld *world, NornValue dice, NornValue rolled)
{
  NornValues *values = &world->rules.values;
  NornCounter counter = { values };
  NornResults results;

  if (!norn_forks_are_listed (world) || !norn_is_dice (values, dice)
      || values->fault != NORN_FAULT_NONE)
    return rolled;
  results = norn_count_outcomes (&counter, dice);
  norn_fork_open (world);
  /* Dice that are too intricate to count can still be rolled. */
  world->forks.is_partial |= values->fault != NORN_FAULT_NONE;
  for (uint32_t i = 0; i < results.count && values->fault == NORN_FAULT_NONE; i++)
    {
      NornValue number = norn_values_add_number (values, results.at[i].value);

      if (norn_fork_offer (world, norn_value_hash (values, number)))
        rolled = number;
    }
  values->fault = NORN_FAULT_NONE;
  norn_fork_close (world, norn_value_hash (values, rolled));
  norn_array_free (values->allocator, &results);
  return rolled;
}
