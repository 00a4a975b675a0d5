/* Opens the subquests that an N/A step stands for: those whose preconditions hold now, and one of
 * whose goals would hold after it. */
#include "runtime/quests/outlook.h"
#include "runtime/quests/settler.h"

typedef struct
{
  NornQuestFact fact;
  bool holds;
} Change;

typedef struct
{
  NornSettler *settler;
  NORN_ARRAY (Change) changes; /* that the step would make */
  bool lacks_memory;
} Opener;

static void
note_change (void *data, uint32_t index, const NornQuestFact *fact, bool holds)
{
  Opener *self = data;

  self->lacks_memory |=
      !norn_array_push (self->settler->allocator, &self->changes, ((Change){ *fact, holds }));
}

static bool
would_hold (const Opener *self, const NornQuestFact *fact)
{
  for (uint32_t i = 0; i < self->changes.count; i++)
    if (norn_quest_facts_equal (self->settler->book, &self->changes.at[i].fact, fact))
      return self->changes.at[i].holds;
  return norn_world_has_quest_fact (self->settler->world, fact);
}

static bool
would_meet (const Opener *self, NornRange atoms)
{
  const NornQuestbook *book = self->settler->book;

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], NULL, &fact);
      if (would_hold (self, &fact) == book->atoms.at[i].is_negated)
        return false;
    }
  return true;
}

static bool
would_end (const Opener *self, const NornQuest *subquest)
{
  for (uint32_t goal = subquest->goals.start; goal < subquest->goals.end; goal++)
    if (would_meet (self, self->settler->book->goals.at[goal].atoms))
      return true;
  return false;
}

/* Moves a range of subquests on to the first that is ready to open. False if there is none. */
static bool
find_ready (const NornSettler *self, NornRange *subquests)
{
  for (; subquests->start < subquests->end; subquests->start++)
    {
      uint32_t subquest = self->book->indices.at[subquests->start];

      if (self->saga->standings.at[subquest].status == NORN_QUEST_INACTIVE
          && norn_atoms_hold (self->world, self->book->quests.at[subquest].preconditions, NULL,
                              NULL))
        return true;
    }
  return false;
}

/* One step is looked into at a stretch, since that reads little. */
NornStatus
norn_settler_open_subquests (NornSettler *self)
{
  NornStanding standing = self->saga->standings.at[self->index];
  NornIndices *opened = &self->chapter->opened.quests;
  NornRange subquests = self->quest->subquests;
  int64_t budget = NORN_UNLIMITED;
  Opener opener = { self };

  if (standing.status != NORN_QUEST_REACHABLE
      || !norn_action_delegates (
          &self->book->actions.at[*norn_saga_plan_step (self->saga, standing.plan, 0)])
      || !find_ready (self, &subquests))
    return NORN_OK;
  if (norn_world_visit_prospects (self->world, self->index, (NornPlan){ standing.plan.start, 1 },
                                  &budget, note_change, &opener)
      == NORN_NO_MEMORY)
    opener.lacks_memory = true;
  self->budget -= NORN_UNLIMITED - budget;
  for (; !opener.lacks_memory && find_ready (self, &subquests); subquests.start++)
    {
      uint32_t subquest = self->book->indices.at[subquests.start];

      if (!would_end (&opener, &self->book->quests.at[subquest]))
        continue;
      norn_settler_open_quest (self, subquest, self->index, standing.goal);
      opened->at[opened->count++] = subquest;
    }
  norn_array_free (self->allocator, &opener.changes);
  return opener.lacks_memory ? NORN_NO_MEMORY : NORN_OK;
}
