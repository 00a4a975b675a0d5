#include "compiler/symbols/rename-checks.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/compilation.h"
#include "compiler/names.h"

static char *
name_place (const NornSource *source, guint line)
{
  g_autofree char *name = g_filename_display_basename (norn_source_path (source));

  /* Translators: “rules.ent on line 4”. */
  return g_strdup_printf (_ ("%s on line %u"), name, line);
}

char *
norn_mention_locate (const NornSymbolIndex *index, const NornMention *mention)
{
  return name_place (norn_mention_source (index, mention), norn_mention_span (index, mention).line);
}

static gboolean
refuse_taken (const NornSymbolIndex *index, const NornIndexedSymbol *other, GError **error)
{
  g_autofree char *place = norn_mention_locate (index, &index->mentions[other->definition]);

  return norn_refuse_edit (error, _ ("The name “%s” is already in use, in %s."), other->name,
                           place);
}

gboolean
norn_symbol_can_rename (const NornIndexedSymbol *symbol, GError **error)
{
  if (symbol->is_built_in)
    return norn_refuse_edit (error, _ ("“%s” is one of Norn’s own names."), symbol->name);
  if (symbol->kind == NORN_KIND_OUTCOME
      && symbol->name[strspn (symbol->name, "0123456789")] == '\0')
    return norn_refuse_edit (error, _ ("This outcome is known by its number. Give it a “name”."));
  return TRUE;
}

/* A reader drops what it cannot make out, and a mention may be in that. */
static gboolean
check_legibility (const NornSymbolIndex *index, const NornIndexedSymbol *symbol, GError **error)
{
  g_autofree char *word = g_strndup (symbol->key, strcspn (symbol->key, " "));

  for (guint file = 0; file < index->sources->len; file++)
    {
      const NornSource *source = g_ptr_array_index (index->sources, file);
      g_autofree char *text = NULL, *place = NULL;

      if (index->first_mistakes[file] == 0)
        continue;
      text = g_utf8_casefold (norn_source_text (source), -1);
      place = name_place (source, index->first_mistakes[file]);
      if (norn_source_fault (source, NULL) != NULL || strstr (text, word) != NULL)
        return norn_refuse_edit (
            error, _ ("Mend the mistake in %s first, since it could hide a use of “%s”."), place,
            symbol->name);
    }
  return TRUE;
}

static gboolean
is_number (const char *name)
{
  return name[strspn (name, "-./0123456789")] == '\0';
}

gboolean
norn_rename_check_name (const NornSymbolIndex *index, const NornIndexedSymbol *symbol,
                        const char *name, GError **error)
{
  NornSymbolKind group = norn_symbol_kind_group (symbol->kind);
  g_autofree char *key = norn_name_key (name);

  if (*key == '\0')
    return norn_refuse_edit (error, _ ("Write a new name."));
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    if (g_unichar_iscntrl (g_utf8_get_char (at)))
      return norn_refuse_edit (error, _ ("A name cannot hold line breaks or control characters."));
  if (group == NORN_KIND_OBJECT && (is_number (name) || is_number (symbol->name)))
    return norn_refuse_edit (error, _ ("“%s” is a number to the rules, and not a name."),
                             is_number (name) ? name : symbol->name);
  for (guint i = 0; i < index->n_symbols && group <= NORN_KIND_QUEST; i++)
    {
      const NornIndexedSymbol *other = &index->symbols[i];

      if (other != symbol && norn_symbol_kind_group (other->kind) == group
          && g_str_equal (other->key, key))
        return refuse_taken (index, other, error);
    }
  return check_legibility (index, symbol, error);
}

/* Symbols are numbered by their first mentions, so equal meanings give equal numbers. */
static gboolean
check_mentions (const NornSymbolIndex *old, const NornSymbolIndex *new, const char *name,
                GError **error)
{
  for (guint i = 0; i < old->n_mentions; i++)
    {
      const NornMention *before = &old->mentions[i];
      g_autofree char *place = NULL;

      if (old->n_mentions == new->n_mentions
          && before->symbol
                 == new->mentions[i].symbol &&norn_mention_symbol (old, before)->is_built_in
                 == new->symbols[before->symbol].is_built_in)
        continue;
      if (old->n_mentions != new->n_mentions || before->symbol == new->mentions[i].symbol)
        return norn_refuse_edit (error, _ ("“%s” has a meaning of its own here."), name);
      place = norn_mention_locate (old, before);
      return norn_refuse_edit (
          error, _ ("The name “%s” is already in use, and would change what “%s” means in %s."),
          name, before->name, place);
    }
  return TRUE;
}

gboolean
norn_rename_adds_no_error (GPtrArray *old_sources, const NornPatch *patch, GError **error)
{
  g_autoptr (GPtrArray) sources = norn_patch_apply_to_all (patch, old_sources);
  g_autoptr (NornCompilation) old = norn_compile (old_sources), new = norn_compile (sources);

  for (guint i = 0; new->errors > old->errors &&i < new->diagnostics->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (new->diagnostics, NornDiagnostic, i);
      g_autofree char *place =
          name_place (norn_compilation_source (new, problem->span.file), problem->span.line);

      if (problem->severity == NORN_SEVERITY_ERROR)
        return norn_refuse_edit (error, _ ("That would make an error in %s: %s."), place,
                                 problem->message);
    }
  if (old->program != NULL && new->program != NULL
      && old->program->questbook.inits.count != new->program->questbook.inits.count)
    return norn_refuse_edit (error, _ ("An action named “Init” starts the world. First list the "
                                       "starting actions under “init” in norn.json."));
  return TRUE;
}

gboolean
norn_rename_check_result (NornSymbolIndex *index, const NornPatch *patch, const char *name,
                          GError **error)
{
  g_autoptr (GPtrArray) sources = norn_patch_apply_to_all (patch, index->sources);
  g_autoptr (NornSymbolIndex) result = norn_symbol_index_new (sources);

  return check_mentions (index, result, name, error)
         && norn_rename_adds_no_error (index->sources, patch, error);
}
