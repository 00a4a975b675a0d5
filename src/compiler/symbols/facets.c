#include "compiler/symbols/facets.h"

#include <glib/gi18n-lib.h>

#include "compiler/symbols/spelling.h"

/* Of other mentions between two parts of one: a parameter's types, or a computed field. */
#define MAX_GAP 16

const NornMention *
norn_symbol_find_declaration (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  const NornMention *at = &index->mentions[symbol->definition];

  return at->notation == NORN_NOTATION_QUEST && at->role == NORN_MENTION_DEFINES ? at : NULL;
}

static gboolean
have_one_owner (const NornSymbolIndex *index, const NornMention *one, const NornMention *other)
{
  return one->owner != NORN_NONE && other->owner != NORN_NONE
         && index->mentions[one->owner].symbol == index->mentions[other->owner].symbol;
}

const NornMention *
norn_mention_find_definition (const NornSymbolIndex *index, const NornMention *mention)
{
  const NornIndexedSymbol *symbol = norn_mention_symbol (index, mention);
  const NornMention *definition = &index->mentions[symbol->definition];

  for (guint i = 0; i < symbol->count; i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];

      if (mention->role == NORN_MENTION_DEFINES
              ? at > mention && at->role == NORN_MENTION_DEFINES
              : symbol->kind == NORN_KIND_LABEL && at->role <= NORN_MENTION_SETS
                    && have_one_owner (index, at, mention))
        return at;
    }
  return definition;
}

const char *
norn_mention_describe_role (const NornMention *mention)
{
  static const char *const roles[] = {
    [NORN_MENTION_DEFINES] = N_ ("defines"), [NORN_MENTION_SETS] = N_ ("sets"),
    [NORN_MENTION_REMOVES] = N_ ("removes"), [NORN_MENTION_READS] = N_ ("reads"),
    [NORN_MENTION_TELLS] = N_ ("tells"),
  };

  return _ (roles[mention->role]);
}

const NornMention *
norn_mention_next_part (const NornSymbolIndex *index, const NornMention *whole,
                        const NornMention *part)
{
  const NornMention *end = index->mentions + index->n_mentions;
  const NornMention *at = part != NULL ? part : whole;

  for (guint gap = 0; ++at < end && gap < MAX_GAP; gap++)
    if (norn_mention_owner (index, at) == whole)
      return at;
  return NULL;
}

const NornMention *
norn_mention_find_wanted_type (const NornSymbolIndex *index, const NornMention *argument)
{
  const NornMention *owner = norn_mention_owner (index, argument), *field = NULL;
  const NornMention *declaration =
      owner != NULL ? norn_symbol_find_declaration (index, norn_mention_symbol (index, owner))
                    : NULL;

  while (declaration != NULL
         && (field = norn_mention_next_part (index, declaration, field)) != NULL)
    if (field->field == argument->field && field->kind != NORN_KIND_GROUP)
      return field->kind == NORN_KIND_TYPE ? field : norn_mention_next_part (index, field, NULL);
  return NULL;
}

gboolean
norn_symbol_has_type (const NornSymbolIndex *index, guint32 symbol, guint32 type)
{
  g_autoptr (GArray) agenda = g_array_new (FALSE, FALSE, sizeof symbol);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  g_array_append_val (agenda, symbol);
  for (guint i = 0; i < agenda->len; i++)
    {
      const NornMention *declaration =
          norn_symbol_find_declaration (index, &index->symbols[g_array_index (agenda, guint32, i)]);

      if (g_array_index (agenda, guint32, i) == type)
        return TRUE;
      for (const NornMention *parent = NULL;
           declaration != NULL
           && (parent = norn_mention_next_part (index, declaration, parent)) != NULL;)
        if (g_hash_table_add (seen, GUINT_TO_POINTER (parent->symbol)))
          g_array_append_val (agenda, parent->symbol);
    }
  return FALSE;
}

/* The mention of a relation that says most of its fields: best a rule's head, with variables. */
static const NornMention *
find_example (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  const NornMention *best = NULL;
  guint best_score = 0;

  for (guint i = 0; i < MIN (symbol->count, 200); i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];
      guint score = at->has_brackets * (1 + (at->role == NORN_MENTION_DEFINES));

      for (const NornMention *field = NULL;
           at->has_brackets && (field = norn_mention_next_part (index, at, field)) != NULL;)
        score += field->kind == NORN_KIND_LOCAL ? 3 : 1;
      if (score > best_score)
        best = at;
      best_score = MAX (score, best_score);
    }
  return best;
}

/* Fields without a name, such as numbers, are shown as "…". */
static void
append_fields (GString *text, const NornSymbolIndex *index, const NornMention *whole)
{
  guint written = 0;

  g_string_append_c (text, '(');
  for (const NornMention *at = NULL; (at = norn_mention_next_part (index, whole, at)) != NULL;)
    for (; at->kind != NORN_KIND_GROUP && written <= at->field; written++)
      g_string_append_printf (text, "%s%s", written > 0 ? ", " : "",
                              written == at->field ? at->name : "…");
  g_string_append (text, written == 0 && whole->notation != NORN_NOTATION_QUEST ? "…)" : ")");
}

char *
norn_symbol_write_shape (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  const NornMention *declaration = norn_symbol_find_declaration (index, symbol), *example;
  GString *text = g_string_new (NULL);

  if (declaration != NULL
      && (declaration->kind == NORN_KIND_RELATION || declaration->kind == NORN_KIND_LIST
          || declaration->kind == NORN_KIND_ACTION))
    append_fields (text, index, declaration);
  else if (declaration != NULL)
    for (const NornMention *type = NULL;
         (type = norn_mention_next_part (index, declaration, type)) != NULL;)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : " : ", type->name);
  else if (symbol->kind == NORN_KIND_RELATION && (example = find_example (index, symbol)) != NULL)
    append_fields (text, index, example);
  return g_string_free (text, FALSE);
}

const char *
norn_symbol_describe_kind (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  if (symbol->kind != NORN_KIND_LOCAL)
    return norn_symbol_kind_text (symbol->kind);
  return norn_symbol_find_declaration (index, symbol) != NULL ? _ ("Parameter")
                                                              : _ ("Clause variable");
}

char *
norn_symbol_spell (const NornSymbolIndex *index, const NornIndexedSymbol *symbol,
                   NornSymbolKind kind, NornNotation notation)
{
  NornSpellingRule rule = norn_spelling_rule (kind, notation);
  NornDialect dialect = norn_mention_dialect (&(NornMention){ .notation = notation });
  char *spelling;

  for (guint i = 0; i < symbol->count; i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];

      if (norn_mention_dialect (at) == dialect && at->notation < NORN_NOTATION_TRACERY)
        return g_strdup (at->name);
    }
  if (notation >= NORN_NOTATION_TRACERY)
    return g_strdup (symbol->name);
  spelling = norn_spell (rule, symbol->name, NULL);
  return spelling == NULL && rule == NORN_SPELL_CONSTANT ? g_strdup (symbol->name) : spelling;
}

char *
norn_mention_write_pattern (const NornSymbolIndex *index, const NornMention *mention)
{
  const NornMention *owner = norn_mention_owner (index, mention);
  gboolean is_field =
      mention->owner != NORN_NONE && norn_symbol_kind_group (mention->kind) == NORN_KIND_OBJECT;
  const NornIndexedSymbol *relation = norn_mention_symbol (index, is_field ? owner : mention);
  NornMention place = { .kind = NORN_KIND_CONSTANT, .notation = NORN_NOTATION_ENTISH };
  g_autofree char *name = NULL, *constant = NULL, *written = NULL;
  GString *text;

  if (relation->kind > NORN_KIND_RELATION
      || (name = norn_symbol_spell (index, relation, NORN_KIND_RELATION, NORN_NOTATION_ENTISH))
             == NULL)
    return NULL;
  text = g_string_append_c (g_string_new (name), '(');
  for (guint i = 0; is_field && i < mention->field; i++)
    g_string_append (text, "?, ");
  if (is_field)
    {
      constant = norn_symbol_spell (index, norn_mention_symbol (index, mention), place.kind,
                                    place.notation);
      written = norn_mention_write (&place, constant);
      g_string_append (text, written);
    }
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}
