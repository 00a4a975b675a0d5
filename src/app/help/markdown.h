/* Reads the part of GitHub's Markdown that the manual is written in. */
#pragma once

#include <glib.h>

typedef enum
{
  NORN_BLOCK_HEADING,
  NORN_BLOCK_PARAGRAPH,
  NORN_BLOCK_ITEM,
  NORN_BLOCK_CODE,
  NORN_BLOCK_PICTURE,
  NORN_BLOCK_ROW, /* of a table, whose first row names its columns */
} NornBlockKind;

typedef struct
{
  NornBlockKind kind;
  guint
      level; /* a heading's, from 1; a row's place in its table, from 0; else its depth in lists */
  char *detail;  /* a heading's anchor, an item's marker, or a picture's path */
  GString *text; /* without markup */
  /* As a GtkLabel takes it: one for each cell of a row, none for code and pictures, else one. */
  GPtrArray *markup;
} NornManualBlock;

/* What a link or picture points to. NULL leaves a link as plain text. */
typedef char *(*NornLocateFunc) (const char *target, gconstpointer data);

/* Gives an array of NornManualBlock. */
GPtrArray *norn_markdown_read (const char *text, NornLocateFunc locate, gconstpointer data);
