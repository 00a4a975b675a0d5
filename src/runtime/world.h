/* A world: the facts that hold at one place in its history, and what follows from them. */
#pragma once

#include "runtime/events/sequel.h"
#include "runtime/events/storylines.h"
#include "runtime/history/dictation.h"
#include "runtime/history/history.h"
#include "runtime/history/steering.h"
#include "runtime/history/wishes.h"
#include "runtime/quests/saga.h"
#include "runtime/rules/rules.h"
#include "runtime/saves/origin.h"

struct NornWorld
{
  const NornProgram *program;
  const NornCatalog *catalog; /* the program's, until a step needs a new name or fact */
  NornPlace place;
  NornStore store;
  bool ended;
  NornRules rules;

  NornWorldConfig config;
  NornCatalog own_catalog;

  NornStorylines storylines;
  NornStream stream;             /* as the last event left it */
  uint32_t last_drawer, fortune; /* as in NornRound */
  NornSteering steering;         /* a copy has none */
  bool is_mirrored;              /* the store has what the rules make of the start */
  bool is_started;               /* and what its `auto` events do; or it needs none of that */

  NornOrigin origin;
  NornHistory history;

  NornSaga saga;
  NornIndices casts; /* of all steps, as values of the rules */
  NORN_ARRAY (NornHappening) autos;

  /* For the step in hand. */
  NornIndices cast;
  NornChanges changes;
  NornSequel sequel;
  NornForks forks;
  NornDirector *director; /* or NULL */
  uint32_t setbacks;      /* how often a read has undone its work; see game/detour.h */

  /* Step 0, kept so that restarting a small world is three copies. */
  NornStore start_store;
  NornStoryline start_storyline;
};

/* Changes the store and tells the storylines, without logging. Settle the odds afterwards. */
static inline void
norn_world_apply (NornWorld *world, NornTerm relation, NornTerm fact, int32_t copies)
{
  int reach;

  if (!world->program->has_rounds)
    norn_storyline_apply (world->storylines.all.at, &world->store, relation, fact, copies);
  else if ((reach = norn_store_change (world->store.at, relation, fact, copies)) > 0)
    norn_storylines_notice (world, relation, fact, reach, copies > 0);
}

static inline void
norn_world_settle_odds (NornWorld *world)
{
  if (world->program->has_rounds)
    norn_storylines_settle (world);
  else
    norn_storyline_settle (world->storylines.all.at, &world->store);
}

/* After a step or a seek, with that step's own event and outcome, which may be NORN_NONE. */
static inline void
norn_world_note_end (NornWorld *world, uint32_t event, uint32_t outcome)
{
  const NornProgram *program = world->program;

  world->ended = program->has_rounds
                     ? norn_store_holds (&world->store, program->rulesets.at->ended)
                     : norn_event_ends (program, event, outcome) || world->origin.has_ended;
}

/* That of the game's very start, which the rule files and display names keep to. */
static inline uint64_t
norn_world_first_seed (const NornWorld *world)
{
  return world->config.save != NULL ? world->origin.first_seed : world->config.seed;
}

/* At step 0. A save's goes on under its own seed, and is turned aside by any other. */
static inline NornStream
norn_world_first_stream (const NornWorld *world)
{
  return world->origin.is_save
             ? norn_stream_turn (world->origin.stream, world->config.seed ^ world->origin.seed)
             : norn_stream_new (world->config.seed, NORN_STREAM_EVENTS);
}

/* Exchanges all that two worlds of one program and allocator hold. Both then have to settle. */
void norn_world_swap (NornWorld *world, NornWorld *other);

/* Makes the catalog one that can grow. */
bool norn_world_own_catalog (NornWorld *world);

/* Finds or adds a name, a fact, or a tag and its label. NORN_NONE or false means no memory. */
NornSymbol norn_world_intern (NornWorld *world, const char *text);
NornSymbol norn_world_intern_text (NornWorld *world, const char *text, size_t length);
NornTerm norn_world_intern_fact (NornWorld *world, NornTerm relation, const NornSymbol *fields,
                                 uint32_t count);
bool norn_world_intern_effect (NornWorld *world, uint32_t storyline, const NornChoice *edit,
                               NornEffect *out_effect);

static inline bool
norn_world_is_read_only (const NornWorld *world)
{
  return NORN_FOR_TOOLS && world->config.is_read_only;
}

static inline bool
norn_world_is_directed (const NornWorld *world)
{
  return NORN_FOR_TOOLS && world->director != NULL;
}

/* A step of the branch on which it stands. A game has only one. */
static inline NornPlace
norn_world_place_at (const NornWorld *world, uint32_t step)
{
  return (NornPlace){ NORN_FOR_TOOLS ? world->place.branch : 0, step };
}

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

/* A step that does nothing yet. */
static inline NornDraft
norn_world_draft (const NornWorld *world, NornChoice choice)
{
  return (NornDraft){ choice, NORN_NONE, NORN_NONE, world->stream,
                      .last_drawer = world->last_drawer };
}

/* What the clock read after a step, or else its number. */
NornValue norn_step_time (const NornWorld *world, NornPlace place);

/* Draws and takes some steps in a world that is not joined. */
NornStatus norn_world_draw (NornWorld *world, uint32_t steps);
/* Takes a step, or amends the last. `act` is NULL, or what it did to the rules, which have settled
 * on it: that is to be their next. */
NornStatus norn_world_take (NornWorld *world, const NornDraft *draft, const NornAct *act);
/* Adds a draft's sequel, and the world's `changes`, to the step at which the world stands. */
NornStatus norn_world_amend (NornWorld *world, const NornDraft *draft, const NornAct *act);
/* Adds to step 0 what settled rules make of it, and proposes its `auto` events; or takes all that
 * back, at step 0. */
NornStatus norn_world_start (NornWorld *world, int64_t *budget);
void norn_world_undo_start (NornWorld *world);
/* Brings the copy of step 0 up to date with its changes from `first` on. */
bool norn_world_keep_start (NornWorld *world, uint32_t first);

/* Takes a step that only keeps a choice. */
NornStatus norn_world_take_void (NornWorld *world, const NornChoice *choice, NornStream stream);
/* Asks for the step that another world took. A forced event that is gone or blocked gives way to a
 * draw, and any other choice that is refused to a void step. */
NornStatus norn_world_replay_choice (NornWorld *world, NornChoice choice);
NornEdit norn_world_read_edit (const NornWorld *world, const NornChoice *choice);

/* Tells of every change up to the present, last first, and whether it gave a copy that still holds.
 * The starting state is step 0. False means no memory. */
typedef void (*NornLogVisitor) (void *data, NornChange change, uint32_t step, bool survives);
bool norn_world_read_backwards (const NornWorld *world, NornLogVisitor visit, void *data);
/* For each term, the step since which it has been as it is: for a fact that holds, the one that set
 * its oldest copy; for an absent fact or an empty tag, the one that took the last away. */
bool norn_world_trace (const NornWorld *world, NornIndices *out_steps);
