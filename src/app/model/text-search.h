/* Finds text in many files, whatever its case and however its accents are written. */
#pragma once

#include "compiler/symbols/index.h"

#define NORN_MAX_MATCHES 5000

typedef struct
{
  guint file;                 /* an index of the paths that were searched */
  guint line;                 /* from 1 */
  guint start, end;           /* characters of the file */
  char *excerpt;              /* of the line */
  guint mark_start, mark_end; /* bytes of that */
  const char *role;           /* what a usage does, or NULL */
} NornMatch;

/* An array of the first NORN_MAX_MATCHES NornMatch, in order. `unsaved` is as norn_project_load()
 * takes it. It is work for a worker. */
GArray *norn_search_files (GPtrArray *paths, GHashTable *unsaved, const char *text,
                           GCancellable *cancellable);
/* The same for the mentions of a symbol, whose files are the index's. `symbol` may be NULL. */
GArray *norn_list_usages (const NornSymbolIndex *index, const NornIndexedSymbol *symbol);
