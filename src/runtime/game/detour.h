/* Reading a settled step with the rules: the world goes there, and comes back.
 *
 * A search for a plan waits meanwhile. A proposed step loses what the rules had made of it, and is
 * proposed again. So that reads in every frame cannot keep it from ever settling, each such
 * *setback* doubles the budgets that it gets.
 */
#pragma once

#include "runtime/world.h"

typedef struct
{
  NornWorld *world;
  NornPlace home;
  bool has_left, has_proposal;
  NornTeller *teller; /* or NULL */
  NornDraft proposal;
} NornDetour;

/* Turns NORN_NOW into a number, and checks that the step has settled. */
NornStatus norn_world_find_settled (const NornWorld *world, uint32_t *step);
/* NORN_OK if a game may take a step, else NORN_UNSETTLED or NORN_FAULT. */
NornStatus norn_world_check_caught_up (const NornWorld *world);

/* Whether one has, after a step. A storyline takes over the facts that the rules had of its loose
 * tags, so the logs tell of those only as the world stood at that step. */
bool norn_world_has_new_storyline (const NornWorld *world, uint32_t step);

/* End it whatever comes of these. The second makes a `teller`. */
NornStatus norn_detour_begin (NornDetour *self, NornWorld *world, uint32_t step);
NornStatus norn_detour_begin_telling (NornDetour *self, NornWorld *world, uint32_t step,
                                      uint32_t language);
/* Gives `status`, unless the way back fails. */
NornStatus norn_detour_end (NornDetour *self, NornStatus status);
