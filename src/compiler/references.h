/* Where one source names another file. */
#pragma once

#include "compiler/source.h"

typedef struct
{
  char *name;       /* a path, as it is written */
  guint start, end; /* with its quotes, if it has any */
  gboolean is_script;
} NornFileReference;

/* Both give an array of those. A source without rules has no loads. */
GArray *norn_list_loads (const NornSource *source);
/* The files under `projects:` and `debug:`. */
GArray *norn_list_script_files (const NornSource *script);
