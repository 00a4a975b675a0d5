/* Explanations of events and labels, and of who states and withdraws facts. Nothing is kept for
 * them: each is read from the store and the log when it is asked for. */
#pragma once

#include "runtime/reason.h"

typedef struct
{
  NornWriter *writer;
  const NornWorld *world;
  const NornProgram *program;
  /* While an occurrence's `when` is told: the values that it cast. */
  const NornValue *cast;
  uint32_t cast_count;

  /* Made when they are first needed. */
  bool has_traced;
  NornIndices since;      /* as from norn_world_trace() */
  NornIndices next_label; /* by tag, its first fact that holds; by such a fact, the next; or 0 */
  NornIndices in_start;   /* by fact: its last entry in the starting state, plus one */
} NornWitness;

/* One fact or pattern as each language has it. */
typedef struct
{
  NornTerm tag;      /* or NORN_NONE */
  NornTerm label;    /* `tag` for any, and NORN_NONE for one that has no term */
  uint32_t relation; /* the rules', or NORN_NONE */
  const NornValue *fields;
  uint32_t count;
  NornQuestFact quest_fact; /* its relation may be NORN_NONE, and so may its objects */
} NornAliases;

/* What in the sources made a change. Its line is 0 if nothing did, as for an edit by hand. */
typedef struct
{
  NornSpan source;
  bool is_move;
  NornMove move;
} NornAuthor;

/* ---- why-label.c ---- */

NornWitness norn_witness_new (NornWriter *writer);
void norn_witness_free (NornWitness *witness);
/* The step since which a term has been as it is. */
uint32_t norn_witness_since (NornWitness *witness, NornTerm term);
/* How a loose label came to hold or not, or how its tag came to be empty. */
void norn_tell_label_origin (NornWitness *witness, NornReason *parent, NornTerm term);
/* A test of a tag or a clause; `with_evidence`, also how a loose tag came to be so. */
void norn_tell_test (NornWitness *witness, NornReason *parent, const NornTest *test,
                     bool with_evidence);
/* A sentence with a phrase for {1}, which opens into its match or its nearest miss. */
NornReason *norn_tell_phrase (NornWitness *witness, NornReason *parent, bool holds,
                              const char *sentence, uint32_t phrase);

/* ---- why-event.c ---- */

/* An occurrence's preconditions, and any influences on its weight. */
void norn_tell_grounds_of_event (NornWitness *witness, NornReason *parent, const NornLead *lead);
/* Only what keeps it from occurring, in brief. */
void norn_tell_blocks (NornWitness *witness, NornReason *parent, uint32_t event);

/* ---- why-authors.c ---- */

NornAliases norn_aliases_of_label (NornTerm tag, NornTerm label);
/* Of a step of the world's branch, or of the start. */
NornAuthor norn_find_author (const NornWorld *world, uint32_t step, const NornAliases *fact,
                             bool states);
/* These list the events, and the actions, that would state a fact, and say how many there are. */
uint32_t norn_tell_setters (NornWitness *witness, NornReason *parent, const NornAliases *fact);
uint32_t norn_tell_adders (NornWriter *writer, NornReason *parent, const NornQuestFact *fact);
