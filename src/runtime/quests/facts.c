#include "runtime/quests/facts.h"

#include <string.h>

/* Returns how many there are. */
static uint32_t
name_objects (const NornQuestbook *book, const NornQuestFact *fact, NornSymbol *out_names)
{
  uint32_t arity = norn_relation_arity (book, fact->relation);

  for (uint32_t i = 0; i < arity; i++)
    out_names[i] = book->objects.at[fact->objects[i]].declared.name;
  return arity;
}

NornTerm
norn_quest_fact_find (const NornWorld *world, const NornQuestFact *fact)
{
  const NornQuestbook *book = &world->program->questbook;
  NornSymbol names[NORN_MAX_PARAMETERS];
  uint32_t arity = name_objects (book, fact, names);

  return norn_catalog_find_fact (world->catalog, book->relations.at[fact->relation].term, names,
                                 arity);
}

NornTerm
norn_quest_fact_intern (NornWorld *world, const NornQuestFact *fact)
{
  const NornQuestbook *book = &world->program->questbook;
  NornSymbol names[NORN_MAX_PARAMETERS];
  uint32_t arity = name_objects (book, fact, names);

  return norn_world_intern_fact (world, book->relations.at[fact->relation].term, names, arity);
}

bool
norn_quest_fact_read (const NornWorld *world, NornTerm term, NornQuestFact *out_fact)
{
  const NornQuestbook *book = &world->program->questbook;
  const NornTermEntry *entry = &world->catalog->terms.at[term];

  out_fact->relation = entry->relation - book->first_term;
  if (entry->kind != NORN_TERM_FACT || out_fact->relation >= book->relations.count)
    return false;
  for (uint32_t i = 0; i < norn_range_length (entry->fields); i++)
    out_fact->objects[i] = norn_questbook_find (
        book, NORN_DECLARED_OBJECT, book->relations.at[out_fact->relation].declared.realm,
        world->catalog->fields.at[entry->fields.start + i]);
  return true;
}

bool
norn_quest_facts_equal (const NornQuestbook *book, const NornQuestFact *a, const NornQuestFact *b)
{
  return a->relation == b->relation
         && memcmp (a->objects, b->objects,
                    norn_relation_arity (book, a->relation) * sizeof *a->objects)
                == 0;
}

uint32_t
norn_quest_find_stranger (const NornQuestbook *book, const NornQuest *quest,
                          const NornQuestFact *fact)
{
  for (uint32_t i = 0; i < norn_relation_arity (book, fact->relation); i++)
    if (fact->objects[i] != NORN_NONE && !norn_quest_lists_object (book, quest, fact->objects[i]))
      return fact->objects[i];
  return NORN_NONE;
}

const NornAtom *
norn_atoms_find (const NornQuestbook *book, NornRange atoms, const uint32_t *objects,
                 const NornQuestFact *fact)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact bound;

      if (book->atoms.at[i].relation != fact->relation)
        continue;
      norn_atom_bind (book, &book->atoms.at[i], objects, &bound);
      if (norn_quest_facts_equal (book, &bound, fact))
        return &book->atoms.at[i];
    }
  return NULL;
}

bool
norn_atoms_hold (const NornWorld *world, NornRange atoms, const uint32_t *objects,
                 const NornQuest *quest)
{
  const NornQuestbook *book = &world->program->questbook;

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], objects, &fact);
      if (norn_world_has_quest_fact (world, &fact) == book->atoms.at[i].is_negated
          || (quest != NULL && norn_quest_find_stranger (book, quest, &fact) != NORN_NONE))
        return false;
    }
  return true;
}

bool
norn_words_add_fact (const NornWorld *world, NornIndices *words, const NornQuestFact *fact)
{
  return norn_array_push (&world->config.allocator, words, fact->relation)
         && norn_array_append (&world->config.allocator, words, fact->objects,
                               norn_relation_arity (&world->program->questbook, fact->relation));
}

static bool
add_by_scanning (const NornWorld *world, NornIndices *words, const NornStore *store,
                 const NornQuest *quest, uint32_t relation)
{
  const NornQuestbook *book = &world->program->questbook;
  NornTerm head = book->relations.at[relation].term;
  NornQuestFact fact = { 0 };

  for (NornTerm term = store->at[head].next; term != head; term = store->at[term].next)
    if (norn_quest_fact_read (world, term, &fact)
        && norn_quest_find_stranger (book, quest, &fact) == NORN_NONE
        && !norn_words_add_fact (world, words, &fact))
      return false;
  return true;
}

/* Looks up each of the `count` facts that the quest's objects can make. */
static bool
add_by_probing (const NornWorld *world, NornIndices *words, const NornStore *store,
                const NornQuest *quest, uint32_t relation, uint32_t count)
{
  const NornQuestbook *book = &world->program->questbook;
  uint32_t objects = norn_range_length (quest->objects);
  NornQuestFact fact = { relation };

  for (uint32_t number = 0; number < count; number++)
    {
      for (uint32_t i = 0, rest = number; i < norn_relation_arity (book, relation);
           i++, rest /= objects)
        fact.objects[i] = book->indices.at[quest->objects.start + rest % objects];
      if (norn_store_holds (store, norn_quest_fact_find (world, &fact))
          && !norn_words_add_fact (world, words, &fact))
        return false;
    }
  return true;
}

bool
norn_words_add_view (const NornWorld *world, NornIndices *words, const NornStore *store,
                     uint32_t quest)
{
  const NornQuestbook *book = &world->program->questbook;
  const NornQuest *viewer = &book->quests.at[quest];

  for (NornRange reads = book->reads.at[quest]; reads.start < reads.end; reads.start++)
    {
      uint32_t relation = book->indices.at[reads.start];
      uint32_t held = store->at[book->relations.at[relation].term].count;
      uint64_t possible = 1;

      for (uint32_t i = 0; i < norn_relation_arity (book, relation) && possible < held; i++)
        possible *= norn_range_length (viewer->objects);
      if (!(possible < held
                ? add_by_probing (world, words, store, viewer, relation, (uint32_t) possible)
                : add_by_scanning (world, words, store, viewer, relation)))
        return false;
    }
  return true;
}

bool
norn_world_has_quest_fact (const NornWorld *world, const NornQuestFact *fact)
{
  return norn_store_holds (&world->store, norn_quest_fact_find (world, fact));
}

void
norn_world_visit_quest_facts (const NornWorld *world, uint32_t relation, NornQuestFactVisitor visit,
                              void *data)
{
  NornTerm head = world->program->questbook.relations.at[relation].term;
  NornQuestFact fact = { 0 };

  for (NornTerm term = world->store.at[head].next; term != head; term = world->store.at[term].next)
    if (norn_quest_fact_read (world, term, &fact))
      visit (data, &fact, true);
}

void
norn_world_visit_quest_changes (const NornWorld *world, NornPlace place, NornQuestFactVisitor visit,
                                void *data)
{
  NornStepView step =
      place.step > 0 ? norn_history_step (&world->history, place) : (NornStepView){ .count = 0 };

  for (uint32_t i = 0; i < step.count; i++)
    {
      NornQuestFact fact = { 0 };

      if (norn_quest_fact_read (world, step.changes[i].fact, &fact))
        visit (data, &fact, step.changes[i].copies > 0);
    }
}
