#include "app/start/projects.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/start/portal.h"
#include "compiler/project.h"

#define RECENT_GROUP NORN_APP_ID
#define RESOURCES "/dev/norn/Norn/"

static gboolean
copy_resource (const char *resource, const char *path, GError **error)
{
  g_autofree char *uri = g_strconcat ("resource://" RESOURCES, resource, NULL);
  g_autoptr (GFile) from = g_file_new_for_uri (uri), to = g_file_new_for_path (path),
                    folder = g_file_get_parent (to);

  if (!g_file_query_exists (folder, NULL)
      && !g_file_make_directory_with_parents (folder, NULL, error))
    return FALSE;
  return g_file_copy (from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

/* A file, or a folder with all that is below it. */
static gboolean
copy_tree (const char *resource, const char *path, GError **error)
{
  g_autofree char *folder = g_strconcat (RESOURCES, resource, NULL);
  g_auto (GStrv) children =
      g_resources_enumerate_children (folder, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  if (children == NULL)
    return copy_resource (resource, path, error);
  for (char **child = children; *child != NULL; child++)
    {
      g_autofree char *from = g_build_path ("/", resource, *child, NULL);
      g_autofree char *to = g_build_filename (path, *child, NULL);

      if (!copy_tree (from, to, error))
        return FALSE;
    }
  return TRUE;
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

char *
norn_projects_add_folder (const char *path, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  return g_file_test (path, G_FILE_TEST_IS_DIR)
                 || g_file_make_directory_with_parents (folder, NULL, error)
             ? g_strdup (path)
             : NULL;
}

char *
norn_projects_add_quests (const char *name, GError **error)
{
  g_autofree char *path =
      g_strconcat (name, norn_language_of (name) == NORN_LANGUAGE_QUEST ? "" : ".quest", NULL);

  if (norn_portal_is_alone (name) && !g_str_equal (name, path))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                           _ ("The name of a quest file must end in “.quest”."));
      return NULL;
    }
  return copy_resource ("data/new-quests.quest", path, error) ? g_steal_pointer (&path) : NULL;
}

char *
norn_projects_copy_sample (const char *sample, GError **error)
{
  g_autofree char *name = g_path_get_basename (sample);
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "norn", "samples", name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS) || copy_tree (sample, path, error)
             ? g_steal_pointer (&path)
             : NULL;
}

void
norn_projects_remember (const char *path)
{
  static char *const types[] = {
    [NORN_LANGUAGE_OTHER] = "application/json", [NORN_LANGUAGE_JSON] = "application/json",
    [NORN_LANGUAGE_ENTISH] = "text/plain",      [NORN_LANGUAGE_MARKDOWN] = "text/markdown",
    [NORN_LANGUAGE_QUEST] = "text/plain",       [NORN_LANGUAGE_SCRIPT] = "text/plain"
  };
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  GtkRecentData data = {
    .mime_type =
        g_file_test (path, G_FILE_TEST_IS_DIR) ? "inode/directory" : types[norn_language_of (path)],
    .app_name = "Norn",
    .app_exec = "norn-editor %u",
    .groups = (char *[]){ RECENT_GROUP, NULL },
  };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

GStrv
norn_projects_list_recent (guint limit)
{
  GList *items =
      g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_times);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (const GList *item = items; item != NULL && limit > 0; item = item->next)
    if (gtk_recent_info_has_group (item->data, RECENT_GROUP) && gtk_recent_info_exists (item->data))
      {
        g_autofree char *path =
            g_filename_from_uri (gtk_recent_info_get_uri (item->data), NULL, NULL);

        g_strv_builder_add (paths, path);
        limit--;
      }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return g_strv_builder_end (paths);
}

char *
norn_projects_describe_place (const char *path)
{
  g_autofree char *origin = norn_portal_gave (path) ? norn_portal_find_origin (path) : NULL;
  g_autofree char *folder = g_path_get_dirname (origin != NULL ? origin : path), *shortened = NULL;
  const char *rest =
      g_str_has_prefix (folder, g_get_home_dir ()) ? folder + strlen (g_get_home_dir ()) : NULL;

  if (origin == NULL && norn_portal_gave (path))
    return g_strdup (_ ("Opened earlier"));
  if (rest != NULL && *rest == '\0')
    return g_strdup (_ ("Home Folder"));
  if (rest != NULL && *rest == G_DIR_SEPARATOR)
    shortened = g_strconcat ("~", rest, NULL);
  return g_filename_display_name (shortened != NULL ? shortened : folder);
}

GStrv
norn_projects_holding (char **files)
{
  g_auto (GStrv) recent = norn_projects_list_recent (G_MAXUINT);
  GPtrArray *projects = g_ptr_array_new ();

  for (; *files != NULL; files++)
    {
      char **project = recent;

      while (*project != NULL && !norn_project_contains (*project, *files))
        project++;
      project = *project != NULL ? project : files;
      if (!g_ptr_array_find_with_equal_func (projects, *project, g_str_equal, NULL))
        g_ptr_array_add (projects, g_strdup (*project));
    }
  g_ptr_array_add (projects, NULL);
  return (GStrv) g_ptr_array_free (projects, FALSE);
}
