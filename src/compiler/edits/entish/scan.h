/* Finds the statements of a source with the compiler's own parser, errors or not. */
#pragma once

#include "compiler/edits/lines.h"
#include "compiler/rules/parser.h"

/* A parser with names and nodes of its own. It must not be moved. */
typedef struct
{
  NornRequest store;
  NornDiagnostics diagnostics;
  NornParser parser;
} NornEntishReader;

/* It reads from `start`, which is not within a token or a comment, to the passage's end. */
void norn_entish_reader_init (NornEntishReader *self, const char *text, NornPassage passage,
                              guint start);
void norn_entish_reader_clear (NornEntishReader *self);
void norn_entish_start_lexer (NornLexer *lexer, const char *text, NornPassage passage, guint start);

/* Where a statement is. */
typedef struct
{
  guint start, end;
  NornPassage passage;
} NornEntishPlace;

typedef struct
{
  NornEntishPlace place;
  gboolean is_broken, is_command; /* then it has none of the rest */
  NornStatementKind kind;
  const char *relation; /* of its head, or NULL. It lasts as long as the call */
  guint fields;
} NornEntishEntry;

/* False stops the walk. */
typedef gboolean (*NornEntishEntryFunc) (const NornEntishEntry *entry, gpointer data);

/* False if it was stopped. */
gboolean norn_entish_walk (const NornSource *source, NornEntishEntryFunc visit, gpointer data);
/* The same, but after `most` statements it only searches for a hundred or so rules. False if it
 * came to that. */
gboolean norn_entish_skim (const NornSource *source, guint most, NornEntishEntryFunc visit,
                           gpointer data);
/* The statement at a byte, or else one on its line. It parses only the text nearby. */
gboolean norn_entish_find (const NornSource *source, guint byte, NornEntishPlace *out_place);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornEntishReader, norn_entish_reader_clear)
