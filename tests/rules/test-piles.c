/* A read-only world, whose tables may be piles, against one that counts every support. The programs
 * are large enough for grids, and have values that fall off them. */
#include "compiler/review.h"
#include "support/heap.h"
#include "support/rules.h"
#include "support/scratch.h"

#define PROGRAMS 12
#define NODES 80

static const char rules[] = "reach(a, b) :- road(a, b).\n"
                            "reach(a, c) :- reach(a, b) & road(b, c) & ~shut(b).\n"
                            "round(a) :- reach(a, b) & reach(b, a) & a != b.\n"
                            "trip(a, b, c) :- road(a, b) & reach(b, c).\n"
                            "near(c, a) :- trip(a, ?, c).\n"
                            "fan(a, Count(b)) :- near(a, b).\n"
                            "exit(a) :- road(a, ?).\n";

static const char *const relations[] = { "road", "reach", "round", "trip", "near", "fan", "exit" };

/* Each is a late change to tables that have settled. */
static const char *const endings[] = {
  "",
  "road(3, Elsewhere). road(5, 100000). road(7, 0.5).",
  "reach(1, 2). reach(2, 90). near(4, 4).",
  "~road(10, 11). ~road(-20, -19).",
  "shut(12). shut(-3).",
  "reach(1, 2). ? round(1). ~reach(1, 2).",
};

/* A ring with chords and repeats. With an even seed, its roads are in order. */
static NornCompilation *
compile_graph (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (rules);
  int first = seed % 2 == 0 ? 0 : -NODES / 2;

  for (int i = 0; i < NODES; i++)
    {
      g_string_append_printf (text, "road(%d, %d).\n", first + i, first + (i + 1) % NODES);
      while (g_rand_int_range (rand, 0, 3) == 0)
        g_string_append_printf (text, "road(%d, %d).\n", first + i,
                                first + (i + g_rand_int_range (rand, 1, 4)) % NODES);
    }
  g_string_append_printf (text, "? exit(1).\n%s", endings[seed / 2 % G_N_ELEMENTS (endings)]);
  return norn_compile_text ("w.ent", text->str);
}

static NornWorld *
open_world (const NornCompilation *compilation, NornWorldConfig config, gint64 budget)
{
  NornWorld *world;

  g_assert_cmpint (norn_world_new (compilation->program, &config, &world), ==, NORN_OK);
  g_assert_cmpint (test_settle (world, budget), ==, NORN_OK);
  return world;
}

static void
compare_worlds (NornWorld *piled, NornWorld *counted)
{
  for (guint i = 0; i < G_N_ELEMENTS (relations); i++)
    {
      g_autofree char *expected = test_query (counted, relations[i]);

      test_assert_text (test_query (piled, relations[i]), expected);
    }
}

static void
withdraw (NornWorld *world, const char *statement)
{
  g_autoptr (NornRequest) request = norn_request_parse (statement, NULL);

  g_assert_cmpint (norn_world_propose (world, request, 0), ==, NORN_OK);
  g_assert_cmpint (test_settle (world, NORN_UNLIMITED), ==, NORN_OK);
}

static void
test_piles_have_the_same_facts (void)
{
  for (guint32 seed = 0; seed < PROGRAMS; seed++)
    {
      g_autoptr (NornCompilation) compilation = compile_graph (seed);
      g_autoptr (NornWorld) counted = open_world (compilation, (NornWorldConfig){ 0 }, 100000);
      g_autoptr (NornWorld) piled = open_world (
          compilation, (NornWorldConfig){ .is_read_only = TRUE }, seed % 3 == 0 ? 300 : 100000);

      compare_worlds (piled, counted);
      withdraw (piled, "~road(20, ?)");
      withdraw (counted, "~road(20, ?)");
      compare_worlds (piled, counted);
    }
}

/* NORN_NONE if memory was lacking to make the world. */
static guint32
count_with_heap (const NornCompilation *compilation, TestHeap *heap)
{
  NornWorldConfig config = { test_heap_allocator (heap), .is_read_only = TRUE };
  g_autoptr (NornRequest) clause = test_clause ("reach");
  g_autoptr (NornWorld) world = NULL;
  guint32 count;

  if (norn_world_new (compilation->program, &config, &world) != NORN_OK)
    return NORN_NONE;
  while (norn_world_settle (world, NORN_UNLIMITED) == NORN_NO_MEMORY
         || norn_world_count (world, clause, NORN_UNLIMITED, &count) == NORN_NO_MEMORY)
    g_assert_cmpuint (heap->failing_request, !=, 0);
  return count;
}

static void
test_each_allocation_may_fail (void)
{
  g_autoptr (GString) text = g_string_new ("reach(b, a) :- town(a) & town(b).\n"
                                           "reach(a, a) :- town(a).\n");
  g_autoptr (NornCompilation) compilation = NULL;
  TestHeap clean = { 0 };

  for (guint town = 0; town < 50; town++)
    g_string_append_printf (text, "town(%u).\n", town);
  compilation = norn_compile_text ("w.ent", text->str);
  g_assert_cmpuint (count_with_heap (compilation, &clean), ==, 2500);
  for (guint failing = 1; failing <= clean.requests; failing++)
    {
      TestHeap heap = { .failing_request = failing };
      guint32 count = count_with_heap (compilation, &heap);

      g_assert_true (count == 2500 || count == NORN_NONE);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/piles/have-the-same-facts", test_piles_have_the_same_facts);
  g_test_add_func ("/piles/each-allocation-may-fail", test_each_allocation_may_fail);
  return g_test_run ();
}
