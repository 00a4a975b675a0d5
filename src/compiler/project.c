#include "compiler/project.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/ruleset.h"

gboolean
norn_has_json_suffix (const char *name)
{
  const char *suffix = strrchr (name, '.');

  return suffix != NULL && g_ascii_strcasecmp (suffix, ".json") == 0;
}

/* Links to folders are not followed, since they can form a loop. */
static gboolean
list_json_files (const char *folder, gboolean is_top, GPtrArray *paths, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, error);
  const char *name;

  if (listing == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  while ((name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (*name == '.'
          || (is_top && (g_str_equal (name, "lang") || g_str_equal (name, "histories"))))
        continue;
      if (norn_has_json_suffix (name) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
      else if (g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK)
               && !list_json_files (path, FALSE, paths, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

gint
norn_compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static NornSource *
load_source (const char *path, GHashTable *unsaved)
{
  GBytes *bytes = unsaved != NULL ? g_hash_table_lookup (unsaved, path) : NULL;

  return bytes != NULL ? norn_source_new (path, bytes) : norn_source_load (path);
}

GPtrArray *
norn_project_load (const char *path, GHashTable *unsaved, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (!g_file_test (path, G_FILE_TEST_EXISTS)
      && (unsaved == NULL || !g_hash_table_contains (unsaved, path)))
    {
      g_autofree char *name = g_filename_display_name (path);

      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT, _ ("There is no file or folder “%s”."),
                   name);
      return NULL;
    }
  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    g_ptr_array_add (sources, load_source (path, unsaved));
  else if (!list_json_files (path, TRUE, paths, cancellable, error))
    return NULL;

  g_ptr_array_sort (paths, norn_compare_paths);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (NornSource) source = load_source (g_ptr_array_index (paths, i), unsaved);

      /* A file must not drop out halfway through an edit. */
      if ((unsaved != NULL && g_hash_table_contains (unsaved, norn_source_path (source)))
          || norn_ruleset_recognize (source))
        g_ptr_array_add (sources, g_steal_pointer (&source));
    }
  return g_steal_pointer (&sources);
}

gboolean
norn_project_contains (const char *project, const char *path)
{
  g_autoptr (GFile) outer = g_file_new_for_path (project), inner = g_file_new_for_path (path);

  return g_file_equal (outer, inner) || g_file_has_prefix (inner, outer);
}
