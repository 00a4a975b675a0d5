/* Times one ruleset through the C API, on one thread, and prints "name value" lines for events.py.
 *
 *   bench-engine steps PATH LENGTH NO_REPEAT SECONDS
 *   bench-engine history PATH
 */
#include <stdlib.h>
#include <time.h>

#include "support/heap.h"
#include "support/worlds.h"

#define LONG_HISTORY 100000
#define SEEKS 300

static double
processor_seconds (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

/* Histories of `length` steps, each recorded and each from the start, as the peer's are. */
static void
time_steps (const NornCompilation *compilation, guint32 length, gboolean no_repeat, double seconds)
{
  g_autoptr (NornWorld) world = NULL;
  guint64 steps = 0, seed = 0;
  double start;

  g_assert_cmpint (
      norn_world_new (compilation->program, &(NornWorldConfig){ .no_repeat = no_repeat }, &world),
      ==, NORN_OK);
  start = processor_seconds ();
  do
    for (int run = 0; run < 1000; run++)
      {
        guint32 taken;

        norn_world_restart (world, seed++);
        norn_world_run (world, length, &taken);
        steps += taken;
      }
  while (processor_seconds () - start < seconds);
  g_print ("steps_per_second %.0f\n", (double) steps / (processor_seconds () - start));
}

static void
print_milliseconds (const char *name, double start)
{
  g_print ("%s %.3f\n", name, (processor_seconds () - start) * 1000);
}

static void
time_seeks (NornWorld *world, guint32 length)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double worst = 0;

  for (int i = 0; i < SEEKS; i++)
    {
      double start = processor_seconds ();

      norn_world_seek (world, (NornPlace){ 0, g_rand_int_range (rand, 0, (gint32) length + 1) });
      worst = MAX (worst, processor_seconds () - start);
    }
  g_print ("worst_seek_ms %.3f\n", worst * 1000);
}

static void
time_history (const NornCompilation *compilation)
{
  TestHeap heap = { 0 };
  g_autoptr (NornWorld) world = NULL;
  NornReason *reason;
  guint32 length;
  double start;

  g_assert_cmpint (norn_world_new (compilation->program,
                                   &(NornWorldConfig){ test_heap_allocator (&heap), 1 }, &world),
                   ==, NORN_OK);
  norn_world_run (world, LONG_HISTORY, &length);
  g_print ("length %u\nmegabytes %.2f\n", length, (double) heap.peak / 1e6);

  start = processor_seconds ();
  norn_world_free (test_replay (world, compilation, LONG_HISTORY));
  print_milliseconds ("replay_ms", start);

  start = processor_seconds ();
  norn_why_event (world, NORN_MAIN, 0, NULL, &reason);
  norn_reason_free (world, reason);
  print_milliseconds ("why_ms", start);

  time_seeks (world, length);
}

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = NULL;
  double start = processor_seconds ();

  if (argc != 3 && argc != 6)
    g_error ("Run this through events.py");
  compilation = test_load (argv[2]);
  print_milliseconds ("compile_ms", start);
  if (argc == 6)
    time_steps (compilation, strtoul (argv[3], NULL, 10), g_str_equal (argv[4], "1"),
                g_ascii_strtod (argv[5], NULL));
  else
    time_history (compilation);
  return 0;
}
