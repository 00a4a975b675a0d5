/* Reads plain facts by bytes, since tokens would cost more than all else that is done with one. */
#include "compiler/rules/parsing.h"

/* Reads a field from `at`, and returns where the next token starts; or NULL. */
static inline const char *
parse_plain_field (NornParser *self, const char *at, NornPlainFact *fact, guint field)
{
  NornValue *out_value = &fact->fields[field];
  const char *end = at;
  int32_t number = 0;

  if (g_ascii_isupper (*at))
    end = norn_skip_ascii_name (at);
  else
    for (; *end >= '0' && *end <= '9' && number < NORN_SMALL_LIMIT / 10; end++)
      number = number * 10 + (*end - '0');
  if (end > at && (*end == ',' || *end == ')'))
    {
      *out_value = g_ascii_isupper (*at) ? NORN_UNBOUND : norn_small (number);
      fact->texts[field].start = at;
      fact->texts[field].length = end - at;
      return end;
    }
  self->lexer.at = at - self->lexer.text;
  norn_lexer_scan (&self->lexer);
  *out_value = norn_parse_value (self);
  return *out_value != NORN_ABSENT ? self->lexer.text + self->lexer.token.span.start : NULL;
}

/* Many facts have a few relations between them. */
static NornValue
read_relation_name (NornParser *self)
{
  NornSpan span = self->lexer.token.span;
  NornShortName name =
      norn_short_name (&self->lexer, self->lexer.text + span.start, span.end - span.start);
  guint entry = norn_short_name_hash (name) % NORN_RECENT_NAMES;

  if (!norn_short_name_is (name, self->recent[entry]))
    {
      self->recent[entry] = name;
      self->recent_values[entry] = norn_parser_read_name (self);
    }
  return self->recent_values[entry];
}

/* As norn_lexer_scan(), but quicker if the next line starts like a fact. */
static void
scan_next_fact (NornLexer *lexer)
{
  const char *at = lexer->text + lexer->at, *end = at;

  if (at[0] == '\n' && at[1] >= 'a' && at[1] <= 'z' && lexer->at + 1 < lexer->end)
    end = norn_skip_ascii_name (at + 1);
  if (*end != '(' || end == at)
    {
      norn_lexer_scan (lexer);
      return;
    }
  lexer->token.kind = NORN_LEXEME_WORD;
  lexer->token.is_ascii = TRUE;
  lexer->token.span.line = ++lexer->line;
  lexer->token.span.start = lexer->at + 1;
  lexer->token.span.end = lexer->at = end - lexer->text;
}

gboolean
norn_parse_plain_fact (NornParser *parser, NornPlainFact *out_fact)
{
  NornLexer *lexer = &parser->lexer;
  const char *at = lexer->text + lexer->at;
  NornSpan name = { lexer->token.span.file, lexer->line, lexer->token.span.start, lexer->at };
  guint count = 0, end = lexer->end;

  if (lexer->token.kind != NORN_LEXEME_WORD || *at != '(')
    return FALSE;
  out_fact->span = name;
  out_fact->name = read_relation_name (parser);
  do
    at = parse_plain_field (parser, at + 1 + (at[1] == ' '), out_fact, count);
  while (++count < NORN_MAX_FIELDS && at != NULL && *at == ',');
  out_fact->count = count;
  if (at == NULL || at[0] != ')' || at[1] != '.' || at + 2 > lexer->text + end)
    {
      lexer->at = name.start;
      lexer->line = name.line;
      lexer->end = end;
      norn_lexer_scan (lexer);
      return FALSE;
    }
  lexer->at = at + 2 - lexer->text;
  lexer->previous = (NornSpan){ name.file, lexer->line, lexer->at - 1, lexer->at };
  scan_next_fact (lexer);
  return TRUE;
}
