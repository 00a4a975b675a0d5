/* Times the steps of a joined world through the C API, and prints "name value" lines for world.py.
 *
 *   bench-world PATH
 *
 * A step is timed until its rules and quests have settled. The allocator is the one that `norn`
 * uses.
 */
#include <sys/resource.h>

#include "support/project.h"
#include "support/stopwatch.h"

#define STEPS 50000
#define SEEKS 101

static guint
count_open_quests (const NornWorld *world)
{
  guint open = 0;

  for (guint32 i = 0; i < norn_program_count_quests (norn_world_program (world)); i++)
    open += norn_world_standing (world, i).status == NORN_QUEST_REACHABLE;
  return open;
}

static void
time_steps (NornWorld *world)
{
  g_autofree double *times = g_new (double, STEPS);
  double total = 0;

  for (guint i = 0; i < STEPS; i++)
    {
      double start = test_microseconds ();

      g_assert_cmpint (norn_world_run (world, 1, NULL), ==, NORN_OK);
      total += times[i] = test_microseconds () - start;
    }
  g_print ("median_us %.2f\n", test_median (times, STEPS));
  g_print ("mean_us %.2f\n", total / STEPS);
  g_print ("slow_us %.2f\n", times[STEPS - STEPS / 100]);
}

static void
time_seeks (NornWorld *world)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double seeks[SEEKS], settlings[SEEKS];

  for (guint i = 0; i < SEEKS; i++)
    {
      double start = test_microseconds ();

      norn_world_seek (world, (NornPlace){ 0, (guint32) g_rand_int_range (rand, 0, STEPS) });
      seeks[i] = test_microseconds () - start;
      g_assert_cmpint (norn_world_settle (world, NORN_UNLIMITED), ==, NORN_OK);
      settlings[i] = test_microseconds () - start;
    }
  g_print ("seek_ms %.2f\n", test_median (seeks, SEEKS) / 1000);
  g_print ("settle_ms %.2f\n", test_median (settlings, SEEKS) / 1000);
}

int
main (int argc, char **argv)
{
  double start = test_microseconds ();
  g_autoptr (NornCompilation) compilation = test_load (argv[1]);
  g_autoptr (NornWorld) world = NULL;
  struct rusage usage;

  g_assert_cmpint (norn_world_new (compilation->program, &(NornWorldConfig){ .seed = 1 }, &world),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  g_print ("start_ms %.2f\n", (test_microseconds () - start) / 1000);
  g_print ("open_at_start %u\n", count_open_quests (world));
  time_steps (world);
  g_print ("open_at_end %u\n", count_open_quests (world));
  time_seeks (world);
  getrusage (RUSAGE_SELF, &usage);
  g_print ("megabytes %ld\n", usage.ru_maxrss / 1024);
  return 0;
}
