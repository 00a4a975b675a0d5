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

bool
norn_quest_visit_facts (const NornQuestbook *book, const NornQuest *quest, NornQuestFact *fact,
                        uint32_t fields, NornFactVisitor visit, void *data)
{
  NornRange types = book->relations.at[fact->relation].fields;
  uint32_t field = 0;

  while (field < norn_range_length (types) && !(fields >> field & 1))
    field++;
  if (field == norn_range_length (types))
    return visit (data, fact);
  for (uint32_t i = quest->objects.start; i < quest->objects.end; i++)
    {
      fact->objects[field] = book->indices.at[i];
      if (norn_object_has_type (book, fact->objects[field], book->indices.at[types.start + field])
          && !norn_quest_visit_facts (book, quest, fact, fields & (fields - 1), visit, data))
        return false;
    }
  return true;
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
  for (uint32_t i = 0; ok && i < book->actions.count && !book->actions.at[i].is_wait; i++)
    ok = add_name (allocator, book, NORN_DECLARED_ACTION, i, &book->actions.at[i].declared);
  for (uint32_t i = 0; ok && i < book->quests.count; i++)
    ok = add_name (allocator, book, NORN_DECLARED_QUEST, i, &book->quests.at[i].declared);
  return ok;
}

/* The first pass measures the book's lists, and the second fills them. */
typedef struct
{
  NornQuestbook *book;
  uint32_t *last_reader, *last_watcher; /* by relation and by object, plus one */
  uint32_t quest;
  bool fills;
} ReaderPass;

static void
add_to_list (const ReaderPass *pass, NornRange *list, uint32_t item)
{
  if (pass->fills)
    pass->book->indices.at[list->end] = item;
  list->end++;
}

static void
read_atoms (ReaderPass *pass, NornRange atoms)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      uint32_t relation = pass->book->atoms.at[i].relation;

      if (pass->last_reader[relation] == pass->quest + 1)
        continue;
      pass->last_reader[relation] = pass->quest + 1;
      add_to_list (pass, &pass->book->readers.at[relation], pass->quest);
      add_to_list (pass, &pass->book->reads.at[pass->quest], relation);
    }
}

static void
watch_objects (ReaderPass *pass, NornRange objects)
{
  for (uint32_t i = objects.start; i < objects.end; i++)
    {
      uint32_t object = pass->book->indices.at[i];

      if (pass->last_watcher[object] != pass->quest + 1)
        add_to_list (pass, &pass->book->watchers.at[object], pass->quest);
      pass->last_watcher[object] = pass->quest + 1;
    }
}

/* These may be about objects that the quest does not list. */
static void
watch_atoms (ReaderPass *pass, NornRange atoms)
{
  read_atoms (pass, atoms);
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      const NornAtom *atom = &pass->book->atoms.at[i];
      uint32_t arity = norn_relation_arity (pass->book, atom->relation);

      watch_objects (pass, (NornRange){ atom->arguments, atom->arguments + arity });
    }
}

static void
read_conditions (ReaderPass *pass, const NornQuest *quest)
{
  watch_atoms (pass, quest->preconditions);
  for (uint32_t goal = quest->goals.start; goal < quest->goals.end; goal++)
    watch_atoms (pass, pass->book->goals.at[goal].atoms);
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
      watch_objects (pass, quest->objects);
      for (uint32_t i = quest->actions.start; i < quest->actions.end; i++)
        read_atoms (pass, book->actions.at[book->indices.at[i]].pre);
      for (uint32_t i = quest->waits.start; i < quest->waits.end; i++)
        read_atoms (pass, book->actions.at[i].pre);
      for (uint32_t i = quest->subquests.start; i < quest->subquests.end; i++)
        {
          read_conditions (pass, &book->quests.at[book->indices.at[i]]);
          add_to_list (pass, &book->parents.at[book->indices.at[i]], pass->quest);
        }
    }
}

static bool
run_pass (const NornAllocator *allocator, NornQuestbook *book, bool fills)
{
  NornIndices last = { 0 };

  if (!norn_array_append (allocator, &last, NULL, book->relations.count + book->objects.count + 1))
    return false;
  read_quests (&(ReaderPass){ book, last.at, last.at + book->relations.count, .fills = fills });
  norn_array_free (allocator, &last);
  return true;
}

/* Leaves each measured list empty, at the start of its room. */
static bool
make_room (const NornAllocator *allocator, NornQuestbook *book, NornRanges *lists)
{
  for (uint32_t i = 0; i < lists->count; i++)
    {
      uint32_t start = book->indices.count;

      if (!norn_array_append (allocator, &book->indices, NULL, lists->at[i].end))
        return false;
      lists->at[i] = (NornRange){ start, start };
    }
  return true;
}

static bool
index_readers (const NornAllocator *allocator, NornQuestbook *book)
{
  return norn_array_append (allocator, &book->readers, NULL, book->relations.count)
         && norn_array_append (allocator, &book->watchers, NULL, book->objects.count)
         && norn_array_append (allocator, &book->reads, NULL, book->quests.count)
         && norn_array_append (allocator, &book->parents, NULL, book->quests.count)
         && run_pass (allocator, book, false) && make_room (allocator, book, &book->readers)
         && make_room (allocator, book, &book->watchers)
         && make_room (allocator, book, &book->reads) && make_room (allocator, book, &book->parents)
         && run_pass (allocator, book, true);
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
  norn_arrays_free (allocator, NornQuestbook, book, realms, types, objects, relations, actions,
                    quests, parameters, atoms, commands);
  norn_arrays_free (allocator, NornQuestbook, book, goals, inits, indices, by_name, namesakes,
                    readers, watchers, reads, parents);
}
