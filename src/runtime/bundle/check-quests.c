/* The lists in a questbook's `indices` are of the right things, and no quest is its own subquest.
 */
#include "runtime/bundle/check.h"

static bool
check_list (const NornQuestbook *book, NornRange list, uint32_t count, bool ascends)
{
  for (uint32_t i = list.start; i < list.end; i++)
    if (book->indices.at[i] >= count
        || (ascends && i > list.start && book->indices.at[i] <= book->indices.at[i - 1]))
      return false;
  return true;
}

static bool
is_object_of (const NornQuestbook *book, uint32_t object, uint32_t realm)
{
  return object < book->objects.count && book->objects.at[object].declared.realm == realm;
}

static bool
check_atom (const NornQuestbook *book, const NornAtom *atom, uint32_t realm, uint32_t parameters)
{
  uint32_t arity = norn_relation_arity (book, atom->relation);

  if (book->relations.at[atom->relation].declared.realm != realm
      || arity > book->indices.count - atom->arguments)
    return false;
  for (uint32_t i = 0; i < arity; i++)
    {
      uint32_t argument = book->indices.at[atom->arguments + i];

      if (argument & NORN_PARAMETER ? (argument & ~NORN_PARAMETER) >= parameters
                                    : !is_object_of (book, argument, realm))
        return false;
    }
  return true;
}

static bool
check_atoms (const NornQuestbook *book, NornRange atoms, uint32_t realm, uint32_t parameters,
             bool is_condition)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    if ((book->atoms.at[i].is_negated && !is_condition)
        || !check_atom (book, &book->atoms.at[i], realm, parameters))
      return false;
  return true;
}

static bool
has_goal (const NornQuestbook *book, uint32_t quest, uint32_t goal)
{
  return quest != NORN_NONE ? goal < norn_range_length (book->quests.at[quest].goals) : goal == 0;
}

static bool
check_action (const NornQuestbook *book, uint32_t index)
{
  const NornAction *action = &book->actions.at[index];
  uint32_t realm = action->declared.realm, arity = norn_action_arity (book, index);

  if (action->is_wait ? !action->is_abstract || arity > 0 || action->commands.end > 0
                            || norn_range_length (action->pre) != 1 || action->rem.end > 0
                            || norn_range_length (action->add) != 1
                      : index > 0 && action[-1].is_wait)
    return false;
  return arity <= NORN_MAX_PARAMETERS && check_atoms (book, action->pre, realm, arity, true)
         && check_atoms (book, action->rem, realm, arity, false)
         && check_atoms (book, action->add, realm, arity, false);
}

static bool
check_declarations (const NornQuestbook *book)
{
  bool is_sound = true;

  for (uint32_t i = 0; i < book->objects.count && is_sound; i++)
    is_sound = check_list (book, book->objects.at[i].types, book->types.count, true);
  for (uint32_t i = 0; i < book->parameters.count && is_sound; i++)
    is_sound = check_list (book, book->parameters.at[i].types, book->types.count, false);
  for (uint32_t i = 0; i < book->relations.count && is_sound; i++)
    is_sound = norn_relation_arity (book, i) <= NORN_MAX_PARAMETERS
               && check_list (book, book->relations.at[i].fields, book->types.count, false);
  for (uint32_t i = 0; i < book->commands.count && is_sound; i++)
    is_sound = has_goal (book, book->commands.at[i].quest, book->commands.at[i].goal)
               && has_goal (book, book->commands.at[i].parent, book->commands.at[i].parent_goal);
  for (uint32_t i = 0; i < book->actions.count && is_sound; i++)
    is_sound = check_action (book, i);
  for (uint32_t i = 0; i < book->inits.count && is_sound; i++)
    is_sound = norn_move_is_well_typed (book, &book->inits.at[i].move)
               && !book->actions.at[book->inits.at[i].move.action].is_wait;
  return is_sound;
}

static bool
is_action_of (const NornQuestbook *book, uint32_t action, uint32_t realm, bool is_wait)
{
  return action < book->actions.count && book->actions.at[action].declared.realm == realm
         && book->actions.at[action].is_wait == is_wait;
}

static bool
check_quest (const NornQuestbook *book, const NornQuest *quest)
{
  uint32_t realm = quest->declared.realm;
  bool is_sound = quest->goals.start < quest->goals.end
                  && check_atoms (book, quest->preconditions, realm, 0, true)
                  && check_list (book, quest->objects, book->objects.count, true)
                  && check_list (book, quest->subquests, book->quests.count, false);

  for (uint32_t i = quest->goals.start; i < quest->goals.end && is_sound; i++)
    is_sound = check_atoms (book, book->goals.at[i].atoms, realm, 0, true);
  for (uint32_t i = quest->objects.start; i < quest->objects.end && is_sound; i++)
    is_sound = is_object_of (book, book->indices.at[i], realm);
  for (uint32_t i = quest->actions.start; i < quest->actions.end && is_sound; i++)
    is_sound = is_action_of (book, book->indices.at[i], realm, false);
  for (uint32_t i = quest->waits.start; i < quest->waits.end && is_sound; i++)
    is_sound = is_action_of (book, i, realm, true);
  return is_sound;
}

/* Takes away quests that no other lists, until none is left, or only cycles are. */
static bool
has_no_cycle (const NornQuestbook *book, uint32_t *listings, uint32_t *queue)
{
  const NornQuest *quests = book->quests.at;
  uint32_t queued = 0;

  for (uint32_t quest = 0; quest < book->quests.count; quest++)
    for (uint32_t i = quests[quest].subquests.start; i < quests[quest].subquests.end; i++)
      listings[book->indices.at[i]]++;
  for (uint32_t quest = 0; quest < book->quests.count; quest++)
    if (listings[quest] == 0)
      queue[queued++] = quest;
    else if (quests[quest].is_main)
      return false;
  for (uint32_t next = 0; next < queued; next++)
    for (NornRange left = quests[queue[next]].subquests; left.start < left.end; left.start++)
      if (--listings[book->indices.at[left.start]] == 0)
        queue[queued++] = book->indices.at[left.start];
  return queued == book->quests.count;
}

bool
norn_check_quests (const NornQuestbook *book, uint32_t *marks)
{
  if (!check_declarations (book))
    return false;
  for (uint32_t i = 0; i < book->quests.count; i++)
    if (!check_quest (book, &book->quests.at[i]))
      return false;
  return has_no_cycle (book, marks, marks + book->quests.count);
}

static bool
is_found (const NornQuestbook *book, NornDeclaredKind kind, uint32_t index,
          const NornDeclaration *declared)
{
  return norn_questbook_find (book, kind, declared->realm, declared->name) == index;
}

/* Facts, moves and saves go by names, so no two things of one kind and realm share one. */
bool
norn_check_sealed_quests (const NornQuestbook *book)
{
  bool is_sound = true;

  for (uint32_t i = 0; i < book->relations.count && is_sound; i++)
    is_sound = book->relations.at[i].term == book->first_term + i;
  for (uint32_t i = 0; i < book->objects.count && is_sound; i++)
    is_sound = is_found (book, NORN_DECLARED_OBJECT, i, &book->objects.at[i].declared);
  for (uint32_t i = 0; i < book->actions.count && is_sound; i++)
    is_sound = book->actions.at[i].is_wait
               || is_found (book, NORN_DECLARED_ACTION, i, &book->actions.at[i].declared);
  for (uint32_t i = 0; i < book->quests.count && is_sound; i++)
    is_sound = is_found (book, NORN_DECLARED_QUEST, i, &book->quests.at[i].declared);
  return is_sound;
}
