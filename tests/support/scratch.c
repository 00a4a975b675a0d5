#include "support/scratch.h"

void
test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

char *
test_scratch_path (const char *name)
{
  return g_build_filename (g_get_home_dir (), name, NULL);
}

char *
test_write (const char *name, const char *contents, gssize length)
{
  char *path = test_scratch_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, contents, length, NULL));
  return path;
}

char *
test_shared_path (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "shared", name, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  g_test_skip ("../shared is absent");
  return NULL;
}

guint
test_count_programs (guint usual)
{
  const char *text = g_getenv ("NORN_TEST_PROGRAMS");

  return text != NULL ? (guint) g_ascii_strtoull (text, NULL, 10) : usual;
}
