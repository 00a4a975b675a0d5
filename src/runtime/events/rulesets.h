/* What a program knows of its storylines.
 *
 * The sources name a tag, a label or a clause by one term, whichever ruleset they are in. The main
 * storyline uses those very terms. Any other has copies, in a block of the world's catalog that
 * belongs to its binding, and sees them through a *lens*. Rulesets that share a tag, and whose
 * bindings are as long, share a *mould* for that block.
 */
#pragma once

#include "runtime/events/wiring.h"

/* The most variables in an `each`. */
#define NORN_MAX_BINDING 8

typedef struct
{
  NornSymbol name;     /* its file's, without folder or suffix, and unlike any other's */
  NornSpan span;       /* of its `each` */
  NornRange events;    /* for the main one, sealing makes it all events, of any ruleset */
  NornRange variables; /* the names of its binding, in the program's */
  uint32_t clause;     /* its `each`. No other clause shares its rule */
  NornRange rules;     /* that rule and its cue's (ties.h), among the rulebook's statements */

  /* Set by sealing. */
  NornRange starting_state;
  uint32_t mould;
  /* Bookkeeping, in a program that has rounds. The last three count what each stream has given. */
  NornTerm begun, ended, draws, autos, plays;
  NornWiring wiring; /* by slot; the main one's is by term */
} NornRuleset;

typedef struct
{
  uint32_t width;       /* of a binding */
  NornIndices rulesets; /* in order */
  NornIndices terms;    /* by slot; a relation comes before its facts */
  NornIndices slots;    /* by the program's term, or NORN_NONE */
} NornMould;

/* All zero is the main storyline's. */
typedef struct
{
  const uint32_t *slots;
  NornTerm base;
} NornLens;

#define NORN_MAIN_LENS ((NornLens){ 0 })

/* For a term that the storyline's ruleset names. */
static inline NornTerm
norn_lens_term (NornLens lens, NornTerm term)
{
  return lens.slots != NULL ? lens.base + lens.slots[term] : term;
}

/* After the ties, and the events' marks. */
bool norn_rulesets_seal (NornProgram *program);
void norn_rulesets_free (NornProgram *program);
