/* Saves and restores a project after a random game, and prints "name value" lines. Times are the
 * medians of the thread's own, in microseconds.
 *
 *   bench-saves PATH STEPS
 */
#include <stdlib.h>

#include "saves/player.h"
#include "support/stopwatch.h"

#define RUNS 201

static double
lap (double *last)
{
  double before = *last;

  return (*last = test_thread_microseconds ()) - before;
}

/* The longest of a few, since a random player soon comes to an end. */
static NornWorld *
play (const NornCompilation *compilation, guint32 steps)
{
  NornWorld *best = NULL;

  for (guint32 seed = 1; seed <= 20 && (best == NULL || norn_world_place (best).step < steps);
       seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      NornWorld *world = test_world (compilation, seed);

      test_catch_up (world, NORN_UNLIMITED);
      for (guint i = 0; i < 4 * steps && norn_world_place (world).step < steps; i++)
        test_roam (world, g_rand_int (rand), NULL);
      if (best != NULL && norn_world_place (best).step >= norn_world_place (world).step)
        norn_world_free (world);
      else
        {
          norn_world_free (best);
          best = world;
        }
    }
  return best;
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "save", "restore", "catch_up", "new_game" };
  static double times[G_N_ELEMENTS (names)][RUNS];
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) world = NULL;
  gsize size = 0;

  g_return_val_if_fail (argc == 3, 2);
  compilation = test_load (argv[1]);
  world = play (compilation, (guint32) strtoul (argv[2], NULL, 10));
  for (guint run = 0; run < RUNS; run++)
    {
      g_autoptr (NornWorld) restored = NULL, fresh = NULL;
      double last = test_thread_microseconds ();
      NornSave save;

      g_assert_cmpint (norn_world_save (world, &save), ==, NORN_OK);
      times[0][run] = lap (&last);
      g_assert_cmpint (
          norn_world_restore (compilation->program, NULL, save.bytes, save.size, &restored, NULL),
          ==, NORN_OK);
      times[1][run] = lap (&last);
      g_assert_cmpint (norn_world_catch_up (restored, NORN_UNLIMITED), ==, NORN_OK);
      times[2][run] = lap (&last);
      fresh = test_world (compilation, 1);
      g_assert_cmpint (norn_world_catch_up (fresh, NORN_UNLIMITED), ==, NORN_OK);
      times[3][run] = lap (&last);
      size = save.size;
      norn_save_free (&save);
    }
  g_print ("steps %u\nbytes %" G_GSIZE_FORMAT "\n", norn_world_place (world).step, size);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_print ("%s_us %.0f\n", names[i], test_median (times[i], RUNS));
  return 0;
}
