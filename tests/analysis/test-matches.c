/* A clause's matches as rows, and two sets of rows side by side. */
#include "analysis/asking.h"
#include "analysis/fact-text.h"
#include "runtime/rules/bindings.h"
#include "support/heap.h"
#include "support/rules.h"

#define MARKET                                                                                         \
  "price(Tau, Ore, 12). price(Tau, Food, 7/12). price(\"New Kyiv\", Ore, -3). price(Tau, Gem, 100).\n" \
  "banned(Gem). hit(Ann, 2d6+1). hit(Ann, Orc, 4).\n"

static NornGrid *
list (NornWorld *world, const NornRequest *clause, GError **error)
{
  NornGrid *grid = norn_list_matches (world, (NornPlace){ 0, 0 }, clause, NULL, error);

  if (grid != NULL)
    norn_grid_sort (grid);
  return grid;
}

static char *
tabulate (NornWorld *world, const char *text)
{
  g_autoptr (NornRequest) clause = test_clause (text);
  g_auto (GStrv) names = norn_clause_name_columns (clause);
  g_autofree char *head = g_strjoinv (" ", names);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornGrid) grid = list (world, clause, &error);
  GString *table = g_string_new (grid != NULL ? head : error->message);

  for (guint row = 0; grid != NULL && row < grid->rows; row++)
    {
      g_autofree char *values = norn_grid_write_row (grid, row, TRUE, G_MAXUINT);

      g_string_append_printf (table, " | %s", values);
    }
  return g_string_free (table, FALSE);
}

static void
test_each_variable_has_a_column (void)
{
  static const char *const cases[][2] = {
    { "price(Tau, good, p)", "good p | Food, 7/12 | Gem, 100 | Ore, 12" },
    { "price(?, Ore, ?)", "?1 ?2 | \"New Kyiv\", -3 | Tau, 12" },
    { "p > 0 & price(?, ?, p) & q = 12 * p",
      "p ?1 ?2 q | 7/12, Tau, Food, 7 | 12, Tau, Ore, 144 | 100, Tau, Gem, 1200" },
    { "price(town)", "town | \"New Kyiv\" | Tau" },
    { "price(Tau, g) & ~banned(g) & ~hit(who, g)", "g | Food | Ore" },
    { "banned(g) | hit(Ann, Orc, n)", "g n | 4 | Gem" },
    { "hit(Ann, ?)", "? | 2d6+1 | Orc" },
    { "banned(Gem)", " | " },
    { "banned(Ore)", "" },
    { "price(Tau, ?, p) & p >= 1 & total = Sum(p)", "total | 112" },
    { "price(t, g, p) & Count(g) > 3", "Count(g) | 4" },
    { "price(t, g, p) & p = Max(p)", "t g p | Tau, Gem, 100" },
  };
  g_auto (TestRules) rules = test_rules (MARKET, 1);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (tabulate (rules.world, cases[i][0]), cases[i][1]);
}

static void
test_a_fault_or_a_flood_is_told (void)
{
  g_auto (TestRules) rules = test_rules ("n(0). n(x + 1) :- n(x) & x < 1000.", 1);
  g_autoptr (NornRequest) clause = test_clause ("n(a)");
  g_autofree char *fault = tabulate (rules.world, "n(a) & b = 1 / a");
  NornBindings bindings;

  g_assert_nonnull (strstr (fault, "zero"));
  test_assert_text (tabulate (rules.world, "n(a) & n(b)"),
                    "That has over a million matches. Narrow it.");
  g_assert_cmpint (norn_world_bind (rules.world, clause, 2000, 100, &bindings), ==,
                   NORN_BUDGET_SPENT);
  g_assert_cmpuint (bindings.rows.count, ==, 0);
}

static void
test_a_row_fills_its_clause_in (void)
{
  static const char *const cases[][2] = {
    { "price(é, Ore, ?) & ~banned(é)", "price(\"New Kyiv\", Ore, -3) & ~banned(\"New Kyiv\")" },
    { "price(Tau, Food, p) & n = 7 / p", "price(Tau, Food, 7/12) & 12 = 7 / (7/12)" },
    { "price(Tau, ?, p) & most = Max(p)", "price(Tau, ?, p) & most = Max(p)" },
  };
  g_auto (TestRules) rules = test_rules (MARKET, 1);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (NornRequest) clause = test_clause (cases[i][0]),
                              filled = test_clause (cases[i][1]);
      g_autoptr (NornGrid) grid = list (rules.world, clause, NULL),
                           again = list (rules.world, filled, NULL);

      test_assert_text (norn_clause_fill_in (clause, cases[i][0], grid, 0), cases[i][1]);
      g_assert_cmpuint (again->rows, ==, 1);
    }
  test_assert_text (norn_pattern_of_fact ("price(\"a, 1\", 2d6, -7/12)"),
                    "price(\"a, 1\", 2d6, ?)");
}

static void
test_any_allocation_may_fail (void)
{
  g_auto (TestRules) rules = test_rules (MARKET, 1);
  g_autoptr (NornRequest) clause = test_clause ("price(t, g, p) & q = p / 7");
  NornStatus status = NORN_NO_MEMORY;

  for (guint failing = 1; status == NORN_NO_MEMORY; failing++)
    {
      TestHeap heap = { 0 };
      NornBindings bindings;
      NornWorld *world;

      norn_world_new (rules.compilation->program, &(NornWorldConfig){ test_heap_allocator (&heap) },
                      &world);
      g_assert_cmpint (norn_world_settle (world, NORN_UNLIMITED), ==, NORN_OK);
      heap.failing_request = heap.requests + failing;
      status = norn_world_bind (world, clause, 10, NORN_UNLIMITED, &bindings);
      g_assert_true (status == NORN_OK || status == NORN_NO_MEMORY);
      g_assert_cmpuint (bindings.rows.count, ==, status == NORN_OK ? 4 : 0);
      norn_bindings_clear (&bindings);
      norn_world_free (world);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
}

#define THINGS 12
#define AMOUNTS 11

/* `held` has a bit for each amount of each thing. */
static NornGrid *
make_grid (const guint held[THINGS])
{
  NornGrid *grid = norn_grid_new (2);

  for (guint amount = AMOUNTS; amount-- > 0;)
    for (guint thing = 0; thing < THINGS; thing++)
      if (held[thing] >> amount & 1)
        {
          g_autofree char *number = g_strdup_printf ("%u", amount);

          norn_grid_add_row (grid);
          norn_grid_put (grid, 0, (char[]){ (char) ('A' + thing), '\0' });
          norn_grid_put (grid, 1, number);
        }
  norn_grid_sort (grid);
  return grid;
}

static NornFate
plain_fate (const guint then[THINGS], const guint now[THINGS], const NornGrid *grid, guint row,
            NornFate if_alone)
{
  guint thing = *norn_grid_at (grid, row, 0)->text - 'A';

  if ((then[thing] & now[thing]) >> (guint) norn_grid_at (grid, row, 1)->number & 1)
    return NORN_FATE_STAYED;
  return __builtin_popcount (then[thing]) == __builtin_popcount (now[thing]) ? NORN_FATE_CHANGED
                                                                             : if_alone;
}

static void
test_alignment_agrees_with_sets (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (NornGrid) then = NULL, now = NULL;
      g_autoptr (GArray) pairings = NULL;
      guint held[2][THINGS] = { 0 }, next = 0, olds = 0;

      for (guint i = 0; i < round % 40; i++)
        held[i % 2][g_rand_int_range (rand, 0, THINGS)] |= 1U
                                                           << g_rand_int_range (rand, 8, AMOUNTS);
      pairings = norn_grid_align (then = make_grid (held[0]), now = make_grid (held[1]));
      for (guint i = 0; i < pairings->len; i++)
        {
          NornPairing pairing = g_array_index (pairings, NornPairing, i);

          if (pairing.fate != NORN_FATE_WENT)
            {
              g_assert_cmpuint (pairing.now, ==, next++);
              g_assert_cmpint (pairing.fate, ==,
                               plain_fate (held[0], held[1], now, pairing.now, NORN_FATE_CAME));
            }
          if (pairing.fate == NORN_FATE_CAME)
            continue;
          olds |= 1U << pairing.then;
          g_assert_cmpint (pairing.fate, ==,
                           plain_fate (held[0], held[1], then, pairing.then, NORN_FATE_WENT));
          if (pairing.fate != NORN_FATE_WENT)
            g_assert_cmpstr (norn_grid_at (then, pairing.then, 0)->text, ==,
                             norn_grid_at (now, pairing.now, 0)->text);
        }
      g_assert_cmpuint (next, ==, now->rows);
      g_assert_cmpuint (olds, ==, (1U << then->rows) - 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/matches/each-variable-has-a-column", test_each_variable_has_a_column);
  g_test_add_func ("/matches/a-fault-or-a-flood-is-told", test_a_fault_or_a_flood_is_told);
  g_test_add_func ("/matches/a-row-fills-its-clause-in", test_a_row_fills_its_clause_in);
  g_test_add_func ("/matches/any-allocation-may-fail", test_any_allocation_may_fail);
  g_test_add_func ("/matches/alignment-agrees-with-sets", test_alignment_agrees_with_sets);
  return g_test_run ();
}
