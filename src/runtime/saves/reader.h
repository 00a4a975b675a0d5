/* The reading of one save, as its files share it. Nothing in a save is trusted.
 *
 * What is malformed fails the decoder, and so does a lack of memory. What the program no longer has
 * is read to its end, and then dropped.
 */
#pragma once

#include "runtime/saves/format.h"
#include "runtime/world.h"

typedef struct
{
  const char *text;
  NornSymbol symbol;  /* the program's, or NORN_NONE */
  NornValue constant; /* NORN_UNBOUND until it is needed */
  uint32_t dropped;   /* a bit for each kind as which it has been */
  uint32_t flags;     /* NORN_SPELT_… */
} NornSavedName;

typedef struct
{
  NornDecoder in;
  NornWorld *world;
  const NornProgram *program;
  const NornAllocator *allocator;
  NornValues *values;
  NornOrigin *origin;
  NORN_ARRAY (NornSavedName) names; /* the first stands for any that is malformed */
  NornIndices storylines;           /* by the save's numbers: the world's, or NORN_NONE */
  NORN_ARRAY (bool) is_kept;        /* by the world's storylines: whether the origin has it */
  NORN_ARRAY (bool) is_replaced;    /* by tag, once it is needed */
} NornSaveReader;

/* What a name of the program is, of some kind; or NORN_NONE. */
typedef uint32_t (*NornNameFinder) (const NornProgram *program, NornSymbol name, uint32_t context);

/* ---- read-names.c. A name is a place in `names`. ---- */

uint32_t norn_save_get_name (NornSaveReader *self);
/* What it is now, under that name or the one that `renamed` leads to; or NORN_NONE. */
uint32_t norn_save_find (NornSaveReader *self, uint32_t name, NornSpellingKind spelling,
                         NornNameFinder find, uint32_t context);
/* Likewise, for an event, a ruleset, a quest or an action. One that was renamed since the save is
 * followed even if another now bears its old name. */
uint32_t norn_save_find_bearer (NornSaveReader *self, uint32_t name, NornNameFinder find,
                                uint32_t context);
/* Reports it, once. Gives NORN_NONE. */
uint32_t norn_save_drop (NornSaveReader *self, NornDropKind kind, uint32_t name);
/* As a name of the rules, with no renaming. */
NornValue norn_save_intern (NornSaveReader *self, uint32_t name);
/* `special` is NORN_ABSENT or NORN_UNBOUND to allow that, and else 0. */
NornValue norn_save_get_value (NornSaveReader *self, NornValue special);
/* Gives their count. */
uint32_t norn_save_get_values (NornSaveReader *self, NornValue special,
                               NornValue out_values[NORN_MAX_FIELDS]);
/* The rulebook's, or NORN_NONE. */
uint32_t norn_save_find_relation (NornSaveReader *self, uint32_t name);

/* ---- read-quests.c. The first two give false for one that is dropped. ---- */

bool norn_save_get_move (NornSaveReader *self, NornMove *out_move);
bool norn_save_get_quest_fact (NornSaveReader *self, NornQuestFact *out_fact);
void norn_save_get_quests (NornSaveReader *self);

/* ---- read-facts.c ---- */

void norn_save_get_store (NornSaveReader *self);
void norn_save_get_rules (NornSaveReader *self);
void norn_save_get_past (NornSaveReader *self);

/* ---- cues.c ---- */

void norn_save_get_cues (NornSaveReader *self);

/* ---- read.c ---- */

/* NORN_NONE if it is gone. */
uint32_t norn_save_find_event (NornSaveReader *self, uint32_t name);
bool norn_save_has_memory (NornSaveReader *self, bool has_memory);
void norn_save_keep (NornSaveReader *self, NornSavedList list, const uint32_t *words,
                     uint32_t count);
uint32_t norn_save_get (NornSaveReader *self, uint32_t most);
/* The flags of a list's next item, or 0 at its end. */
uint32_t norn_save_get_item (NornSaveReader *self);
