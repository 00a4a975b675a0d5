/* What a world has taken from the save that it starts from.
 *
 * A save is part of step 0. It is read once, as the world is made, into that world's own numbers.
 * Each part of the world then takes its share where it reads the sources: the rules after the rule
 * files, the store after the starting state, and the quests after the init actions. So seeks,
 * copies, restarts and a net that is made anew need nothing of their own.
 */
#pragma once

#include "runtime/history/history.h"
#include "runtime/rules/pool.h"
#include "runtime/rules/value.h"

/* The step of a time that had passed before the save. */
#define NORN_BEFORE_SAVE (NORN_NONE - 1)

typedef enum
{
  NORN_SAVED_STORYLINES, /* a storyline, its draws, its `auto` events, and whether it has ended */
  NORN_SAVED_HAPPENINGS, /* an event, a storyline and a time; the latest is first */
  NORN_SAVED_TAGS, /* a NornSavedTagUse, a tag, and two counted lists: its old start, its labels */
  NORN_SAVED_QUEST_FACTS, /* a loose one's term, and whether it holds */
  NORN_SAVED_FACTS, /* edits (rules.h). Any clears its fact, and each that states adds a copy */
  NORN_SAVED_TIMES, /* by epoch: its time, or NORN_ABSENT */
  NORN_SAVED_SPANS, /* entries of a log, whose flags are their blocks (past.h) */
  NORN_SAVED_DROPS, /* a NornDropKind, and where its name is in the save */
  NORN_N_SAVED
} NornSavedList;

typedef enum
{
  NORN_TAG_USE_MERGE,   /* its labels stand in for those of its old start */
  NORN_TAG_USE_REPLACE, /* for all of its present start */
  NORN_TAG_USE_ORDER,   /* the rules have them, and only their order is news */
} NornSavedTagUse;

/* All zero for a world without a save. */
typedef struct
{
  bool is_save;  /* it has one, and does not stop short of it at a verdict */
  bool is_stale; /* the quests, the rules or the start are not as they were */
  bool has_ended;
  uint64_t seed, first_seed; /* of its streams; and of the game's very start */
  NornStream stream;
  uint32_t steps, turns, plays;
  NornRange changes; /* its own among those of step 0; empty until the store has them */
  bool is_in_store;

  NornIndices lists[NORN_N_SAVED];
  NornPool cues;                       /* see cues.c */
  NORN_ARRAY (NornStanding) standings; /* by quest. `since` is NORN_NONE for one that it lacks */
} NornOrigin;

/* ---- read.c ---- */

/* Reads the save of a new world's configuration. `begin` makes the starting world, once the save
 * has said from which init action; it gives false for lack of memory. */
NornStatus norn_origin_read (NornWorld *world, bool (*begin) (NornWorld *world));

/* ---- origin.c ---- */

/* After a failure, `copy` must still be freed. */
bool norn_origin_copy (const NornAllocator *allocator, NornOrigin *copy, const NornOrigin *origin);
void norn_origin_free (const NornAllocator *allocator, NornOrigin *origin);
/* States the save to a net that has settled on the rule files. */
void norn_origin_tell_rules (NornWorld *world);
/* Adds the save to step 0, which has the starting states and what the rules make of the save. */
NornStatus norn_origin_tell_store (NornWorld *world);
/* Whether the save has set a term, or any fact of it. */
bool norn_origin_has_set (const NornWorld *world, NornTerm term);

/* ---- cues.c ---- */

/* Whether an `auto` event was eligible in the saved game already, as this row of its cue has it. */
bool norn_origin_has_cue (const NornWorld *world, const NornValue *row);

/* ---- write.c ---- */

/* With `is_brief`, only the last occurrence of each event is kept, unless the sources read more. */
NornStatus norn_save_write (NornWorld *world, bool is_brief, NornSave *out_save);
