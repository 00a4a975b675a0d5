/* Reads commands and statements, and finds the next one after a mistake. */
#include <glib/gi18n-lib.h>

#include "compiler/rules/parsing.h"

/* command: "load" "(" STRING ")" "." | "set" "(" "strict" "," ("true" | "false") ")" "." */
NornCommand
norn_parse_command (NornLexer *lexer, gboolean is_lax)
{
  gboolean loads = norn_lexer_is (lexer, "load");
  NornCommand command = { NORN_COMMAND_NONE };
  NornLexer ahead, argument;

  if (!loads && !norn_lexer_is (lexer, "set"))
    return command;
  ahead = *lexer;
  if (!norn_lexer_take (&ahead, NORN_LEXEME_WORD) || !norn_lexer_take (&ahead, NORN_LEXEME_OPEN)
      || (!loads
          && !(norn_lexer_is (&ahead, "strict") && norn_lexer_take (&ahead, NORN_LEXEME_WORD)
               && norn_lexer_take (&ahead, NORN_LEXEME_COMMA))))
    return command;
  argument = ahead;
  norn_lexer_next (&ahead);
  if (!norn_lexer_take (&ahead, NORN_LEXEME_CLOSE)
      || !(norn_lexer_take (&ahead, NORN_LEXEME_PERIOD)
           || (is_lax && ahead.token.kind == NORN_LEXEME_END)))
    return command;

  if (loads && argument.token.kind == NORN_LEXEME_STRING)
    command = (NornCommand){ NORN_COMMAND_LOAD, norn_lexer_text (&argument), argument.token.span };
  else if (!loads && (norn_lexer_is (&argument, "true") || norn_lexer_is (&argument, "false")))
    command.kind = norn_lexer_is (&argument, "true") ? NORN_COMMAND_STRICT : NORN_COMMAND_LENIENT;
  if (command.kind != NORN_COMMAND_NONE)
    *lexer = ahead;
  return command;
}

static gboolean
starts_line (const NornLexer *lexer)
{
  guint start = lexer->token.span.start;

  return start > 0 && (lexer->text[start - 1] == '\n' || lexer->text[start - 1] == '\r');
}

/* A name at the very start of a line is more likely a new statement than the rest of this one. */
void
norn_skip_statement (NornLexer *lexer)
{
  while (lexer->token.kind != NORN_LEXEME_END && !norn_lexer_take (lexer, NORN_LEXEME_PERIOD))
    {
      gboolean was_open =
          lexer->token.kind == NORN_LEXEME_OPERATOR || lexer->token.kind == NORN_LEXEME_IF
          || lexer->token.kind == NORN_LEXEME_COMMA || lexer->token.kind == NORN_LEXEME_OPEN;

      norn_lexer_next (lexer);
      if (!was_open && lexer->token.kind == NORN_LEXEME_WORD && starts_line (lexer))
        return;
    }
}

/* `roll(…)` is a fact, and `roll (…)` a roll. */
static gboolean
take_keyword (NornLexer *lexer, const char *word)
{
  return norn_lexer_is (lexer, word) && lexer->text[lexer->token.span.end] != '('
         && norn_lexer_take (lexer, NORN_LEXEME_WORD);
}

static uint32_t
parse_deck (NornParser *self)
{
  NornSpan start = self->lexer.token.span;
  NornValue deck = norn_parse_value (self);

  return deck != NORN_ABSENT
             ? norn_parser_add_node (self, NORN_NODE_VALUE, 0, deck, NORN_NONE, start)
             : norn_parser_expected (self, _ ("the name of a deck"),
                                     _ ("Write it as in “draw Tarot.”"));
}

/* "~"? pattern (":-" clause)? */
static void
parse_assertion (NornParser *self, NornStatement *statement)
{
  gboolean is_negated = norn_parser_is_at (self, NORN_OP_NOT, NORN_OP_NOT)
                        && norn_lexer_take (&self->lexer, NORN_LEXEME_OPERATOR);
  NornLexemeKind kind = self->lexer.token.kind;

  statement->head = kind == NORN_LEXEME_WORD || kind == NORN_LEXEME_CONSTANT
                        ? norn_parse_operand (self)
                        : norn_parser_expected (
                            self, _ ("a statement"),
                            _ ("Write a fact, a rule, “ergo” and a claim, or “?” and a query."));
  statement->kind = is_negated ? NORN_STATEMENT_WITHDRAW : NORN_STATEMENT_STATE;
  if (!self->failed && norn_lexer_take (&self->lexer, NORN_LEXEME_IF))
    {
      statement->kind = is_negated ? NORN_STATEMENT_OVERRIDE : NORN_STATEMENT_RULE;
      statement->body = norn_parse_clause (self);
    }
}

static const char *
suggest_ending (const NornParser *self, const NornStatement *statement)
{
  if (statement->body == NORN_NONE)
    return _ ("State one fact at a time, or write a rule as “head :- body.”");
  return self->lexer.token.kind == NORN_LEXEME_CLOSE
             ? _ ("This bracket closes nothing.")
             : _ ("Join the parts of a clause with & or |.");
}

static gboolean
finish_statement (NornParser *self, NornStatement *statement)
{
  NornLexer *lexer = &self->lexer;
  gboolean is_at_end = lexer->token.kind == NORN_LEXEME_END;

  if (!self->failed && !norn_lexer_take (lexer, NORN_LEXEME_PERIOD) && !(self->is_lax && is_at_end))
    {
      if (is_at_end || lexer->token.span.line > lexer->previous.line)
        {
          norn_parser_fail (self, norn_parser_after_previous (self), _ ("Add a period."),
                            _ ("This statement does not end with a period"));
          norn_diagnostics_offer_fix (self->diagnostics, norn_parser_after_previous (self), ".");
          return FALSE;
        }
      norn_parser_expected (self, _ ("a period"), suggest_ending (self, statement));
    }
  if (self->failed)
    norn_skip_statement (lexer);
  statement->span = norn_parser_span_since (self, statement->span);
  return !self->failed;
}

static void
begin_statement (NornParser *self, NornStatement *statement, NornStatementKind kind)
{
  self->failed = FALSE;
  self->first_node = self->syntax->nodes.count;
  *statement =
      (NornStatement){ kind, .head = NORN_NONE, .body = NORN_NONE, .span = self->lexer.token.span };
}

static gboolean
take_ergo (NornLexer *lexer)
{
  return norn_lexer_take (lexer, NORN_LEXEME_THEREFORE)
         || (norn_lexer_is (lexer, "ergo") && norn_lexer_take (lexer, NORN_LEXEME_WORD));
}

NornStatementKind
norn_parse_keyword (NornLexer *lexer)
{
  return take_ergo (lexer)                               ? NORN_STATEMENT_CLAIM
         : norn_lexer_take (lexer, NORN_LEXEME_QUESTION) ? NORN_STATEMENT_QUERY
         : take_keyword (lexer, "roll")                  ? NORN_STATEMENT_ROLL
         : take_keyword (lexer, "draw")                  ? NORN_STATEMENT_DRAW
         : take_keyword (lexer, "shuffle")               ? NORN_STATEMENT_SHUFFLE
         : take_keyword (lexer, "verify")                ? NORN_STATEMENT_VERIFY
                                                         : NORN_STATEMENT_STATE;
}

/* statement: (assertion | ("ergo" | "?" | "roll") clause | ("draw" | "shuffle") value | "verify")
 * "."
 */
gboolean
norn_parse_statement (NornParser *parser, NornStatement *out_statement)
{
  NornLexer *lexer = &parser->lexer;
  NornStatementKind kind = norn_parse_keyword (lexer);

  begin_statement (parser, out_statement, kind);
  if (kind == NORN_STATEMENT_STATE)
    parse_assertion (parser, out_statement);
  else
    out_statement->span = lexer->previous;
  if (kind >= NORN_STATEMENT_CLAIM && kind <= NORN_STATEMENT_ROLL)
    out_statement->body = norn_parse_clause (parser);
  if (kind == NORN_STATEMENT_DRAW || kind == NORN_STATEMENT_SHUFFLE)
    out_statement->head = parse_deck (parser);
  return finish_statement (parser, out_statement);
}

gboolean
norn_parse_question (NornParser *parser, NornStatementKind kind, NornStatement *out_statement)
{
  if (kind == NORN_STATEMENT_QUERY && !take_ergo (&parser->lexer))
    norn_lexer_take (&parser->lexer, NORN_LEXEME_QUESTION);
  begin_statement (parser, out_statement, kind);
  *(kind == NORN_STATEMENT_QUERY ? &out_statement->body : &out_statement->head) =
      norn_parse_clause (parser);
  return finish_statement (parser, out_statement);
}

gboolean
norn_parse_phrase (NornParser *parser, NornStatementKind kind, NornStatement *out_statement)
{
  NornLexer *lexer = &parser->lexer;
  gboolean is_claim = kind == NORN_STATEMENT_CLAIM;

  begin_statement (parser, out_statement, kind);
  *(is_claim ? &out_statement->body : &out_statement->head) = norn_parse_clause (parser);
  out_statement->span = norn_parser_span_since (parser, out_statement->span);
  norn_lexer_take (lexer, NORN_LEXEME_PERIOD);
  if (lexer->token.kind != NORN_LEXEME_END)
    norn_parser_expected (
        parser, _ ("the end of the text"),
        is_claim ? suggest_ending (parser, out_statement)
                 : _ ("Write one change or expression in each pair of quotation marks."));
  return !parser->failed;
}
