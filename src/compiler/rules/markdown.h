/* Finds the Entish in a source: all of it, or in Markdown the fences marked `entish`. */
#pragma once

#include "compiler/source.h"

typedef struct
{
  guint start, end;
  gboolean is_quoted; /* its lines start with the > of a block quote */
} NornPassage;

/* Of NornPassage, in order. */
GArray *norn_find_passages (const NornSource *source);
