/* Finds the objects for which an action's preconditions have been reached.
 *
 * It backtracks over a stack of choices. Each takes the precondition that has the shortest chain
 * of candidates, given the parameters bound so far, so no order of joins need be planned.
 *
 * Of moves that differ only in a way that no atom can see, it gives the first alone.
 */
#pragma once

#include "runtime/planner/fact-index.h"

/* What matching needs to know of an action. Sets of parameters are bits. */
typedef struct
{
  uint32_t action;
  bool is_usable;     /* its conditions name only objects of the quest */
  uint32_t mentioned; /* by any atom */
  uint32_t matched;   /* by a precondition without `~` */
  uint32_t details;   /* where its NornSchemaParameters start */
} NornSchema;

typedef struct
{
  uint32_t twins;    /* the parameters that it can be swapped with to no effect */
  NornRange objects; /* in `candidates`, unless it is matched */
} NornSchemaParameter;

typedef struct
{
  uint32_t atom;  /* NORN_NONE if it runs through the candidates of a parameter */
  uint32_t place; /* of the chain; or that parameter */
  uint32_t next, left;
  uint32_t bound; /* before it */
} NornMatcherChoice;

typedef struct
{
  const NornFactIndex *index;
  const NornQuest *quest;
  bool ignores_negation;
  NORN_ARRAY (NornSchema) schemas; /* as the quest lists its actions */
  NORN_ARRAY (NornSchemaParameter) parameters;
  NornIndices candidates;

  const NornSchema *schema;
  uint32_t trigger, known;
  bool has_chosen; /* `objects` have yet to be tested */
  uint32_t depth;
  uint32_t bound, objects[NORN_MAX_PARAMETERS];
  NornMatcherChoice choices[NORN_MAX_PARAMETERS];
} NornMatcher;

bool norn_matcher_add_schema (NornMatcher *matcher, uint32_t action, NornEffort *effort);
void norn_matcher_free (NornMatcher *matcher, NornEffort *effort);

/* Looks among the first `known` facts, which must be those in chains. If `trigger` is not
 * NORN_NONE, it is the first atom that matches the last of them. */
void norn_matcher_begin (NornMatcher *matcher, uint32_t schema, uint32_t trigger, uint32_t known);
/* NORN_OK with a move in `objects`, or NORN_ENDED. */
NornStatus norn_matcher_next (NornMatcher *matcher, NornEffort *effort);

/* Whether the objects that an atom names are all the quest's. */
bool norn_quest_sees_atom (const NornQuestbook *book, const NornQuest *quest, const NornAtom *atom);
