/* GLib gives each test its own folders, and leaks their names on purpose. No suppression can tell
 * those from Norn's leaks, since the quick stack traces end at g_malloc(). So each test that is
 * added here begins by excusing them. */
#include <glib.h>

#include "sanitizers/real.h"

void __lsan_ignore_object (const void *block);

static GData *setups;

static void
begin_test (gpointer fixture, gconstpointer data)
{
  GTestFixtureFunc setup = g_datalist_get_data (&setups, g_test_get_path ());
  gconstpointer names[] = {
    g_get_home_dir (),         g_get_user_cache_dir (),     g_get_user_config_dir (),
    g_get_user_data_dir (),    g_get_user_runtime_dir (),   g_get_user_state_dir (),
    g_get_system_data_dirs (), g_get_system_config_dirs (),
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    __lsan_ignore_object (names[i]);
  if (setup != NULL)
    setup (fixture, data);
}

void
g_test_add_vtable (const char *testpath, gsize data_size, gconstpointer test_data,
                   GTestFixtureFunc data_setup, GTestFixtureFunc data_test,
                   GTestFixtureFunc data_teardown)
{
  g_datalist_set_data (&setups, testpath, data_setup);
  REAL (g_test_add_vtable) (testpath, data_size, test_data, begin_test, data_test, data_teardown);
}

void
g_test_add_func (const char *testpath, GTestFunc test_func)
{
  g_test_add_vtable (testpath, 0, NULL, NULL, (GTestFixtureFunc) test_func, NULL);
}

void
g_test_add_data_func (const char *testpath, gconstpointer test_data, GTestDataFunc test_func)
{
  g_test_add_vtable (testpath, 0, test_data, NULL, (GTestFixtureFunc) (GTestFunc) test_func, NULL);
}
