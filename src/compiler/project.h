/* A project is one source file, or a folder of them, which its norn.json may stand for. */
#pragma once

#include "compiler/source.h"

typedef enum
{
  NORN_LANGUAGE_OTHER,
  NORN_LANGUAGE_JSON,
  NORN_LANGUAGE_ENTISH,
  NORN_LANGUAGE_MARKDOWN,
  NORN_LANGUAGE_QUEST,
  NORN_LANGUAGE_SCRIPT,
} NornLanguage;

/* The folder of a project's translations. */
#define NORN_LANG_FOLDER "lang"
/* And that of its pinned histories. They are among its sources, but are not compiled. */
#define NORN_HISTORIES_FOLDER "histories"
#define NORN_HISTORY_SUFFIX ".history.json"

/* The project's sources, in byte order of their paths or as its norn.json lists them; then its
 * translations; then that file; then its pinned histories; and then those that they load. `unsaved`
 * may be NULL, or maps paths to the GBytes to read in place of those files. It fails only if `path`
 * is missing, or a folder cannot be listed: a file that cannot be read becomes a source with a
 * fault.
 */
GPtrArray *norn_project_load (const char *path, GHashTable *unsaved, GCancellable *cancellable,
                              GError **error);
/* Adds the translations of the project in a folder. */
void norn_project_add_translations (GPtrArray *sources, const char *folder, GHashTable *unsaved);
/* Adds the files that the sources from `first` load, if they are not there yet. */
void norn_project_add_loaded (GPtrArray *sources, guint first, GHashTable *unsaved,
                              GCancellable *cancellable);
/* Adds the paths of all files below a folder that are in one of the languages, in no set order. */
void norn_project_list_folder (const char *folder, GPtrArray *paths, GCancellable *cancellable);
/* The path of a file that a source names. */
char *norn_project_locate (const NornSource *source, const char *name);
/* The folder of a norn.json. Any other path stays as it is. */
char *norn_project_root (const char *path);
/* Whether `path` is the project, or lies within it. */
gboolean norn_project_contains (const char *project, const char *path);
/* Whether a file with these bytes at `path` would join the project's `sources`. */
gboolean norn_project_would_read (const char *project, const GPtrArray *sources, const char *path,
                                  GBytes *bytes);

/* By its suffix, in any case. */
NornLanguage norn_language_of (const char *name);
/* With its period. */
const char *norn_language_suffix (NornLanguage language);
/* Whether a file is read as rules, or as quests or their script. Any other is read as a ruleset of
 * events, unless a script names it or it is a norn.json. */
gboolean norn_has_rules (const char *name);
gboolean norn_has_quests (const char *name);
/* Whether it is a pinned history, by its suffix. */
gboolean norn_is_history (const char *name);
/* Byte order, for g_ptr_array_sort(). */
gint norn_compare_paths (gconstpointer a, gconstpointer b);
