/* What the rules add to a grounder's facts (foresight/abstraction.h makes it).
 *
 * An *axiom* says that a literal can come to hold once some others have. Axioms only guide a search
 * and show its dead ends: every way to a literal is among them, but they do not say what holds.
 */
#pragma once

#include "runtime/memory.h"

typedef enum
{
  NORN_ROLE_STATED,   /* moves change it */
  NORN_ROLE_DERIVED,  /* a state has it, and the oracle changes it */
  NORN_ROLE_IMAGINED, /* only axioms know it. Neither of its literals holds at the start */
  NORN_N_ROLES,
} NornFactRole;

typedef struct
{
  NornFactRole role;
  uint32_t subject; /* the oracle's input or node, or NORN_NONE */
  bool is_reversed; /* it holds when that does not */
  bool starts;
  bool matters;         /* either way, though no axiom may say so */
  uint32_t shown;       /* the literal that a condition on it asks for */
  uint32_t next_longer; /* a fact that goes when it is removed, plus one */
} NornAxiomFact;

typedef struct
{
  NornRange needs; /* in `words` */
  uint32_t slack;  /* how many of those it can do without */
  uint32_t literal;
} NornAxiom;

/* Literals are as in distiller.h. */
typedef struct
{
  NORN_ARRAY (NornAxiomFact) facts; /* the grounder's come first */
  NORN_ARRAY (NornAxiom) all;
  NornIndices words;
  uint32_t n_longer;    /* the facts that are some `next_longer` */
  uint32_t last_resort; /* an imagined literal, to be granted when nothing else is left to try */
  bool can_fail;        /* some state may have a fault */
} NornAxioms;

static inline void
norn_axioms_free (NornAxioms *axioms, const NornAllocator *allocator)
{
  norn_arrays_free (allocator, NornAxioms, axioms, facts, all, words);
}
