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

  NornHistory history;
  NornPlace place;

  NornRules rules;
  NornSaga saga;

  /* Step 0, kept so that restarting a small world is three copies. */
  NornStore start_store;
  NornStoryline start_storyline;
};

/* Changes the store and tells the storyline, without logging. Settle the storyline afterwards. */
static inline void
norn_world_apply (NornWorld *world, NornTerm relation, NornTerm fact, int32_t copies)
{
  int reach = norn_store_change (world->store.at, relation, fact, copies);

  if (reach > 0)
    norn_storyline_notice (&world->storyline, fact, copies > 0);
  if (reach > 1)
    norn_storyline_notice (&world->storyline, relation, copies > 0);
}

/* Finds or adds a name, a fact, or a tag and its label. NORN_NONE or false means no memory. */
NornSymbol norn_world_intern (NornWorld *world, const char *text);
NornTerm norn_world_intern_fact (NornWorld *world, NornTerm relation, const NornSymbol *fields,
                                 uint32_t count);
bool norn_world_intern_effect (NornWorld *world, const NornChoice *edit, NornEffect *out_effect);

/* Takes the step that a choice asks for, and records the choice. A forced event that is gone or
 * blocked gives way to a draw. A move makes the saga's `changes`. */
NornStatus norn_world_choose (NornWorld *world, NornChoice choice);
/* Fills in a choice for an edit, or gives NORN_INVALID or NORN_NO_MEMORY. */
NornStatus norn_world_prepare_edit (NornWorld *world, const NornEdit *edit, NornChoice *choice);
NornEdit norn_world_read_edit (const NornWorld *world, const NornChoice *choice);

/* For each term, the step since which it has been as it is: for a fact that holds, the one that set
 * its oldest copy; for an absent fact or an empty tag, the one that took the last away. */
bool norn_world_trace (const NornWorld *world, NornIndices *out_steps);
