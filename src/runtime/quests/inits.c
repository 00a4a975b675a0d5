/* Which actions set a world up. */
#include "runtime/quests/facts.h"

static bool
is_listed (const NornQuestbook *book, uint32_t action)
{
  for (uint32_t quest = 0; quest < book->quests.count; quest++)
    for (NornRange range = book->quests.at[quest].actions; range.start < range.end; range.start++)
      if (book->indices.at[range.start] == action)
        return true;
  return false;
}

bool
norn_action_could_start (const NornProgram *program, uint32_t action)
{
  const NornQuestbook *book = &program->questbook;
  const NornAction *at = &book->actions.at[action];

  for (uint32_t i = at->pre.start; i < at->pre.end; i++)
    if (!book->atoms.at[i].is_negated)
      return false;
  return !at->is_abstract && norn_range_length (at->parameters) == 0
         && norn_range_length (at->add) > 0 && norn_range_length (at->rem) == 0
         && !is_listed (book, action);
}

static bool
adds_most_of (const NornQuestbook *book, uint32_t action, const NornMove *init)
{
  NornRange added = book->actions.at[init->action].add, own = book->actions.at[action].add;
  uint32_t needed = norn_max (norn_range_length (added) / 2, 1) + 1, shared = 0;

  if (norn_action_arity (book, action) > 0 || norn_range_length (own) < needed)
    return false;
  for (uint32_t i = added.start; i < added.end; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], init->objects, &fact);
      shared += norn_atoms_find (book, own, NULL, &fact) != NULL;
    }
  return shared >= needed;
}

static bool
stands_for (const NornProgram *program, uint32_t action, const NornMove *init)
{
  return action == init->action
         || (adds_most_of (&program->questbook, action, init)
             && norn_action_could_start (program, action));
}

bool
norn_action_is_init (const NornWorld *world, uint32_t action)
{
  const NornQuestbook *book = &world->program->questbook;

  for (uint32_t i = 0; i < book->inits.count; i++)
    if (stands_for (world->program, action, &book->inits.at[i].move))
      return true;
  return world->config.has_init && stands_for (world->program, action, &world->config.init);
}
