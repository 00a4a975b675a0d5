#include "runtime/history/dictation.h"

#include "runtime/events/occurrence.h"
#include "runtime/events/rounds.h"
#include "runtime/rules/outcomes.h"

void
norn_world_direct (NornWorld *world, NornDirector *director)
{
  world->director = director;
  world->forks.is_watched = director != NULL;
  norn_forks_clear (&world->forks);
}

bool
norn_world_keep_direction (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornBranch *branch = &world->history.branches.at[world->place.branch];
  NornForks *forks = &world->forks;
  NornChoice tick = { NORN_STEP_DRAWN, norn_branch_turns (branch), world->place.step };
  uint32_t count = world->place.step > 0 ? forks->all.count : 0;
  bool ok;

  /* Each fork has an option, so there is room among those. */
  for (uint32_t i = 0; i < count; i++)
    forks->options.at[i] = forks->all.at[i].taken;
  ok = norn_world_wish (world, forks->options.at, count)
       && (count == 0 || norn_history_choice (&world->history, world->place) != NULL
           || norn_array_push (allocator, &branch->choices, tick));
  if (ok && count > 0)
    branch->choices.at[branch->choices.count - 1].wishes = forks->wishes;
  forks->wishes = 0;
  norn_forks_clear (forks);
  return ok;
}

NornStatus
norn_world_tick (NornWorld *world)
{
  uint32_t last_drawer = world->last_drawer;
  NornStatus status;

  if (world->program->clock == NORN_NONE)
    return NORN_NOT_ELIGIBLE;
  if (!norn_rounds_order (world))
    return NORN_NO_MEMORY;
  /* A tick is only proposed here, so the round is as it was until it is taken. */
  world->last_drawer = world->storylines.order.at[world->storylines.order.count - 1];
  status = norn_world_step (world);
  world->last_drawer = last_drawer;
  return status;
}

static bool
may_roll (const NornEvent *event)
{
  return norn_range_length (event->rolls) + norn_range_length (event->doings)
             + norn_range_length (event->outcomes)
         > 0;
}

void
norn_keep_throws (NornWorld *world, uint32_t event)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornSequel *sequel = &world->sequel;

  if (NORN_FOR_TOOLS && may_roll (&world->program->events.at[event]))
    world->rules.values.lacks_memory |=
        !norn_array_copy (allocator, &sequel->casts, &sequel->throws)
        || !norn_array_push (allocator, &sequel->casts, NORN_ABSENT);
  sequel->throws.count = 0;
}

const NornValue *
norn_step_throws (const NornWorld *world, NornPlace place, uint32_t index)
{
  static const NornValue none = NORN_ABSENT;
  NornHappening happening = norn_step_happening (world, place, index);

  return may_roll (&world->program->events.at[happening.event])
             ? world->casts.at + happening.cast + norn_step_beat (world, place, index).cast.count
             : &none;
}

uint32_t
norn_direct_cast (NornWorld *world, const NornValue *bindings, uint32_t count, uint32_t width,
                  uint32_t drawn)
{
  for (uint32_t i = 0; norn_world_is_directed (world) && i < count; i++)
    if (world->director->wants_cast (world->director,
                                     bindings + (size_t) width * ((drawn + i) % count), width))
      return (drawn + i) % count;
  return drawn;
}

bool
norn_direct_outcome (NornWorld *world, uint32_t outcome)
{
  return norn_world_is_directed (world)
         && world->director->wants_outcome (world->director, outcome);
}

/* Dice that are too intricate to count are taken at their word. */
static bool
can_show (NornValues *values, NornValue dice, NornValue number)
{
  NornCounter counter = { values };
  NornResults results = norn_count_outcomes (&counter, dice);
  bool can = values->fault != NORN_FAULT_NONE;

  for (uint32_t i = 0; i < results.count && !can; i++)
    can = norn_values_add_number (values, results.at[i].value) == number;
  values->fault = NORN_FAULT_NONE;
  norn_array_free (values->allocator, &results);
  return can;
}

static NornValue
grant_roll (NornWorld *world, NornValue dice, NornValue wanted, NornValue rolled)
{
  NornValues *values = &world->rules.values;

  if (wanted != NORN_ABSENT && wanted != rolled && values->fault == NORN_FAULT_NONE
      && can_show (values, dice, wanted))
    rolled = wanted;
  return norn_fork_roll (world, dice, rolled);
}

NornValue
norn_direct_roll (NornWorld *world, NornValue name, NornValue dice, NornValue rolled)
{
  NornIndices *throws = &world->sequel.throws;
  NornValue wanted = NORN_ABSENT;
  uint32_t earlier = 0;

  if (!NORN_FOR_TOOLS || !norn_is_dice (&world->rules.values, dice))
    return rolled;
  for (uint32_t i = 0; world->director != NULL && i < throws->count; i += 2)
    earlier += throws->at[i] == name;
  if (world->director != NULL)
    wanted = world->director->roll (world->director, name, earlier);
  rolled = grant_roll (world, dice, wanted, rolled);
  world->rules.values.lacks_memory |=
      !norn_array_append (&world->config.allocator, throws, ((NornValue[]){ name, rolled }), 2);
  return rolled;
}

NornValue
norn_direct_field (NornWorld *world, uint32_t relation, const NornValue *fields, uint32_t field,
                   NornValue rolled)
{
  NornDirector *director = world->director;

  if (!NORN_FOR_TOOLS || !norn_is_dice (&world->rules.values, fields[field]))
    return rolled;
  return grant_roll (world, fields[field],
                     director != NULL ? director->roll_field (director, relation, fields, field)
                                      : NORN_ABSENT,
                     rolled);
}

NornValue
norn_direct_card (NornWorld *world, const NornRows *cards, NornValue drawn)
{
  if (!norn_forks_are_listed (world))
    return drawn;
  norn_fork_open (world);
  for (uint32_t row = 0; row < cards->count; row++)
    {
      NornValue card = *norn_rows_at (cards, row);

      if ((int32_t) *norn_rows_extra (cards, row) > 0
          && (norn_fork_offer (world, norn_value_hash (&world->rules.values, card))
              || (norn_world_is_directed (world)
                  && world->director->wants_card (world->director, card))))
        drawn = card;
    }
  norn_fork_close (world, norn_value_hash (&world->rules.values, drawn));
  return drawn;
}
