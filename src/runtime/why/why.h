/* Explanations of events and labels, and of who states and withdraws facts. Nothing is kept for
 * them: each is read from the store and the log when it is asked for. */
#pragma once

#include "runtime/events/occurrence.h"
#include "runtime/why/reason.h"

typedef struct
{
  NornWriter *writer;
  const NornWorld *world;
  const NornProgram *program;
  uint32_t storyline; /* whose tests and phrases are told */
  /* While the `when` of an occurrence or a play is told: its cast, as far as that is known. */
  const NornValue *cast;
  uint32_t cast_count;
  bool shows_cast; /* in the text, which otherwise has only the storyline's binding filled in */

  /* Made when they are first needed. */
  bool has_traced;
  NornIndices since;      /* as from norn_world_trace() */
  NornIndices next_label; /* by tag, its first fact that holds; by such a fact, the next; or 0 */
  NornIndices in_start;   /* by fact: its last entry in the main starting state, plus one */
} NornWitness;

/* One fact or pattern as each language has it. */
typedef struct
{
  NornTerm tag;      /* as the sources name it, or NORN_NONE */
  NornTerm label;    /* `tag` for any, and NORN_NONE for one that has no term */
  uint32_t relation; /* the rules', or NORN_NONE */
  const NornValue *fields;
  uint32_t count;
  NornQuestFact quest_fact; /* its relation may be NORN_NONE, and so may its objects */
  NornBound bound;          /* whose tag it is. A value that is unbound or absent may be any */
} NornAliases;

typedef enum
{
  NORN_AUTHOR_STEP, /* an edit by hand, a tick, or the main starting state */
  NORN_AUTHOR_MOVE,
  NORN_AUTHOR_OCCURRENCE,
  NORN_AUTHOR_BEGINNING, /* the starting state of a storyline */
} NornAuthorKind;

/* What made a change. The line of its source is 0 if it has none. */
typedef struct
{
  NornSpan source;
  NornAuthorKind kind;
  uint32_t step, index; /* the latter of an occurrence */
  uint32_t event, storyline;
  NornMove move;
} NornAuthor;

/* An occurrence on the world's branch. */
typedef struct
{
  uint32_t step, index;
} NornMoment;

/* ---- label.c ---- */

/* For the main storyline. */
NornWitness norn_witness_new (NornWriter *writer);
void norn_witness_free (NornWitness *witness);
/* The step since which a term of the store has been as it is. */
uint32_t norn_witness_since (NornWitness *witness, NornTerm term);
/* How a loose label of the store came to hold or not, or how its tag came to be empty. */
void norn_tell_label_origin (NornWitness *witness, NornReason *parent, NornTerm term);
/* A test of a tag or a clause; `with_evidence`, also how a loose tag came to be so. */
void norn_tell_test (NornWitness *witness, NornReason *parent, const NornTest *test,
                     bool with_evidence);
/* A sentence with a phrase for {1}, which opens into its match or its nearest miss. */
NornReason *norn_tell_phrase (NornWitness *witness, NornReason *parent, bool holds,
                              const char *sentence, uint32_t phrase);

/* ---- event.c ---- */

/* Those that pass, or those that fail; but for that of the clause `omitted`. */
void norn_tell_tests (NornWitness *witness, NornReason *parent, NornRange tests, bool passing,
                      uint32_t omitted);
/* An occurrence's preconditions, and any influences on its weight. */
void norn_tell_grounds_of_event (NornWitness *witness, NornReason *parent, const NornLead *lead);

/* ---- blocks.c ---- */

/* An `auto` event that is eligible has had its occurrence. */
bool norn_event_can_occur (const NornWorld *world, uint32_t storyline, uint32_t event);
/* That nothing matches a ruleset's `each`, with the witness's binding or cast. */
void norn_tell_no_binding (NornWitness *witness, NornReason *parent, uint32_t ruleset);
/* What blocks an event, apart from its preconditions. False if those mean nothing, since the
 * storyline's binding does not hold. */
bool norn_tell_bars (NornWitness *witness, NornReason *parent, uint32_t event);
/* All that keeps it from occurring in a storyline, in brief. */
void norn_tell_blocks (NornWitness *witness, NornReason *parent, uint32_t storyline,
                       uint32_t event);

/* ---- occurrence.c ---- */

/* The last. `storyline` may be NORN_NONE, and `time` NORN_UNBOUND, for any. */
bool norn_find_occurrence (const NornWorld *world, uint32_t storyline, uint32_t event,
                           NornValue time, NornMoment *out_moment);
void norn_tell_occurrence (NornWitness *witness, NornReason *parent, NornMoment moment);

/* ---- causes.c ---- */

/* What its step had stated and withdrawn that brought an `auto` event about. */
void norn_tell_causes (NornWriter *writer, NornReason *parent, NornMoment moment);

/* ---- aliases.c ---- */

/* Of a tag of the store and one of its terms. Either may be NORN_NONE. */
NornAliases norn_aliases_of_label (const NornWorld *world, NornTerm tag, NornTerm label);
/* Of a fact or a pattern of the rules. It borrows `fields`, which are absent after `count`. */
NornAliases norn_aliases_of_fact (const NornWorld *world, NornValue name, const NornValue *fields,
                                  uint32_t count);

/* ---- authors.c ---- */

typedef enum
{
  NORN_CHANGE_WITHDREW,
  NORN_CHANGE_STATED,      /* a removal after it may have taken an older copy */
  NORN_CHANGE_WOULD_STATE, /* where there is none */
} NornChangeKind;

/* The last effect or `do` that changes a fact so, or NULL: of an event's outcome, or with NULL of
 * the event itself. `cast` may stop short. */
const NornSpan *norn_find_change (const NornProgram *program, const NornEvent *event,
                                  const NornEventOutcome *outcome, NornBound cast,
                                  const NornAliases *fact, NornChangeKind change);
/* Of a step of the world's branch, or of the start. `entry` is the change's place in the rules'
 * log, or NORN_NONE. */
NornAuthor norn_find_author (const NornWorld *world, uint32_t step, uint32_t entry,
                             const NornAliases *fact, bool states);
/* It borrows from `author`. A beginning is its storyline's name. */
NornWord norn_word_author (const NornWorld *world, const NornAuthor *author);
NornReason *norn_reason_credit (NornReason *reason, const NornAuthor *author);

/* ---- setters.c ---- */

/* These list the events, and the actions, that would state a fact, and say how many there are. A
 * storyline that has yet to begin counts among the former. */
uint32_t norn_tell_setters (NornWitness *witness, NornReason *parent, const NornAliases *fact);
uint32_t norn_tell_adders (NornWriter *writer, NornReason *parent, const NornQuestFact *fact);

static inline NornLens
norn_witness_lens (const NornWitness *witness)
{
  return norn_storyline_lens (witness->world, witness->storyline);
}

static inline bool
norn_witness_passes (const NornWitness *witness, const NornTest *test)
{
  return norn_test_holds (test, &witness->world->store, norn_witness_lens (witness));
}

/* Whether two lists of values could be the same, as far as both go and are known. */
static inline bool
norn_bindings_agree (NornBound one, NornBound other)
{
  for (uint32_t i = 0; i < norn_min (one.count, other.count); i++)
    if (one.values[i] != other.values[i] && one.values[i] != NORN_UNBOUND
        && other.values[i] != NORN_UNBOUND && other.values[i] != NORN_ABSENT)
      return false;
  return true;
}

/* An origin in the save that the world starts from. It takes what norn_writer_say() does. */
#define norn_tell_of_save(...)                                                                     \
  norn_reason_place (norn_writer_say (__VA_ARGS__), NORN_REASON_ORIGIN, (NornSpan){ 0 }, 0)
