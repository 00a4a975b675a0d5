/* Splits JSON into tokens. What people write by mistake (single or curly quotes, bare words, an
 * unclosed string) still becomes the token that they meant, marked with its fault. */
#pragma once

#include "compiler/source.h"

/* Punctuation is its own character. */
typedef enum
{
  NORN_TOKEN_END = 0,
  NORN_TOKEN_STRING = 256,
  NORN_TOKEN_NUMBER,
  NORN_TOKEN_TRUE,
  NORN_TOKEN_FALSE,
  NORN_TOKEN_NULL,
  NORN_TOKEN_NOISE, /* stands for nothing, and has a fault */
} NornTokenKind;

typedef struct
{
  int kind;
  NornSpan span;
  guint indent; /* of the line that it is on */
  gboolean starts_line;
  const char *fault, *repair;
  NornSpan fault_span;
  double number;
} NornToken;

typedef struct
{
  const char *text;
  guint file, at, line, indent;
  gboolean at_line_start;
  gboolean in_member; /* just after a colon */
  NornToken token;
  GString *string; /* the value of a string token */
} NornScanner;

/* Reads the first token. */
void norn_scanner_init (NornScanner *scanner, const NornSource *source, guint file);
void norn_scanner_clear (NornScanner *scanner);
void norn_scanner_next (NornScanner *scanner);
/* From a { straight to its }, unless the brackets do not pair up or `spared` lies between them. */
gboolean norn_scanner_skip_object (NornScanner *scanner, guint spared);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornScanner, norn_scanner_clear)
