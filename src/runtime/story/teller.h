/* Expands a grammar's texts in a world.
 *
 * A symbol means the newest of what has been pushed on it and bound to it; else its text; else its
 * tag. Bindings come from the cast and from conditions, and last while their rule is expanded.
 * Pushes last until they are popped, or the passage ends. All the stacks are kept from one passage
 * to the next, so that telling seldom allocates.
 */
#pragma once

#include "runtime/events/occurrence.h"
#include "runtime/rules/print.h"
#include "runtime/rules/search.h"

/* Copying this much text is as much work as expanding a symbol. */
#define NORN_BYTES_PER_WORK 4
/* A list may pass the longest text by its last comma, which it drops. */
#define NORN_COMMA_ROOM 256

typedef enum
{
  NORN_MISHAP_NONE,
  NORN_MISHAP_RULES, /* a condition has a fault */
  NORN_MISHAP_DEPTH,
  NORN_MISHAP_LENGTH,
  NORN_MISHAP_WORK,
  NORN_MISHAP_UNDEFINED,
  NORN_MISHAP_NO_STORYLINE,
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
  NornValue value; /* NORN_UNBOUND for a missing argument, and NORN_ABSENT for what is `awaited` */
  NornMatches matches; /* none for the cast */
  uint32_t row, column;
} NornBinding;

typedef struct
{
  uint32_t symbol, previous;
  uint32_t serial;
  NornRange options;
  NornValue value; /* the one number or name that it stands for, or NORN_UNBOUND */
  bool is_foreign;
} NornPush;

/* Its words, and what it takes to choose them again in another form. */
typedef struct
{
  NornRange words; /* of `pushed` */
  uint32_t node;
  NornStream stream;
} NornOption;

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
  uint32_t language, storyline;
  NornStatus status;
  bool *is_told; /* NULL, or the caller's: by rule, it is set for each that is expanded */

  NornPrinter prose;
  NornIndices stack;

  /* Of the passage in hand. */
  NornStream stream;
  int64_t budget;
  uint32_t serial, depth;
  uint32_t work, longest; /* what is left to spend; where the prose must end */
  bool is_preview, is_naming, is_written, has_stand_ins;
  bool lacks_arguments;      /* of the move that is named, so no match may stand for them */
  uint32_t ruleset, form;    /* as texts and nodes have them */
  const NornTongue *speaker; /* of the text in hand */
  uint32_t foreign_rules;    /* rises with each that is told */
  NornValue told;            /* by the last symbol, or NORN_UNBOUND */
  NornQuestFact awaited;
  NornMishap mishap;
  NornSpan mishap_span;
  NornSymbol mishap_name;

  NORN_ARRAY (NornPiece) pieces;
  NornChars unmodified;
  NORN_ARRAY (NornMeaning) meanings; /* by symbol */
  NORN_ARRAY (NornBinding) bindings;
  NORN_ARRAY (NornPush) pushes;
  NORN_ARRAY (NornOption) options;
  NornChars pushed;
};

static inline bool
norn_teller_is_preview (const NornTeller *self)
{
  return NORN_FOR_TOOLS && self->is_preview;
}

/* ---- teller.c ---- */

void norn_teller_begin (NornTeller *self, int64_t budget);
NornStatus norn_teller_finish (NornTeller *self, NornProse *out_prose);
/* Binds a variable, if any text could tell it. */
void norn_teller_bind_named (NornTeller *self, NornSymbol name, NornValue value);

/* ---- expand.c ---- */

/* Adds a whole text or one of its rules to the passage, after a space. */
void norn_teller_expand (NornTeller *self, NornWording wording);
void norn_teller_expand_nodes (NornTeller *self, NornRange nodes);
/* Gives what follows the limits of one text. */
void norn_teller_allow (NornTeller *self);
/* Adds a text in the midst of another. False if none of its rules holds. */
bool norn_teller_expand_within (NornTeller *self, uint32_t text);

/* ---- pushes.c ---- */

void norn_teller_push_options (NornTeller *self, uint32_t symbol, NornRange options);

/* ---- display.c. These add display names. ---- */

void norn_teller_tell_value (NornTeller *self, NornValue value);
/* Returns the constant that stands for the label, or NORN_UNBOUND. */
NornValue norn_teller_tell_label (NornTeller *self, NornTerm tag, NornTerm fact);
/* Its cast must be bound too. */
void norn_teller_tell_event_name (NornTeller *self, uint32_t event, const NornValue *cast);
/* Gives the parameters that an event's name has in its key the values of the event's own. */
void norn_teller_bind_parameters (NornTeller *self, const NornStoryText *name);

/* ---- matches.c. What these put on the `stack` is the caller's to drop. ---- */

void norn_teller_bind (NornTeller *self, const NornBinding *binding);
/* Back to so many bindings. */
void norn_teller_unbind (NornTeller *self, uint32_t count);
/* What a condition sees of a symbol, or NORN_UNBOUND. */
NornValue norn_teller_given (const NornTeller *self, uint32_t symbol);
NornMatches norn_teller_match (NornTeller *self, const NornStoryCondition *condition);
void norn_teller_bind_match (NornTeller *self, NornMatches matches, uint32_t row);
/* Binds a roll's result, unless it lacks a variable or has no value. */
void norn_teller_roll (NornTeller *self, const NornStoryCondition *roll);
/* The values that a binding's variable has in the matches like its own, in name order. */
NornRange norn_teller_list_values (NornTeller *self, const NornBinding *binding);
/* The copy of a tag that the passage means, or NORN_NONE if its storyline is not known. */
NornTerm norn_teller_find_tag (const NornTeller *self, NornTerm tag);
/* A tag's facts, in name order. */
NornRange norn_teller_list_labels (NornTeller *self, NornTerm tag);

static inline uint32_t
norn_teller_find_text (const NornTeller *self, NornTextRole role, uint32_t of)
{
  return norn_grammar_text (self->grammar, self->language, role, of);
}

/* NULL if it has none, or has been bound since. */
static inline const NornPush *
norn_teller_find_push (const NornTeller *self, uint32_t symbol)
{
  NornMeaning meaning = self->meanings.at[symbol];
  uint32_t bound_at = meaning.binding > 0 ? self->bindings.at[meaning.binding - 1].serial : 0;

  return meaning.push > 0 && self->pushes.at[meaning.push - 1].serial > bound_at
             ? &self->pushes.at[meaning.push - 1]
             : NULL;
}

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
static NORN_APART_INLINE void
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

static inline bool
norn_teller_has_more (const NornTeller *self, NornRange chosen)
{
  return chosen.start < chosen.end && self->status == NORN_OK && self->work > 0
         && self->prose.text.count <= self->longest + NORN_COMMA_ROOM;
}

static inline uint32_t
norn_teller_pick (NornTeller *self, uint32_t count)
{
  return count > 1 ? norn_stream_pick (&self->stream, count) : 0;
}

#define norn_teller_push(self, array, item)                                                        \
  norn_teller_need ((self), norn_array_push ((self)->allocator, &(self)->array, item))
