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

const char *
test_make_comma_locale (void)
{
  g_autofree char *folder = test_scratch_path ("de_DE.UTF-8");
  char *localedef[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", folder, NULL };
  int status;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_spawn_sync (NULL, localedef, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                               &status, NULL));
  g_assert_cmpint (status, ==, 0);
  g_setenv ("LOCPATH", g_get_home_dir (), TRUE);
  return "de_DE.UTF-8";
}

guint
test_count_programs (guint usual)
{
  const char *text = g_getenv ("NORN_TEST_PROGRAMS");
  char *unit;
  guint count;

  if (text == NULL)
    return usual;
  count = g_ascii_strtoull (text, &unit, 10);
  return *unit == '%' ? (usual * count + 99) / 100 : count;
}
