/* The start of a large world, which reads the same however it is sliced or disturbed. */
#include "reader.h"
#include "runtime/studio.h"
#include "support/project.h"

#define PEOPLE 5000
#define BUDGET 2000

static NornCompilation *
open_city (void)
{
  g_autoptr (GString) rules = g_string_new ("mourner(p) :- friend(p, q) & sick(q).\n"
                                            "visit(p, t) :- mourner(p) & lives(p, t).\n");

  for (guint i = 0; i < PEOPLE; i++)
    {
      g_string_append_printf (rules, "lives(P%u, T%u). friend(P%u, P%u).\n", i, i % 7, i,
                              i * 13 % PEOPLE);
      if (i % 2 == 0)
        g_string_append_printf (rules, "sick(P%u).\n", i);
    }
  return test_project ("{'events': [{'name': 'Heal', 'when': 'visit(p, T3) & friend(p, q)',"
                       " 'do': '-sick(q)'}, {'name': 'Wail', 'preconditions': {'mourner': 'p2'}}]}",
                       rules->str, NULL);
}

/* Gives the last step's news and all who mourn. */
static char *
play_on (NornWorld *world)
{
  g_autofree char *news = NULL, *facts = NULL;

  g_assert_cmpint (test_catch_up (world, BUDGET), ==, NORN_OK);
  g_assert_cmpint (norn_world_run (world, 20, NULL), ==, NORN_OK);
  news = test_read_news (world, NORN_NOW);
  facts = test_read_facts (world, NORN_NOW, "mourner");
  return g_strconcat (news, facts, NULL);
}

static void
test_a_start_can_stop_anywhere (void)
{
  g_autoptr (NornCompilation) compilation = open_city ();
  g_autoptr (NornWorld) whole = test_world (compilation, 1), sliced = test_world (compilation, 1);
  g_autofree char *expected = NULL;
  guint frames = 0;

  g_assert_cmpint (norn_world_catch_up (whole, NORN_UNLIMITED), ==, NORN_OK);
  expected = play_on (whole);
  while (norn_world_catch_up (sliced, BUDGET) == NORN_BUDGET_SPENT)
    frames++;
  test_assert_text (play_on (sliced), expected);
  g_assert_cmpuint (frames, >, 40);
  g_assert_cmpuint (frames, <, 100 * PEOPLE / BUDGET);

  /* The last frames carry the facts to the events. */
  for (guint stop = frames; stop > 0; stop -= MIN (stop, 1 + (frames - stop) / 2))
    {
      g_autoptr (NornWorld) world = test_world (compilation, 1), copy = NULL;

      for (guint frame = 0; frame < stop; frame++)
        g_assert_cmpint (norn_world_catch_up (world, BUDGET), ==, NORN_BUDGET_SPENT);
      g_free (test_read_facts (world, NORN_NOW, "mourner"));
      g_assert_cmpint (norn_world_copy (world, &copy), ==, NORN_OK);
      if (stop % 2 == 0)
        norn_world_restart (world, 1);
      test_assert_text (play_on (world), expected);
      test_assert_text (play_on (copy), expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/game/a-start-can-stop-anywhere", test_a_start_can_stop_anywhere);
  return g_test_run ();
}
