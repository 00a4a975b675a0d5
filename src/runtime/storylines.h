/* The storylines of a world.
 *
 * A binding that has been met is an *owner*: it has a block of terms (rulesets.h), and a storyline
 * for each ruleset of its mould. Like terms, owners stay for good, on every branch. All that varies
 * is in the store, even whether a storyline has begun and how far its streams have gone, so
 * whatever moves the store moves the storylines too.
 */
#pragma once

#include "runtime/rules/rows.h"
#include "runtime/storyline.h"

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
  NornIndices by_term; /* for those that the program lacks: a relation's owner plus one */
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

NornLens norn_storyline_lens (const NornWorld *world, uint32_t storyline);
/* It lasts until a storyline is added. */
NornBound norn_storyline_binding (const NornWorld *world, uint32_t storyline);
/* The storyline's copy of any term of the program, or NORN_NONE if it has none. */
NornTerm norn_storyline_term (const NornWorld *world, uint32_t storyline, NornTerm term);
NornOriginal norn_term_find_original (const NornWorld *world, NornTerm term);
/* These two give NORN_NONE if there is none. The second finds the first storyline that has a tag of
 * the program, and whose binding is the `count` values. */
uint32_t norn_storyline_find (const NornWorld *world, uint32_t ruleset, const NornValue *binding);
uint32_t norn_storyline_find_by_tag (const NornWorld *world, NornTerm tag, const NornValue *binding,
                                     uint32_t count);
