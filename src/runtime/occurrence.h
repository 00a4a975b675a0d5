/* What a step of a joined world states and withdraws: an event with its cast, rolls and outcome; a
 * move; an edit by hand; or the statuses of quests. Loose ties are left to the store (ties.h). */
#pragma once

#include "runtime/rules/edits.h"
#include "runtime/world.h"

typedef struct
{
  const NornValue *names, *values;
  uint32_t count;
} NornCast;

/* An occurrence, as norn_world_occurrence() numbers them. Its cast lasts until the next step. */
typedef struct
{
  uint32_t event, storyline;
  const NornEventOutcome *outcome; /* or NULL */
  NornCast cast;
  NornStream stream; /* that it was cast from: no other storyline has a say in it */
} NornBeat;

NornBeat norn_step_beat (const NornWorld *world, NornPlace place, uint32_t index);

/* It is empty for any step but an event's, and lasts until the next step. */
NornCast norn_step_cast (const NornWorld *world, NornPlace place);
/* NULL if the step had none. */
const NornEventOutcome *norn_step_outcome (const NornWorld *world, NornPlace place);

/* These two need a settled net. The first leaves an event's outcome to the second, since that sees
 * what the event did. Either may leave edits behind a fault. */
NornStatus norn_occurrence_make (NornWorld *world, const NornDraft *draft, NornEditing *editing);
NornStatus norn_occurrence_conclude (NornWorld *world, NornDraft *draft, NornEditing *editing);

/* States to a new net what comes before the rule files: the starting state and the init actions. */
void norn_occurrence_open (NornWorld *world);
/* Whether the rules have yet to hear of a status in the present chapter. The net must be settled.
 */
bool norn_occurrence_owes_statuses (NornWorld *world);
