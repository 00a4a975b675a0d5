/* Reads Entish statements into trees. What they mean is for resolve.h. */
#pragma once

#include "compiler/build.h"
#include "compiler/rules/short-name.h"

#define NORN_RECENT_NAMES 32
#define NORN_N_FUNCTIONS 11

extern const NornOp norn_functions[NORN_N_FUNCTIONS];

typedef struct
{
  NornLexer lexer;
  NornDiagnostics *diagnostics;
  NornCatalog *names;
  NornValues *values;
  NornSyntax *syntax;
  gboolean is_lax; /* the last period may be left out */
  guint depth;
  uint32_t first_node;                        /* of the statement in hand */
  gboolean failed;                            /* in this statement, which gets one error */
  NornShortName recent[NORN_RECENT_NAMES];    /* the relations of earlier plain facts, */
  NornValue recent_values[NORN_RECENT_NAMES]; /* and what those names are */

  /* For a phrase. */
  NornSlots given;            /* those that have values before it is used */
  gboolean is_open;           /* a variable that nothing binds is added to those */
  const char *binding_repair; /* for such a variable otherwise, or NULL */
} NornParser;

/* A fact whose fields are plain values. Most of a large source is these, and they need no tree. */
typedef struct
{
  NornValue name;
  guint count;
  NornValue fields[NORN_MAX_FIELDS]; /* NORN_UNBOUND for a name that is only in `texts` yet */
  NornText texts[NORN_MAX_FIELDS];
  NornSpan span;
} NornPlainFact;

typedef enum
{
  NORN_COMMAND_NONE,
  NORN_COMMAND_LOAD,
  NORN_COMMAND_STRICT,
  NORN_COMMAND_LENIENT,
} NornCommandKind;

typedef struct
{
  NornCommandKind kind;
  char *path; /* to load; the caller frees it */
  NornSpan span;
} NornCommand;

/* These two read nothing unless the next statement is such a one. */
gboolean norn_parse_plain_fact (NornParser *parser, NornPlainFact *out_fact);
NornCommand norn_parse_command (NornLexer *lexer, gboolean is_lax);
/* Takes the keyword that starts a statement. NORN_STATEMENT_STATE if there is none. */
NornStatementKind norn_parse_keyword (NornLexer *lexer);
/* After an error it goes on to the next statement. A fact is NORN_STATEMENT_STATE. */
gboolean norn_parse_statement (NornParser *parser, NornStatement *out_statement);
/* The rest of the text as the body of a query, or the head of NORN_STATEMENT_ODDS. */
gboolean norn_parse_question (NornParser *parser, NornStatementKind kind,
                              NornStatement *out_statement);
/* The whole text as the body of a claim, or else as the head of a statement of that kind. */
gboolean norn_parse_phrase (NornParser *parser, NornStatementKind kind,
                            NornStatement *out_statement);
/* Adds a node that no text has, over nodes that have no parent yet. */
uint32_t norn_parser_add_tree (NornParser *parser, NornNode node, const uint32_t *children,
                               guint count);
/* Passes a statement without a word. */
void norn_skip_statement (NornLexer *lexer);

/* Reports an error, unless the statement has had one. Returns NORN_NONE. */
uint32_t norn_parser_fail (NornParser *parser, NornSpan span, const char *repair,
                           const char *format, ...) G_GNUC_PRINTF (4, 5);

/* For one of the program's syntaxes. Its lexer has yet to be started. */
static inline NornParser
norn_build_parser (NornBuild *build, NornSyntax *syntax)
{
  return (NornParser){ .diagnostics = &build->diagnostics,
                       .names = &build->program->catalog,
                       .values = &build->program->rulebook.values,
                       .syntax = syntax,
                       .first_node = syntax->nodes.count };
}

static inline NornNode *
norn_parser_node (const NornParser *parser, uint32_t node)
{
  return &parser->syntax->nodes.at[node];
}

#define norn_parser_add(parser, array, item)                                                       \
  norn_need_memory (norn_array_push ((parser)->values->allocator, &(parser)->syntax->array, item))
