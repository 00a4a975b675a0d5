/* One statement as it is written: the parser's tree, with the places of its brackets and signs. */
#pragma once

#include "compiler/edits/entish/scan.h"

typedef enum
{
  NORN_ENTISH_NAME,
  NORN_ENTISH_NUMBER,
  NORN_ENTISH_DICE,
  NORN_ENTISH_VARIABLE,
  NORN_ENTISH_ANY,
  NORN_ENTISH_CHAIN, /* `op` is NORN_OP_ADD or NORN_OP_MULTIPLY */
  NORN_ENTISH_NEGATIVE,
  NORN_ENTISH_FUNCTION, /* or an aggregate, or Pr */
  /* Conditions. */
  NORN_ENTISH_PATTERN,
  NORN_ENTISH_PAST, /* a time and a pattern */
  NORN_ENTISH_COMPARISON,
  NORN_ENTISH_GROUP,
  NORN_ENTISH_NOT,
} NornEntishKind;

typedef struct NornEntishStatement NornEntishStatement;
typedef struct NornEntishTerm NornEntishTerm;

struct NornEntishTerm
{
  NornEntishKind kind;
  NornOp op, joint; /* the second is the sign before it in a chain */
  gboolean is_aggregate;
  char *name; /* of a name, a variable or a pattern's relation */
  guint start, end;
  guint outer_start, outer_end; /* with any brackets around it */
  const NornEntishStatement *statement;
  const NornEntishTerm *parent;
  guint index, count;
  NornEntishTerm **children;
};

typedef struct
{
  NornLexemeKind kind;
  NornOp op;
  guint start, end;
  guint partner; /* of an opening bracket: the token that closes it */
} NornEntishToken;

struct NornEntishStatement
{
  const char *text; /* borrowed; all places are bytes of it */
  NornEntishPlace place;
  NornStatementKind kind;
  NornEntishTerm *head, *body; /* either may be NULL */
  GArray *tokens;
  GPtrArray *terms; /* each before its children */
};

/* NULL for a command, or for anything but one statement that parses. */
NornEntishStatement *norn_entish_read (const char *text, NornEntishPlace place);
/* A calculation or a clause without comments, as `head`; or NULL. */
NornEntishStatement *norn_entish_read_fragment (const char *text);
void norn_entish_statement_free (NornEntishStatement *self);

/* The first variable that nothing gives a value, or NULL. */
const NornEntishTerm *norn_entish_find_unbound (const NornEntishStatement *self);
/* The index of the first token that starts at or after a byte. */
guint norn_entish_token_index (const NornEntishStatement *self, guint byte);
/* A term's text on one line, without comments or the brackets around it. */
char *norn_entish_write (const NornEntishTerm *term);
char *norn_entish_write_range (const NornEntishStatement *self, guint start, guint end);
gboolean norn_entish_has_aggregate (const NornEntishTerm *term);

static inline const NornEntishToken *
norn_entish_token (const NornEntishStatement *self, guint index)
{
  return &g_array_index (self->tokens, NornEntishToken, index);
}

static inline const NornEntishTerm *
norn_entish_term (const NornEntishStatement *self, guint index)
{
  return g_ptr_array_index (self->terms, index);
}

static inline gboolean
norn_entish_is_within (const NornEntishTerm *term, const NornEntishTerm *outer)
{
  while (term != NULL && term != outer)
    term = term->parent;
  return term != NULL;
}

static inline gboolean
norn_entish_is_bracketed (const NornEntishTerm *term)
{
  return term->outer_end > term->end;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornEntishStatement, norn_entish_statement_free)
