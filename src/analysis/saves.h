/* Saved games as files. Errors are sentences for a user. */
#pragma once

#include "compiler/compilation.h"

#define NORN_SAVE_SUFFIX ".nornsave"

/* Reads a file, and gives `config` that save, with its seed and `no_repeat`. The configuration
 * needs the result for as long as it is used. An error of G_IO_ERROR_INVALID_DATA is the file's
 * contents' fault. */
GBytes *norn_save_file_read (const char *path, NornWorldConfig *config, GError **error);
/* As norn_world_new(), with such a configuration. `path` is for the error. */
NornWorld *norn_save_file_start (const char *path, const NornProgram *program,
                                 const NornWorldConfig *config, GError **error);

/* Of the present. */
GBytes *norn_save_make (NornWorld *world, GError **error);
/* Leaves any old file whole if it fails, and never replaces a source of the `project`. */
gboolean norn_save_file_write (GBytes *save, const char *path, const char *project,
                               const GPtrArray *sources, GError **error);

/* What the world had to drop of its save, as sentences. */
GStrv norn_list_drops (const NornWorld *world);
