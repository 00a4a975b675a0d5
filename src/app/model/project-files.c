#include "app/model/project-files.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/contents.h"

#define TEMPLATES "/dev/norn/Norn/data/templates/"

static gint
compare_by_folder (gconstpointer a, gconstpointer b, gpointer top)
{
  g_autofree char *folder = g_path_get_dirname (*(char *const *) a);
  g_autofree char *other = g_path_get_dirname (*(char *const *) b);
  int order = (g_strcmp0 (other, top) == 0) - (g_strcmp0 (folder, top) == 0);

  if (order == 0)
    order = strcmp (folder, other);
  return order != 0 ? order : norn_compare_paths (a, b);
}

GPtrArray *
norn_list_project_files (const char *folder, GPtrArray *sources, GCancellable *cancellable)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *top = g_strdup (folder);

  if (folder != NULL)
    norn_project_list_folder (folder, files, cancellable);
  for (guint i = 0; i < files->len; i++)
    g_hash_table_add (listed, g_ptr_array_index (files, i));
  for (guint i = 0; i < sources->len; i++)
    {
      const char *path = norn_source_path (g_ptr_array_index (sources, i));

      if (top == NULL)
        top = g_path_get_dirname (path);
      if (!norn_is_console_path (path) && !g_hash_table_contains (listed, path))
        g_ptr_array_add (files, g_strdup (path));
    }
  g_ptr_array_sort_with_data (files, compare_by_folder, top);
  return files;
}

/* NULL if nothing is wrong with these names of folders, and then of a file. */
static const char *
find_fault (const char *folder, char **parts)
{
  g_autofree char *path = g_strdup (folder);

  for (; *parts != NULL; parts++)
    {
      g_autofree char *parent = path;

      path = g_build_filename (parent, *parts, NULL);
      if (**parts == '\0' || g_str_equal (*parts, ".."))
        return _ ("The file must be within the project’s folder.");
      if (**parts == '.')
        return _ ("A name that begins with a period would hide the file.");
      if (parts[1] != NULL && g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        return _ ("Norn does not read a folder that is a link.");
      if (parts[1] != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return _ ("A file has the name of one of those folders.");
    }
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)
             ? _ ("There is a file of that name already.")
             : NULL;
}

char *
norn_locate_new_file (const char *folder, const char *name, NornLanguage language, GError **error)
{
  g_autofree char *typed = g_strstrip (g_strdelimit (g_strdup (name), "\\", '/'));
  gboolean has_suffix = norn_language_of (typed) != NORN_LANGUAGE_OTHER;
  g_autofree char *whole =
      g_strconcat (typed, has_suffix ? "" : norn_language_suffix (language), NULL);
  g_autofree char *relative = g_filename_from_utf8 (whole, -1, NULL, NULL, error);
  g_auto (GStrv) parts = NULL;
  const char *fault;

  if (relative == NULL)
    return NULL;
  parts = g_strsplit (relative, "/", -1);
  fault = *typed == '\0' || g_str_has_suffix (typed, "/") ? _ ("Give the file a name.")
                                                          : find_fault (folder, parts);
  if (fault == NULL)
    return g_build_filename (folder, relative, NULL);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME, fault);
  return NULL;
}

static gboolean
make_parent (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);

  return g_file_query_exists (folder, NULL)
         || g_file_make_directory_with_parents (folder, NULL, error);
}

/* What a template's NAME stands for. */
static char *
name_contents (const char *path)
{
  gboolean is_manifest = norn_is_manifest (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = g_filename_display_basename (is_manifest ? folder : path);
  gboolean is_word = norn_has_quests (path);
  GString *name = g_string_new (NULL);

  if (!is_manifest)
    *strrchr (stem, '.') = '\0';
  if (is_word && !g_unichar_isalpha (g_utf8_get_char (stem)))
    g_string_append (name, "quests_");
  for (const char *at = stem; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);
      gboolean fits = is_word ? g_unichar_isalnum (letter)
                              : letter != '"' && letter != '\\' && !g_unichar_iscntrl (letter);

      g_string_append_unichar (name, fits ? letter : '_');
    }
  return g_string_free (name, FALSE);
}

gboolean
norn_make_source_file (const char *path, GError **error)
{
  g_autofree char *resource = g_strconcat (TEMPLATES, norn_is_manifest (path) ? "norn" : "new",
                                           norn_language_suffix (norn_language_of (path)), NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GString) text = g_string_new (bytes != NULL ? g_bytes_get_data (bytes, NULL) : "");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileOutputStream) stream = NULL;
  g_autofree char *name = name_contents (path);

  g_string_replace (text, "NAME", name, 1);
  return make_parent (file, error)
         && (stream = g_file_create (file, G_FILE_CREATE_NONE, NULL, error)) != NULL
         && g_output_stream_write_all (G_OUTPUT_STREAM (stream), text->str, text->len, NULL, NULL,
                                       error)
         && g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error);
}

gboolean
norn_move_file (const char *path, const char *new_path, GError **error)
{
  g_autoptr (GFile) from = g_file_new_for_path (path), to = g_file_new_for_path (new_path);

  return make_parent (to, error)
         && g_file_move (from, to, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
}
