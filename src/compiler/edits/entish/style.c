/* A file's habits are the commonest near its start. */
#include "compiler/edits/entish/pen.h"
#include "runtime/rules/print.h"

#define SAMPLE_TOKENS 4000

/* Each rises for the usual way and falls for the other. */
typedef struct
{
  int comma, if_sign, one_sign, ergo, spaces[NORN_GRIP_OPERAND];
} Votes;

NornGrip
norn_grip_of_sign (NornOp op)
{
  if (op <= NORN_OP_DIVIDE)
    return op <= NORN_OP_SUBTRACT ? NORN_GRIP_SUM : NORN_GRIP_PRODUCT;
  if (op >= NORN_OP_ALL && op <= NORN_OP_ONE)
    return NORN_GRIP_CLAUSE;
  return norn_op_compares (op) ? NORN_GRIP_COMPARISON : NORN_GRIP_OPERAND;
}

static void
count_vote (Votes *votes, const NornLexer *lexer, gboolean follows_operand)
{
  const NornLexeme *token = &lexer->token;
  int spaced = g_ascii_isspace (lexer->text[token->span.end]) ? 1 : -1;

  votes->comma += token->kind == NORN_LEXEME_COMMA ? spaced : 0;
  votes->if_sign += token->kind == NORN_LEXEME_IF ? spaced : 0;
  votes->ergo += norn_lexer_is (lexer, "ergo") - (token->kind == NORN_LEXEME_THEREFORE);
  votes->one_sign += norn_lexer_is (lexer, "^") - norn_lexer_is (lexer, "⊕");
  if (token->kind == NORN_LEXEME_OPERATOR && token->op != NORN_OP_NOT && follows_operand)
    votes->spaces[norn_grip_of_sign (token->op)] += spaced;
}

NornEntishPen
norn_entish_pen (const NornSource *source, NornPatch *patch)
{
  g_autoptr (GArray) passages = norn_find_passages (source);
  NornEntishPen pen = { source, patch };
  Votes votes = { 0 };
  guint left = SAMPLE_TOKENS;

  for (guint i = 0; i < passages->len; i++)
    {
      NornPassage passage = g_array_index (passages, NornPassage, i);
      NornLexemeKind before = NORN_LEXEME_OPEN;
      NornLexer lexer;

      for (norn_entish_start_lexer (&lexer, norn_source_text (source), passage, passage.start);
           lexer.token.kind != NORN_LEXEME_END && left > 0; norn_lexer_next (&lexer), left--)
        {
          count_vote (&votes, &lexer, before < NORN_LEXEME_OPERATOR || before == NORN_LEXEME_CLOSE);
          before = lexer.token.kind;
        }
    }
  pen.comma = votes.comma >= 0 ? ", " : ",";
  pen.if_sign = votes.if_sign >= 0 ? " :- " : ":-";
  pen.one_sign = votes.one_sign >= 0 ? "^" : "⊕";
  pen.ergo = votes.ergo >= 0 ? "ergo" : "∴";
  for (guint grip = 0; grip < NORN_GRIP_OPERAND; grip++)
    pen.is_tight[grip] = votes.spaces[grip] < 0;
  return pen;
}

const char *
norn_entish_sign (const NornEntishPen *pen, NornOp op)
{
  return op == NORN_OP_ONE ? pen->one_sign : norn_op_text (op);
}

char *
norn_entish_spaced_sign (const NornEntishPen *pen, NornOp op)
{
  return g_strdup_printf (pen->is_tight[norn_grip_of_sign (op)] ? "%s" : " %s ",
                          norn_entish_sign (pen, op));
}

char *
norn_entish_margin (const char *text, guint byte)
{
  guint start = norn_line_start (text, byte);

  return g_strndup (text + start, MIN (strspn (text + start, " \t>"), byte - start));
}
