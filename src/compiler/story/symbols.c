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
      norn_story_add (build, symbols, ((NornStorySymbol){ name, NORN_NONE, NORN_NONE }));
    }
  return norn_grammar_find (&grammar->by_name, name);
}

guint32
norn_story_symbol_named (NornBuild *build, const char *name, gsize length)
{
  g_autofree char *normal = norn_name_normalize (name, (gssize) length);

  return norn_story_symbol (build, norn_build_symbol (build, normal));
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
      if (symbol->tag != NORN_NONE || symbol->text != NORN_NONE)
        continue;
      if (tags == NULL)
        tags = index_tags (build);
      key = norn_name_key (name);
      symbol->tag = GPOINTER_TO_UINT (g_hash_table_lookup (tags, key)) - 1;
    }
}
