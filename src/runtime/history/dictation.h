/* Taking a step exactly as it was written down, and reading what its dice showed.
 *
 * A *director* names the cast, rolls and outcome by what they mean, and not by their order as
 * wishes do (wishes.h). It is only ever granted what could have happened. The rules may make a
 * step's edits again, so it may be asked the same again.
 */
#pragma once

#include "runtime/events/sequel.h"

typedef struct NornDirector NornDirector;
struct NornDirector
{
  /* An event begins, with the world's `cast`. */
  void (*begin) (NornDirector *self, const NornHappening *happening);
  /* Whether it wants these values added to that cast. */
  bool (*wants_cast) (NornDirector *self, const NornValue *binding, uint32_t width);
  bool (*wants_outcome) (NornDirector *self, uint32_t outcome);
  bool (*wants_card) (NornDirector *self, NornValue card);
  /* These give a number, or NORN_ABSENT to leave it to chance. The first is for a roll or a
   * variable of an event, after so many of that name; the second for a field that is rolled by
   * hand. */
  NornValue (*roll) (NornDirector *self, NornValue name, uint32_t earlier);
  NornValue (*roll_field) (NornDirector *self, uint32_t relation, const NornValue *fields,
                           uint32_t field);
};

/* Until it is called with NULL. A copy of the world has no director. */
void norn_world_direct (NornWorld *world, NornDirector *director);
/* Makes what came of the step just taken its wishes, so that a replay repeats it. Call it once
 * after each step of a director. False means no memory. */
bool norn_world_keep_direction (NornWorld *world);
/* Ends the round, whoever has yet to take a turn in it. NORN_NOT_ELIGIBLE without a clock. */
NornStatus norn_world_tick (NornWorld *world);

/* What an occurrence rolled: a name and then a number for each roll of dice, up to NORN_ABSENT.
 * It lasts until the next step. */
const NornValue *norn_step_throws (const NornWorld *world, NornPlace place, uint32_t index);

/* ---- For the step in hand. Each is given what chance drew, and returns that or what is wanted.
 * ---- */

uint32_t norn_direct_cast (NornWorld *world, const NornValue *bindings, uint32_t count,
                           uint32_t width, uint32_t drawn);
bool norn_direct_outcome (NornWorld *world, uint32_t outcome);
/* Dice are noted for norn_step_throws(), with or without a director. */
NornValue norn_direct_roll (NornWorld *world, NornValue name, NornValue dice, NornValue rolled);
NornValue norn_direct_field (NornWorld *world, uint32_t relation, const NornValue *fields,
                             uint32_t field, NornValue rolled);
/* `cards` are names, each with how many are left. */
NornValue norn_direct_card (NornWorld *world, const NornRows *cards, NornValue drawn);
/* Adds the last occurrence's rolls to the sequel's `casts`, after its cast. */
void norn_keep_throws (NornWorld *world, uint32_t event);
