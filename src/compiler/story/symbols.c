/* The symbols of a grammar, and what they are linked to. */
#include <glib/gi18n-lib.h>

#include "compiler/names.h"
#include "compiler/story/writing.h"

void
norn_story_file_under (NornBuild *build, NornIndices *index, guint32 key, guint32 item)
{
  if (key >= index->count)
    norn_need_memory (
        norn_array_append (&build->program->allocator, index, NULL, key + 1 - index->count));
  index->at[key] = item + 1;
}

guint32
norn_story_symbol (NornBuild *build, NornSymbol name)
{
  NornGrammar *grammar = &build->program->grammar;

  if (norn_grammar_find (&grammar->by_name, name) == NORN_NONE)
    {
      norn_story_file_under (build, &grammar->by_name, name, grammar->symbols.count);
      norn_story_add (build, symbols, ((NornStorySymbol){ name, NORN_NONE }));
    }
  return norn_grammar_find (&grammar->by_name, name);
}

guint32
norn_story_symbol_named (NornBuild *build, const char *name, gsize length)
{
  g_autofree char *normal = norn_name_normalize (name, (gssize) length);

  return norn_story_symbol (build, norn_build_symbol (build, normal));
}

/* NORN_NONE if there is none. */
static guint32
find_symbol (const NornBuild *build, const char *name)
{
  return norn_grammar_find (&build->program->grammar.by_name,
                            norn_catalog_find_symbol (&build->program->catalog, name));
}

const char *
norn_story_symbol_name (const NornBuild *build, guint32 symbol)
{
  return norn_catalog_text (&build->program->catalog,
                            build->program->grammar.symbols.at[symbol].name);
}

/* From a key to its tag plus one, or to 0 if several have it. */
static GHashTable *
index_tags (const NornBuild *build)
{
  const NornCatalog *catalog = &build->program->catalog;
  GHashTable *tags = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (NornTerm term = 0; term < catalog->terms.count; term++)
    if (norn_catalog_is_tag (catalog, term))
      {
        char *key = norn_name_key (norn_build_name (build, term));

        g_hash_table_insert (tags, key,
                             GUINT_TO_POINTER (g_hash_table_contains (tags, key) ? 0 : term + 1));
      }
  return tags;
}

void
norn_story_link_tags (NornBuild *build)
{
  const NornGrammar *grammar = &build->program->grammar;
  g_autoptr (GHashTable) tags = NULL;

  for (guint32 i = 0; i < grammar->symbols.count; i++)
    {
      NornStorySymbol *symbol = &grammar->symbols.at[i];
      const char *name = norn_story_symbol_name (build, i);
      g_autofree char *key = NULL;

      symbol->tag = norn_catalog_find_relation (&build->program->catalog, name);
      if (symbol->tag != NORN_NONE
          || norn_grammar_text (grammar, 0, NORN_TEXT_OF_SYMBOL, i) != NORN_NONE)
        continue;
      if (tags == NULL)
        tags = index_tags (build);
      key = norn_name_key (name);
      symbol->tag = GPOINTER_TO_UINT (g_hash_table_lookup (tags, key)) - 1;
    }
}

char *
norn_story_name_origin (const NornBuild *build, guint32 ruleset)
{
  if (ruleset == NORN_MAIN)
    return g_strdup (NORN_ORIGIN);
  return g_strconcat (norn_build_text (build, build->program->rulesets.at[ruleset].name),
                      "/" NORN_ORIGIN, NULL);
}

/* The language's own text for a symbol, or NULL. */
static NornStoryText *
find_own_text (NornBuild *build, guint32 language, guint32 symbol)
{
  guint32 text =
      norn_grammar_find (&norn_story_tongue (build, language)->texts[NORN_TEXT_OF_SYMBOL], symbol);

  return text != NORN_NONE ? &build->program->grammar.texts.at[text] : NULL;
}

/* Gives where its words start, plus one; or 0. */
static guint32
keep_joint (NornBuild *build, guint32 language, const char *name)
{
  const NornGrammar *grammar = &build->program->grammar;
  const NornStoryText *text = find_own_text (build, language, find_symbol (build, name));
  NornRange nodes = text != NULL ? norn_story_nodes (grammar, text) : (NornRange){ 0 };
  guint32 start = grammar->words.count;

  if (text == NULL)
    return 0;
  if (norn_range_length (text->rules) != 1 || text->first_plain != text->rules.start
      || norn_range_length (nodes) > 1
      || (nodes.start < nodes.end && grammar->nodes.at[nodes.start].kind != NORN_STORY_WORDS))
    norn_error (&build->diagnostics, norn_story_locate_key (build, text),
                _ ("Give it one string, with the spaces that it needs, such as \" and \"."),
                _ ("“%s” joins a list, so it can only be plain words"), name);
  else if (nodes.start < nodes.end)
    for (NornRange left = grammar->nodes.at[nodes.start].words; left.start < left.end; left.start++)
      {
        char byte = grammar->words.at[left.start];

        norn_story_add (build, words, byte);
      }
  norn_story_add (build, words, '\0');
  return start + 1;
}

void
norn_story_link_built_ins (NornBuild *build)
{
  NornProgram *program = build->program;

  for (guint32 ruleset = 0; ruleset < program->rulesets.count; ruleset++)
    {
      g_autofree char *name = norn_story_name_origin (build, ruleset);
      guint32 symbol = find_symbol (build, name);

      norn_story_file_under (build, &program->grammar.origins, ruleset, symbol);
      for (guint32 language = 0; language < norn_program_count_languages (program); language++)
        if (find_own_text (build, language, symbol) != NULL)
          find_own_text (build, language, symbol)->ruleset = ruleset;
    }
  for (guint32 language = 0; language < norn_program_count_languages (program); language++)
    {
      norn_story_tongue (build, language)->comma = keep_joint (build, language, NORN_COMMA);
      norn_story_tongue (build, language)->conjunction =
          keep_joint (build, language, NORN_CONJUNCTION);
    }
}
