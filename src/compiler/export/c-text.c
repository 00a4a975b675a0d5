#include "compiler/export/c-text.h"

#include "compiler/names.h"

#include <string.h>

#define MAX_STEM 40

/* `previous` is the character before. Escapes keep apart the pairs that begin a trigraph, and those
 * that begin or end a comment. */
static gboolean
needs_escape (gunichar previous, gunichar character, gboolean in_comment)
{
  if (character >= 0x80)
    return !in_comment || !g_unichar_isgraph (character);
  if (in_comment
      && ((previous == '*' && character == '/') || (previous == '/' && character == '*')))
    return TRUE;
  return g_ascii_iscntrl (character) || (previous == '?' && character == '?');
}

static void
append_quoted (GString *code, const char *text, gboolean in_comment)
{
  gunichar previous = 0;

  g_string_append_c (code, '"');
  while (*text != '\0')
    {
      gunichar character = g_utf8_get_char (text);
      gboolean is_escaped = needs_escape (previous, character, in_comment);

      if (character == '"' || character == '\\')
        g_string_append_c (code, '\\');
      /* Unlike a hexadecimal escape, an octal one cannot run on into the next character. */
      for (const char *end = g_utf8_next_char (text); text < end; text++)
        if (is_escaped)
          g_string_append_printf (code, "\\%03o", (guchar) *text);
        else
          g_string_append_c (code, *text);
      previous = character;
    }
  g_string_append_c (code, '"');
}

void
norn_c_append_string (GString *code, const char *text)
{
  append_quoted (code, text, FALSE);
}

void
norn_c_append_quotation (GString *code, const char *text)
{
  append_quoted (code, text, TRUE);
}

/* Of the characters beyond ASCII, those that every version of C and C++ allows within an
 * identifier, in text of Unicode's form KC. */
static gboolean
is_identifier_part (gunichar character)
{
  GUnicodeScript script = g_unichar_get_script (character);

  return character <= 0xffff && character != 0x2e2f /* a letter that Unicode keeps for syntax */
         && character != 0x093c /* the nukta, which GCC wrongly warns of as not normalized */
         && script != G_UNICODE_SCRIPT_INHERITED && script != G_UNICODE_SCRIPT_LATIN
         && (g_unichar_isalpha (character) || g_unichar_isdigit (character)
             || (g_unichar_ismark (character)
                 && g_unichar_type (character) != G_UNICODE_ENCLOSING_MARK));
}

static void
end_word (GString *spelling)
{
  if (spelling->len > 0 && spelling->str[spelling->len - 1] != '_')
    g_string_append_c (spelling, '_');
}

static void
append_ascii (GString *spelling, const char *text)
{
  for (; *text != '\0'; text++)
    if (g_ascii_isalnum (*text))
      g_string_append_c (spelling, g_ascii_toupper (*text));
    else if (*text != '\'')
      end_word (spelling);
}

static void
append_character (GString *spelling, gunichar character, gboolean keeps_scripts)
{
  char text[8] = { 0 };

  g_unichar_to_utf8 (character, text);
  if (character < 0x80)
    append_ascii (spelling, text);
  else if (is_identifier_part (character))
    {
      if (keeps_scripts)
        g_string_append_printf (spelling, "\\u%04X", character);
    }
  else if (character == 0x2019 /* an apostrophe */
           || g_unichar_get_script (character) == G_UNICODE_SCRIPT_LATIN)
    {
      g_autofree char *plain = g_str_to_ascii (text, "C");

      append_ascii (spelling, plain);
    }
  else if (!g_unichar_ismark (character))
    end_word (spelling);
}

static char *
spell (const char *name, gboolean keeps_scripts)
{
  g_autofree char *plain = g_utf8_normalize (name, -1, G_NORMALIZE_NFKC);
  g_autofree char *words = norn_name_join (plain, ' ', FALSE);
  GString *spelling = g_string_new (NULL);

  /* g_utf8_strup() would depend on the locale. */
  for (const char *at = words; *at != '\0'; at = g_utf8_next_char (at))
    append_character (spelling, g_unichar_toupper (g_utf8_get_char (at)), keeps_scripts);
  if (g_str_has_suffix (spelling->str, "_"))
    g_string_truncate (spelling, spelling->len - 1);
  return g_string_free (spelling, FALSE);
}

char *
norn_c_spell (const char *name)
{
  return spell (name, TRUE);
}

char *
norn_c_stem (const char *name)
{
  g_autofree char *capitals = spell (name, FALSE);
  gsize length = MIN (strlen (capitals), MAX_STEM);
  g_autofree char *stem = NULL;

  if (length == 0)
    return g_strdup ("project");
  stem = g_ascii_strdown (capitals, (gssize) (length - (capitals[length - 1] == '_')));
  /* The runtime's own names begin with "norn". */
  if (g_ascii_isdigit (*stem) || g_str_equal (stem, "norn") || g_str_has_prefix (stem, "norn_"))
    return g_strconcat ("project_", stem, NULL);
  return g_steal_pointer (&stem);
}
