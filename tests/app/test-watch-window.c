/* Watches, then and now, and storylines in the World pane, driven by real keys and clicks. */
#include "app/console/console-view.h"
#include "app/inspector/state-editor.h"
#include "app/inspector/then-and-now.h"
#include "app/watch/chart.h"
#include "app/watch/match-view.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/isles.h"

static NornWindow *
open_isles (const char *name, guint32 steps)
{
  g_autofree char *folder = test_write_isles (name, TEST_ISLES_RULES, TEST_ISLES_EVENTS);
  NornWindow *window = test_open (folder);

  test_wait_for (norn_session_has_caught_up (window->session)
                 && norn_playback_get_world (window->playback) != NULL);
  norn_playback_run (window->playback, steps);
  test_wait_for (norn_world_place (norn_playback_get_world (window->playback)).step == steps);
  return window;
}

static void
press_label (gpointer view, const char *text)
{
  test_wait_for_frame (view);
  test_press (test_find (view, GTK_TYPE_LABEL, text));
}

static void
press_beside (gpointer view, const char *row, const char *button)
{
  test_wait_for_frame (view);
  test_press (test_find (
      gtk_widget_get_ancestor (test_find (view, GTK_TYPE_LABEL, row), NORN_TYPE_ROW_VIEW),
      GTK_TYPE_BUTTON, button));
}

static void
choose_isle (NornWindow *window, const char *name)
{
  norn_playback_set_storyline (
      window->playback,
      norn_world_find_storyline (norn_playback_get_world (window->playback), 1, name));
}

static void
test_a_clause_is_watched_by_keyboard (void)
{
  NornWindow *window = open_isles ("typed", 4);

  test_keys ("ctrl+j");
  test_wait_for (gtk_widget_get_mapped (GTK_WIDGET (window->watch_pane)));
  test_type ("pri");
  test_keys ("Tab");
  test_enter ("(i, g, p) & p > ?");
  /* What is at fault is selected, to be typed over. */
  test_enter ("0");
  test_wait_for (test_lists (window, NORN_TYPE_WATCH_PANE, "price(i, g, p) & p > 0 (2 matches)"));
  g_assert_true (test_lists (window, NORN_TYPE_MATCH_VIEW,
                             "Changed: Aro, Fish, 98 → Aro, Fish, 96 | Bel, Fish, 98"));
  test_wait_for (test_charts (window, "p at year 11, step 4\nAro, Fish: 96\nBel, Fish: 98"));

  gtk_widget_grab_focus (test_find (window, NORN_TYPE_CHART, NULL));
  test_keys ("Left");
  test_wait_for (test_charts (window, "p at year 10, step 2\n*"));
  test_wait_for (test_lists (window, NORN_TYPE_MATCH_VIEW, "Aro, Fish, 98 | Changed: *"));
  test_keys ("Tab Return");
  test_wait_for (gtk_widget_get_mapped (GTK_WIDGET (window->why_pane)));
  g_assert_cmpstr (norn_playback_get_selected_clause (window->playback), ==,
                   "price(Aro, Fish, 98) & 98 > 0");

  test_keys ("ctrl+j");
  test_wait_for (gtk_widget_get_mapped (GTK_WIDGET (window->watch_pane)));
  norn_row_list_focus (test_find (window->watch_pane, NORN_TYPE_ROW_LIST, NULL), 0);
  test_keys ("Tab Return ctrl+a");
  test_enter ("mood(i, Merry)");
  test_wait_for (test_lists (window, NORN_TYPE_WATCH_PANE, "mood(i, Merry) (no match)"));
  test_wait_for (test_charts (window, "Matches: 0 at year 10, step 2"));
  norn_row_list_focus (test_find (window->watch_pane, NORN_TYPE_ROW_LIST, NULL), 0);
  test_keys ("Delete");
  test_wait_for (test_find (window, NORN_TYPE_CHART, NULL) == NULL);
  test_close (window);
}

static void
test_watches_outlast_edits_and_the_window (void)
{
  NornWindow *window = open_isles ("kept", 4);
  GtkWidget *chart;

  test_wait_for (test_shows (window->world_pane, "price"));
  test_keys ("ctrl+grave");
  test_wait_for (test_find (window, NORN_TYPE_CONSOLE_VIEW, NULL) != NULL);
  test_enter ("watch price(Aro, ?, p)");
  test_wait_for (test_charts (window, "p at year 11, step 4\nFish: 96"));
  test_keys ("ctrl+4");
  test_wait_for (test_shows (window->world_pane, "year"));
  press_beside (window->world_pane, "year", "view-reveal-symbolic");
  test_wait_for (
      test_lists (window, NORN_TYPE_WATCH_PANE, "price(Aro, ?, p) (1 match) | year(?) (11)"));
  test_close (window);

  window = open_isles ("kept", 7);
  press_label (window->inspector, "Watch");
  test_wait_for (test_charts (window, "p at year 12, step 7\nFish: 94"));
  test_wait_for_frame (chart = test_find (window, NORN_TYPE_CHART, NULL));
  test_click (chart, 12, 50);
  test_wait_for (test_lists (window, NORN_TYPE_MATCH_VIEW, "Fish, 100"));

  g_free (test_write_isles ("kept", "isle(Aro).", TEST_ISLES_EVENTS));
  norn_session_refresh (window->session);
  test_wait_for (test_lists (window, NORN_TYPE_WATCH_PANE, "price(Aro, ?, p) | year(?) (10)"));
  g_assert_true (test_shows (window->watch_pane,
                             "The rules have no relation named “price”. Check its spelling."));
  test_close (window);
}

static void
test_the_world_shows_a_storyline (void)
{
  NornWindow *window = open_isles ("world", 4);

  choose_isle (window, "Aro");
  test_wait_for (test_lists (
      window, NORN_TYPE_WORLD_PANE,
      "Aro | fish (4) | mood | merry (step 4) | Main* | year (11) | sea | open (start)"
      " | fish (1) | fish(Bel, 2) | isle (2) | * | mood (1) | mood(Bel, Calm) | price (2) | *"));
  g_assert_true (test_shows (window->world_pane, "Feast (Aro)"));
  g_assert_true (test_shows (window->world_pane, "fish: 2 → 4 (Aro)"));
  press_beside (window->world_pane, "fish", "chart");
  test_wait_for (test_charts (window, "fish (Aro): 4 at year 11, step 4"));
  choose_isle (window, "Bel");
  test_wait_for (test_charts (window, "fish (Bel): 2 at year 11, step 4"));

  press_beside (window->world_pane, "fish", "document-edit-symbolic");
  test_wait_for (test_find (window, NORN_TYPE_STATE_EDITOR, NULL) != NULL);
  test_enter ("3");
  test_wait_for (test_charts (window, "fish (Bel): 3 at year 11, step 5"));
  test_close (window);
}

static void
test_then_stands_beside_now (void)
{
  NornWindow *window = open_isles ("then", 4);

  test_press (test_find (window->world_pane, GTK_TYPE_BUTTON, "Then and Now"));
  test_wait_for (test_lists (
      window, NORN_TYPE_THEN_AND_NOW,
      "Aro (2) | * | Tags and variables (2) | sea: open | Changed: year: 10 → year: 11 | *"));
  test_wait_for_frame (GTK_WIDGET (window));
  test_press (test_find (window->world_pane, GTK_TYPE_BUTTON, "Only Differences"));
  test_wait_for (
      test_lists (window, NORN_TYPE_THEN_AND_NOW,
                  "Aro (2) | * | Changed: mood: calm → mood: merry | Tags and variables (1) | *"));
  press_label (test_find (window, NORN_TYPE_THEN_AND_NOW, NULL), "Aro");
  test_wait_for (
      test_lists (window, NORN_TYPE_THEN_AND_NOW, "Aro (2) | Tags and variables (1) | *"));

  test_press (test_find (window->world_pane, GTK_TYPE_SEARCH_ENTRY, NULL));
  test_type ("price");
  norn_playback_run (window->playback, 3);
  test_wait_for (test_lists (window, NORN_TYPE_THEN_AND_NOW,
                             "price (1) | Changed: Aro, Fish, 96 → Aro, Fish, 94"));
  gtk_widget_grab_focus (test_find (window->world_pane, GTK_TYPE_SPIN_BUTTON, NULL));
  test_keys ("Up");
  test_wait_for (test_lists (window, NORN_TYPE_THEN_AND_NOW,
                             "price (2) | Changed: Aro, Fish, 98 → Aro, Fish, 94 | *"));
  norn_row_list_focus (test_find (window->world_pane, NORN_TYPE_ROW_LIST, NULL), 1);
  test_keys ("Return");
  test_wait_for (
      g_strcmp0 (norn_playback_get_selected_clause (window->playback), "price(Aro, Fish, 94)")
      == 0);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/watch/a-clause-is-watched-by-keyboard", test_a_clause_is_watched_by_keyboard);
  g_test_add_func ("/watch/watches-outlast-edits-and-the-window",
                   test_watches_outlast_edits_and_the_window);
  g_test_add_func ("/watch/the-world-shows-a-storyline", test_the_world_shows_a_storyline);
  g_test_add_func ("/watch/then-stands-beside-now", test_then_stands_beside_now);
  return g_test_run ();
}
