#include "runtime/quests/questbook.h"

bool
norn_object_has_type (const NornQuestbook *book, uint32_t object, uint32_t type)
{
  return norn_questbook_lists (book, book->objects.at[object].types, type);
}

bool
norn_parameter_accepts (const NornQuestbook *book, const NornParameter *parameter, uint32_t object)
{
  for (uint32_t i = parameter->types.start; i < parameter->types.end; i++)
    if (!norn_object_has_type (book, object, book->indices.at[i]))
      return false;
  return true;
}

bool
norn_move_is_well_typed (const NornQuestbook *book, const NornMove *move)
{
  if (move->action >= book->actions.count)
    return false;
  for (uint32_t i = 0; i < norn_action_arity (book, move->action); i++)
    if (move->objects[i] >= book->objects.count
        || !norn_parameter_accepts (
            book, &book->parameters.at[book->actions.at[move->action].parameters.start + i],
            move->objects[i]))
      return false;
  return true;
}

bool
norn_atom_match (const NornQuestbook *book, const NornAtom *atom, const NornQuestFact *fact,
                 NornMove *move, uint64_t *bound)
{
  if (atom->relation != fact->relation)
    return false;
  for (uint32_t i = 0; i < norn_relation_arity (book, atom->relation); i++)
    {
      uint32_t argument = book->indices.at[atom->arguments + i], object = fact->objects[i];
      uint32_t parameter = argument & ~NORN_PARAMETER;

      if (object == NORN_NONE)
        continue;
      if (argument != parameter && !(*bound >> parameter & 1))
        {
          uint32_t first = book->actions.at[move->action].parameters.start;

          if (!norn_parameter_accepts (book, &book->parameters.at[first + parameter], object))
            return false;
          move->objects[parameter] = object;
          *bound |= UINT64_C (1) << parameter;
        }
      if (object != (argument != parameter ? move->objects[parameter] : argument))
        return false;
    }
  return true;
}

bool
norn_quest_lists_object (const NornQuestbook *book, const NornQuest *quest, uint32_t object)
{
  return norn_questbook_lists (book, quest->objects, object);
}

uint32_t
norn_questbook_find (const NornQuestbook *book, NornDeclaredKind kind, uint32_t realm,
                     NornSymbol name)
{
  uint32_t first = NORN_NONE;

  /* The latest comes first. */
  for (uint32_t next = name < book->by_name.count ? book->by_name.at[name] : 0; next > 0;)
    {
      const NornNamesake *namesake = &book->namesakes.at[next - 1];

      if (namesake->kind == kind && (realm == NORN_NONE || namesake->realm == realm))
        first = namesake->index;
      next = namesake->next;
    }
  return first;
}

static bool
add_name (const NornAllocator *allocator, NornQuestbook *book, NornDeclaredKind kind,
          uint32_t index, const NornDeclaration *declared)
{
  NornIndices *by_name = &book->by_name;

  if ((declared->name >= by_name->count
       && !norn_array_append (allocator, by_name, NULL, declared->name + 1 - by_name->count))
      || !norn_array_push (
          allocator, &book->namesakes,
          ((NornNamesake){ kind, index, declared->realm, by_name->at[declared->name] })))
    return false;
  by_name->at[declared->name] = book->namesakes.count;
  return true;
}

static bool
index_names (const NornAllocator *allocator, NornQuestbook *book)
{
  bool ok = true;

  for (uint32_t i = 0; ok && i < book->types.count; i++)
    ok = add_name (allocator, book, NORN_DECLARED_TYPE, i, &book->types.at[i]);
  for (uint32_t i = 0; ok && i < book->objects.count; i++)
    ok = add_name (allocator, book, NORN_DECLARED_OBJECT, i, &book->objects.at[i].declared);
  for (uint32_t i = 0; ok && i < book->relations.count; i++)
    ok = add_name (allocator, book, NORN_DECLARED_RELATION, i, &book->relations.at[i].declared);
  for (uint32_t i = 0; ok && i < book->actions.count; i++)
    ok = add_name (allocator, book, NORN_DECLARED_ACTION, i, &book->actions.at[i].declared);
  for (uint32_t i = 0; ok && i < book->quests.count; i++)
    ok = add_name (allocator, book, NORN_DECLARED_QUEST, i, &book->quests.at[i].declared);
  return ok;
}

/* The first pass counts each relation's readers, and the second lists them. */
typedef struct
{
  NornQuestbook *book;
  uint32_t *last_reader; /* by relation, plus one */
  uint32_t quest;
  bool lists;
} ReaderPass;

static void
read_atoms (ReaderPass *pass, NornRange atoms)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      uint32_t relation = pass->book->atoms.at[i].relation;
      NornRange *readers = &pass->book->readers.at[relation];

      if (pass->last_reader[relation] == pass->quest + 1)
        continue;
      pass->last_reader[relation] = pass->quest + 1;
      if (pass->lists)
        pass->book->indices.at[readers->end] = pass->quest;
      readers->end++;
    }
}

static void
read_conditions (ReaderPass *pass, const NornQuest *quest)
{
  read_atoms (pass, quest->preconditions);
  for (uint32_t goal = quest->goals.start; goal < quest->goals.end; goal++)
    read_atoms (pass, pass->book->goals.at[goal].atoms);
}

/* A quest reads the conditions of its subquests too, since it opens them. */
static void
read_quests (ReaderPass *pass)
{
  const NornQuestbook *book = pass->book;

  for (pass->quest = 0; pass->quest < book->quests.count; pass->quest++)
    {
      const NornQuest *quest = &book->quests.at[pass->quest];

      read_conditions (pass, quest);
      for (uint32_t i = quest->actions.start; i < quest->actions.end; i++)
        read_atoms (pass, book->actions.at[book->indices.at[i]].pre);
      for (uint32_t i = quest->subquests.start; i < quest->subquests.end; i++)
        read_conditions (pass, &book->quests.at[book->indices.at[i]]);
    }
}

static bool
index_readers (const NornAllocator *allocator, NornQuestbook *book)
{
  NornIndices last_reader = { 0 };
  bool ok = norn_array_append (allocator, &last_reader, NULL, book->relations.count)
            && norn_array_append (allocator, &book->readers, NULL, book->relations.count);

  if (ok)
    read_quests (&(ReaderPass){ book, last_reader.at });
  for (uint32_t i = 0; ok && i < book->relations.count; i++)
    {
      uint32_t start = book->indices.count;

      ok = norn_array_append (allocator, &book->indices, NULL, book->readers.at[i].end);
      book->readers.at[i] = (NornRange){ start, start };
      last_reader.at[i] = 0;
    }
  if (ok)
    read_quests (&(ReaderPass){ book, last_reader.at, .lists = true });
  norn_array_free (allocator, &last_reader);
  return ok;
}

bool
norn_questbook_seal (const NornAllocator *allocator, NornQuestbook *book, NornCatalog *catalog)
{
  book->first_term = catalog->terms.count;
  for (uint32_t i = 0; i < book->relations.count; i++)
    {
      NornQuestRelation *relation = &book->relations.at[i];

      relation->term = norn_catalog_add_quest_relation (allocator, catalog, relation->declared.name,
                                                        book->realms.at[relation->declared.realm]);
      if (relation->term == NORN_NONE)
        return false;
    }
  return index_names (allocator, book) && index_readers (allocator, book);
}

void
norn_questbook_free (const NornAllocator *allocator, NornQuestbook *book)
{
  norn_array_free (allocator, &book->realms);
  norn_array_free (allocator, &book->types);
  norn_array_free (allocator, &book->objects);
  norn_array_free (allocator, &book->relations);
  norn_array_free (allocator, &book->actions);
  norn_array_free (allocator, &book->quests);
  norn_array_free (allocator, &book->parameters);
  norn_array_free (allocator, &book->atoms);
  norn_array_free (allocator, &book->commands);
  norn_array_free (allocator, &book->goals);
  norn_array_free (allocator, &book->inits);
  norn_array_free (allocator, &book->indices);
  norn_array_free (allocator, &book->by_name);
  norn_array_free (allocator, &book->namesakes);
  norn_array_free (allocator, &book->readers);
}
