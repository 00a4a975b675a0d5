#include "compiler/names.h"

#include <string.h>

typedef enum
{
  SEPARATOR,
  DIGIT,
  SMALL,
  CAPITAL,
  OTHER,
} Shape;

/* Large worlds have many names, nearly all in ASCII, for which GLib's tables are slow. */
static inline Shape
shape_at (const char *at)
{
  gunichar character;

  if ((guchar) *at < 0x80)
    return g_ascii_islower (*at)                 ? SMALL
           : g_ascii_isdigit (*at)               ? DIGIT
           : g_ascii_isupper (*at)               ? CAPITAL
           : *at == '_' || g_ascii_isspace (*at) ? SEPARATOR
                                                 : OTHER;
  character = g_utf8_get_char (at);
  return g_unichar_islower (character)                                    ? SMALL
         : g_unichar_isdigit (character)                                  ? DIGIT
         : g_unichar_isupper (character) || g_unichar_istitle (character) ? CAPITAL
         : g_unichar_isspace (character)                                  ? SEPARATOR
                                                                          : OTHER;
}

/* Words break at spaces and underscores, before a capital that follows or precedes a lower-case
 * letter, and around digits. */
static inline gboolean
starts_word (Shape previous, Shape shape, Shape next)
{
  return previous == SEPARATOR || (previous == DIGIT) != (shape == DIGIT)
         || (shape == CAPITAL && (previous == SMALL || next == SMALL));
}

typedef enum
{
  LOWER_CASE,
  CAPITALIZED,
} WordCase;

static inline char *
put_character (char *to, const char *from, WordCase word_case, gboolean starts)
{
  gunichar character;

  if ((guchar) *from < 0x80)
    {
      *to = (char) (word_case == LOWER_CASE ? *from + (g_ascii_isupper (*from) ? 'a' - 'A' : 0)
                    : starts                ? g_ascii_toupper (*from)
                                            : *from);
      return to + 1;
    }
  character = g_utf8_get_char (from);
  return to
         + g_unichar_to_utf8 (word_case == LOWER_CASE ? g_unichar_tolower (character)
                              : starts                ? g_unichar_totitle (character)
                                                      : character,
                              to);
}

/* `joint` may be NUL, for none. With one, and in another case, a character at most doubles. */
static char *
join_words (const char *name, char joint, WordCase word_case)
{
  char *joined = g_malloc (2 * strlen (name) + 1), *end = joined;
  Shape previous = SEPARATOR, shape = shape_at (name);

  for (; *name != '\0'; name = g_utf8_next_char (name))
    {
      Shape next = shape_at (g_utf8_next_char (name));
      gboolean starts = starts_word (previous, shape, next);

      if (shape != SEPARATOR && starts && end > joined && joint != '\0')
        *end++ = joint;
      if (shape != SEPARATOR)
        end = put_character (end, name, word_case, starts);
      previous = shape;
      shape = next;
    }
  *end = '\0';
  return joined;
}

/* `name` joined in one way, if that is an Entish name that leads back to it. */
static char *
try_spelling (const char *name, const char *key, char joint, WordCase word_case)
{
  g_autofree char *spelling = join_words (name, joint, word_case);
  g_autofree char *spelling_key = norn_name_key (spelling);
  gunichar first = g_utf8_get_char (spelling);

  if (!g_unichar_isalpha (first) || g_unichar_islower (first) != (word_case == LOWER_CASE)
      || strcmp (key, spelling_key) != 0)
    return NULL;
  for (const char *at = spelling; *at != '\0'; at = g_utf8_next_char (at))
    if (*at != '_' && !g_ascii_isalnum (*at) && !g_unichar_isalnum (g_utf8_get_char (at))
        && !g_unichar_ismark (g_utf8_get_char (at)))
      return NULL;
  return g_steal_pointer (&spelling);
}

char *
norn_name_normalize (const char *text, gssize length)
{
  g_autofree char *copy = g_strndup (text, length < 0 ? strlen (text) : (gsize) length);

  return g_str_is_ascii (copy) ? g_steal_pointer (&copy)
                               : g_utf8_normalize (copy, -1, G_NORMALIZE_NFC);
}

char *
norn_name_unquote (const char *text)
{
  gsize length = strlen (text);
  GString *name;

  if (length < 2 || text[0] != '"' || text[length - 1] != '"')
    return NULL;
  name = g_string_new (NULL);
  for (gsize i = 1; i < length - 1; i++)
    {
      i += text[i] == '\\' && i < length - 2;
      g_string_append_c (name, text[i]);
    }
  return g_string_free (name, FALSE);
}

char *
norn_name_key (const char *name)
{
  g_autofree char *words = join_words (name, ' ', LOWER_CASE);

  return g_str_is_ascii (words) ? g_steal_pointer (&words) : g_utf8_casefold (words, -1);
}

char *
norn_name_join (const char *name, char joint, gboolean capitalized)
{
  return join_words (name, joint, capitalized ? CAPITALIZED : LOWER_CASE);
}

char *
norn_name_spell (const char *name, const char *key, gboolean as_relation)
{
  char *spelling = as_relation ? NULL : try_spelling (name, key, '\0', CAPITALIZED);

  /* A script without capitals needs something else between the words of a constant too. */
  return spelling != NULL ? spelling
                          : try_spelling (name, key, '_', as_relation ? LOWER_CASE : CAPITALIZED);
}

char *
norn_name_as_relation (const char *name)
{
  g_autofree char *key = norn_name_key (name);

  return norn_name_spell (name, key, TRUE);
}

char *
norn_name_as_constant (const char *name)
{
  g_autofree char *key = norn_name_key (name);

  return norn_name_spell (name, key, FALSE);
}
