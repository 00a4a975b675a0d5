/* The facts of quests as terms of the store. */
#pragma once

#include "runtime/world.h"

/* NORN_NONE if the world has never had it. */
NornTerm norn_quest_fact_find (const NornWorld *world, const NornQuestFact *fact);
/* NORN_NONE means no memory. */
NornTerm norn_quest_fact_intern (NornWorld *world, const NornQuestFact *fact);
/* False if the term is no fact of quests. */
bool norn_quest_fact_read (const NornWorld *world, NornTerm term, NornQuestFact *out_fact);
bool norn_quest_facts_equal (const NornQuestbook *book, const NornQuestFact *a,
                             const NornQuestFact *b);

/* The first of a fact's objects that a quest does not list, or NORN_NONE. */
uint32_t norn_quest_find_stranger (const NornQuestbook *book, const NornQuest *quest,
                                   const NornQuestFact *fact);
/* The first of `atoms` that is this fact under `objects`, or NULL. */
const NornAtom *norn_atoms_find (const NornQuestbook *book, NornRange atoms,
                                 const uint32_t *objects, const NornQuestFact *fact);
/* With a `quest`, a condition about an object that it does not list is never met. */
bool norn_atoms_hold (const NornWorld *world, NornRange atoms, const uint32_t *objects,
                      const NornQuest *quest);

/* The condition by which a plan needs a fact to hold, or not to, without itself seeing to that; or
 * NULL. `out_index` is its step, or the plan's length for the goal. */
const NornAtom *norn_plan_find_need (const NornWorld *world, NornPlan plan, NornRange goal,
                                     const NornQuestFact *fact, bool is_negated,
                                     uint32_t *out_index);

/* Appends a fact to a list of words (solver.h). */
bool norn_words_add_fact (const NornWorld *world, NornIndices *words, const NornQuestFact *fact);
/* Appends the facts of `store` that a quest's plans can depend on. */
bool norn_words_add_view (const NornWorld *world, NornIndices *words, const NornStore *store,
                          uint32_t quest);
