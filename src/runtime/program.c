#include "runtime/program.h"

#include <string.h>

NornProgram *
norn_program_new (const NornAllocator *allocator)
{
  NornAllocator chosen = allocator != NULL ? *allocator : (NornAllocator){ 0 };
  NornProgram *program = norn_allocate (&chosen, sizeof *program);

  if (program == NULL)
    return NULL;
  program->allocator = chosen;
  program->rulebook.values = (NornValues){ &program->allocator, &program->catalog };
  program->clock = program->settings.name = NORN_NONE;
  if (norn_array_append (&chosen, &program->rulesets, NULL, 1))
    return program;
  norn_release (&chosen, program, sizeof *program);
  return NULL;
}

bool
norn_program_add_file (NornProgram *program, const char *name)
{
  NornSymbol symbol;

  if (program->files.count == 0)
    {
      program->stated.symbols = program->catalog.symbols.count;
      program->stated.terms = program->catalog.terms.count;
      program->stated.quest_indices = program->questbook.indices.count;
    }
  symbol = norn_catalog_add_symbol (&program->allocator, &program->catalog, name);
  return symbol != NORN_NONE && norn_array_push (&program->allocator, &program->files, symbol);
}

NornStatus
norn_program_seal (NornProgram *program)
{
  const NornAllocator *allocator = &program->allocator;
  NornCatalog *catalog = &program->catalog;
  NornSymbol name = norn_catalog_add_symbol (allocator, catalog, "occurred");
  NornTerm occurred = norn_catalog_add_relation (allocator, catalog, NORN_TERM_BOOKKEEPING, name);

  if (occurred == NORN_NONE || !norn_questbook_seal (allocator, &program->questbook, catalog)
      || !norn_ties_seal (program) || !norn_sway_seal (program)
      || !norn_array_append (allocator, &program->event_by_name, NULL, catalog->symbols.count))
    return NORN_NO_MEMORY;
  memset (program->event_by_name.at, 0xff, catalog->symbols.count * sizeof (uint32_t));

  for (uint32_t i = 0; i < program->events.count; i++)
    {
      NornEvent *event = &program->events.at[i];

      program->event_by_name.at[event->name] = i;
      event->mark = norn_catalog_add_fact (allocator, catalog, occurred, &event->name, 1);
      if (event->mark == NORN_NONE)
        return NORN_NO_MEMORY;
    }
  return norn_rulesets_seal (program) ? NORN_OK : NORN_NO_MEMORY;
}

void
norn_program_free (NornProgram *program)
{
  NornAllocator allocator;

  if (program == NULL)
    return;
  allocator = program->allocator;
  norn_catalog_free (&allocator, &program->catalog);
  norn_arrays_free (&allocator, NornProgram, program, files, events, tests, influences, effects,
                    starting_state);
  norn_arrays_free (&allocator, NornProgram, program, spellings, outcomes, doings, variables,
                    rolls);
  norn_syntax_free (&allocator, &program->phrases);
  norn_ties_free (&allocator, &program->ties);
  norn_grammar_free (&allocator, &program->grammar);
  norn_array_free (&allocator, &program->settings.renamed);
  norn_sway_free (&allocator, &program->sway);
  norn_array_free (&allocator, &program->event_by_name);
  norn_rulesets_free (program);
  norn_array_free (&allocator, &program->params);
  norn_syntax_free (&allocator, &program->rulebook.syntax);
  norn_values_free (&program->rulebook.values);
  norn_relations_free (&allocator, &program->rulebook.relations);
  norn_array_free (&allocator, &program->rulebook.facts);
  norn_questbook_free (&allocator, &program->questbook);
  norn_release (&allocator, program, sizeof *program);
}

bool
norn_program_is_joined (const NornProgram *program)
{
  return program->is_joined;
}

uint32_t
norn_program_count_events (const NornProgram *program)
{
  return program->events.count;
}

const char *
norn_program_event_name (const NornProgram *program, uint32_t event)
{
  return norn_catalog_text (&program->catalog, program->events.at[event].name);
}

NornEventTrigger
norn_program_event_trigger (const NornProgram *program, uint32_t event)
{
  return program->events.at[event].trigger;
}

uint32_t
norn_program_count_params (const NornProgram *program, uint32_t event)
{
  return norn_range_length (program->events.at[event].params);
}

const char *
norn_program_param_name (const NornProgram *program, uint32_t event, uint32_t param)
{
  const NornEvent *own = &program->events.at[event];
  uint32_t place = program->params.at[own->params.start + param];

  return norn_name_text (&program->rulebook.values,
                         program->variables.at[own->variables.start + place]);
}

uint32_t
norn_program_find_event (const NornProgram *program, const char *name)
{
  NornSymbol symbol = norn_catalog_find_symbol (&program->catalog, name);

  return symbol < program->event_by_name.count ? program->event_by_name.at[symbol] : NORN_NONE;
}

uint32_t
norn_program_follow_event (const NornProgram *program, const NornProgram *earlier, uint32_t event)
{
  uint32_t namesake;

  if (event >= earlier->events.count)
    return NORN_NONE;
  namesake = norn_program_find_event (program, norn_program_event_name (earlier, event));
  if (namesake != NORN_NONE || program->events.count != earlier->events.count)
    return namesake;
  return norn_program_find_event (earlier, norn_program_event_name (program, event)) == NORN_NONE
             ? event
             : NORN_NONE;
}

const char *
norn_program_file_name (const NornProgram *program, uint32_t file)
{
  return norn_catalog_text (&program->catalog, program->files.at[file]);
}

bool
norn_test_holds (const NornTest *test, const NornStore *store, NornLens lens)
{
  NornDemand demands[2];
  uint32_t count = norn_test_demands (test, demands);

  for (uint32_t i = 0; i < count; i++)
    if (norn_store_holds (store, norn_lens_term (lens, demands[i].term)) != demands[i].holds)
      return false;
  return true;
}

bool
norn_tests_hold (const NornProgram *program, NornRange tests, const NornStore *store, NornLens lens)
{
  for (uint32_t i = tests.start; i < tests.end; i++)
    if (!norn_test_holds (&program->tests.at[i], store, lens))
      return false;
  return true;
}

double
norn_event_weight (const NornProgram *program, const NornEvent *event, const NornStore *store,
                   NornLens lens)
{
  double weight = event->weight;

  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    if (norn_tests_hold (program, program->influences.at[i].tests, store, lens))
      weight += program->influences.at[i].weight;
  return weight;
}
