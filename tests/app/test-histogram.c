#include "app/widgets/bar-plot.h"
#include "app/widgets/histogram.h"
#include "support/driver.h"

#define CLOSE 1e-9

static NornOutcome *
even_die (guint sides)
{
  NornOutcome *outcomes = g_new (NornOutcome, sides);

  for (guint i = 0; i < sides; i++)
    outcomes[i] = (NornOutcome){ i + 1, 1.0 / sides };
  return outcomes;
}

static void
test_a_million_outcomes_are_gathered_evenly (void)
{
  g_autofree NornOutcome *outcomes = even_die (1000000);
  NornBars bars = norn_bars_new (outcomes, 1000000, 65);

  g_assert_cmpuint (bars.count, ==, 50);
  for (guint i = 0; i < bars.count; i++)
    {
      g_assert_cmpfloat (bars.items[i].low, ==, i * 20000 + 1);
      g_assert_cmpfloat (bars.items[i].high, ==, (i + 1) * 20000);
      g_assert_cmpfloat_with_epsilon (bars.items[i].chances[NORN_ODDS_EXACTLY], 0.02, CLOSE);
    }
  g_assert_cmpfloat (bars.items[0].chances[NORN_ODDS_AT_LEAST], ==, 1);
  g_assert_cmpfloat (bars.items[49].chances[NORN_ODDS_AT_MOST], ==, 1);
  g_free (bars.items);
}

static void
test_exploding_die_keeps_its_holes_and_loses_its_tail (void)
{
  NornOutcome outcomes[100];
  double chance = 1;
  NornBars bars;

  for (guint i = 0; i < G_N_ELEMENTS (outcomes); i++)
    {
      guint explosions = i / 5;

      chance /= i % 5 == 0 ? 6 : 1;
      outcomes[i] = (NornOutcome){ i + explosions + 1, chance };
    }
  bars = norn_bars_new (outcomes, G_N_ELEMENTS (outcomes), 65);
  g_assert_cmpuint (bars.count, ==, 23);
  g_assert_cmpfloat (bars.items[5].chances[NORN_ODDS_EXACTLY], ==, 0);
  g_assert_cmpfloat_with_epsilon (bars.items[5].chances[NORN_ODDS_AT_LEAST], 1.0 / 6, CLOSE);
  g_assert_cmpfloat_with_epsilon (bars.items[22].chances[NORN_ODDS_AT_MOST], 1 - 1.0 / 1296, CLOSE);
  g_free (bars.items);
}

static void
test_any_values_fit_the_limit (void)
{
  for (int round = 0; round < 500; round++)
    {
      guint count = g_test_rand_int_range (1, 200), limit = g_test_rand_int_range (3, 80);
      g_autofree NornOutcome *outcomes = even_die (count);
      double value = g_test_rand_int_range (-500, 500), total = 0;
      NornBars bars;

      for (guint i = 0; i < count; i++)
        {
          value += round % 2 == 0 ? g_test_rand_int_range (1, 4) / 3.0
                                  : g_test_rand_double_range (0.01, 90);
          outcomes[i].value = value;
        }
      bars = norn_bars_new (outcomes, count, limit);
      g_assert_cmpuint (bars.count, <=, limit);
      for (guint i = 0; i < bars.count; i++)
        total += bars.items[i].chances[NORN_ODDS_EXACTLY];
      g_assert_cmpfloat_with_epsilon (total, 1, CLOSE);
      g_free (bars.items);
    }
}

static void
test_readout_follows_pointer_and_keys (void)
{
  g_autofree NornOutcome *outcomes = even_die (4);
  GtkWidget *window = gtk_window_new (), *plot;
  NornHistogram *histogram = NORN_HISTOGRAM (norn_histogram_new ());

  norn_histogram_set_distribution (histogram, "<b>1d4", outcomes, 4);
  gtk_window_set_child (GTK_WINDOW (window), GTK_WIDGET (histogram));
  gtk_window_present (GTK_WINDOW (window));
  test_wait_for_frame (window);
  g_assert_nonnull (test_find (window, GTK_TYPE_LABEL, "<b>1d4"));
  g_assert_nonnull (test_find (window, GTK_TYPE_LABEL, "Mean 2.5 · from 1 to 4"));

  plot = test_find (window, NORN_TYPE_BAR_PLOT, NULL);
  test_click (plot, gtk_widget_get_width (plot) / 2.0 - 10, 30);
  test_wait_for (test_find (window, GTK_TYPE_LABEL, "2: exactly 25% · at least 75% · at most 50%"));
  test_keys ("Right Right Right");
  test_wait_for (
      test_find (window, GTK_TYPE_LABEL, "4: exactly 25% · at least 25% · at most 100%"));
  test_press (test_find (window, GTK_TYPE_BUTTON, "At Most"));
  test_wait_for (norn_histogram_get_mode (histogram) == NORN_ODDS_AT_MOST);

  norn_histogram_set_distribution (histogram, "", NULL, 0);
  test_wait_for_frame (window);
  g_assert_nonnull (test_find (window, GTK_TYPE_LABEL, "No outcomes"));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/histogram/a-million-outcomes-are-gathered-evenly",
                   test_a_million_outcomes_are_gathered_evenly);
  g_test_add_func ("/histogram/exploding-die-keeps-its-holes-and-loses-its-tail",
                   test_exploding_die_keeps_its_holes_and_loses_its_tail);
  g_test_add_func ("/histogram/any-values-fit-the-limit", test_any_values_fit_the_limit);
  g_test_add_func ("/histogram/readout-follows-pointer-and-keys",
                   test_readout_follows_pointer_and_keys);
  return g_test_run ();
}
