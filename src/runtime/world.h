/* A world: the facts that hold at one place in its history, and what follows from them. */
#pragma once

#include "runtime/history.h"
#include "runtime/quests/saga.h"
#include "runtime/rules/rules.h"
#include "runtime/storyline.h"

struct NornWorld
{
  const NornProgram *program;
  NornWorldConfig config;
  const NornCatalog *catalog; /* the program's, until a step needs a new name or fact */
  NornCatalog own_catalog;

  NornStore store;
  NornStoryline storyline;
  NornStream stream;
  bool ended;
  bool is_started; /* the store has what the rules make of the start, or needs none of it */

  NornHistory history;
  NornPlace place;

  NornRules rules;
  NornSaga saga;
  NornIndices casts; /* of all steps, as values of the rules */

  /* For the step in hand. */
  NornIndices cast;
  NornChanges changes;

  /* Step 0, kept so that restarting a small world is three copies. */
  NornStore start_store;
  NornStoryline start_storyline;
};

/* Changes the store and tells the storyline, without logging. Settle the storyline afterwards. */
static inline void
norn_world_apply (NornWorld *world, NornTerm relation, NornTerm fact, int32_t copies)
{
  norn_storyline_apply (&world->storyline, &world->store, relation, fact, copies);
}

/* Finds or adds a name, a fact, or a tag and its label. NORN_NONE or false means no memory. */
NornSymbol norn_world_intern (NornWorld *world, const char *text);
NornTerm norn_world_intern_fact (NornWorld *world, NornTerm relation, const NornSymbol *fields,
                                 uint32_t count);
bool norn_world_intern_effect (NornWorld *world, const NornChoice *edit, NornEffect *out_effect);

static inline bool
norn_world_is_ready (const NornWorld *world)
{
  return world->is_started && norn_world_is_planned (world);
}

static inline NornStream
norn_world_next_stream (const NornWorld *world, uint32_t luck)
{
  return norn_stream_advance (norn_stream_turn (world->stream, luck));
}

/* Draws and takes some steps in a world that is not joined. */
NornStatus norn_world_draw (NornWorld *world, uint32_t steps);
/* Takes a step, or amends the last. `act` is NULL, or what it did to the rules, which have settled
 * on it: that is to be their next. */
NornStatus norn_world_take (NornWorld *world, const NornDraft *draft, const NornAct *act);
/* Adds to step 0 what settled rules make of it; or takes that back, at step 0. */
NornStatus norn_world_start (NornWorld *world);
void norn_world_undo_start (NornWorld *world);
/* Adds the world's `changes` to step 0, at which it stands. */
NornStatus norn_world_amend_start (NornWorld *world);

/* Asks for the step that another world took. A forced event that is gone or blocked gives way to a
 * draw, and any other choice that is refused to a void step. */
NornStatus norn_world_replay_choice (NornWorld *world, NornChoice choice);
/* Fills in a choice for an edit, or gives NORN_INVALID or NORN_NO_MEMORY. */
NornStatus norn_world_prepare_edit (NornWorld *world, const NornEdit *edit, NornChoice *choice);
NornEdit norn_world_read_edit (const NornWorld *world, const NornChoice *choice);

/* For each term, the step since which it has been as it is: for a fact that holds, the one that set
 * its oldest copy; for an absent fact or an empty tag, the one that took the last away. */
bool norn_world_trace (const NornWorld *world, NornIndices *out_steps);
