/* What makes one world of three languages.
 *
 * A *tie* is one relation under all its names. Every tag has one, and so has every relation of the
 * first realm's quests; a tag and a relation whose words are equal share theirs.
 *
 * A tie that only one language knows is *loose*. Its facts live in the store, and the rules borrow
 * them when a question names it, so it costs a step nothing. Any other is *joined*: its facts are
 * stated to the rules, and the store mirrors what holds there. Events and quests read only the
 * store, so they see derived facts, and a seek shows them without waiting for the rules.
 */
#pragma once

#include "runtime/rules/syntax.h"

typedef enum
{
  NORN_TIE_STATED,
  NORN_TIE_QUEST_STATUS, /* the world itself states these two */
  NORN_TIE_HAPPENED,
} NornTieKind;

typedef struct
{
  NornTieKind kind;
  NornSymbol name;         /* as rules write it */
  NornTerm tag;            /* or NORN_NONE */
  uint32_t quest_relation; /* or NORN_NONE */
  uint32_t relation;       /* the rulebook's, with room for the others' fields; or NORN_NONE */
  bool is_variable;        /* a joined tag, whose one label is a number */
  /* A bit for each length of binding that leads the tag's facts: bit 0 for the main storyline. */
  uint32_t bindings;
} NornTie;

/* A `when`, a modifier or a test of a variable, which the rules keep track of. A row of its hidden
 * relation is the clause's number, its storyline's binding, and then the variables that it casts.
 * Clauses may share one. In a ruleset with `each`, only a binding that holds has rows.
 *
 * A *cue* is another hidden relation, whose rows call for something as they come. One for an `auto`
 * event has the event's number and then its cast but for the rolls, while all its preconditions
 * hold, so every tag that those test is joined. One for an `each` has minus its ruleset's number,
 * and then the binding. */
typedef struct
{
  uint32_t phrase; /* the same as a claim, for explanations */
  uint32_t relation;
  NornTerm term; /* set by sealing: it holds while there is such a row */
  uint32_t ruleset;
} NornClause;

typedef struct
{
  NORN_ARRAY (NornTie) all;
  NORN_ARRAY (NornClause) clauses;

  /* Set by sealing. Each index is plus one, and may stop short. */
  NornIndices by_name, by_tag, by_quest_relation;
  NornIndices labels, objects;     /* by the symbol of a constant */
  uint32_t quest_status, happened; /* the relations of those ties if joined, or NORN_NONE */
} NornTies;

/* After the questbook. It gives each test of a clause its `fact`. */
bool norn_ties_seal (NornProgram *program);
void norn_ties_free (const NornAllocator *allocator, NornTies *ties);

/* `index` is one of the three above. NULL if there is none. */
static inline const NornTie *
norn_ties_find (const NornTies *ties, const NornIndices *index, uint32_t key)
{
  return key < index->count && index->at[key] > 0 ? &ties->all.at[index->at[key] - 1] : NULL;
}

/* Whether a storyline whose binding is so long has the tie as a tag. */
static inline bool
norn_tie_has_binding (const NornTie *tie, uint32_t length)
{
  return length < 32 && (norn_max (tie->bindings, 1) >> length & 1) != 0;
}

/* Of one of the rules' relations, or NULL. */
static inline const NornTie *
norn_ties_of (const NornTies *ties, const NornRelation *relation)
{
  return relation->tie > 0 ? &ties->all.at[relation->tie - 1] : NULL;
}

/* The rules' relation for a tag or for a relation of quests, or NORN_NONE if it is not joined. */
static inline uint32_t
norn_ties_join_tag (const NornTies *ties, NornTerm tag)
{
  const NornTie *tie = norn_ties_find (ties, &ties->by_tag, tag);

  return tie != NULL ? tie->relation : NORN_NONE;
}

static inline uint32_t
norn_ties_join_quest_relation (const NornTies *ties, uint32_t relation)
{
  const NornTie *tie = norn_ties_find (ties, &ties->by_quest_relation, relation);

  return tie != NULL ? tie->relation : NORN_NONE;
}

/* What rules call an object, an event or a quest that has this name. */
NornValue norn_program_constant (const NornProgram *program, NornSymbol name);
/* The object of the first realm that a value stands for, or NORN_NONE. */
uint32_t norn_program_object (const NornProgram *program, NornValue value);
