/* The symbols that could stand in the place of a mention. */
#pragma once

#include "compiler/symbols/index.h"

typedef struct
{
  const NornIndexedSymbol *symbol;
  char *name; /* in the place's spelling */
  char *text; /* with quotes and escapes */
  guint rank; /* 0 for the likeliest */
} NornCandidate;

/* Of NornCandidate, in no set order. A symbol that only this mention has is left out. */
GArray *norn_list_candidates (const NornSymbolIndex *index, const NornMention *place);
