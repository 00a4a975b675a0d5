/* What the parser's own files share. A function that fails returns NORN_NONE. */
#pragma once

#include "compiler/rules/parser.h"

uint32_t norn_parse_clause (NornParser *self);
uint32_t norn_parse_operand (NornParser *self);
/* NORN_ABSENT if the token is not a value. */
NornValue norn_parse_value (NornParser *self);
/* The token's, without passing it. */
NornValue norn_parser_read_name (NornParser *self);
/* It spans all that has been read since `start`. */
uint32_t norn_parser_add_node (NornParser *self, NornNodeKind kind, NornOp op, NornValue value,
                               uint32_t first, NornSpan start);
/* Fails, since the token is not what `expected` names. */
uint32_t norn_parser_expected (NornParser *self, const char *expected, const char *repair);

static inline gboolean
norn_lexer_take (NornLexer *lexer, NornLexemeKind kind)
{
  if (lexer->token.kind != kind)
    return FALSE;
  norn_lexer_next (lexer);
  return TRUE;
}

static inline gboolean
norn_parser_is_at (const NornParser *self, NornOp first, NornOp last)
{
  const NornLexeme *token = &self->lexer.token;

  return token->kind == NORN_LEXEME_OPERATOR && token->op >= first && token->op <= last;
}

static inline NornSpan
norn_parser_after_previous (const NornParser *self)
{
  NornSpan span = self->lexer.previous;

  span.start = span.end;
  return span;
}

static inline NornSpan
norn_parser_span_since (const NornParser *self, NornSpan start)
{
  start.end = self->lexer.previous.end;
  return start;
}
