/* Times planning through the C API, and prints "name value" lines for quests.py.
 *
 *   bench-quests PATH INIT
 */
#include "support/heap.h"
#include "support/stopwatch.h"
#include "support/worlds.h"

#define SLICE 10000
#define REPEATS 3
#define MAX_STRAYS 25
/* With fewer, the bytes are mostly not those of states. */
#define MANY_STATES 100000

static NornWorld *
start_world (const NornCompilation *compilation, const char *init, NornAllocator allocator)
{
  g_autofree char *move = g_strconcat (init, "()", NULL);
  NornWorldConfig config = { allocator, .has_init = true };
  NornWorld *world;

  g_assert_true (norn_program_read_move (compilation->program, move, &config.init));
  g_assert_cmpint (norn_world_new (compilation->program, &config, &world), ==, NORN_OK);
  g_assert_cmpint (norn_world_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  return world;
}

/* The slices are the same each time, so the least of each leaves out the machine's own pauses. */
static void
time_slices (const NornCompilation *compilation, const char *init)
{
  g_autoptr (GArray) times = g_array_new (FALSE, TRUE, sizeof (double));
  TestHeap heap = { 0 };
  guint32 stored = 0;
  double longest = 0;

  for (guint repeat = 0; repeat < REPEATS; repeat++)
    {
      g_autoptr (NornWorld) world = start_world (compilation, init, test_heap_allocator (&heap));
      NornStatus status = NORN_BUDGET_SPENT;

      for (guint i = 0; status == NORN_BUDGET_SPENT; i++)
        {
          double start = test_microseconds (), time;

          status = norn_world_plan (world, SLICE);
          time = test_microseconds () - start;
          if (repeat == 0)
            g_array_append_val (times, time);
          g_array_index (times, double, i) = MIN (g_array_index (times, double, i), time);
          stored = MAX (stored, norn_world_planning_progress (world).stored);
        }
      g_assert_cmpint (status, ==, NORN_OK);
    }
  for (guint i = 0; i < times->len; i++)
    longest = MAX (longest, g_array_index (times, double, i));
  g_print ("slice_us %.2f\n", longest);
  if (stored >= MANY_STATES)
    g_print ("states %u\nbytes %.1f\n", stored, (double) heap.peak / stored);
}

static double
time_move (NornWorld *world, const NornMove *move)
{
  double start = test_microseconds ();

  g_assert_cmpint (norn_world_move (world, move), ==, NORN_OK);
  g_assert_cmpint (norn_world_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  return test_microseconds () - start;
}

static bool
differs_from_planned (void *data, const NornMove *move)
{
  NornMove *moves = data; /* the planned one, and then the one found */

  if (move->action == moves[0].action && move->objects[0] == moves[0].objects[0]
      && move->objects[1] == moves[0].objects[1])
    return true;
  moves[1] = *move;
  return false;
}

/* Before some steps of the plan, it tries the same action with other objects, and seeks back. */
static void
time_moves (NornWorld *world)
{
  g_autoptr (GArray) follows = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) strays = g_array_new (FALSE, FALSE, sizeof (double));
  NornMove moves[2];

  while (norn_world_next_move (world, NORN_NONE, &moves[0], NULL))
    {
      NornPlace place = norn_world_place (world);
      int64_t budget = NORN_UNLIMITED;

      moves[1].action = NORN_NONE;
      norn_world_visit_moves (world, moves[0].action, &budget, differs_from_planned, moves);
      if (moves[1].action != NORN_NONE && strays->len < MAX_STRAYS)
        {
          g_array_append_vals (strays, (double[]){ time_move (world, &moves[1]) }, 1);
          g_assert_cmpint (norn_world_seek (world, place), ==, NORN_OK);
          g_assert_cmpint (norn_world_settle (world, NORN_UNLIMITED), ==, NORN_OK);
        }
      g_array_append_vals (follows, (double[]){ time_move (world, &moves[0]) }, 1);
    }
  if (follows->len > 0)
    g_print ("follow_us %.2f\n", test_median (&g_array_index (follows, double, 0), follows->len));
  if (strays->len > 0)
    g_print ("stray_us %.2f\n", test_median (&g_array_index (strays, double, 0), strays->len));
}

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = test_load (argv[1]);
  g_autoptr (NornWorld) world = start_world (compilation, argv[2], (NornAllocator){ 0 });
  double start = test_microseconds ();

  g_assert_cmpint (norn_world_plan (world, NORN_UNLIMITED), ==, NORN_OK);
  g_print ("plan_ms %.2f\n", (test_microseconds () - start) / 1000);
  g_print ("steps %u\n", norn_world_standing (world, 0).plan.length);
  time_moves (world);
  time_slices (compilation, argv[2]);
  return 0;
}
