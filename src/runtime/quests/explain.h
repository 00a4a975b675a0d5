/* Explanations of quests. Nothing is kept for them: the world as it stood at a step is read back
 * from the log when it is asked for. */
#pragma once

#include "runtime/quests/facts.h"
#include "runtime/why/reason.h"

/* How many conditions, moves or actions one list shows. */
#define NORN_MAX_LISTED 100

typedef struct
{
  NornWriter *writer;
  const NornWorld *world;
  const NornQuestbook *book;
  int64_t budget;
  bool lacks_budget;

  /* The step that is told of. */
  NornStore store;
  NornIndices since; /* by term: the last step that changed it, up to then */
} NornNarrator;

/* A quest's status with its reasons, as the last child of `parent` or else as the root. It gives
 * NORN_BUDGET_SPENT or NORN_OK. */
NornStatus norn_tell_quest (NornWriter *writer, NornReason *parent, uint32_t quest, int64_t budget);
/* The step that last changed a fact of a loose relation. */
void norn_tell_loose_origin (NornWriter *writer, NornReason *parent, const NornQuestFact *fact);

/* ---- Among the quests' own files ---- */

NornNarrator norn_narrator_new (NornWriter *writer, int64_t budget);
void norn_narrator_free (NornNarrator *self);
/* Turns to an earlier step of the world's branch, or the present. False means no memory. */
bool norn_narrator_visit (NornNarrator *self, uint32_t step);
/* The step that last changed a fact, as a child of `parent`. For a joined one, it leads on to the
 * rules, and objects may be unknown. */
void norn_tell_origin (NornNarrator *self, NornReason *parent, const NornQuestFact *fact);
/* For a joined relation, it makes the next reason open into what the rules say of the fact. */
bool norn_narrator_lead (NornNarrator *self, const NornQuestFact *fact);
/* Whether a condition is met, with its origin. */
NornReason *norn_tell_quest_fact (NornNarrator *self, NornReason *parent, const NornQuestFact *fact,
                                  bool is_negated, NornSpan source);
/* Each with its origin; the unmet ones first. */
void norn_tell_conditions (NornNarrator *self, NornReason *parent, NornRange atoms,
                           const uint32_t *objects);
/* What a step took from a plan for `goal` or, if it `helped`, gave to it. Returns how many facts
 * that is; with a NULL `parent` it only counts. */
uint32_t norn_tell_breaks (NornNarrator *self, NornReason *parent, uint32_t step, NornPlan plan,
                           NornRange goal, bool helped);
/* What keeps a goal out of reach at the step that is told of. */
void norn_tell_gaps (NornNarrator *self, NornReason *parent, uint32_t quest, NornRange goal);

/* These tell nothing of a quest that rules have no part in. First, the relations that they decide.
 */
void norn_tell_ruled_relations (NornNarrator *self, NornReason *parent, uint32_t quest);
/* A present plan's conditions of those relations. */
void norn_tell_reliances (NornNarrator *self, NornReason *parent, NornPlan plan, NornRange goal);
/* What a step stated or withdrew that may change what the quest's own moves would derive. */
void norn_tell_swaying_edits (NornNarrator *self, NornReason *parent, uint32_t step,
                              uint32_t quest);
/* The unmet preconditions that its moves might derive, which are therefore no gaps. */
void norn_tell_derived_needs (NornNarrator *self, NornReason *parent, const NornQuest *quest);

static inline bool
norn_narrator_is_joined (const NornNarrator *self, uint32_t relation)
{
  return norn_ties_join_quest_relation (&self->world->program->ties, relation) != NORN_NONE;
}

static inline NornWord
norn_word_name (const NornNarrator *self, const NornDeclaration *declared)
{
  return (NornWord){ NORN_WORD_TEXT,
                     .text = norn_catalog_text (self->world->catalog, declared->name) };
}
