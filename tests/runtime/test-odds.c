#include <glib.h>
#include <math.h>

#include "runtime/events/odds.h"

static const NornAllocator allocator = { 0 };

static void
test_exp_agrees_with_libm (void)
{
  g_assert_cmpfloat (norn_exp (0), ==, 1);
  g_assert_cmpfloat (norn_exp (-1e300), ==, 0);
  for (int i = -70000; i <= 70000; i += 7)
    g_assert_cmpfloat_with_epsilon (norn_exp (i / 100.0) / exp (i / 100.0), 1, 5e-16);
}

/* `logarithms` has -INFINITY for a choice without odds. */
static void
check_against_plain_sums (const NornOdds *odds, const double *logarithms, guint count, GRand *rand)
{
  double highest = -INFINITY, total = 0, before = 0;

  for (guint i = 0; i < count; i++)
    highest = MAX (highest, logarithms[i]);
  g_assert_cmpint (norn_odds_total (odds) > 0, ==, !isinf (highest));
  if (isinf (highest))
    return;

  for (guint i = 0; i < count; i++)
    total += exp (logarithms[i] - highest);
  for (guint i = 0; i < count; i++)
    {
      double share = exp (logarithms[i] - highest) / total;

      g_assert_cmpfloat_with_epsilon (norn_odds_share (odds, i), share, 1e-11);
      if (share > 1e-8)
        g_assert_cmpuint (
            norn_odds_pick (odds, before + share * g_rand_double_range (rand, 0.01, 0.99)), ==, i);
      before += share;
    }
  g_assert_false (isinf (logarithms[norn_odds_pick (odds, 0)]));
  g_assert_false (isinf (logarithms[norn_odds_pick (odds, 1 - 0x1p-53)]));
}

static void
check_tree (guint count, double spread, GRand *rand)
{
  g_autofree double *logarithms = g_new (double, count);
  NornOdds odds = { 0 };

  g_assert_true (norn_odds_init (&allocator, &odds, count, spread > NORN_ODDS_NARROW_LIMIT));
  for (guint i = 0; i < count; i++)
    logarithms[i] = -INFINITY;
  for (int round = 0; round < 12; round++)
    {
      for (guint changes = round % 3 == 1 ? count : 3; changes > 0; changes--)
        {
          guint i = g_rand_int_range (rand, 0, (gint32) count);

          logarithms[i] = g_rand_boolean (rand)
                              ? -INFINITY
                              : g_rand_int_range (rand, -2, 3) * spread / 2 + g_rand_double (rand);
          if (isinf (logarithms[i]))
            norn_odds_set (&odds, i, 0);
          else
            norn_odds_set_logarithm (&odds, i, logarithms[i]);
        }
      norn_odds_settle (&odds);
      check_against_plain_sums (&odds, logarithms, count, rand);
    }
  norn_odds_free (&allocator, &odds);
}

static void
test_the_tree_agrees_with_plain_sums (void)
{
  static const guint counts[] = { 1, 2, 4, 5, 31, 32, 33, 100, 1024, 1025, 33000 };
  static const double spreads[] = { 3, 290, 700, 5000 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    for (guint j = 0; j < G_N_ELEMENTS (spreads); j++)
      check_tree (counts[i], spreads[j], rand);
}

static void
test_odds_on_either_side_of_a_tier (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double logarithms[70];
  NornOdds odds = { 0 };

  g_assert_true (norn_odds_init (&allocator, &odds, G_N_ELEMENTS (logarithms), TRUE));
  for (guint i = 0; i < G_N_ELEMENTS (logarithms); i++)
    norn_odds_set_logarithm (&odds, i, logarithms[i] = 892 + i / 10.0);
  norn_odds_settle (&odds);
  check_against_plain_sums (&odds, logarithms, G_N_ELEMENTS (logarithms), rand);
  norn_odds_free (&allocator, &odds);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/odds/exp-agrees-with-libm", test_exp_agrees_with_libm);
  g_test_add_func ("/odds/the-tree-agrees-with-plain-sums", test_the_tree_agrees_with_plain_sums);
  g_test_add_func ("/odds/on-either-side-of-a-tier", test_odds_on_either_side_of_a_tier);
  return g_test_run ();
}
