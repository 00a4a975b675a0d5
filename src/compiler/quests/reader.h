/* What the parsers of quests and of scripts share. Both formats are read a line at a time, and a
 * mistake costs only the rest of its line. */
#pragma once

#include <string.h>

#include "compiler/quests/syntax.h"

/* Any other character is a token of its own: itself if it is ASCII. */
enum
{
  NORN_SIGN_END = 0, /* of the line, or where its comment starts */
  NORN_SIGN_NAME = 256,
  NORN_SIGN_NUMBER,
  NORN_SIGN_FOREIGN,
};

typedef struct
{
  int kind;
  guint start, end;
  gboolean is_ascii;
} NornSign;

typedef struct
{
  NornQuestSink sink;
  NornQuestSyntax *syntax;
  const char *text;
  guint file, line, indent;
  guint taken; /* where the token before this one ends */
  NornSign token;
} NornLineReader;

/* It stands before the first line. */
void norn_reader_init (NornLineReader *reader, const NornSource *source, guint file,
                       NornQuestSink sink);
/* Moves to the first token of the next line that has one. */
gboolean norn_reader_next_line (NornLineReader *reader);
void norn_reader_advance (NornLineReader *reader);
/* The token after `token` on its line. */
NornSign norn_reader_peek (const NornLineReader *reader, NornSign token);

/* Reports a mistake at the token, and returns FALSE. So do the rest, when they fail. */
gboolean norn_reader_fail (NornLineReader *reader, const char *message, const char *repair);
/* Takes a sign, or reports that it is missing from a line that should be like `example`. */
gboolean norn_reader_expect (NornLineReader *reader, char sign, const char *example);
gboolean norn_reader_expect_end (NornLineReader *reader, const char *example);
/* Each of these adds a word. */
gboolean norn_reader_name (NornLineReader *reader, const char *example);
gboolean norn_reader_number (NornLineReader *reader, const char *example);
void norn_reader_rest_of_line (NornLineReader *reader);
void norn_reader_add_word (NornLineReader *reader, guint32 value, guint start, guint end);
/* `(a, b)`: a word for each. */
gboolean norn_reader_arguments (NornLineReader *reader, const char *example);
/* The line `version 1 0`. */
void norn_reader_version (NornLineReader *reader);

/* Lists of keywords end in NULL. The token's place among them, or -1. */
int norn_reader_find (const NornLineReader *reader, const char *const *keywords);
/* The place of the keyword that the token is a slip for, or -1. */
int norn_reader_guess (const NornLineReader *reader, const char *const *keywords);
/* Takes one of `keywords`. Otherwise it reports `message`, which has a %s for the token, and takes
 * the token for the keyword that was meant. -1 if there is none. */
int norn_reader_choose (NornLineReader *reader, const char *const *keywords, const char *message);

/* An item or an entry runs from its first token to the last one taken when it is added. */
NornItem norn_reader_begin_item (const NornLineReader *reader, NornItemKind part);
void norn_reader_add_item (NornLineReader *reader, NornItem item);
NornEntry norn_reader_begin_entry (const NornLineReader *reader, NornEntryKind kind);
void norn_reader_add_entry (NornLineReader *reader, NornEntry entry);
/* Makes the last entry reach to here, with the items so far. */
void norn_reader_extend_entry (NornLineReader *reader);

static inline NornSpan
norn_reader_span (const NornLineReader *reader)
{
  return (NornSpan){ reader->file, reader->line, reader->token.start, reader->token.end };
}

static inline gboolean
norn_reader_is (const NornLineReader *reader, const char *keyword)
{
  guint length = reader->token.end - reader->token.start;

  return reader->text[reader->token.start] == *keyword && strlen (keyword) == length
         && memcmp (reader->text + reader->token.start, keyword, length) == 0;
}

static inline gboolean
norn_reader_take (NornLineReader *reader, int kind)
{
  if (reader->token.kind != kind)
    return FALSE;
  norn_reader_advance (reader);
  return TRUE;
}
