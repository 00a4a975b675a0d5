#include "compiler/project.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/files.h"
#include "compiler/events/ruleset.h"
#include "compiler/glob.h"
#include "compiler/manifest.h"
#include "compiler/references.h"
#include "compiler/rules/markdown.h"
#include "compiler/rules/rulebook.h"

static const char *const suffixes[] = {
  [NORN_LANGUAGE_OTHER] = "",       [NORN_LANGUAGE_JSON] = ".json",
  [NORN_LANGUAGE_ENTISH] = ".ent",  [NORN_LANGUAGE_MARKDOWN] = ".md",
  [NORN_LANGUAGE_QUEST] = ".quest", [NORN_LANGUAGE_SCRIPT] = ".qsf"
};

const char *
norn_language_suffix (NornLanguage language)
{
  return suffixes[language];
}

NornLanguage
norn_language_of (const char *name)
{
  const char *suffix = strrchr (name, '.');

  for (guint i = NORN_LANGUAGE_JSON; suffix != NULL && i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (suffix, suffixes[i]) == 0)
      return i;
  return NORN_LANGUAGE_OTHER;
}

gboolean
norn_has_rules (const char *name)
{
  NornLanguage language = norn_language_of (name);

  return language == NORN_LANGUAGE_ENTISH || language == NORN_LANGUAGE_MARKDOWN;
}

gboolean
norn_has_quests (const char *name)
{
  NornLanguage language = norn_language_of (name);

  return language == NORN_LANGUAGE_QUEST || language == NORN_LANGUAGE_SCRIPT;
}

gboolean
norn_is_history (const char *name)
{
  gsize length = strlen (name), suffix = strlen (NORN_HISTORY_SUFFIX);

  return length >= suffix && g_ascii_strcasecmp (name + length - suffix, NORN_HISTORY_SUFFIX) == 0;
}

char *
norn_project_locate (const NornSource *source, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (norn_source_path (source));
  g_autofree char *path = g_strdelimit (g_strdup (name), "\\", '/');

  if (g_path_is_absolute (folder) || g_path_is_absolute (path))
    return g_canonicalize_filename (path, g_path_is_absolute (folder) ? folder : NULL);
  if (g_str_equal (path, "."))
    return g_steal_pointer (&folder);
  return g_str_equal (folder, ".") ? g_steal_pointer (&path)
                                   : g_build_filename (folder, path, NULL);
}

/* A broken link counts, so that it is reported. Most Markdown is no source, so its links do not. */
static gboolean
is_candidate (const char *path)
{
  NornLanguage language = norn_language_of (path);

  return language != NORN_LANGUAGE_OTHER
         && (g_file_test (path, G_FILE_TEST_IS_REGULAR)
             || (language != NORN_LANGUAGE_MARKDOWN && g_file_test (path, G_FILE_TEST_IS_SYMLINK)
                 && !g_file_test (path, G_FILE_TEST_EXISTS)));
}

/* Links to folders are not followed, since they can form a loop. */
static gboolean
list_files (const char *folder, gboolean is_top, GPtrArray *paths, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, error);
  const char *name;

  if (listing == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  while ((name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (*name == '.' || norn_is_manifest (name)
          || (is_top
              && (g_str_equal (name, NORN_LANG_FOLDER)
                  || g_str_equal (name, NORN_HISTORIES_FOLDER))))
        continue;
      if (is_candidate (path))
        g_ptr_array_add (paths, g_steal_pointer (&path));
      else if (g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK)
               && !list_files (path, FALSE, paths, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

void
norn_project_list_folder (const char *folder, GPtrArray *paths, GCancellable *cancellable)
{
  list_files (folder, FALSE, paths, cancellable, NULL);
}

/* A folder that is not there has no sources, but one that cannot be read may have. */
static void
add_unreadable (GPtrArray *sources, const char *folder, const GError *error)
{
  if (error != NULL && error->domain == G_FILE_ERROR && error->code != G_FILE_ERROR_NOENT
      && error->code != G_FILE_ERROR_NOTDIR)
    g_ptr_array_add (sources, norn_source_new_missing (folder, error->message,
                                                       _ ("Check that the folder may be read.")));
}

gint
norn_compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static gboolean
exists (const char *path, GHashTable *unsaved)
{
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)
         || (unsaved != NULL && g_hash_table_contains (unsaved, path));
}

static NornSource *
make_half_renamed (const char *path, const char *patched)
{
  g_autofree char *name = g_filename_display_name (patched);
  g_autofree char *fault = g_strdup_printf (
      _ ("“norn rename” was stopped before this file took its new text, which is in “%s”"), name);

  return norn_source_new_missing (
      path, fault,
      _ ("If other files have the new name already, move that over this file. If not, delete it."));
}

static NornSource *
load_source (const char *path, GHashTable *unsaved)
{
  GBytes *bytes = unsaved != NULL ? g_hash_table_lookup (unsaved, path) : NULL;
  g_autofree char *patched = norn_locate_patched (path);

  if (g_file_test (patched, G_FILE_TEST_EXISTS))
    return make_half_renamed (path, patched);
  return bytes != NULL ? norn_source_new (path, bytes) : norn_source_load (path);
}

/* Whether a file that is not UTF-8 has the word, perhaps with the NULs of UTF-16 within it. */
static gboolean
mentions_entish (const char *path)
{
  g_autofree char *bytes = NULL;
  gsize size, kept = 0;
  GStatBuf status;

  if (g_stat (path, &status) != 0 || status.st_size > (goffset) NORN_MAX_SOURCE_BYTES
      || !g_file_get_contents (path, &bytes, &size, NULL))
    return TRUE;
  for (gsize i = 0; i < size; i++)
    if (bytes[i] != '\0')
      bytes[kept++] = g_ascii_tolower (bytes[i]);
  return g_strstr_len (bytes, (gssize) kept, "entish") != NULL;
}

/* A folder may have other JSON and Markdown. A file must not drop out halfway through an edit. */
static gboolean
is_source (const NornSource *source, GHashTable *unsaved)
{
  const char *path = norn_source_path (source);
  g_autoptr (GArray) passages = NULL;

  if (norn_has_quests (path) || (unsaved != NULL && g_hash_table_contains (unsaved, path)))
    return TRUE;
  if (!norn_has_rules (path))
    return norn_ruleset_recognize (source);
  passages = norn_find_passages (source);
  return passages->len > 0 || (norn_source_fault (source, NULL) != NULL && mentions_entish (path));
}

static void
add_loaded (GPtrArray *sources, const char *path, GHashTable *known, GHashTable *unsaved,
            GCancellable *cancellable)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autoptr (GError) error = NULL;

  if (is_folder)
    list_files (path, FALSE, paths, cancellable, &error);
  else if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (paths, g_strdup (path));
  add_unreadable (sources, path, error);
  g_ptr_array_sort (paths, norn_compare_paths);
  for (guint i = 0; i < paths->len; i++)
    if (norn_has_rules (g_ptr_array_index (paths, i))
        && g_hash_table_add (known, g_canonicalize_filename (g_ptr_array_index (paths, i), NULL)))
      {
        g_autoptr (NornSource) source = load_source (g_ptr_array_index (paths, i), unsaved);

        if (!is_folder || is_source (source, unsaved))
          g_ptr_array_add (sources, g_steal_pointer (&source));
      }
}

/* Adds a file that a script names, if it is new. Its path starts from that script or, failing
 * that, from the first. */
static NornSource *
add_named (GPtrArray *sources, const NornSource *const bases[2], const char *name,
           GHashTable *known, GHashTable *unsaved)
{
  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *path = norn_project_locate (bases[i], name);

      if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)
          && (unsaved == NULL || !g_hash_table_contains (unsaved, path)))
        continue;
      if (!g_hash_table_add (known, g_canonicalize_filename (path, NULL)))
        break;
      g_ptr_array_add (sources, load_source (path, unsaved));
      return g_ptr_array_index (sources, sources->len - 1);
    }
  return NULL;
}

static void
follow_script (GPtrArray *sources, NornSource *first, GHashTable *known, GHashTable *unsaved)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  g_ptr_array_add (queue, first);
  for (guint next = 0; next < queue->len; next++)
    {
      const NornSource *const bases[] = { g_ptr_array_index (queue, next), first };
      g_autoptr (GArray) references = norn_list_script_files (bases[0]);

      for (int wants_scripts = FALSE; wants_scripts <= TRUE; wants_scripts++)
        for (guint i = 0; i < references->len; i++)
          {
            const NornFileReference *named = &g_array_index (references, NornFileReference, i);
            NornSource *added = named->is_script == wants_scripts
                                    ? add_named (sources, bases, named->name, known, unsaved)
                                    : NULL;

            if (added != NULL && named->is_script)
              g_ptr_array_add (queue, added);
          }
    }
}

void
norn_project_add_loaded (GPtrArray *sources, guint first, GHashTable *unsaved,
                         GCancellable *cancellable)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint file = 0; file < sources->len; file++)
    g_hash_table_add (known, g_canonicalize_filename (
                                 norn_source_path (g_ptr_array_index (sources, file)), NULL));
  for (guint file = first, count = sources->len; file < count; file++)
    if (norn_language_of (norn_source_path (g_ptr_array_index (sources, file)))
        == NORN_LANGUAGE_SCRIPT)
      follow_script (sources, g_ptr_array_index (sources, file), known, unsaved);
  for (guint file = first; file < sources->len; file++)
    {
      g_autoptr (GPtrArray) paths = norn_rulebook_find_loads (g_ptr_array_index (sources, file));

      for (guint i = 0; i < paths->len; i++)
        add_loaded (sources, g_ptr_array_index (paths, i), known, unsaved, cancellable);
    }
}

void
norn_project_add_translations (GPtrArray *sources, const char *folder, GHashTable *unsaved)
{
  g_autofree char *lang = g_build_filename (folder, NORN_LANG_FOLDER, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) listing = g_dir_open (lang, 0, &error);

  add_unreadable (sources, lang, error);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    if (*name != '.' && norn_language_of (name) == NORN_LANGUAGE_JSON && !norn_is_manifest (name))
      g_ptr_array_add (paths, g_build_filename (lang, name, NULL));
  g_ptr_array_sort (paths, norn_compare_paths);
  for (guint i = 0; i < paths->len; i++)
    if (is_candidate (g_ptr_array_index (paths, i)))
      {
        NornSource *source = load_source (g_ptr_array_index (paths, i), unsaved);

        norn_source_mark_translation (source);
        g_ptr_array_add (sources, source);
      }
}

typedef struct
{
  GPtrArray *sources;
  GHashTable *known; /* canonical paths */
  GHashTable *unsaved;
  GCancellable *cancellable;
} Loader;

/* The sources below a folder that are new, and that match `glob` unless that is NULL. */
static gboolean
add_folder (Loader *self, const char *folder, gboolean is_top, const NornGlob *glob, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (!list_files (folder, is_top, paths, self->cancellable, error))
    return FALSE;
  g_ptr_array_sort (paths, norn_compare_paths);
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_ptr_array_index (paths, i);
      g_autofree char *key = g_canonicalize_filename (path, NULL);
      g_autoptr (NornSource) source = NULL;

      if (g_hash_table_contains (self->known, key)
          || (glob != NULL && !norn_glob_matches (glob, path)))
        continue;
      source = load_source (path, self->unsaved);
      if (is_source (source, self->unsaved)
          && g_hash_table_add (self->known, g_steal_pointer (&key)))
        g_ptr_array_add (self->sources, g_steal_pointer (&source));
    }
  return TRUE;
}

/* The compiler reports a pattern that gives nothing. */
static void
add_listed (Loader *self, const NornSource *manifest, const char *pattern)
{
  g_autoptr (NornGlob) glob = norn_glob_new (manifest, pattern);
  g_autoptr (GError) error = NULL;

  if (g_file_test (glob->base, G_FILE_TEST_IS_DIR))
    add_folder (self, glob->base, norn_project_contains (glob->base, norn_source_path (manifest)),
                glob, &error);
  else if (glob->rest[0] == NULL && exists (glob->base, self->unsaved)
           && !norn_is_manifest (glob->base)
           && g_hash_table_add (self->known, g_canonicalize_filename (glob->base, NULL)))
    g_ptr_array_add (self->sources, load_source (glob->base, self->unsaved));
  add_unreadable (self->sources, glob->base, error);
}

static void
add_histories (Loader *self, const char *folder)
{
  g_autofree char *histories = g_build_filename (folder, NORN_HISTORIES_FOLDER, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  list_files (histories, FALSE, paths, self->cancellable, &error);
  add_unreadable (self->sources, histories, error);
  g_ptr_array_sort (paths, norn_compare_paths);
  for (guint i = 0; i < paths->len; i++)
    if (norn_is_history (g_ptr_array_index (paths, i))
        && g_hash_table_add (self->known,
                             g_canonicalize_filename (g_ptr_array_index (paths, i), NULL)))
      g_ptr_array_add (self->sources, load_source (g_ptr_array_index (paths, i), self->unsaved));
}

static char *
locate_manifest (const char *folder)
{
  g_autofree char *usual = g_build_filename (folder, NORN_MANIFEST_NAME, NULL);
  g_autoptr (GDir) listing =
      g_file_test (usual, G_FILE_TEST_EXISTS) ? NULL : g_dir_open (folder, 0, NULL);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    if (norn_is_manifest (name))
      return g_build_filename (folder, name, NULL);
  return g_steal_pointer (&usual);
}

static gboolean
add_project (Loader *self, const char *folder, GError **error)
{
  g_autofree char *path = locate_manifest (folder);
  g_autoptr (NornSource) manifest =
      exists (path, self->unsaved) ? load_source (path, self->unsaved) : NULL;
  g_autoptr (GPtrArray) patterns = manifest != NULL ? norn_manifest_list_sources (manifest) : NULL;
  g_autoptr (GPtrArray) translations =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  /* No pattern can make a ruleset of one. */
  norn_project_add_translations (translations, folder, self->unsaved);
  for (guint i = 0; i < translations->len; i++)
    g_hash_table_add (
        self->known,
        g_canonicalize_filename (norn_source_path (g_ptr_array_index (translations, i)), NULL));
  if (patterns == NULL && !add_folder (self, folder, TRUE, NULL, error))
    return FALSE;
  for (guint i = 0; patterns != NULL && i < patterns->len; i++)
    add_listed (self, manifest, g_ptr_array_index (patterns, i));
  g_ptr_array_extend_and_steal (self->sources, g_steal_pointer (&translations));
  if (manifest != NULL)
    g_ptr_array_add (self->sources, g_steal_pointer (&manifest));
  add_histories (self, folder);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

GPtrArray *
norn_project_load (const char *path, GHashTable *unsaved, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *root = norn_project_root (path);

  if (!exists (path, unsaved))
    {
      g_autofree char *name = g_filename_display_name (path);

      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT, _ ("There is no file or folder “%s”."),
                   name);
      return NULL;
    }
  if (!g_file_test (root, G_FILE_TEST_IS_DIR))
    g_ptr_array_add (sources, load_source (path, unsaved));
  else if (!add_project (&(Loader){ sources, known, unsaved, cancellable }, root, error))
    return NULL;
  norn_project_add_loaded (sources, 0, unsaved, cancellable);
  return g_steal_pointer (&sources);
}

char *
norn_project_root (const char *path)
{
  return norn_is_manifest (path) ? g_path_get_dirname (path) : g_strdup (path);
}

gboolean
norn_project_contains (const char *project, const char *path)
{
  g_autofree char *root = norn_project_root (project);
  g_autoptr (GFile) outer = g_file_new_for_path (root), inner = g_file_new_for_path (path);

  return g_file_equal (outer, inner) || g_file_has_prefix (inner, outer);
}

/* The names that lead from a folder down to `real`, which has no links; or NULL if none do, or if
 * one is hidden. */
static GStrv
find_way (const char *folder, const char *real)
{
  g_autofree char *start = norn_resolve_path (folder);
  g_autoptr (GFile) outer = g_file_new_for_path (start), inner = g_file_new_for_path (real);
  g_autofree char *way = g_file_get_relative_path (outer, inner);

  if (way == NULL || *way == '.' || strstr (way, G_DIR_SEPARATOR_S ".") != NULL)
    return NULL;
  return g_strsplit (way, G_DIR_SEPARATOR_S, -1);
}

static gboolean
pattern_reaches (const NornSource *manifest, const char *pattern, const char *real)
{
  g_autoptr (NornGlob) glob = norn_glob_new (manifest, pattern);
  g_autofree char *base = norn_resolve_path (glob->base);
  g_auto (GStrv) way = find_way (base, real);

  return way != NULL && norn_glob_matches (&(NornGlob){ base, glob->rest }, real);
}

static gboolean
folder_would_read (const char *folder, const GPtrArray *sources, const NornSource *file)
{
  const char *real = norn_source_path (file);
  g_autofree char *path = locate_manifest (folder);
  guint manifest = norn_sources_find (sources, path);
  g_autoptr (GPtrArray) patterns =
      manifest != NORN_NONE ? norn_manifest_list_sources (sources->pdata[manifest]) : NULL;
  g_auto (GStrv) way = find_way (folder, real);

  if (norn_is_manifest (real))
    return way != NULL && way[1] == NULL;
  if (way != NULL && g_str_equal (way[0], NORN_LANG_FOLDER))
    return g_strv_length (way) == 2 && norn_language_of (real) == NORN_LANGUAGE_JSON;
  if (way != NULL && g_str_equal (way[0], NORN_HISTORIES_FOLDER))
    return norn_is_history (real);
  for (guint i = 0; patterns != NULL && i < patterns->len; i++)
    if (pattern_reaches (sources->pdata[manifest], patterns->pdata[i], real))
      return is_source (file, NULL);
  return patterns == NULL && way != NULL && is_source (file, NULL);
}

static gboolean
loads_reach (const NornSource *source, const char *real)
{
  g_autoptr (GPtrArray) paths = norn_rulebook_find_loads (source);

  for (guint i = 0; i < paths->len; i++)
    {
      g_auto (GStrv) way = find_way (paths->pdata[i], real);

      if (way != NULL)
        return TRUE;
    }
  return FALSE;
}

gboolean
norn_project_would_read (const char *project, const GPtrArray *sources, const char *path,
                         GBytes *bytes)
{
  g_autofree char *root = norn_project_root (project), *real = norn_resolve_path (path);
  g_autoptr (NornSource) file = NULL;

  if (norn_language_of (real) == NORN_LANGUAGE_OTHER)
    return FALSE;
  file = norn_source_new (real, bytes);
  for (guint i = 0; norn_has_rules (real) && i < sources->len; i++)
    if (loads_reach (sources->pdata[i], real) && is_source (file, NULL))
      return TRUE;
  return g_file_test (root, G_FILE_TEST_IS_DIR) && folder_would_read (root, sources, file);
}
