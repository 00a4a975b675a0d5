/* Gives each named file, and each file of each named folder, to a fuzz target once. */
#include <glib.h>

#include "fuzz/fuzz.h"

static void
replay (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *bytes = NULL;
  gsize size;

  if (folder != NULL)
    {
      for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
        {
          g_autofree char *child = g_build_filename (path, name, NULL);

          replay (child);
        }
      return;
    }
  g_print ("%s\n", path);
  g_file_get_contents (path, &bytes, &size, &error);
  g_assert_no_error (error);
  LLVMFuzzerTestOneInput ((const uint8_t *) bytes, size);
}

int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    replay (argv[i]);
  return 0;
}
