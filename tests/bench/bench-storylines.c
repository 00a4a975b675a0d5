/* Times a world of storylines through the C API, and prints "name value" lines for storylines.py.
 *
 *   bench-storylines PATH YEARS
 *
 * `run_ms` is the CPU time from reading the sources to the last tick. The allocator is the one that
 * `norn` uses.
 */
#include <sys/resource.h>
#include <time.h>

#include "support/project.h"
#include "support/stopwatch.h"

#define SAMPLES 101

static bool
count_play (void *count, const NornPlay *play)
{
  ++*(guint *) count;
  return true;
}

static bool
count_move (void *count, const NornMove *move)
{
  return count_play (count, NULL);
}

static guint
list_moves (NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  int64_t budget = NORN_UNLIMITED;
  guint count = 0;

  for (guint32 i = 0; i < norn_program_count_events (program); i++)
    if (norn_program_event_trigger (program, i) == NORN_TRIGGER_PLAYER)
      g_assert_cmpint (norn_world_visit_plays (world, i, &budget, count_play, &count), ==, NORN_OK);
  for (guint32 i = 0; i < program->questbook.actions.count; i++)
    g_assert_cmpint (norn_world_visit_moves (world, i, &budget, count_move, &count), ==, NORN_OK);
  return count;
}

/* Each listing follows a step. */
static void
time_moves (NornWorld *world)
{
  double times[SAMPLES];
  guint count = 0;

  for (guint i = 0; i < SAMPLES; i++)
    {
      double start;

      norn_world_run (world, 1, NULL);
      start = test_microseconds ();
      count = list_moves (world);
      times[i] = test_microseconds () - start;
    }
  g_print ("moves %u\nlist_us %.2f\n", count, test_median (times, SAMPLES));
}

static void
time_seeks (NornWorld *world)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gint32 steps = (gint32) norn_world_place (world).step;
  double times[SAMPLES];

  for (guint i = 0; i < SAMPLES; i++)
    {
      double start = test_microseconds ();

      norn_world_seek (world, (NornPlace){ 0, (guint32) g_rand_int_range (rand, 0, steps) });
      times[i] = test_microseconds () - start;
    }
  g_print ("seek_ms %.2f\n", test_median (times, SAMPLES) / 1000);
}

int
main (int argc, char **argv)
{
  double end;
  g_autoptr (NornCompilation) compilation = test_load (argv[1]);
  g_autoptr (NornWorld) world = NULL;
  struct rusage usage;

  g_assert_cmpint (norn_world_new (compilation->program, &(NornWorldConfig){ .seed = 1 }, &world),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  end = norn_world_time (world, norn_world_place (world)) + g_ascii_strtod (argv[2], NULL);
  while (norn_world_time (world, norn_world_place (world)) < end)
    g_assert_cmpint (norn_world_run (world, 1, NULL), ==, NORN_OK);
  g_print ("run_ms %.2f\n", 1000.0 * (double) clock () / CLOCKS_PER_SEC);
  g_print ("steps %u\n", norn_world_place (world).step);
  getrusage (RUSAGE_SELF, &usage);
  g_print ("megabytes %.1f\n", (double) usage.ru_maxrss / 1024);
  time_moves (world);
  time_seeks (world);
  return 0;
}
