/* Finds the Entish in a source: all of it, or in Markdown the fences marked `entish`. */
#pragma once

#include "compiler/source.h"

typedef struct
{
  guint start, end;
  guint quotes; /* how many > of block quotes its lines start with */
} NornPassage;

/* Past up to `*quotes` marks of block quotes, which becomes how many there were. */
const char *norn_skip_quotes (const char *line, guint *quotes);
/* Of NornPassage, in order. */
GArray *norn_find_passages (const NornSource *source);
