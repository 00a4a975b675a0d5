/* Times changes to a settled world through the C API, and prints "name value" lines for rules.py.
 *
 *   bench-rules PATH FACT QUESTION
 *
 * Each has {} for a number. The fact is stated and then withdrawn, and the question, a query,
 * explained.
 */
#include "support/rules.h"
#include "support/stopwatch.h"

#define CHANGES 1000

static void
time_changes (NornWorld *world, const char *fact)
{
  g_autofree char *withdrawal = g_strconcat ("~", fact, NULL);
  double times[CHANGES];

  for (guint i = 0; i < CHANGES; i++)
    {
      g_autoptr (NornRequest) request =
          test_numbered_request (i % 2 == 0 ? fact : withdrawal, i / 2 * 3);
      double start = test_microseconds ();

      g_assert_cmpint (norn_world_propose (world, request, 0), ==, NORN_OK);
      g_assert_cmpint (norn_world_settle (world, NORN_UNLIMITED), ==, NORN_OK);
      times[i] = test_microseconds () - start;
    }
  g_print ("first_us %.2f\n", times[0]);
  g_print ("median_us %.2f\n", test_median (times, CHANGES));
  g_print ("worst_us %.2f\n", times[CHANGES - 1]);
}

static void
time_questions (NornWorld *world, const char *question)
{
  double times[CHANGES];

  for (guint i = 0; i < CHANGES; i++)
    {
      g_autoptr (NornRequest) request = test_numbered_request (question, i);
      double start = test_microseconds ();
      NornReason *reason;

      g_assert_cmpint (norn_why_clause (world, request, NORN_UNLIMITED, NULL, &reason), ==,
                       NORN_OK);
      times[i] = test_microseconds () - start;
      norn_reason_free (world, reason);
    }
  g_print ("why_us %.2f\n", test_median (times, CHANGES));
}

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = test_load (argv[1]);
  double start = test_microseconds ();
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  guint facts = 0;

  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
  g_print ("start_ms %.2f\n", (test_microseconds () - start) / 1000);
  for (guint32 i = 0; i < norn_world_count_relations (world); i++)
    facts += norn_world_relation (world, i).facts;
  g_print ("facts %u\n", facts);
  time_changes (world, argv[2]);
  time_questions (world, argv[3]);
  return 0;
}
