/* Plays a bundle through norn.h alone, and prints its CPU time for kit.py:
 *
 *   bench-kit BUNDLE STEPS
 */
#include "norn.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MAX_BUNDLE (16 << 20)

static void
expect (bool holds, const char *what)
{
  if (holds)
    return;
  fprintf (stderr, "bench-kit cannot %s\n", what);
  exit (EXIT_FAILURE);
}

static NornProgram *
load (const char *path)
{
  static unsigned char bundle[MAX_BUNDLE];
  FILE *file = fopen (path, "rb");
  NornProgram *program;
  size_t size;

  expect (file != NULL, "open the bundle");
  size = fread (bundle, 1, sizeof bundle, file);
  fclose (file);
  expect (norn_program_load (bundle, size, NULL, &program, NULL) == NORN_OK, "load the bundle");
  return program;
}

/* A history that ends or stalls makes way for the next seed's. */
static void
play (const NornProgram *program, long steps)
{
  NornWorld *world;
  uint64_t seed = 0;

  expect (norn_world_new (program, &(NornWorldConfig){ 0 }, &world) == NORN_OK, "make a world");
  for (long step = 0; step <= steps; step++)
    {
      expect (norn_world_catch_up (world, NORN_UNLIMITED) == NORN_OK, "catch up");
      if (step < steps && norn_world_step (world) != NORN_OK)
        norn_world_restart (world, ++seed);
    }
  norn_world_free (world);
}

int
main (int argc, char **argv)
{
  NornProgram *program;
  clock_t start;

  expect (argc == 3, "run without BUNDLE and STEPS");
  program = load (argv[1]);
  start = clock ();
  play (program, strtol (argv[2], NULL, 10));
  printf ("ms %.3f\n", (double) (clock () - start) * 1000 / CLOCKS_PER_SEC);
  norn_program_free (program);
  return EXIT_SUCCESS;
}
