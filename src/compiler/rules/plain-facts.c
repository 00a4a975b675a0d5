/* Reads plain facts by bytes, since tokens would cost more than all else that is done with one. */
#include "compiler/rules/parsing.h"

/* Reads a field from `at`, and returns where the next token starts; or NULL. */
static inline const char *
parse_plain_field (NornParser *self, const char *at, NornValue *out_value, NornText *out_text)
{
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
      out_text->start = at;
      out_text->length = end - at;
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
  const char *text = self->lexer.text + span.start;
  guint length = span.end - span.start;
  NornText *recent = &self->recent[((guchar) text[0] + (guchar) text[length - 1] * 3 + length * 5)
                                   % NORN_RECENT_NAMES];

  if (recent->length != length || memcmp (recent->start, text, length) != 0)
    *recent = (NornText){ text, length, norn_parser_read_name (self) >> 2 };
  return norn_name (recent->symbol);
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
    at = parse_plain_field (parser, at + 1 + (at[1] == ' '), &out_fact->fields[count],
                            &out_fact->texts[count]);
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
  norn_lexer_scan (lexer);
  return TRUE;
}
