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

NornHappening norn_step_happening (const NornWorld *world, NornPlace place, uint32_t index);
NornBeat norn_step_beat (const NornWorld *world, NornPlace place, uint32_t index);

/* The fact of `happened` for an event, a storyline and a time. Returns its length. */
uint32_t norn_happened_fields (const NornWorld *world, const uint32_t happening[3],
                               NornValue *out_fields);

/* Whether a step began a storyline; any, for NORN_NONE. */
bool norn_step_begins (const NornWorld *world, NornPlace place, uint32_t storyline);

/* NULL if the step had none. */
const NornEventOutcome *norn_step_outcome (const NornWorld *world, NornPlace place);

/* These three need a settled net, and may leave edits behind a fault. The second is for an event
 * whose binding is the world's `cast`. Both add an event to the sequel, and leave its outcome to
 * the third, since that sees what the event did. */
NornStatus norn_occurrence_make (NornWorld *world, NornDraft *draft, NornEditing *editing);
NornStatus norn_occurrence_make_event (NornWorld *world, NornHappening happening,
                                       NornEditing *editing);
NornStatus norn_occurrence_conclude (NornWorld *world, NornEditing *editing);

/* States a storyline's starting state. */
void norn_occurrence_begin_storyline (NornWorld *world, uint32_t storyline, NornEditing *editing);
/* The same before step 0, unless that has been done. */
void norn_sequel_begin_once (NornWorld *world, uint32_t storyline, NornEditing *editing);
/* States a fact, in place of the old number if it is a variable's. */
void norn_occurrence_state (const NornWorld *world, NornEditing *editing, uint32_t relation,
                            const NornValue *fields, uint32_t count);
/* As it is stated by now; 0 without one. */
NornValue norn_occurrence_read_clock (NornWorld *world);

/* States to a new net what comes before the rule files: the starting state and the init actions. */
void norn_occurrence_open (NornWorld *world);
/* Whether the rules have yet to hear of a status in the present chapter. The net must be settled.
 */
bool norn_occurrence_owes_statuses (NornWorld *world);
