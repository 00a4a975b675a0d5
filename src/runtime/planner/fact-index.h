/* The facts that grounding has reached, numbered in the order of their coming.
 *
 * A fact is a row: its relation, then its objects, then zeros. A *chain* links the facts that have
 * one word at one place of their row, newest first: place 0 gives all the facts of a relation.
 */
#pragma once

#include "runtime/planner/row-set.h"
#include "runtime/quests/questbook.h"

#define NORN_MAX_FACT_WIDTH (1 + NORN_MAX_PARAMETERS)

typedef struct
{
  uint32_t newest, length;
  uint32_t first_trigger; /* the grounder's, plus one */
  uint32_t is_removed;    /* at place 0: whether any action removes such a fact */
} NornChain;

typedef struct
{
  const NornQuestbook *book;
  NornRowSet facts;  /* after a key: for each place, the next fact of its chain */
  NornRowSet chains; /* a relation, a place and a word; then a NornChain */
  uint32_t n_initial;
} NornFactIndex;

static inline const uint32_t *
norn_atom_arguments (const NornQuestbook *book, const NornAtom *atom, uint32_t *out_arity)
{
  *out_arity = norn_relation_arity (book, atom->relation);
  return *out_arity > 0 ? book->indices.at + atom->arguments : NULL;
}

/* Writes the row of an atom whose parameters have `objects`. */
static inline void
norn_fact_index_spell (const NornFactIndex *index, const NornAtom *atom, const uint32_t *objects,
                       uint32_t *out_row)
{
  uint32_t arity;
  const uint32_t *arguments = norn_atom_arguments (index->book, atom, &arity);

  out_row[0] = atom->relation;
  for (uint32_t i = 0; i + 1 < index->facts.key_width; i++)
    out_row[i + 1] = i >= arity                      ? 0
                     : arguments[i] & NORN_PARAMETER ? objects[arguments[i] & ~NORN_PARAMETER]
                                                     : arguments[i];
}

/* NORN_NONE if it has not been reached. */
static inline uint32_t
norn_fact_index_find (const NornFactIndex *index, const NornAtom *atom, const uint32_t *objects)
{
  uint32_t row[NORN_MAX_FACT_WIDTH];

  norn_fact_index_spell (index, atom, objects, row);
  return norn_row_set_find (&index->facts, row);
}

/* False if it is too wide to be there. */
static inline bool
norn_fact_index_spell_fact (const NornFactIndex *index, const NornQuestFact *fact,
                            uint32_t *out_row)
{
  uint32_t arity = norn_relation_arity (index->book, fact->relation);

  out_row[0] = fact->relation;
  for (uint32_t i = 0; i + 1 < index->facts.key_width; i++)
    out_row[i + 1] = i < arity ? fact->objects[i] : 0;
  return arity < index->facts.key_width;
}

static inline uint32_t
norn_fact_index_find_fact (const NornFactIndex *index, const NornQuestFact *fact)
{
  uint32_t row[NORN_MAX_FACT_WIDTH];

  return norn_fact_index_spell_fact (index, fact, row) ? norn_row_set_find (&index->facts, row)
                                                       : NORN_NONE;
}

/* NULL if there is none. At place 0, the word is the relation. */
static inline NornChain *
norn_fact_index_chain (const NornFactIndex *index, uint32_t relation, uint32_t place, uint32_t word)
{
  uint32_t row = norn_row_set_find (&index->chains, (uint32_t[]){ relation, place, word });

  return row != NORN_NONE ? (NornChain *) norn_row_set_extra (&index->chains, row) : NULL;
}

/* Finds it, or adds it in room that was reserved. */
static inline NornChain *
norn_fact_index_add_chain (NornFactIndex *index, uint32_t relation, uint32_t place, uint32_t word)
{
  uint32_t row = norn_row_set_add (&index->chains, (uint32_t[]){ relation, place, word });

  return (NornChain *) norn_row_set_extra (&index->chains, row);
}
