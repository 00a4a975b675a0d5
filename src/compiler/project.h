/* A project is one source file, or a folder of them. */
#pragma once

#include "compiler/source.h"

/* The project's sources, in byte order of their paths. `unsaved` may be NULL, or maps paths to the
 * GBytes to read in place of those files. It fails only if `path` is missing, or a folder cannot
 * be listed: a file that cannot be read becomes a source with a fault. */
GPtrArray *norn_project_load (const char *path, GHashTable *unsaved, GCancellable *cancellable,
                              GError **error);
/* Whether `path` is the project, or lies within it. */
gboolean norn_project_contains (const char *project, const char *path);

/* In any case. */
gboolean norn_has_json_suffix (const char *name);
/* Byte order, for g_ptr_array_sort(). */
gint norn_compare_paths (gconstpointer a, gconstpointer b);
