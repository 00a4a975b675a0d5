/* The files of a project's folder: listing them, and naming and making new ones. */
#pragma once

#include "compiler/project.h"

/* Those in a language that Norn reads, whether or not they are among the sources. They are sorted
 * by folder and then by name, with the folder's own first. `folder` may be NULL. */
GPtrArray *norn_list_project_files (const char *folder, GPtrArray *sources,
                                    GCancellable *cancellable);

/* The path of a file that is to be called `name` within `folder`, with the suffix of `language` if
 * it has none that Norn reads. The error says why it cannot be. */
char *norn_locate_new_file (const char *folder, const char *name, NornLanguage language,
                            GError **error);

/* These two make the folders that the path needs, and never overwrite. A new file has the least
 * that its language asks for, and a hint. */
gboolean norn_make_source_file (const char *path, GError **error);
gboolean norn_move_file (const char *path, const char *new_path, GError **error);
