/* Reads a bundle into a new program, checks it, and seals it. Each step runs only if all is well so
 * far. */
#include <string.h>

#include "runtime/bundle/check.h"
#include "runtime/bundle/rows.h"
#include "runtime/rules/dice.h"

/* Leaves room in a value for its tag, and in a fact for its number of fields. */
#define MAX_SYMBOLS (1U << 29)
#define MAX_RELATIONS (1U << 24)

static bool
require (NornLoader *self, bool holds)
{
  return norn_decoder_require (&self->decoder, holds) && !self->decoder.failed;
}

static bool
need (NornLoader *self, bool had_memory)
{
  self->lacks_memory |= !had_memory;
  return require (self, had_memory);
}

static bool
reserve (NornLoader *self, void *array, size_t row_size, uint32_t count)
{
  return require (self, true)
         && need (self, count == 0
                            || norn_array_grow (&self->program->allocator, array, row_size, count));
}

/* Each thing that is counted takes a byte, so a short file cannot ask for much memory. */
static void
load_counts (NornLoader *self)
{
  uint64_t total = 0;

  for (NornSectionName name = 0; name < NORN_N_COUNTS; name++)
    total += self->counts[name] = norn_decode_count (&self->decoder);
  require (self, total <= (size_t) (self->decoder.end - self->decoder.at)
                     && self->counts[NORN_SECTION_RULESETS] > 0
                     && self->counts[NORN_SECTION_FILES] > 0
                     && self->counts[NORN_SECTION_SYMBOLS] < MAX_SYMBOLS
                     && self->counts[NORN_SECTION_RELATIONS] < MAX_RELATIONS);
}

/* UTF-8, which may have NULs. NULL after a failure. */
static const char *
load_letters (NornLoader *self, uint32_t length)
{
  const char *letters = (const char *) norn_decode_bytes (&self->decoder, length);

  return require (self, letters != NULL && norn_is_utf8 (letters, length)) ? letters : NULL;
}

/* Sealing adds a few more, and a term for each of some things. */
static bool
reserve_catalog (NornLoader *self, uint32_t length)
{
  const uint32_t *counts = self->counts, few = 16;
  NornProgram *program = self->program;
  uint32_t terms = counts[NORN_SECTION_TERMS] + counts[NORN_SECTION_EVENTS]
                   + counts[NORN_SECTION_CLAUSES] + counts[NORN_SECTION_QUEST_RELATIONS] + few;

  return need (
      self,
      norn_catalog_reserve_symbols (&program->allocator, &program->catalog,
                                    counts[NORN_SECTION_SYMBOLS] + few, length + few * few)
          && norn_catalog_reserve_terms (&program->allocator, &program->catalog, terms, terms));
}

static void
load_symbols (NornLoader *self)
{
  NornProgram *program = self->program;
  uint32_t length = norn_decode_count (&self->decoder), at = 0;
  const char *letters = load_letters (self, length);

  if (letters == NULL || !require (self, length == 0 || letters[length - 1] == '\0')
      || !reserve_catalog (self, length))
    return;
  for (NornSymbol expected = 0; at < length; expected++)
    {
      uint32_t size = (uint32_t) strlen (letters + at);
      NornSymbol symbol =
          norn_catalog_add_text (&program->allocator, &program->catalog, letters + at, size);

      if (!need (self, symbol != NORN_NONE) || !require (self, symbol == expected))
        return;
      at += size + 1;
    }
  require (self, program->catalog.symbols.count == self->counts[NORN_SECTION_SYMBOLS]);
}

/* Tags and their labels. */
static void
load_terms (NornLoader *self)
{
  const NornAllocator *allocator = &self->program->allocator;
  NornCatalog *catalog = &self->program->catalog;

  for (NornTerm expected = 0; expected < self->counts[NORN_SECTION_TERMS]; expected++)
    {
      NornTerm tag = expected - norn_decode_at_most (&self->decoder, expected), term;
      NornSymbol name = norn_decode_at_most (&self->decoder, MAX_SYMBOLS);

      if (!require (self, name < catalog->symbols.count
                              && (tag == expected || norn_catalog_is_tag (catalog, tag))))
        return;
      term = tag == expected
                 ? norn_catalog_add_relation (allocator, catalog, NORN_TERM_RELATION, name)
                 : norn_catalog_add_fact (allocator, catalog, tag, &name, 1);
      if (!need (self, term != NORN_NONE) || !require (self, term == expected))
        return;
    }
}

static void
load_settings (NornLoader *self)
{
  NornProgram *program = self->program;

  program->settings.name = norn_decode_index (&self->decoder, self->counts[NORN_SECTION_SYMBOLS]);
  program->settings.has_seed = norn_decode_at_most (&self->decoder, 1);
  program->settings.seed = norn_decode_number (&self->decoder);
  program->clock = norn_decode_index (&self->decoder, self->counts[NORN_SECTION_TERMS]);
}

static NornValue
load_value (NornLoader *self)
{
  NornValue value = norn_load_value (self, norn_decode_number (&self->decoder));

  return require (self, value != NORN_ABSENT) ? value : norn_small (0);
}

static NornValue
load_number (NornLoader *self)
{
  uint64_t numerator = norn_decode_word (&self->decoder);
  uint64_t denominator = norn_decode_word (&self->decoder);
  NornNumber number = { (int64_t) numerator, (int64_t) denominator };

  if (!require (self, number.numerator != INT64_MIN && number.denominator > 0)
      || !require (self, norn_number_reduce (number.numerator, number.denominator).denominator
                             == number.denominator))
    return NORN_ABSENT;
  return norn_values_add_number (&self->program->rulebook.values, number);
}

/* `words` is scratch. */
static NornValue
load_dice (NornLoader *self, NornValueKind kind, NornIndices *words)
{
  uint32_t parts = norn_decode_count (&self->decoder);
  NornValue dice;

  words->count = 0;
  if (!need (self, norn_array_append (&self->program->allocator, words, NULL, 1 + parts)))
    return NORN_ABSENT;
  for (uint32_t i = 1; i <= parts; i++)
    words->at[i] = load_value (self);
  dice = norn_dice_restore (&self->program->rulebook.values, kind, words->at, words->count);
  need (self, !self->program->rulebook.values.lacks_memory);
  require (self, norn_is_dice (&self->program->rulebook.values, dice));
  return dice;
}

/* Large numbers, dice, and the names that Entish must quote. Parts come before their wholes. */
static void
load_pool (NornLoader *self)
{
  NornValues *values = &self->program->rulebook.values;
  NornIndices words = { 0 };

  for (uint32_t left = norn_decode_count (&self->decoder); left > 0 && require (self, true); left--)
    {
      NornStoredKind kind = norn_decode_at_most (&self->decoder, NORN_STORED_APPLY);
      NornValue value = kind == NORN_STORED_NUMBER  ? load_number (self)
                        : kind == NORN_STORED_QUOTE ? load_value (self)
                        : kind == NORN_STORED_THROW ? load_dice (self, NORN_VALUE_THROW, &words)
                        : kind == NORN_STORED_SUM   ? load_dice (self, NORN_VALUE_SUM, &words)
                                                    : load_dice (self, NORN_VALUE_APPLY, &words);

      if (kind == NORN_STORED_QUOTE && require (self, norn_is_name (value)))
        norn_values_quote (values, value);
      need (self,
            !values->lacks_memory && norn_array_push (values->allocator, &self->pooled, value));
    }
  norn_array_free (values->allocator, &words);
}

static void
load_words (NornLoader *self)
{
  uint32_t length = self->counts[NORN_SECTION_WORDS];
  const char *letters = load_letters (self, length);

  if (letters != NULL)
    need (self, norn_array_append (&self->program->allocator, &self->program->grammar.words,
                                   letters, length));
}

static void
load_array (NornLoader *self, NornBundleSection section, void *array, uint32_t count)
{
  NornAnyArray any;

  if (!reserve (self, array, section.row_size, count))
    return;
  memcpy (&any, array, sizeof any);
  norn_load_rows (self, section, any.at, any.count = count);
  memcpy (array, &any, sizeof any);
}

static void
load_sections (NornLoader *self)
{
  norn_array_free (&self->program->allocator, &self->program->rulesets);
  for (NornSectionName name = 0; name < NORN_N_SECTIONS; name++)
    {
      NornBundleSection section = norn_bundle_section (name);

      load_array (self, section, (char *) self->program + section.array, self->counts[name]);
    }
}

static void
index_relations (NornLoader *self)
{
  NornRelations *relations = &self->program->rulebook.relations;
  NornValue *past[] = { &relations->past.times, &relations->past.blocks, &relations->past.ends,
                        &relations->past.present };
  uint32_t count = relations->all.count, of_past = 0;

  relations->all.count = 0;
  for (uint32_t i = 0; i < count; i++)
    {
      NornRelation stored = relations->all.at[i];
      uint32_t index = norn_relations_add (&self->program->allocator, relations, stored.name);

      if (!need (self, index != NORN_NONE) || !require (self, index == i))
        return;
      relations->all.at[i] = stored;
      if (stored.is_of_past && of_past < sizeof past / sizeof *past)
        *past[of_past++] = stored.name;
    }
}

static void
load_fact (NornLoader *self, uint32_t *line)
{
  NornRulebook *rulebook = &self->program->rulebook;
  uint32_t index = norn_decode_at_most (&self->decoder, MAX_RELATIONS);
  uint32_t count = norn_decode_at_most (&self->decoder, NORN_MAX_FIELDS), *words;

  if (!require (self, index < rulebook->relations.all.count
                          && norn_relation_takes (&rulebook->relations.all.at[index], count))
      || !need (self, norn_array_reserve (&self->program->allocator, &rulebook->facts,
                                          NORN_FACT_FIELDS + count)))
    return;
  words = rulebook->facts.at + rulebook->facts.count;
  words[NORN_FACT_HEAD] = index * 256 + count;
  words[NORN_FACT_LINE] = *line +=
      norn_unfold_sign ((uint32_t) norn_decode_number (&self->decoder));
  words[NORN_FACT_START] = 0;
  for (uint32_t i = 0; i < count; i++)
    words[NORN_FACT_FIELDS + i] = load_value (self);
  rulebook->facts.count += NORN_FACT_FIELDS + count;
  rulebook->relations.all.at[index].facts++;
}

static void
load_facts (NornLoader *self)
{
  NornRulebook *rulebook = &self->program->rulebook;
  uint32_t line = 0;

  for (uint32_t i = 0; i < rulebook->syntax.statements.count; i++)
    {
      NornStatement *statement = &rulebook->syntax.statements.at[i];

      if (statement->kind != NORN_STATEMENT_FACTS)
        continue;
      statement->facts.start = rulebook->facts.count;
      for (uint32_t left = norn_decode_count (&self->decoder); left > 0 && require (self, true);
           left--)
        load_fact (self, &line);
      statement->facts.end = rulebook->facts.count;
    }
}

static void
load_inits (NornLoader *self)
{
  NornQuestbook *book = &self->program->questbook;

  for (uint32_t i = 0; i < book->inits.count; i++)
    {
      NornMove *move = &book->inits.at[i].move;
      uint32_t arity = norn_action_arity (book, move->action);

      if (require (self, arity <= NORN_MAX_PARAMETERS))
        norn_load_rows (self, norn_bundle_init_objects (), move->objects, arity);
    }
}

static void
load_tongues (NornLoader *self)
{
  NornGrammar *grammar = &self->program->grammar;

  for (uint32_t language = 0; language <= grammar->translations.count; language++)
    {
      NornTongue *tongue =
          language > 0 ? &grammar->translations.at[language - 1] : &grammar->sources;

      for (NornTextRole role = 0; role < NORN_N_TEXT_ROLES; role++)
        load_array (self, norn_bundle_tongue_texts (), &tongue->texts[role],
                    norn_decode_count (&self->decoder));
    }
}

static void
index_story_symbols (NornLoader *self)
{
  NornGrammar *grammar = &self->program->grammar;

  if (grammar->symbols.count > 0
      && need (self, norn_array_append (&self->program->allocator, &grammar->by_name, NULL,
                                        self->counts[NORN_SECTION_SYMBOLS])))
    for (uint32_t i = 0; i < grammar->symbols.count; i++)
      grammar->by_name.at[grammar->symbols.at[i].name] = i + 1;
}

static void
load_files (NornLoader *self)
{
  for (uint32_t i = 0; i < self->counts[NORN_SECTION_FILES] && require (self, true); i++)
    need (self, norn_program_add_file (self->program, norn_decode_text (&self->decoder)));
}

static void
check_and_seal (NornLoader *self)
{
  NornStatus status = NORN_UNREADABLE;

  if (self->decoder.at == self->decoder.end)
    status = norn_program_check_and_seal (self->program);
  need (self, status != NORN_NO_MEMORY);
  require (self, status == NORN_OK);
}

NornStatus
norn_program_load (const void *bytes, size_t size, const NornAllocator *allocator,
                   NornProgram **out_program, NornFlaw *out_flaw)
{
  static void (*const steps[]) (NornLoader *) = {
    load_counts,  load_symbols,        load_terms,      load_settings,  load_pool,
    load_words,   load_sections,       index_relations, load_facts,     load_inits,
    load_tongues, index_story_symbols, load_files,      check_and_seal,
  };
  NornLoader self = { 0 };
  NornStatus status =
      norn_decoder_begin (&self.decoder, &NORN_BUNDLE_FORMAT, bytes, size, out_flaw);

  *out_program = NULL;
  if (status != NORN_OK)
    return status;
  if ((self.program = norn_program_new (allocator)) == NULL)
    return NORN_NO_MEMORY;
  for (size_t i = 0; i < sizeof steps / sizeof *steps && !self.decoder.failed; i++)
    steps[i](&self);
  norn_array_free (&self.program->allocator, &self.pooled);
  status = self.lacks_memory ? NORN_NO_MEMORY : norn_decoder_finish (&self.decoder, out_flaw);
  if (status == NORN_OK)
    *out_program = self.program;
  else
    norn_program_free (self.program);
  return status;
}
