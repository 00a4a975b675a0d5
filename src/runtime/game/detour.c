#include "runtime/game/detour.h"

#include "runtime/events/occurrence.h"

uint32_t
norn_world_count_steps (const NornWorld *world)
{
  const NornChapter *chapter = &world->saga.chapters.at[world->saga.current];

  if (!world->rules.has_settled || !world->is_started || world->rules.is_stuck)
    return 0;
  return chapter->is_planned ? world->place.step + 1 : chapter->step;
}

NornStatus
norn_world_find_settled (const NornWorld *world, uint32_t *step)
{
  uint32_t count = norn_world_count_steps (world);

  if (count == 0)
    return world->rules.is_stuck ? NORN_FAULT : NORN_UNSETTLED;
  if (*step == NORN_NOW)
    *step = count - 1;
  return *step < count ? NORN_OK : NORN_INVALID;
}

NornStatus
norn_world_check_caught_up (const NornWorld *world)
{
  NornStatus status = norn_rules_check_settled (&world->rules);

  return status == NORN_OK && !norn_world_is_ready (world) ? NORN_UNSETTLED : status;
}

bool
norn_world_has_new_storyline (const NornWorld *world, uint32_t step)
{
  for (NornPlace place = world->place; place.step > step; place.step--)
    if (norn_step_begins (world, place, NORN_NONE))
      return true;
  return false;
}

NornStatus
norn_detour_begin (NornDetour *self, NornWorld *world, uint32_t step)
{
  NornStatus status = norn_world_find_settled (world, &step);

  *self = (NornDetour){ world, world->place };
  if (status != NORN_OK || (step == world->place.step && norn_world_is_settled (world)))
    return status;
  self->has_left = true;
  self->has_proposal = norn_world_has_proposal (world);
  self->proposal = world->rules.proposal.draft;
  world->setbacks +=
      world->rules.proposal.state != NORN_PROPOSAL_NONE && world->rules.tentative != NORN_NONE;
  norn_world_seek (world, norn_world_place_at (world, step));
  return norn_world_settle (world, NORN_UNLIMITED);
}

NornStatus
norn_detour_begin_telling (NornDetour *self, NornWorld *world, uint32_t step, uint32_t language)
{
  NornStatus status = norn_detour_begin (self, world, step);

  if (status == NORN_OK && (status = norn_teller_new (world, &self->teller)) == NORN_OK)
    norn_teller_set_language (self->teller, language);
  return status;
}

NornStatus
norn_detour_end (NornDetour *self, NornStatus status)
{
  NornWorld *world = self->world;
  NornStatus settled;

  norn_teller_free (self->teller);
  if (!self->has_left)
    return status;
  norn_world_seek (world, self->home);
  settled = norn_world_settle (world, NORN_UNLIMITED);
  if (self->has_proposal)
    norn_rules_propose (world, &self->proposal);
  return status == NORN_OK ? settled : status;
}
