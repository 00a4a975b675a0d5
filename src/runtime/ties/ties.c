#include "runtime/ties/ties.h"

#include "runtime/program.h"

NornValue
norn_program_constant (const NornProgram *program, NornSymbol name)
{
  NornSymbol spelling =
      name < program->spellings.count ? program->spellings.at[name].as_constant : NORN_NONE;

  return norn_name (spelling != NORN_NONE ? spelling : name);
}

uint32_t
norn_program_object (const NornProgram *program, NornValue value)
{
  const NornIndices *objects = &program->ties.objects;

  return norn_is_name (value) && value >> 2 < objects->count ? objects->at[value >> 2] - 1
                                                             : NORN_NONE;
}

/* A `key` of NORN_NONE is passed over. */
static bool
file_under (NornProgram *program, NornIndices *index, uint32_t key, uint32_t item)
{
  if (key == NORN_NONE)
    return true;
  if (key >= index->count
      && !norn_array_append (&program->allocator, index, NULL, key + 1 - index->count))
    return false;
  index->at[key] = item + 1;
  return true;
}

static bool
index_ties (NornProgram *program)
{
  NornTies *ties = &program->ties;

  ties->quest_status = ties->happened = NORN_NONE;
  for (uint32_t i = 0; i < ties->all.count; i++)
    {
      const NornTie *tie = &ties->all.at[i];

      if (!file_under (program, &ties->by_name, tie->name, i)
          || !file_under (program, &ties->by_tag, tie->tag, i)
          || !file_under (program, &ties->by_quest_relation, tie->quest_relation, i))
        return false;
      if (tie->kind != NORN_TIE_STATED)
        *(tie->kind == NORN_TIE_HAPPENED ? &ties->happened : &ties->quest_status) = tie->relation;
      if (tie->relation != NORN_NONE)
        program->rulebook.relations.all.at[tie->relation].tie = i + 1;
      program->is_joined |= tie->relation != NORN_NONE;
    }
  return true;
}

static bool
index_constants (NornProgram *program)
{
  const NornCatalog *catalog = &program->catalog;
  const NornQuestbook *book = &program->questbook;
  bool ok = true;

  for (NornTerm term = 0; ok && term < catalog->terms.count; term++)
    if (norn_catalog_is_label (catalog, term))
      ok = file_under (program, &program->ties.labels,
                       norn_program_constant (program, norn_catalog_symbol (catalog, term)) >> 2,
                       norn_catalog_symbol (catalog, term));
  for (uint32_t i = 0; ok && i < book->objects.count; i++)
    if (book->objects.at[i].declared.realm == 0)
      ok = file_under (program, &program->ties.objects,
                       norn_program_constant (program, book->objects.at[i].declared.name) >> 2, i);
  return ok;
}

static bool
add_clause_terms (NornProgram *program)
{
  const NornAllocator *allocator = &program->allocator;
  NornCatalog *catalog = &program->catalog;
  NornTerm met = norn_catalog_add_relation (allocator, catalog, NORN_TERM_BOOKKEEPING,
                                            norn_catalog_add_symbol (allocator, catalog, "met"));

  for (uint32_t i = 0; met != NORN_NONE && i < program->ties.clauses.count; i++)
    {
      char text[NORN_NUMBER_TEXT];
      NornSymbol number;

      norn_number_format (norn_whole (i), text);
      number = norn_catalog_add_symbol (allocator, catalog, text);
      program->ties.clauses.at[i].term =
          norn_catalog_add_fact (allocator, catalog, met, &number, 1);
      if (program->ties.clauses.at[i].term == NORN_NONE)
        return false;
    }
  for (uint32_t i = 0; program->ties.clauses.count > 0 && i < program->tests.count; i++)
    if (program->tests.at[i].kind == NORN_TEST_CLAUSE)
      program->tests.at[i].fact = program->ties.clauses.at[program->tests.at[i].clause].term;
  return met != NORN_NONE;
}

bool
norn_ties_seal (NornProgram *program)
{
  program->is_joined = program->ties.clauses.count > 0 || program->doings.count > 0
                       || program->rolls.count > 0 || program->outcomes.count > 0;
  return index_ties (program) && index_constants (program) && add_clause_terms (program);
}

void
norn_ties_free (const NornAllocator *allocator, NornTies *ties)
{
  norn_arrays_free (allocator, NornTies, ties, all, clauses, by_name, by_tag, by_quest_relation,
                    labels, objects);
}
