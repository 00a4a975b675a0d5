/* Times narration through the C API, and prints "name value" lines for story.py.
 *
 *   bench-story PATH
 *
 * Each figure is in steps a second, and each step of story.py's projects is one sentence.
 */
#include "support/project.h"
#include "support/stopwatch.h"

#define STEPS 200000

static gsize
tell (NornWorld *world, NornTeller *teller)
{
  NornProse prose;
  NornStatus status = norn_teller_tell (teller, 0, NORN_UNLIMITED, &prose);

  if (status == NORN_UNSETTLED && norn_world_catch_up (world, NORN_UNLIMITED) == NORN_OK)
    status = norn_teller_tell (teller, 0, NORN_UNLIMITED, &prose);
  g_assert_cmpint (status, ==, NORN_OK);
  return prose.length;
}

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = test_load (argv[1]);
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  double start, telling = 0;
  gsize bytes = 0;
  NornTeller *teller;

  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpint (norn_teller_new (world, &teller), ==, NORN_OK);
  start = test_microseconds ();
  for (guint i = 0; i < STEPS; i++)
    {
      g_assert_cmpint (norn_world_run (world, 1, NULL), ==, NORN_OK);
      telling -= test_microseconds ();
      bytes += tell (world, teller);
      telling += test_microseconds ();
    }
  g_print ("playing %.0f\n", 1e6 * STEPS / (test_microseconds () - start));
  g_print ("telling %.0f\n", 1e6 * STEPS / telling);
  g_print ("bytes %.0f\n", (double) bytes / STEPS);

  start = test_microseconds ();
  for (guint32 step = 1; step <= STEPS; step++)
    {
      norn_world_seek (world, (NornPlace){ 0, step });
      bytes -= tell (world, teller);
    }
  g_print ("retelling %.0f\n", 1e6 * STEPS / (test_microseconds () - start));
  g_assert_cmpuint (bytes, ==, 0);
  norn_teller_free (teller);
  return 0;
}
