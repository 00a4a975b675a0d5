/* Explanations of quests. Nothing is kept for them: the world as it stood at a step is read back
 * from the log when it is asked for. */
#pragma once

#include "runtime/quests/facts.h"
#include "runtime/reason.h"

/* How many conditions, moves or actions one list shows. */
#define NORN_MAX_LISTED 100

typedef struct
{
  NornWriter writer;
  const NornWorld *world;
  const NornQuestbook *book;
  int64_t budget;
  bool lacks_budget;

  /* The step that is told of. */
  NornStore store;
  NornIndices since; /* by term: the last step that changed it, up to then */
} NornNarrator;

/* Turns to an earlier step of the world's branch, or the present. False means no memory. */
bool norn_narrator_visit (NornNarrator *self, uint32_t step);
/* The step that last changed a fact, as a child of `parent`. */
void norn_tell_origin (NornNarrator *self, NornReason *parent, const NornQuestFact *fact);
/* Each with its origin; the unmet ones first. */
void norn_tell_conditions (NornNarrator *self, NornReason *parent, NornRange atoms,
                           const uint32_t *objects);
/* What a step took from a plan for `goal`. */
void norn_tell_breaks (NornNarrator *self, NornReason *parent, uint32_t step, NornPlan plan,
                       NornRange goal);
/* What keeps a goal out of reach at the step that is told of. */
void norn_tell_gaps (NornNarrator *self, NornReason *parent, uint32_t quest, NornRange goal);

static inline NornWord
norn_word_number (double number)
{
  return (NornWord){ NORN_WORD_NUMBER, .number = number };
}

static inline NornWord
norn_word_fact (const NornQuestFact *fact)
{
  return (NornWord){ NORN_WORD_QUEST_FACT, .fact = fact };
}

static inline NornWord
norn_word_move (const NornMove *move)
{
  return (NornWord){ NORN_WORD_MOVE, .move = move };
}

static inline NornWord
norn_word_name (const NornNarrator *self, const NornDeclaration *declared)
{
  return (NornWord){ NORN_WORD_TEXT, norn_catalog_text (self->world->catalog, declared->name) };
}

static inline NornReason *
norn_reason_place (NornReason *reason, NornReasonKind kind, NornSpan source, uint32_t step)
{
  reason->kind = kind;
  reason->source = source;
  reason->step = step;
  return reason;
}
