/* A path that may have wildcards. `*` and `?` stay within a name, and a name of `**` stands for any
 * number of folders. One that matches a folder matches all below it. */
#pragma once

#include "compiler/source.h"

typedef struct
{
  char *base;  /* the path up to the first name with a wildcard */
  char **rest; /* the names from there on */
} NornGlob;

/* It starts from the folder of `source`. */
NornGlob *norn_glob_new (const NornSource *source, const char *pattern);
void norn_glob_free (NornGlob *glob);
gboolean norn_glob_matches (const NornGlob *glob, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornGlob, norn_glob_free)
