/* Expands a grammar's texts in a world.
 *
 * A symbol means the newest of what has been pushed on it and bound to it; else its text; else its
 * tag. Bindings come from the cast and from conditions, and last while their rule is expanded.
 * Pushes last until they are popped, or the passage ends. All the stacks are kept from one passage
 * to the next, so that telling seldom allocates.
 */
#pragma once

#include "runtime/rules/print.h"
#include "runtime/rules/search.h"
#include "runtime/world.h"

/* Copying this much text is as much work as expanding a symbol. */
#define NORN_BYTES_PER_WORK 4

typedef enum
{
  NORN_MISHAP_NONE,
  NORN_MISHAP_RULES, /* a condition has a fault */
  NORN_MISHAP_DEPTH,
  NORN_MISHAP_LENGTH,
  NORN_MISHAP_WORK,
  NORN_MISHAP_UNDEFINED,
} NornMishap;

/* The distinct bindings of a condition, in name order: rows on the teller's `stack`. */
typedef struct
{
  NornRange variables;
  uint32_t start, count;
} NornMatches;

typedef struct
{
  uint32_t symbol, previous; /* the binding that it hides, plus one */
  uint32_t serial;
  NornValue value;
  NornMatches matches; /* none for the cast */
  uint32_t row, column;
} NornBinding;

typedef struct
{
  uint32_t symbol, previous;
  uint32_t serial;
  NornRange options;
} NornPush;

/* A symbol's newest of each, plus one. */
typedef struct
{
  uint32_t binding, push;
} NornMeaning;

struct NornTeller
{
  NornWorld *world;
  const NornAllocator *allocator;
  const NornGrammar *grammar;
  NornSearch *search; /* made at the first condition */

  NornPrinter prose;
  NORN_ARRAY (NornPiece) pieces;
  NornChars unmodified;

  NORN_ARRAY (NornMeaning) meanings; /* by symbol */
  NORN_ARRAY (NornBinding) bindings;
  NORN_ARRAY (NornPush) pushes;
  NORN_ARRAY (NornRange) options; /* of `pushed` */
  NornChars pushed;
  NornIndices stack;

  /* Of the passage in hand. */
  NornStream stream;
  int64_t budget;
  uint32_t serial, depth;
  uint32_t work, longest; /* what is left to spend; where the prose must end */
  bool is_preview, is_written, has_stand_ins;
  NornStatus status;
  NornMishap mishap;
  NornSpan mishap_span;
  NornSymbol mishap_name;
};

/* ---- expand.c ---- */

/* Adds a whole text or one of its rules to the passage, after a space. */
void norn_teller_expand (NornTeller *self, NornWording wording);

/* ---- matches.c. What these put on the `stack` is the caller's to drop. ---- */

void norn_teller_bind (NornTeller *self, NornBinding binding);
/* Back to so many bindings. */
void norn_teller_unbind (NornTeller *self, uint32_t count);
NornMatches norn_teller_match (NornTeller *self, const NornStoryCondition *condition);
void norn_teller_bind_match (NornTeller *self, NornMatches matches, uint32_t row);
/* Binds a roll's result, unless it lacks a variable or has no value. */
void norn_teller_roll (NornTeller *self, const NornStoryCondition *roll);
/* The values that a binding's variable has in the matches like its own, in name order. */
NornRange norn_teller_list_values (NornTeller *self, const NornBinding *binding);
/* A tag's facts, in name order. */
NornRange norn_teller_list_labels (NornTeller *self, NornTerm tag);

static inline bool
norn_teller_need (NornTeller *self, bool has_memory)
{
  if (!has_memory)
    self->status = NORN_NO_MEMORY;
  return has_memory;
}

static inline void
norn_teller_fail (NornTeller *self, NornMishap mishap, NornSpan span)
{
  if (self->status != NORN_OK)
    return;
  self->status = NORN_FAULT;
  self->mishap = mishap;
  self->mishap_span = span;
}

/* Work is counted only by what the facts and the grammar decide, so a limit is met or not however
 * the world came to stand here. */
static inline void
norn_teller_spend (NornTeller *self, uint32_t work)
{
  self->work -= norn_min (self->work, work);
}

/* Whether to go on. A limit that has been passed is blamed on `span`. */
static inline bool
norn_teller_check (NornTeller *self, NornSpan span)
{
  norn_teller_need (self, !self->prose.failed);
  if (self->prose.text.count > self->longest)
    norn_teller_fail (self, NORN_MISHAP_LENGTH, span);
  if (self->work == 0)
    norn_teller_fail (self, NORN_MISHAP_WORK, span);
  return self->status == NORN_OK;
}

static inline uint32_t
norn_teller_pick (NornTeller *self, uint32_t count)
{
  return count > 1 ? norn_stream_pick (&self->stream, count) : 0;
}

#define norn_teller_push(self, array, item)                                                        \
  norn_teller_need ((self), norn_array_push ((self)->allocator, &(self)->array, item))
