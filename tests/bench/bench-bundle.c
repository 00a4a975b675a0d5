/* Times norn_program_load(), in processor time: for 10,000 generated events, and for each PATH.
 *
 *   bench-bundle [PATH...]
 */
#include <time.h>

#include "support/bundles.h"
#include "support/heap.h"
#include "support/plain.h"
#include "support/stopwatch.h"
#include "support/worlds.h"

#define RUNS 101

static double
time_load (GBytes *bytes, const NornAllocator *allocator)
{
  clock_t start = clock ();
  NornProgram *program;
  NornStatus status = norn_program_load (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                         allocator, &program, NULL);
  double milliseconds = (double) (clock () - start) * 1000 / CLOCKS_PER_SEC;

  g_assert_cmpint (status, ==, NORN_OK);
  norn_program_free (program);
  return milliseconds;
}

/* It takes the compilation. */
static void
measure (const char *name, NornCompilation *compilation)
{
  g_autoptr (GBytes) bytes = test_bundle (compilation);
  TestHeap heap = { 0 };
  NornAllocator counting = test_heap_allocator (&heap);
  double times[RUNS];

  for (int run = 0; run < RUNS; run++)
    times[run] = time_load (bytes, NULL);
  time_load (bytes, &counting);
  g_print (
      "| %s | %u | %.0f | %.0f | %.2f |\n", name, norn_program_count_events (compilation->program),
      (double) g_bytes_get_size (bytes) / 1e3, (double) heap.peak / 1e3, test_median (times, RUNS));
  norn_compilation_unref (compilation);
}

int
main (int argc, char **argv)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 10000, 1000, 1);
  g_autofree char *json = plain_ruleset_to_json (ruleset);

  g_print ("| Project | Events | File, kB | Memory, kB | Load, ms |\n");
  g_print ("| --- | --- | --- | --- | --- |\n");
  measure ("generated", test_program (json));
  for (int i = 1; i < argc; i++)
    measure (argv[i], test_load (argv[i]));
  return 0;
}
