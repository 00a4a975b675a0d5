#include "compiler/symbols/spelling.h"

#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/names.h"
#include "compiler/rules/lexer.h"

typedef struct
{
  char joint; /* NUL for none */
  gboolean starts_capital, has_capitals;
} Style;

NornSpellingRule
norn_spelling_rule (NornSymbolKind kind, NornNotation notation)
{
  NornSymbolKind group = norn_symbol_kind_group (kind);

  if (notation == NORN_NOTATION_ENTISH)
    return kind == NORN_KIND_LOCAL       ? NORN_SPELL_VARIABLE
           : group == NORN_KIND_VARIABLE ? NORN_SPELL_RELATION
                                         : NORN_SPELL_CONSTANT;
  if (notation != NORN_NOTATION_QUEST)
    return notation == NORN_NOTATION_LABEL ? NORN_SPELL_LABEL : NORN_SPELL_FREELY;
  if (kind == NORN_KIND_WORLD || kind == NORN_KIND_BLOCK)
    return NORN_SPELL_WORD;
  return group == NORN_KIND_OBJECT || kind == NORN_KIND_GROUP || kind == NORN_KIND_LOCAL
             ? NORN_SPELL_SMALL
             : NORN_SPELL_CAPITAL;
}

gboolean
norn_spelling_allows (NornSpellingRule rule, const char *name)
{
  gunichar first = g_utf8_get_char (name);
  gboolean is_word =
      g_unichar_isalpha (first) && (norn_is_variable_name (name) || norn_is_bare_constant (name));

  switch (rule)
    {
    case NORN_SPELL_FREELY:
      return TRUE;
    case NORN_SPELL_LABEL:
      return strchr (name, ';') == NULL && strchr ("+-!=", *name) == NULL
             && !g_str_equal (name, "*");
    case NORN_SPELL_CONSTANT:
      return norn_is_bare_constant (name);
    case NORN_SPELL_VARIABLE:
      return norn_is_variable_name (name);
    case NORN_SPELL_CAPITAL:
      return is_word && g_unichar_totitle (first) == first;
    case NORN_SPELL_WORD:
      return is_word;
    default:
      return is_word && g_unichar_tolower (first) == first;
    }
}

static Style
find_custom (NornSpellingRule rule)
{
  if (rule == NORN_SPELL_CONSTANT || rule == NORN_SPELL_CAPITAL)
    return (Style){ '\0', TRUE, TRUE };
  return (Style){ rule <= NORN_SPELL_LABEL ? ' ' : '_' };
}

static Style
find_style (NornSpellingRule rule, const char *model)
{
  Style style = find_custom (rule);
  gboolean has_hump = FALSE;

  if (model == NULL || *model == '\0')
    return style;
  for (const char *at = g_utf8_next_char (model); *at != '\0'; at = g_utf8_next_char (at))
    has_hump |= g_unichar_isupper (g_utf8_get_char (at));
  style.starts_capital = g_unichar_isupper (g_utf8_get_char (model));
  style.has_capitals = has_hump || (style.starts_capital && strpbrk (model, " _") == NULL);
  if (strpbrk (model, " _") != NULL)
    style.joint = strchr (model, ' ') != NULL ? ' ' : '_';
  else if (has_hump)
    style.joint = '\0';
  return style;
}

static char *
write_in_style (const char *name, Style style)
{
  g_autofree char *joined = norn_name_join (name, style.joint, style.has_capitals);
  gunichar first = g_utf8_get_char (joined);
  GString *text = g_string_new (NULL);

  if (first != 0)
    {
      g_string_append_unichar (text, style.starts_capital ? g_unichar_totitle (first)
                                                          : g_unichar_tolower (first));
      g_string_append (text, g_utf8_next_char (joined));
    }
  return g_string_free (text, FALSE);
}

char *
norn_spell (NornSpellingRule rule, const char *name, const char *model)
{
  Style custom = find_custom (rule);
  const Style styles[] = { find_style (rule, model),
                           custom,
                           { '_', custom.starts_capital, custom.has_capitals } };
  g_autofree char *key = norn_name_key (name);

  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    {
      g_autofree char *spelling = write_in_style (name, styles[i]);
      g_autofree char *words = norn_name_key (spelling);

      if (g_str_equal (words, key) && norn_spelling_allows (rule, spelling))
        return g_steal_pointer (&spelling);
    }
  return NULL;
}

static void
append_escaped (GString *text, const char *name, const char *special)
{
  for (; *name != '\0'; name++)
    {
      if (strchr (special, *name) != NULL)
        g_string_append_c (text, '\\');
      g_string_append_c (text, *name);
    }
}

char *
norn_mention_write (const NornMention *place, const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *json = NULL;
  /* Quotes that the old name did not need are the writer's habit. */
  gboolean has_quotes = norn_spelling_rule (place->kind, place->notation) == NORN_SPELL_CONSTANT
                        && (!norn_is_bare_constant (name)
                            || (place->is_quoted && norn_is_bare_constant (place->name)));

  append_escaped (text, name,
                  has_quotes                                 ? "\"\\"
                  : place->notation == NORN_NOTATION_TRACERY ? "#.:[]\\"
                                                             : "");
  if (has_quotes)
    g_string_append_c (g_string_prepend_c (text, '"'), '"');
  if (!place->is_in_json)
    return g_strdup (text->str);
  json = norn_json_quote (text->str);
  return g_strndup (json + 1, strlen (json) - 2);
}
