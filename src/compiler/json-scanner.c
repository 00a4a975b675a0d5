#include "compiler/json-scanner.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define LINE_ENDS "\r\n"

static void
note_fault (NornScanner *self, guint start, guint end, const char *fault, const char *repair)
{
  if (self->token.fault != NULL)
    return;
  self->token.fault = fault;
  self->token.repair = repair;
  self->token.fault_span = (NornSpan){ self->file, self->line, start, end };
}

static void
skip_character (NornScanner *self)
{
  const char *at = self->text + self->at;

  self->at = g_utf8_next_char (at) - self->text;
  if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
    {
      self->line++;
      self->indent = strspn (at + 1, " \t");
      self->at_line_start = TRUE;
    }
}

static void
skip_block_comment (NornScanner *self)
{
  const char *close = strstr (self->text + self->at + 2, "*/");

  if (close == NULL)
    note_fault (self, self->at, self->at + 2, _ ("This comment is never closed"),
                _ ("End it with */."));
  while (self->text[self->at] != '\0' && (close == NULL || self->text + self->at < close + 2))
    skip_character (self);
}

static void
skip_blanks (NornScanner *self)
{
  for (;;)
    {
      const char *at = self->text + self->at;

      if (*at == ' ')
        self->at++;
      else if (at[0] == '/' && at[1] == '/')
        self->at += strcspn (at, LINE_ENDS);
      else if (at[0] == '/' && at[1] == '*')
        skip_block_comment (self);
      else if (g_ascii_isspace (*at)
               || ((guchar) *at >= 0x80 && g_unichar_isspace (g_utf8_get_char (at))))
        skip_character (self);
      else
        return;
    }
}

/* "\uXXXX", or G_MAXUINT. */
static gunichar
read_code_unit (const char *at)
{
  gunichar unit = 0;

  if (at[0] != '\\' || at[1] != 'u')
    return G_MAXUINT;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return G_MAXUINT;
      unit = unit * 16 + g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

static void
scan_escape (NornScanner *self)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *at = self->text + self->at;
  const char *letter = at[1] != '\0' ? strchr (letters, at[1]) : NULL;
  gunichar character = read_code_unit (at),
           low = character / 0x400 == 0xd800 / 0x400 ? read_code_unit (at + 6) : 0;
  guint start = self->at;

  if (letter != NULL)
    {
      g_string_append_c (self->string, meanings[letter - letters]);
      self->at += 2;
      return;
    }
  if (character == G_MAXUINT)
    {
      note_fault (self, start, ++self->at, _ ("This backslash starts no escape that JSON has"),
                  _ ("For a backslash itself, write \\\\."));
      return;
    }

  self->at += 6;
  if (low / 0x400 == 0xdc00 / 0x400)
    {
      character = 0x10000 + (character - 0xd800) * 0x400 + (low - 0xdc00);
      self->at += 6;
    }
  if (character != 0 && g_unichar_validate (character))
    g_string_append_unichar (self->string, character);
  else
    note_fault (self, start, self->at, _ ("This escape is not a character that text can hold"),
                _ ("Remove it, or type the character itself."));
}

/* The length of any quotation mark at `at` that is not JSON's own. */
static guint
measure_odd_quote (const char *at)
{
  gunichar character = g_utf8_get_char (at);
  gboolean is_quote = character == '\'' || (character >= 0x2018 && character <= 0x201f)
                      || character == 0xab || character == 0xbb;

  return is_quote ? g_utf8_next_char (at) - at : 0;
}

/* Gives back the punctuation before `end`, which was surely not meant as text. */
static void
abandon_string (NornScanner *self, guint end)
{
  guint start = self->token.span.start;

  self->at = end;
  while (self->at > start + 1 && strchr (" \t,:{}[]", self->text[self->at - 1]) != NULL)
    self->at--;
  self->token.fault = NULL;
  note_fault (self, start, self->at, _ ("This text has no closing quotation mark"),
              _ ("End it with a straight \" on the same line."));
}

/* In `"key: {"a": 1}`, what seems to close the string has a word stuck to it, and opens the next.
 */
static gboolean
ran_into_next_string (NornScanner *self)
{
  const char *quote = self->text + self->at, *before = quote - 1;

  while (strchr (" \t{[]}", *before) != NULL)
    before--;
  if (strchr (",:]} \t/" LINE_ENDS, quote[1]) != NULL || (*before != ':' && *before != ','))
    return FALSE;
  abandon_string (self, self->at);
  return TRUE;
}

static void
scan_string (NornScanner *self)
{
  for (self->at++;;)
    {
      gsize plain = strcspn (self->text + self->at, "\"\\" LINE_ENDS);

      g_string_append_len (self->string, self->text + self->at, (gssize) plain);
      self->at += plain;
      if (self->text[self->at] != '\\')
        break;
      scan_escape (self);
    }
  if (self->text[self->at] != '"')
    abandon_string (self, self->at);
  else if (!ran_into_next_string (self))
    self->at++;
}

static void
scan_oddly_quoted (NornScanner *self)
{
  guint start = self->at;
  const char *first = self->text + start + measure_odd_quote (self->text + start), *at = first;

  while (strchr ("\"" LINE_ENDS, *at) == NULL && measure_odd_quote (at) == 0)
    at = g_utf8_next_char (at);
  g_string_append_len (self->string, first, at - first);
  self->at = at - self->text + (*at == '"' ? 1 : measure_odd_quote (at));
  note_fault (self, start, self->at,
              self->text[start] == '\'' ? _ ("JSON does not use single quotation marks")
                                        : _ ("JSON does not use curly quotation marks"),
              _ ("Put straight double ones, \", at both ends."));
}

/* number = ["-"] ("0" | digit1-9 {digit}) ["." digit {digit}] [("e" | "E") ["+" | "-"] digit
 * {digit}] */
static gboolean
is_json_number (const char *at)
{
  const char *digits = "0123456789";
  gsize count;

  at += *at == '-';
  count = strspn (at, digits);
  if (count == 0 || (count > 1 && *at == '0'))
    return FALSE;
  at += count;
  if (*at == '.' && g_ascii_isdigit (at[1]))
    at += 1 + strspn (at + 1, digits);
  if (*at == 'e' || *at == 'E')
    {
      at += 1 + (at[1] == '+' || at[1] == '-');
      if (!g_ascii_isdigit (*at))
        return FALSE;
      at += strspn (at, digits);
    }
  return *at == '\0';
}

static gboolean
ends_word (const char *at)
{
  return strchr ("{}[]:,\" \t" LINE_ENDS, *at) != NULL
         || (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
         || g_unichar_isspace (g_utf8_get_char (at));
}

static void
take_word (NornScanner *self)
{
  const char *first = self->text + self->at, *at = g_utf8_next_char (first);

  /* A decimal comma belongs to its number, which can then be reported as one. */
  while (!ends_word (at)
         || (*at == ',' && g_ascii_isdigit (at[-1]) && g_ascii_isdigit (at[1]) && self->in_member))
    at = g_utf8_next_char (at);
  g_string_append_len (self->string, first, at - first);
  self->at = at - self->text;
}

static void
scan_word (NornScanner *self)
{
  static const char *const literals[] = { "true", "false", "null" };
  guint start = self->at;
  const char *word;

  take_word (self);
  word = self->string->str;
  for (guint i = 0; i < G_N_ELEMENTS (literals); i++)
    if (g_ascii_strcasecmp (word, literals[i]) == 0)
      {
        self->token.kind = (int) (NORN_TOKEN_TRUE + i);
        if (strcmp (word, literals[i]) != 0)
          note_fault (self, start, self->at, _ ("JSON writes true, false and null in lower case"),
                      _ ("Change it to lower case."));
        return;
      }

  if (g_ascii_isdigit (word[strspn (word, "+-.")]) || g_str_has_prefix (word, "−"))
    {
      self->token.kind = NORN_TOKEN_NUMBER;
      self->token.number = g_ascii_strtod (word, NULL);
      if (!is_json_number (word))
        note_fault (
            self, start, self->at, _ ("This is not a number as JSON writes them"),
            _ ("Write it like 2, -0.5 or 1e3: with a point, and no + or extra 0 in front."));
      return;
    }

  if (*word == '#')
    {
      self->at += strcspn (self->text + self->at, LINE_ENDS);
      note_fault (self, start, self->at, _ ("A comment cannot start with #"),
                  _ ("Start it with //."));
      self->token.kind = NORN_TOKEN_NOISE;
      return;
    }
  while (self->text[self->at] == ' ' && !ends_word (self->text + self->at + 1))
    take_word (self);
  /* Only its opening mark may be missing. */
  if (self->text[self->at] == '"' && strchr (",:]} \t" LINE_ENDS, self->text[self->at + 1]) != NULL)
    self->at++;
  note_fault (self, start, self->at, _ ("This text is not in quotation marks"),
              _ ("Put \" at both ends of it, or remove it."));
}

void
norn_scanner_init (NornScanner *scanner, const NornSource *source, guint file)
{
  *scanner = (NornScanner){
    .text = norn_source_text (source),
    .file = file,
    .line = 1,
    .at_line_start = TRUE,
    .string = g_string_new (NULL),
  };
  scanner->indent = strspn (scanner->text, " \t");
  norn_scanner_next (scanner);
}

void
norn_scanner_clear (NornScanner *scanner)
{
  g_string_free (scanner->string, TRUE);
}

void
norn_scanner_next (NornScanner *scanner)
{
  NornToken *token = &scanner->token;
  const char *at;

  scanner->in_member = token->kind == ':';
  token->fault = NULL;
  skip_blanks (scanner);
  at = scanner->text + scanner->at;
  token->kind = NORN_TOKEN_STRING;
  token->span = (NornSpan){ scanner->file, scanner->line, scanner->at, scanner->at };
  token->indent = scanner->indent;
  token->starts_line = scanner->at_line_start;
  scanner->at_line_start = FALSE;
  g_string_truncate (scanner->string, 0);

  if (*at == '"')
    scan_string (scanner);
  else if (strchr ("{}[]:,", *at) != NULL)
    {
      token->kind = (guchar) *at;
      scanner->at += *at != '\0';
    }
  else if (*at == '=')
    {
      token->kind = ':';
      scanner->at++;
      note_fault (scanner, token->span.start, scanner->at,
                  _ ("JSON has a colon after a key, not ="), _ ("Change it to :."));
    }
  else if (measure_odd_quote (at) > 0)
    scan_oddly_quoted (scanner);
  else
    scan_word (scanner);
  token->span.end = scanner->at;
}

/* Leaves the scanner after the closing quotation mark. */
static gboolean
skip_string (NornScanner *self)
{
  const char *at = self->text + self->at + 1;

  for (; *at != '"'; at++)
    {
      at += *at == '\\';
      if ((guchar) *at < ' ')
        return FALSE;
    }
  self->at = at + 1 - self->text;
  return TRUE;
}

gboolean
norn_scanner_skip_object (NornScanner *scanner, guint spared)
{
  NornScanner ahead = *scanner;
  guint64 open = 3; /* a bit for each open bracket, set for a {, after a leading 1 */

  while (open > 1)
    switch (ahead.text[ahead.at])
      {
      case '"':
        if (!skip_string (&ahead))
          return FALSE;
        break;
      case '{':
      case '[':
        if (open >> 63)
          return FALSE;
        open = open << 1 | (ahead.text[ahead.at++] == '{');
        break;
      case '}':
      case ']':
        if ((open & 1) != (ahead.text[ahead.at++] == '}'))
          return FALSE;
        open >>= 1;
        break;
      case '/':
        if (ahead.text[ahead.at + 1] != '/' && ahead.text[ahead.at + 1] != '*')
          return FALSE;
        skip_blanks (&ahead);
        break;
      case '\n':
      case '\r':
        skip_character (&ahead);
        ahead.at += ahead.text[ahead.at - 1] == '\n' ? ahead.indent : 0;
        break;
      case '\0':
        return FALSE;
      default:
        ahead.at++;
      }
  if (scanner->token.span.start <= spared && spared <= ahead.at)
    return FALSE;
  ahead.token.kind = '}';
  ahead.token.span = (NornSpan){ ahead.file, ahead.line, ahead.at - 1, ahead.at };
  ahead.at_line_start = FALSE;
  *scanner = ahead;
  return TRUE;
}
