#include "compiler/symbols/rename.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/histories/pin-names.h"
#include "compiler/names.h"
#include "compiler/rules/lexer.h"
#include "compiler/symbols/rename-checks.h"
#include "compiler/symbols/spelling.h"

typedef struct
{
  const NornSymbolIndex *index;
  const NornIndexedSymbol *symbol;
  const NornMention *chosen;
  const char *name;
  gboolean is_variable;  /* a text must call it what its clause does */
  GHashTable *spellings; /* from each old one to a new one */
  NornRename *result;
} Renamer;

static const NornMention *
get_mention (const Renamer *self, guint number)
{
  return &self->index->mentions[self->symbol->mentions[number]];
}

/* Such a mention has whatever spelling it copies from another. */
static gboolean
is_echo (const NornMention *mention)
{
  return mention->notation >= NORN_NOTATION_TRACERY;
}

static NornSpellingRule
find_rule (const Renamer *self, const NornMention *at)
{
  NornSpellingRule rule = norn_spelling_rule (at->kind, at->notation);

  if (self->is_variable && (at->kind >= NORN_KIND_GRAMMAR || at->notation == NORN_NOTATION_TRACERY))
    return NORN_SPELL_VARIABLE;
  return rule == NORN_SPELL_CONSTANT && !norn_is_bare_constant (at->name) ? NORN_SPELL_FREELY
                                                                          : rule;
}

static char *
respell (const Renamer *self, const NornMention *at)
{
  NornSpellingRule rule = find_rule (self, at);
  const char *copied = is_echo (at) ? g_hash_table_lookup (self->spellings, at->name) : NULL;
  gboolean is_as_typed = at->name == self->chosen->name
                         || (rule <= NORN_SPELL_LABEL && !is_echo (at) && !at->is_quoted
                             && strchr (self->name, ' ') != NULL);
  char *spelling;

  if (copied != NULL && norn_spelling_allows (rule, copied))
    return g_strdup (copied);
  if (is_as_typed && norn_spelling_allows (rule, self->name))
    return g_strdup (self->name);
  spelling = norn_spell (rule, self->name, at->name);
  /* In quotes, a constant can be anything. */
  return spelling == NULL && rule == NORN_SPELL_CONSTANT ? g_strdup (self->name) : spelling;
}

static gboolean
refuse_spelling (const Renamer *self, const NornMention *at, GError **error)
{
  g_autofree char *place = norn_mention_locate (self->index, at);

  return norn_refuse_edit (
      error,
      find_rule (self, at) == NORN_SPELL_LABEL
          ? _ ("“%s” cannot be written in %s: a label cannot hold “;”, or begin with +, -, ! or =.")
          : _ ("“%s” cannot be written in %s. Begin with a letter, and use only letters, digits, "
               "spaces and underscores."),
      self->name, place);
}

static void
note_spelling (Renamer *self, const NornMention *at, const char *spelling)
{
  NornRenaming *renaming = self->result->renaming;
  NornDialect dialect = norn_mention_dialect (at);

  if (!g_hash_table_contains (self->spellings, at->name))
    g_hash_table_insert (self->spellings, (gpointer) at->name, g_strdup (spelling));
  if (renaming->before[dialect] == NULL && !is_echo (at))
    {
      renaming->before[dialect] = g_strdup (at->name);
      renaming->after[dialect] = g_strdup (spelling);
    }
}

static gboolean
replace_mentions (Renamer *self, GError **error)
{
  const NornMention *definition = &self->index->mentions[self->symbol->definition];
  g_autofree char *first = NULL;

  if ((first = respell (self, definition)) == NULL)
    return refuse_spelling (self, definition, error);
  note_spelling (self, definition, first);
  for (int echoes = 0; echoes < 2; echoes++)
    for (guint i = 0; i < self->symbol->count; i++)
      {
        const NornMention *at = get_mention (self, i);
        g_autofree char *spelling = NULL, *text = NULL;

        /* The first pass only learns the spellings. */
        if (is_echo (at) && !echoes)
          continue;
        if ((spelling = respell (self, at)) == NULL)
          return refuse_spelling (self, at, error);
        note_spelling (self, at, spelling);
        if (!echoes || g_str_equal (spelling, at->name))
          continue;
        text = norn_mention_write (at, spelling);
        norn_patch_replace (self->result->patch, norn_mention_source (self->index, at), at->start,
                            at->end, text);
      }
  return TRUE;
}

/* The rules have a name for what only another language writes. */
static char *
spell_for_rules (NornSymbolKind group, const char *name)
{
  char *spelling =
      (group == NORN_KIND_VARIABLE ? norn_name_as_relation : norn_name_as_constant) (name);

  return spelling != NULL ? spelling : g_strdup (name);
}

/* Whether a save or a history could hold it. */
static gboolean
is_stored (NornSymbolKind kind)
{
  return kind <= NORN_KIND_OUTCOME || kind == NORN_KIND_WORLD;
}

static gboolean
finish (Renamer *self, NornSymbolIndex *index, const char *folder, GError **error)
{
  NornRename *result = self->result;
  const char *old_name = self->symbol->name;
  const char *name = g_hash_table_lookup (self->spellings, old_name);

  if (norn_patch_is_empty (result->patch))
    return norn_refuse_edit (error, _ ("“%s” is its name already."), self->chosen->name);
  if (result->renaming->before[NORN_IN_RULES] == NULL)
    {
      result->renaming->before[NORN_IN_RULES] = spell_for_rules (result->renaming->group, old_name);
      result->renaming->after[NORN_IN_RULES] = spell_for_rules (result->renaming->group, name);
    }
  norn_pins_rename (index, self->symbol, result->renaming, result->patch);
  if (!norn_rename_check_result (index, result->patch, self->name, error))
    return FALSE;
  if (folder == NULL || !is_stored (self->symbol->kind) || g_str_equal (name, old_name))
    return TRUE;
  result->is_recorded = norn_symbol_is_saved (index, self->symbol);
  return norn_rename_record (index, folder, old_name, name, result, error);
}

NornRename *
norn_rename_new (NornSymbolIndex *index, const NornMention *mention, const char *name,
                 const char *folder, GError **error)
{
  g_autoptr (NornRename) result = g_new0 (NornRename, 1);
  g_autoptr (GHashTable) spellings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree char *normal = g_strstrip (norn_name_normalize (name, -1));
  Renamer self = { index, norn_mention_symbol (index, mention), mention, normal, FALSE, spellings,
                   result };

  result->patch = norn_patch_new ();
  result->renaming = g_new0 (NornRenaming, 1);
  result->renaming->group = norn_symbol_kind_group (self.symbol->kind);
  for (guint i = 0; i < self.symbol->count; i++)
    self.is_variable |=
        norn_spelling_rule (get_mention (&self, i)->kind, get_mention (&self, i)->notation)
        == NORN_SPELL_VARIABLE;
  return norn_symbol_can_rename (self.symbol, error)
                 && norn_rename_check_name (index, self.symbol, normal, error)
                 && replace_mentions (&self, error) && finish (&self, index, folder, error)
             ? g_steal_pointer (&result)
             : NULL;
}

NornRename *
norn_rename_from_patch (GPtrArray *sources, NornPatch *patch, const char *folder, GError **error)
{
  const NornFilePatch *own = g_ptr_array_index (patch->files, 0);
  guint file = norn_sources_find (sources, own->path);
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sources);
  const NornMention *mention =
      file != NORN_NONE ? norn_symbol_index_at (index, file, patch->rename.byte) : NULL;
  g_autoptr (GError) refusal = NULL;
  NornRename *rename;

  if (mention != NULL)
    {
      const NornIndexedSymbol *symbol = norn_mention_symbol (index, mention);

      if ((rename = norn_rename_new (index, mention, patch->rename.name, folder, &refusal)) != NULL)
        return rename;
      if (symbol->count > 1 || symbol->is_built_in
          || !norn_rename_adds_no_error (sources, patch, NULL))
        {
          g_propagate_error (error, g_steal_pointer (&refusal));
          return NULL;
        }
    }
  rename = g_new0 (NornRename, 1);
  rename->patch = norn_patch_ref (patch);
  return rename;
}

void
norn_rename_free (NornRename *rename)
{
  norn_patch_free (rename->patch);
  g_clear_pointer (&rename->renaming, norn_renaming_free);
  g_free (rename);
}

/* A symbol is of each kind that it is mentioned as. */
static const NornMention *
match_symbol (const NornSymbolIndex *index, const NornIndexedSymbol *symbol, const char *name,
              NornSymbolKind kind)
{
  const NornMention *found = &index->mentions[symbol->definition];
  gboolean has_kind = kind == NORN_N_KINDS;

  g_assert (index->mentions != NULL);
  for (guint i = 0; i < symbol->count; i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];

      has_kind |= at->kind == kind;
      if (g_str_equal (at->name, name) && !g_str_equal (found->name, name))
        found = at;
    }
  return has_kind ? found : NULL;
}

GPtrArray *
norn_symbol_index_look_up (const NornSymbolIndex *index, const char *name, NornSymbolKind kind)
{
  g_autofree char *normal = norn_name_normalize (name, -1), *key = norn_name_key (normal);
  GPtrArray *found = g_ptr_array_new ();
  guint best = G_MAXUINT;

  for (guint i = 0; i < index->n_symbols; i++)
    {
      const NornIndexedSymbol *symbol = &index->symbols[i];
      const NornMention *at =
          g_str_equal (symbol->key, key) ? match_symbol (index, symbol, normal, kind) : NULL;
      guint rank;

      if (at == NULL)
        continue;
      rank = 2 * (symbol->kind == NORN_KIND_LOCAL) + !g_str_equal (at->name, normal);
      if (rank < best)
        g_ptr_array_set_size (found, 0);
      if (rank <= best)
        g_ptr_array_add (found, (gpointer) at);
      best = MIN (best, rank);
    }
  return found;
}
