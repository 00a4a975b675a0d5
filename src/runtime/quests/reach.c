/* What a quest's actions could bring about at best, for explanations. */
#include "runtime/planner/grounder.h"
#include "runtime/quests/solver.h"

#define MAX_GRANTED_WORDS 4000000

typedef struct
{
  const NornAllocator *allocator;
  const NornQuestbook *book;
  NornIndices words;
} Facts;

static bool
add_fact (void *data, const NornQuestFact *fact)
{
  Facts *self = data;

  return self->words.count < MAX_GRANTED_WORDS
         && norn_array_push (self->allocator, &self->words, fact->relation)
         && norn_array_append (self->allocator, &self->words, fact->objects,
                               norn_relation_arity (self->book, fact->relation));
}

static NornStatus
grant_derived (Facts *facts, uint32_t index)
{
  const NornQuestbook *book = facts->book;
  const NornQuest *quest = &book->quests.at[index];

  for (uint32_t i = quest->derives.start; i < quest->derives.end; i++)
    {
      NornQuestFact fact = { book->indices.at[i] };

      if (norn_questbook_lists (book, book->readers.at[fact.relation], index)
          && !norn_quest_visit_facts (book, quest, &fact, UINT32_MAX, add_fact, facts))
        return facts->words.count < MAX_GRANTED_WORDS ? NORN_NO_MEMORY : NORN_PAST_LIMIT;
    }
  return NORN_OK;
}

NornStatus
norn_reach_facts (const NornAllocator *allocator, const NornQuestbook *book, uint32_t quest,
                  int64_t budget, NornIndices *facts)
{
  NornEffort effort = { *allocator, .allowed = budget };
  Facts given = { allocator, book };
  NornIndices reached = { 0 };
  NornGrounder grounder;
  NornStatus status = norn_array_copy (allocator, &given.words, facts)
                          ? grant_derived (&given, quest)
                          : NORN_NO_MEMORY;

  norn_grounder_init (&grounder, &effort, book, quest, (NornRange){ 0 }, &given.words, NULL);
  if (status == NORN_OK)
    status = norn_grounder_reach (&grounder);
  for (uint32_t i = 0; status == NORN_OK && i < grounder.index.facts.count; i++)
    {
      const uint32_t *row = norn_row_set_at (&grounder.index.facts, i);

      if (!norn_array_append (allocator, &reached, row, 1 + norn_relation_arity (book, *row)))
        status = NORN_NO_MEMORY;
    }
  norn_grounder_free (&grounder);
  norn_array_free (allocator, status == NORN_OK ? facts : &reached);
  if (status == NORN_OK)
    *facts = reached;
  return status;
}
