#include "app/start/portal.h"

#include <gio/gio.h>

#define ORIGIN_ATTRIBUTE "xattr::document-portal.host-path"

gboolean
norn_portal_is_needed (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

gboolean
norn_portal_gave (const char *path)
{
  g_autofree char *document = g_path_get_dirname (path), *mount = g_path_get_dirname (document);
  g_autofree char *usual = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);

  return g_str_equal (mount, usual) || g_str_equal (mount, "/run/flatpak/doc");
}

gboolean
norn_portal_is_alone (const char *path)
{
  return norn_portal_gave (path) && !g_file_test (path, G_FILE_TEST_IS_DIR);
}

char *
norn_portal_find_origin (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, "xattr::*", 0, NULL, NULL);
  const char *escaped =
      info != NULL ? g_file_info_get_attribute_string (info, ORIGIN_ATTRIBUTE) : NULL;
  g_autoptr (GString) uri = g_string_new (escaped);

  /* GIO writes a backslash, and each byte outside ASCII, as \xNN. Some portals add a NUL. */
  g_string_replace (uri, "\\x00", "", 0);
  g_string_replace (uri, "%", "%25", 0);
  g_string_replace (uri, "\\x", "%", 0);
  return escaped != NULL ? g_uri_unescape_string (uri->str, NULL) : NULL;
}

char *
norn_portal_make_shadow (const char *path)
{
  g_autofree char *document = g_path_get_dirname (path), *id = g_path_get_basename (document);
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "norn", "documents", NULL);

  g_mkdir_with_parents (folder, 0700);
  return g_build_filename (folder, id, NULL);
}
