/* Cuts Entish into tokens. It reports nothing itself: a mistake is a token that says what is wrong.
 */
#pragma once

#include <string.h>

#include "compiler/rules/markdown.h"
#include "runtime/rules/dice.h"

typedef enum
{
  NORN_LEXEME_END,
  NORN_LEXEME_WORD,     /* a name that begins in lower case */
  NORN_LEXEME_CONSTANT, /* any other */
  NORN_LEXEME_STRING,
  NORN_LEXEME_NUMBER,
  NORN_LEXEME_DICE,
  NORN_LEXEME_OPERATOR,
  NORN_LEXEME_OPEN,
  NORN_LEXEME_CLOSE,
  NORN_LEXEME_COMMA,
  NORN_LEXEME_PERIOD,
  NORN_LEXEME_QUESTION,
  NORN_LEXEME_IF,
  NORN_LEXEME_THEREFORE,
  NORN_LEXEME_MISTAKE,
} NornLexemeKind;

typedef struct
{
  NornLexemeKind kind;
  NornSpan span;
  gboolean is_ascii; /* a name */
  union
  {
    NornOp op;
    NornNumber number;
    NornThrow dice;
    struct
    {
      const char *message, *repair; /* untranslated. The message may have a %s for the token */
    } mistake;
  };
} NornLexeme;

/* It may be copied, to go back to later. */
typedef struct
{
  const char *text;
  guint at, end, line, quotes;
  NornLexeme token;
  NornSpan previous;
} NornLexer;

/* Reads the first token. */
void norn_lexer_init (NornLexer *lexer, const NornSource *source, guint file, NornPassage passage);
/* The same for any text that ends in a NUL, from the start of `place` up to the byte `end`. */
void norn_lexer_init_at (NornLexer *lexer, const char *text, guint end, NornSpan place);
/* The general case of norn_lexer_next(). */
void norn_lexer_scan (NornLexer *lexer);
/* The token's text; for a string, what is within its quotes. */
char *norn_lexer_text (const NornLexer *lexer);
/* What Entish has in place of a sign of another language, or NULL. */
const char *norn_find_entish_sign (const char *stranger);
/* Whether a name can be written as a constant without quotes. */
gboolean norn_is_bare_constant (const char *name);
/* Whether Entish would read a name as a variable. */
gboolean norn_is_variable_name (const char *name);

/* Whether the token is this word. */
static inline gboolean
norn_lexer_is (const NornLexer *lexer, const char *word)
{
  NornSpan span = lexer->token.span;

  return span.end - span.start == strlen (word)
         && memcmp (lexer->text + span.start, word, strlen (word)) == 0;
}

/* NORN_LEXEME_END for any other byte. */
static inline NornLexemeKind
norn_punctuation_kind (char byte)
{
  static const guint8 kinds[256] = { ['('] = NORN_LEXEME_OPEN,
                                     [')'] = NORN_LEXEME_CLOSE,
                                     [','] = NORN_LEXEME_COMMA,
                                     ['.'] = NORN_LEXEME_PERIOD };

  return kinds[(guchar) byte];
}

/* Passes the letters, digits and underscores of ASCII. */
static inline const char *
norn_skip_ascii_name (const char *at)
{
  while (g_ascii_isalnum (*at) || *at == '_')
    at++;
  return at;
}

/* Over half of all tokens are punctuation right after the one before, and are taken in line. */
static inline void
norn_lexer_next (NornLexer *lexer)
{
  guint at = lexer->at;

  lexer->previous = lexer->token.span;
  lexer->token.kind = at < lexer->end ? norn_punctuation_kind (lexer->text[at]) : NORN_LEXEME_END;
  if (lexer->token.kind == NORN_LEXEME_END)
    norn_lexer_scan (lexer);
  else
    {
      lexer->token.span.start = at;
      lexer->token.span.end = lexer->at = at + 1;
    }
}
