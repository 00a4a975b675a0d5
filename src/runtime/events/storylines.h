/* The storylines of a world.
 *
 * A binding that has been met is an *owner*: it has a block of terms (rulesets.h), and a storyline
 * for each ruleset of its mould. Like terms, owners stay for good, on every branch. All that varies
 * is in the store, even whether a storyline has begun and how far its streams have gone, so
 * whatever moves the store moves the storylines too.
 */
#pragma once

#include "runtime/events/storyline.h"
#include "runtime/rules/rows.h"

typedef struct
{
  NornLens lens;
  uint32_t mould;
  NornSymbol name; /* its binding, as Entish writes it */
  uint32_t first;  /* of its storylines */
  NornValue binding[NORN_MAX_BINDING];
} NornOwner;

typedef struct
{
  NORN_ARRAY (NornStoryline) all; /* the main one is first */
  NORN_ARRAY (NornOwner) owners;
  NornPool by_binding; /* a mould and a binding; the note is their owner plus one */
  NornIndices by_term; /* for those that the program lacks: each one's owner plus one, or 0 */
  NornIndices order;   /* of a round. Only the first `ordered` are in it yet */
  uint32_t ordered;
  NORN_ARRAY (bool) can_draw; /* as `order` */
  NornIndices unsettled;
} NornStorylines;

typedef struct
{
  const NornValue *values;
  uint32_t count;
} NornBound;

/* A term as the sources name it, and the first storyline whose copy it is. A label that they never
 * name has only a `tag`. */
typedef struct
{
  NornTerm term, tag;
  uint32_t storyline;
} NornOriginal;

/* ---- For the world. After a failure, they must still be freed. ---- */

bool norn_storylines_init (NornWorld *world);
bool norn_storylines_copy (NornWorld *copy, const NornWorld *world);
void norn_storylines_free (const NornAllocator *allocator, NornStorylines *self);
/* Finds or adds. NORN_NONE means no memory. */
uint32_t norn_storyline_add (NornWorld *world, uint32_t ruleset, const NornValue *binding);
/* Passes on what norn_store_change() gave. Settle before the next draw. */
void norn_storylines_notice (NornWorld *world, NornTerm relation, NornTerm fact, int reach,
                             bool holds);
void norn_storylines_settle (NornWorld *world);
void norn_storylines_rebuild (NornWorld *world);

/* ---- For any reader ---- */

/* NULL for the main one. */
static inline const NornOwner *
norn_storyline_owner (const NornStorylines *self, uint32_t storyline)
{
  return storyline != NORN_MAIN ? &self->owners.at[self->all.at[storyline].owner] : NULL;
}

/* As a choice keeps it. */
static inline uint32_t
norn_storyline_mark (const NornStorylines *self, uint32_t storyline)
{
  return storyline != NORN_MAIN ? norn_storyline_owner (self, storyline)->name + 1 : 0;
}

NornLens norn_storyline_lens (const NornWorld *world, uint32_t storyline);
/* It lasts until a storyline is added. */
NornBound norn_storyline_binding (const NornWorld *world, uint32_t storyline);
/* The storyline's copy of any term of the program, or NORN_NONE if it has none. */
NornTerm norn_storyline_term (const NornWorld *world, uint32_t storyline, NornTerm term);
NornOriginal norn_term_find_original (const NornWorld *world, NornTerm term);
/* These three give NORN_NONE if there is none. The last finds the first storyline that has a tag of
 * the program, and whose binding is the `count` values. */
uint32_t norn_storyline_find (const NornWorld *world, uint32_t ruleset, const NornValue *binding);
uint32_t norn_storyline_find_by_name (const NornWorld *world, uint32_t ruleset, NornSymbol name);
uint32_t norn_storyline_find_by_tag (const NornWorld *world, NornTerm tag, const NornValue *binding,
                                     uint32_t count);
