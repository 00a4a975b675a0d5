#include "runtime/story/grammar.h"

#include "runtime/program.h"

void
norn_grammar_free (const NornAllocator *allocator, NornGrammar *grammar)
{
  norn_array_free (allocator, &grammar->words);
  norn_array_free (allocator, &grammar->nodes);
  norn_array_free (allocator, &grammar->rules);
  norn_array_free (allocator, &grammar->texts);
  norn_array_free (allocator, &grammar->symbols);
  norn_array_free (allocator, &grammar->conditions);
  norn_array_free (allocator, &grammar->variables);
  norn_array_free (allocator, &grammar->by_name);
  norn_array_free (allocator, &grammar->by_event);
  norn_array_free (allocator, &grammar->by_outcome);
}

bool
norn_program_has_story (const NornProgram *program)
{
  return program->grammar.by_event.count > 0 || program->grammar.by_outcome.count > 0;
}

NornWording
norn_program_find_symbol (const NornProgram *program, const char *name)
{
  const NornGrammar *grammar = &program->grammar;
  uint32_t symbol =
      norn_grammar_find (&grammar->by_name, norn_catalog_find_symbol (&program->catalog, name));

  return (NornWording){ symbol != NORN_NONE ? grammar->symbols.at[symbol].text : NORN_NONE,
                        NORN_NONE };
}

static bool
touches (NornSpan span, uint32_t file, uint32_t byte)
{
  return span.file == file && span.start <= byte && byte <= span.end;
}

/* The text of the innermost outcome or event at a place that has one. */
static uint32_t
find_text_around (const NornProgram *program, uint32_t file, uint32_t byte)
{
  const NornGrammar *grammar = &program->grammar;

  for (uint32_t i = 0; i < grammar->by_outcome.count; i++)
    if (grammar->by_outcome.at[i] > 0 && touches (program->outcomes.at[i].span, file, byte))
      return grammar->by_outcome.at[i] - 1;
  for (uint32_t i = 0; i < grammar->by_event.count; i++)
    if (touches (program->events.at[i].span, file, byte))
      return grammar->by_event.at[i] - 1;
  return NORN_NONE;
}

NornWording
norn_program_find_wording (const NornProgram *program, uint32_t file, uint32_t byte)
{
  const NornGrammar *grammar = &program->grammar;

  for (uint32_t i = 0; i < grammar->texts.count; i++)
    if (touches (grammar->texts.at[i].span, file, byte))
      {
        NornRange rules = grammar->texts.at[i].rules;

        for (uint32_t rule = rules.start; rule < rules.end; rule++)
          if (touches (grammar->rules.at[rule].whole_span, file, byte))
            return (NornWording){ i, rule };
        return (NornWording){ i, NORN_NONE };
      }
  return (NornWording){ find_text_around (program, file, byte), NORN_NONE };
}
