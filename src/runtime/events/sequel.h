/* What follows from a proposed step within that step: storylines begin, and `auto` events occur.
 *
 * Each time that the net has settled, the rows that have come to its cues (ties.h) are taken in
 * order. Storylines begin at once, and what that makes eligible counts as having come with them.
 * Events join a queue, and occur one at a time if they are still eligible. The store does not
 * change until the whole step is taken, so what it would count by now is kept here.
 */
#pragma once

#include "runtime/draft.h"
#include "runtime/rules/rows.h"
#include "runtime/rules/value.h"

/* An occurrence; or, with no event, the beginning of a storyline. */
typedef struct
{
  uint32_t event, storyline, outcome;
  uint32_t cast;  /* where it starts in the sequel's `casts`, and later in the world's */
  NornValue time; /* as `happened` has it */
  NornStream stream;
  uint32_t edits; /* where those of an `auto` event start in the rules' log */
} NornHappening;

typedef struct
{
  uint32_t row, table; /* the former is in `rows` */
} NornCall;

typedef struct
{
  NORN_ARRAY (NornHappening) happenings; /* the step's own event comes first, if it has one */
  NornIndices casts;
  NornIndices throws; /* of the last happening, as in dictation.h */
  NornRows counts;    /* a bookkeeping term, with what it is to gain */
  NornPool rows;      /* of cues. The note says whether it is in the queue */
  NORN_ARRAY (NornCall) queue;
  uint32_t next, sorted; /* in the queue: the first to be waiting, and the first of the latest */
  uint32_t autos, waves; /* of beginnings */
  bool owes_cast;        /* the last happening's is still the world's `cast` */
} NornSequel;

/* All but the first two note a lack of memory in the rules' values. */
void norn_sequel_clear (NornWorld *world);
void norn_sequel_free (const NornAllocator *allocator, NornSequel *sequel);

/* Its cast is the world's `cast`, once its outcome has added to that. */
void norn_sequel_add (NornWorld *world, const NornHappening *happening);
/* Whether the storyline, or another that shares its tags, has begun by the end of the step. */
bool norn_sequel_has_begun (const NornWorld *world, uint32_t storyline);

/* Counts all that is eligible as newly so, for step 0. */
void norn_sequel_call_all (NornWorld *world);
/* Makes the edits of the next thing that follows, in a settled net. */
NornStatus norn_sequel_advance (NornWorld *world, int64_t *budget, bool *out_is_over);

/* While the rule files are read: begins the storylines of the bindings that hold in a settled net.
 * Their edits are of no step. */
NornStatus norn_sequel_begin_early (NornWorld *world, bool *out_is_over);
/* Makes those the sequel. */
void norn_sequel_recall_early (NornWorld *world);
