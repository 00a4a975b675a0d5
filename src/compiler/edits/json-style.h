/* Lays out new JSON as its like is laid out in a file. */
#pragma once

#include "compiler/json.h"

typedef struct
{
  const char *text;
  const NornJson *root;
  char *step; /* one level of indentation */
  const char *colon;
  const char *space; /* after a comma, within a line */
} NornJsonStyle;

/* Where a value is to stand. */
typedef struct
{
  const char *key;        /* or NULL */
  const NornJson *like;   /* a value that it should look like, or NULL */
  const NornJson *nearby; /* where to start looking for one */
  const char *indent;     /* of its line */
  gboolean is_in_line;    /* its container is on one line */
} NornJsonPlace;

void norn_json_style_init (NornJsonStyle *style, const NornSource *source, const NornJson *root);
void norn_json_style_clear (NornJsonStyle *style);

/* `json` must be free of mistakes. Lines end in LF. */
void norn_json_style_write (const NornJsonStyle *style, const NornJsonPlace *place,
                            const char *json, GString *out);
/* The blanks that begin the line of a byte. */
char *norn_json_style_indent_at (const NornJsonStyle *style, guint byte);
gboolean norn_json_style_is_one_line (const NornJsonStyle *style, const NornJson *value);

/* The first byte from `at` that is neither blank nor in a comment. */
guint norn_json_skip_blanks (const char *text, guint at);
/* The end of the comment at `at`, or `at`. */
guint norn_json_skip_comment (const char *text, guint at);
/* The start of the first comment from `at`, which is in no string; or else `end`. */
guint norn_json_find_comment (const char *text, guint at, guint end);
guint norn_json_count_line_ends (const char *text, guint start, guint end);
