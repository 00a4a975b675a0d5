#include "compiler/rules/lexer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "runtime/rules/dice-text.h"

#define MAX_EXACT_DECIMALS 18

static const struct
{
  const char *text;
  NornLexemeKind kind;
  NornOp op;
} signs[] = {
  { ":-", NORN_LEXEME_IF },
  { "?", NORN_LEXEME_QUESTION },
  { "∴", NORN_LEXEME_THEREFORE },
  { "!=", NORN_LEXEME_OPERATOR, NORN_OP_UNEQUAL },
  { "<=", NORN_LEXEME_OPERATOR, NORN_OP_AT_MOST },
  { ">=", NORN_LEXEME_OPERATOR, NORN_OP_AT_LEAST },
  { "=", NORN_LEXEME_OPERATOR, NORN_OP_EQUAL },
  { "<", NORN_LEXEME_OPERATOR, NORN_OP_LESS },
  { ">", NORN_LEXEME_OPERATOR, NORN_OP_GREATER },
  { "+", NORN_LEXEME_OPERATOR, NORN_OP_ADD },
  { "-", NORN_LEXEME_OPERATOR, NORN_OP_SUBTRACT },
  { "*", NORN_LEXEME_OPERATOR, NORN_OP_MULTIPLY },
  { "/", NORN_LEXEME_OPERATOR, NORN_OP_DIVIDE },
  { "&", NORN_LEXEME_OPERATOR, NORN_OP_ALL },
  { "|", NORN_LEXEME_OPERATOR, NORN_OP_ANY },
  { "^", NORN_LEXEME_OPERATOR, NORN_OP_ONE },
  { "⊕", NORN_LEXEME_OPERATOR, NORN_OP_ONE },
  { "~", NORN_LEXEME_OPERATOR, NORN_OP_NOT },
};

/* What other languages and word processors put in place of Entish's signs. */
static const struct
{
  const char *text, *repair;
  const char *meant; /* or NULL */
} strangers[] = {
  { "==", N_ ("Write a single =."), "=" },
  { "&&", N_ ("Write a single &."), "&" },
  { "||", N_ ("Write a single |."), "|" },
  { "<>", N_ ("Write != for “is not”."), "!=" },
  { "=>", N_ ("Write >= for “at least”, or “head :- body.” for a rule.") },
  { "=<", N_ ("Write <= for “at most”."), "<=" },
  { "≥", N_ ("Write >= for “at least”."), ">=" },
  { "≤", N_ ("Write <= for “at most”."), "<=" },
  { "≠", N_ ("Write != for “is not”."), "!=" },
  { "×", N_ ("Write * to multiply."), "*" },
  { "−", N_ ("Write a plain hyphen for a minus."), "-" },
  { "–", N_ ("Write a plain hyphen for a minus."), "-" },
  { "“", N_ ("This quotation mark is curly. Put a name in straight double quotes.") },
  { "„", N_ ("This quotation mark is curly. Put a name in straight double quotes.") },
  { "‘", N_ ("This quotation mark is curly. Put a name in straight double quotes.") },
  { "'", N_ ("Put a name in straight double quotes.") },
  { "!", N_ ("Write ~ for “not”."), "~" },
  { ";", N_ ("Write | for “or”, or end the statement with a period.") },
  { "%", N_ ("Write Mod(a, b) for a remainder, or start a comment with //.") },
  { "#", N_ ("Start a comment with //.") },
  { ":", N_ ("Write a rule as “head :- body.”") },
  { "（", N_ ("Write brackets, commas and periods in their plain, half-width forms."), "(" },
  { "）", N_ ("Write brackets, commas and periods in their plain, half-width forms."), ")" },
  { "，", N_ ("Write brackets, commas and periods in their plain, half-width forms."), "," },
  { "。", N_ ("Write brackets, commas and periods in their plain, half-width forms."), "." },
};

static void
mistake (NornLexer *self, const char *message, const char *repair)
{
  self->token.kind = NORN_LEXEME_MISTAKE;
  self->token.mistake.message = message;
  self->token.mistake.repair = repair;
}

static gboolean
take (NornLexer *self, const char *text)
{
  if (self->text[self->at] != *text || strncmp (self->text + self->at, text, strlen (text)) != 0)
    return FALSE;
  self->at += strlen (text);
  return TRUE;
}

static void
skip_quote_marks (NornLexer *self)
{
  if (self->quotes > 0 && self->at < self->end)
    self->at = norn_skip_quotes (self->text + self->at, &(guint){ self->quotes }) - self->text;
}

/* Steps over one byte. */
static void
step (NornLexer *self)
{
  char byte = self->text[self->at++];

  if (byte == '\n' || (byte == '\r' && self->text[self->at] != '\n'))
    {
      self->line++;
      skip_quote_marks (self);
    }
}

/* False if it is never closed. */
G_NO_INLINE static gboolean
skip_comment (NornLexer *self)
{
  NornLexer before = *self;

  for (self->at += 2; self->at < self->end; step (self))
    if (take (self, "*/"))
      return TRUE;
  *self = before;
  return FALSE;
}

static gboolean
is_space (gunichar character)
{
  return g_unichar_isspace (character) || g_unichar_type (character) == G_UNICODE_FORMAT;
}

G_NO_INLINE static void
skip_space (NornLexer *self)
{
  while (self->at < self->end)
    {
      const char *at = self->text + self->at;

      if ((guchar) *at > '/' && (guchar) *at < 0x80)
        return;
      if (g_ascii_isspace (*at))
        step (self);
      else if (at[0] == '/' && at[1] == '/')
        self->at += strcspn (at, "\r\n");
      else if ((guchar) *at >= 0x80 && is_space (g_utf8_get_char (at)))
        self->at = g_utf8_next_char (at) - self->text;
      else if (at[0] != '/' || at[1] != '*' || !skip_comment (self))
        return;
    }
}

/* Persian and Indic words have joiners within them. */
static gboolean
continues_name (gunichar character)
{
  return g_unichar_isalnum (character) || g_unichar_ismark (character) || character == '_'
         || character == 0x200c || character == 0x200d;
}

static inline const char *
skip_name (const char *at, gboolean *out_is_ascii)
{
  for (*out_is_ascii = TRUE;; *out_is_ascii = FALSE, at = g_utf8_next_char (at))
    {
      at = norn_skip_ascii_name (at);
      if ((guchar) *at < 0x80 || !continues_name (g_utf8_get_char (at)))
        return at;
    }
}

static void
scan_name (NornLexer *self, gboolean is_lower)
{
  self->token.kind = is_lower ? NORN_LEXEME_WORD : NORN_LEXEME_CONSTANT;
  self->at = skip_name (self->text + self->at, &self->token.is_ascii) - self->text;
}

G_NO_INLINE static void
scan_string (NornLexer *self)
{
  const char *at = self->text + self->at + 1;

  for (; *(at += strcspn (at, "\"\\\r\n")) == '\\'; at++)
    at += at[1] == '"' || at[1] == '\\';
  self->token.kind = NORN_LEXEME_STRING;
  if (*at != '"')
    mistake (self, N_ ("This name's quotes are never closed"), N_ ("Add a \" on the same line."));
  self->at = at - self->text + (*at == '"');
}

static NornNumber
read_decimals (const char *digits, gsize count)
{
  NornNumber fraction = norn_whole (0);

  while (count-- > 0)
    {
      norn_number_apply (NORN_OP_ADD, fraction, norn_whole (digits[count] - '0'), &fraction);
      norn_number_apply (NORN_OP_DIVIDE, fraction, norn_whole (10), &fraction);
    }
  return fraction;
}

/* Very many decimals are kept only if they are exact, as those of a power of a half are. */
G_NO_INLINE static NornNumber
scan_decimals (NornLexer *self)
{
  const char *digits = self->text + self->at + 1;
  gsize count = strspn (digits, "0123456789");
  char text[NORN_NUMBER_TEXT];
  NornNumber fraction;

  self->at += 1 + count;
  while (count > 0 && digits[count - 1] == '0')
    count--;
  fraction = read_decimals (digits, MIN (count, NORN_NUMBER_TEXT));
  if (count <= MAX_EXACT_DECIMALS)
    return fraction;
  norn_number_format (fraction, text);
  if (strlen (text) != count + 2 || strncmp (text + 2, digits, count) != 0)
    norn_number_apply (NORN_OP_ADD, read_decimals (digits, 9),
                       norn_number_reduce (digits[9] >= '5', 1000000000), &fraction);
  return fraction;
}

G_NO_INLINE static void
scan_dice (NornLexer *self, gint64 count)
{
  static const char *const flaws[][2] = {
    [NORN_THROW_NO_SUCCESS] = { N_ ("“%s” does not say what counts as a success"),
                                N_ ("Write it without spaces, as in 5d10cs>=8.") },
    [NORN_THROW_MANY_DICE] = { N_ ("“%s” is more than 10,000 dice"), N_ ("Use fewer dice.") },
    [NORN_THROW_NO_SIDES] = { N_ ("“%s” is a die without sides"), N_ ("A coin is 1d2.") },
    [NORN_THROW_MANY_SIDES] = { N_ ("“%s” has more than 100 million sides"),
                                N_ ("Use fewer sides.") },
  };
  const char *at = self->text + self->at;
  NornThrowFlaw flaw = norn_throw_read (&at, count, &self->token.dice);

  self->at = at - self->text;
  self->token.kind = NORN_LEXEME_DICE;
  if (flaw != NORN_THROW_SOUND)
    mistake (self, flaws[flaw][0], flaws[flaw][1]);
}

G_NO_INLINE static void
scan_number (NornLexer *self)
{
  const char *at = self->text + self->at, *end;
  gint64 whole = norn_read_digits (&at);
  gboolean is_ascii;

  self->at = at - self->text;
  self->token.kind = NORN_LEXEME_NUMBER;
  self->token.number = norn_whole (MAX (whole, 0));
  if (norn_throw_follows (at))
    scan_dice (self, whole);
  else if ((at[0] == '.' && g_ascii_isdigit (at[1])
            && norn_number_apply (NORN_OP_ADD, self->token.number, scan_decimals (self),
                                  &self->token.number)
                   != NORN_FAULT_NONE)
           || whole < 0)
    mistake (self, N_ ("This number overflows: it is too large to keep"),
             N_ ("Whole numbers reach about 9 quintillion."));
  end = skip_name (self->text + self->at, &is_ascii);
  if (end > self->text + self->at)
    mistake (self, N_ ("“%s” is neither a number nor dice"),
             N_ ("Dice are written like 2d6 or 4d6kh3. Quote a name that starts with a digit."));
  self->at = end - self->text;
}

G_NO_INLINE static void
scan_sign (NornLexer *self)
{
  gboolean is_sign = strncmp (self->text + self->at, "!=", 2) == 0
                     || strncmp (self->text + self->at, ":-", 2) == 0;

  if (take (self, "/*"))
    {
      mistake (self, N_ ("This comment is never closed"), N_ ("End it with */."));
      self->end = self->at;
      return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (strangers) && !is_sign; i++)
    if (take (self, strangers[i].text))
      {
        mistake (self, N_ ("“%s” is not Entish"), strangers[i].repair);
        return;
      }
  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (take (self, signs[i].text))
      {
        self->token.kind = signs[i].kind;
        self->token.op = signs[i].op;
        return;
      }
  mistake (self, N_ ("“%s” is not Entish"),
           N_ ("Remove it, or put the name that has it in quotes."));
  self->at = g_utf8_next_char (self->text + self->at) - self->text;
}

static void
scan_token (NornLexer *self)
{
  const char *at = self->text + self->at;

  if (g_ascii_isalpha (*at) || *at == '_')
    scan_name (self, g_ascii_islower (*at));
  else if ((self->token.kind = norn_punctuation_kind (*at)) != NORN_LEXEME_END)
    self->at++;
  else if (g_ascii_isdigit (*at))
    scan_number (self);
  else if (*at == '"')
    scan_string (self);
  else if (g_unichar_isalpha (g_utf8_get_char (at)))
    scan_name (self, g_unichar_islower (g_utf8_get_char (at)));
  else
    scan_sign (self);
}

void
norn_lexer_scan (NornLexer *lexer)
{
  if (lexer->at < lexer->end && (lexer->text[lexer->at] == ' ' || lexer->text[lexer->at] == '\n'))
    step (lexer);
  if (!g_ascii_isalnum (lexer->text[lexer->at]))
    skip_space (lexer);
  lexer->token.kind = NORN_LEXEME_END;
  lexer->token.span.line = lexer->line;
  lexer->token.span.start = lexer->at;
  if (lexer->at < lexer->end)
    scan_token (lexer);
  lexer->token.span.end = lexer->at;
}

void
norn_lexer_init (NornLexer *lexer, const NornSource *source, guint file, NornPassage passage)
{
  *lexer = (NornLexer){ norn_source_text (source), passage.start, passage.end,
                        norn_source_line (source, passage.start), passage.quotes };
  lexer->token.span = (NornSpan){ file, lexer->line, passage.start, passage.start };
  skip_quote_marks (lexer);
  norn_lexer_next (lexer);
}

void
norn_lexer_init_at (NornLexer *lexer, const char *text, guint end, NornSpan place)
{
  *lexer = (NornLexer){ text, place.start, end, place.line };
  lexer->token.span = (NornSpan){ place.file, place.line, place.start, place.start };
  norn_lexer_next (lexer);
}

char *
norn_lexer_text (const NornLexer *lexer)
{
  NornSpan span = lexer->token.span;
  GString *text;

  if (lexer->token.kind != NORN_LEXEME_STRING)
    return g_strndup (lexer->text + span.start, span.end - span.start);
  text = g_string_new (NULL);
  for (const char *at = lexer->text + span.start + 1; at < lexer->text + span.end - 1; at++)
    {
      at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
      g_string_append_c (text, *at);
    }
  return g_string_free (text, FALSE);
}

gboolean
norn_is_bare_constant (const char *name)
{
  gunichar first = g_utf8_get_char (name);
  gboolean is_ascii;

  return (g_unichar_isalpha (first) || first == '_') && !g_unichar_islower (first)
         && *skip_name (name, &is_ascii) == '\0';
}

gboolean
norn_is_variable_name (const char *name)
{
  gboolean is_ascii;

  return g_unichar_islower (g_utf8_get_char (name)) && *skip_name (name, &is_ascii) == '\0';
}

const char *
norn_find_entish_sign (const char *stranger)
{
  for (guint i = 0; i < G_N_ELEMENTS (strangers); i++)
    if (g_str_equal (stranger, strangers[i].text))
      return strangers[i].meant;
  return NULL;
}
