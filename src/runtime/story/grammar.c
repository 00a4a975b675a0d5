#include "runtime/story/grammar.h"

#include <string.h>

#include "runtime/program.h"

static void
free_tongue (const NornAllocator *allocator, NornTongue *tongue)
{
  for (NornTextRole role = 0; role < NORN_N_TEXT_ROLES; role++)
    norn_array_free (allocator, &tongue->texts[role]);
}

void
norn_grammar_free (const NornAllocator *allocator, NornGrammar *grammar)
{
  norn_arrays_free (allocator, NornGrammar, grammar, words, nodes, rules, texts, symbols);
  norn_arrays_free (allocator, NornGrammar, grammar, conditions, variables, by_name, origins,
                    parameters);
  free_tongue (allocator, &grammar->sources);
  for (uint32_t i = 0; i < grammar->translations.count; i++)
    free_tongue (allocator, &grammar->translations.at[i]);
  norn_array_free (allocator, &grammar->translations);
}

uint32_t
norn_program_count_languages (const NornProgram *program)
{
  return 1 + program->grammar.translations.count;
}

const char *
norn_program_language_code (const NornProgram *program, uint32_t language)
{
  NornSymbol code = norn_grammar_tongue (&program->grammar, language)->code;

  return language > 0 ? norn_catalog_text (&program->catalog, code) : "";
}

const char *
norn_program_language_name (const NornProgram *program, uint32_t language)
{
  NornSymbol name = norn_grammar_tongue (&program->grammar, language)->name;

  return language > 0 ? norn_catalog_text (&program->catalog, name) : "";
}

bool
norn_program_language_is_model_made (const NornProgram *program, uint32_t language)
{
  return norn_grammar_tongue (&program->grammar, language)->is_model_made;
}

uint32_t
norn_program_find_language (const NornProgram *program, const char *code)
{
  for (uint32_t language = 0; language < norn_program_count_languages (program); language++)
    if (strcmp (norn_program_language_code (program, language), code) == 0)
      return language;
  return NORN_NONE;
}

bool
norn_program_has_story (const NornProgram *program)
{
  for (uint32_t language = 0; language < norn_program_count_languages (program); language++)
    {
      const NornIndices *texts = norn_grammar_tongue (&program->grammar, language)->texts;

      if (texts[NORN_TEXT_OF_EVENT].count > 0 || texts[NORN_TEXT_OF_OUTCOME].count > 0)
        return true;
    }
  return false;
}

NornWording
norn_program_find_symbol (const NornProgram *program, const char *name)
{
  const NornGrammar *grammar = &program->grammar;
  uint32_t symbol =
      norn_grammar_find (&grammar->by_name, norn_catalog_find_symbol (&program->catalog, name));

  return (NornWording){ norn_grammar_text (grammar, 0, NORN_TEXT_OF_SYMBOL, symbol), NORN_NONE };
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
  const NornIndices *of_events = &program->grammar.sources.texts[NORN_TEXT_OF_EVENT];
  const NornIndices *of_outcomes = &program->grammar.sources.texts[NORN_TEXT_OF_OUTCOME];

  for (uint32_t i = 0; i < of_outcomes->count; i++)
    if (of_outcomes->at[i] > 0 && touches (program->outcomes.at[i].span, file, byte))
      return of_outcomes->at[i] - 1;
  for (uint32_t i = 0; i < of_events->count; i++)
    if (touches (program->events.at[i].span, file, byte))
      return of_events->at[i] - 1;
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
