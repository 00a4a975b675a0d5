/* Times ticks of the clock in worlds whose rules read `Was`, and prints "name value" lines.
 *
 *   bench-past COLONIES GOODS YEARS PERIOD LISTENERS
 *
 * Each price changes every PERIOD years, or never for 0. The news of the first LISTENERS colonies
 * arrives up to 20 years late.
 */
#include <stdlib.h>
#include <sys/resource.h>

#include "support/project.h"
#include "support/stopwatch.h"

static char *
write_rules (int colonies, int goods, int period, int listeners)
{
  GString *text = g_string_new (
      "news(c, g, p) :- year(now) & far(c, years) & Was(now - years, price(c, g, p)).\n");

  if (period > 0)
    g_string_append_printf (text,
                            "season(k, Floor((y + k) / %d)) :- year(y) & phase(k).\n"
                            "price(c, g, Mod(s, 50)) :- market(c, g, k) & season(k, s).\n",
                            period);
  for (int i = 0; i < period; i++)
    g_string_append_printf (text, "phase(%d).\n", i);
  for (int i = 0; i < listeners; i++)
    g_string_append_printf (text, "far(C%d, %d).\n", i, i % 21);
  for (int i = 0; i < colonies * goods; i++)
    g_string_append_printf (text, "%s(C%d, G%d, %d).\n", period > 0 ? "market" : "price", i / goods,
                            i % goods, i % MAX (period, 1));
  return g_string_free (text, FALSE);
}

static int
read_count (const char *text)
{
  return (int) strtol (text, NULL, 10);
}

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) world = NULL;
  g_autofree char *rules = NULL;
  double times[11];
  struct rusage usage;
  int tenth;

  g_return_val_if_fail (argc == 6, 2);
  rules = write_rules (read_count (argv[1]), read_count (argv[2]), read_count (argv[4]),
                       read_count (argv[5]));
  tenth = read_count (argv[3]) / 10;
  compilation =
      test_project ("{'clock': 'year', 'variables': {'year': 0}, 'events': []}", rules, NULL);
  g_assert_cmpint (norn_world_new (compilation->program, &(NornWorldConfig){ .seed = 1 }, &world),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  times[0] = test_microseconds ();
  for (int i = 1; i <= 10; i++)
    {
      g_assert_cmpint (norn_world_run (world, tenth, NULL), ==, NORN_OK);
      times[i] = test_microseconds ();
    }
  getrusage (RUSAGE_SELF, &usage);
  g_print ("second_tenth_us %.1f\nlast_tenth_us %.1f\nall_s %.2f\nmegabytes %ld\n",
           (times[2] - times[1]) / tenth, (times[10] - times[9]) / tenth,
           (times[10] - times[0]) / 1e6, usage.ru_maxrss / 1024);
  return 0;
}
