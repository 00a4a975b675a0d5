#include "compiler/names.h"

#include <string.h>

static gboolean
is_separator (gunichar character)
{
  return character == '_' || g_unichar_isspace (character);
}

static gboolean
is_capital (gunichar character)
{
  return g_unichar_isupper (character) || g_unichar_istitle (character);
}

/* Words break at spaces and underscores, before a capital that follows or precedes a lower-case
 * letter, and around digits. */
static gboolean
starts_word (gunichar previous, gunichar character, gunichar next)
{
  return is_separator (previous) || g_unichar_isdigit (previous) != g_unichar_isdigit (character)
         || (is_capital (character) && (g_unichar_islower (previous) || g_unichar_islower (next)));
}

typedef enum
{
  LOWER_CASE,
  CAPITALIZED,
} WordCase;

static char *
join_words (const char *name, const char *joint, WordCase word_case)
{
  GString *joined = g_string_new (NULL);
  gunichar previous = ' ';

  for (; *name != '\0'; name = g_utf8_next_char (name))
    {
      gunichar character = g_utf8_get_char (name);

      if (!is_separator (character))
        {
          gboolean starts =
              starts_word (previous, character, g_utf8_get_char (g_utf8_next_char (name)));

          if (starts && joined->len > 0)
            g_string_append (joined, joint);
          if (word_case == LOWER_CASE)
            g_string_append_unichar (joined, g_unichar_tolower (character));
          else
            g_string_append_unichar (joined, starts ? g_unichar_totitle (character) : character);
        }
      previous = character;
    }
  return g_string_free (joined, FALSE);
}

/* `name` joined in one way, if that is an Entish name that leads back to it. */
static char *
try_spelling (const char *name, const char *joint, WordCase word_case)
{
  g_autofree char *spelling = join_words (name, joint, word_case);
  g_autofree char *key = norn_name_key (name), *spelling_key = norn_name_key (spelling);
  gunichar first = g_utf8_get_char (spelling);

  if (!g_unichar_isalpha (first) || g_unichar_islower (first) != (word_case == LOWER_CASE)
      || strcmp (key, spelling_key) != 0)
    return NULL;
  for (const char *at = spelling; *at != '\0'; at = g_utf8_next_char (at))
    if (*at != '_' && !g_unichar_isalnum (g_utf8_get_char (at))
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
norn_name_key (const char *name)
{
  g_autofree char *words = join_words (name, " ", LOWER_CASE);

  return g_str_is_ascii (words) ? g_steal_pointer (&words) : g_utf8_casefold (words, -1);
}

char *
norn_name_as_relation (const char *name)
{
  return try_spelling (name, "_", LOWER_CASE);
}

char *
norn_name_as_constant (const char *name)
{
  char *spelling = try_spelling (name, "", CAPITALIZED);

  /* A script without capitals needs something else between its words. */
  return spelling != NULL ? spelling : try_spelling (name, "_", CAPITALIZED);
}
