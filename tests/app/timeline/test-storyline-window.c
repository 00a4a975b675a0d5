/* Storylines in the timeline, the network and the Why pane, under real keys and clicks. */
#include "app/canvas/canvas-private.h"
#include "app/model/storylines.h"
#include "app/timeline/compare-window.h"
#include "app/timeline/lane-filter.h"
#include "app/timeline/storyline-lanes.h"
#include "app/timeline/storyline-paint.h"
#include "app/widgets/storyline-chooser.h"
#include "app/widgets/storyline-list.h"
#include "app/window/window-private.h"
#include "colonies.h"
#include "support/driver.h"
#include "support/worlds.h"

static NornWindow *
open_colonies (const char *name)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), name, NULL);
  const char *const files[][2] = { { "base.json", COLONIES_MAIN },
                                   { "colony.json", COLONIES_EACH ("") },
                                   { "sites.ent", COLONIES_RULES } };
  NornWindow *window;

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (name, files[i][0], NULL);

      g_free (test_write_project (path, files[i][1]));
    }
  window = test_open (folder);
  test_wait_for (test_find (window, NORN_TYPE_STORYLINE_LANES, NULL) != NULL);
  return window;
}

static gboolean
has_selected (NornWindow *window, const char *name)
{
  g_autofree char *title = norn_storyline_title (norn_playback_get_world (window->playback),
                                                 norn_playback_get_storyline (window->playback));

  return g_str_equal (title, name);
}

static void
run (NornWindow *window, guint32 steps)
{
  guint32 end = test_playhead (window) + steps;

  norn_playback_run (window->playback, steps);
  test_wait_for (test_playhead (window) == end);
  test_wait_for_frame (GTK_WIDGET (window));
}

static void
click_cell (NornWindow *window, guint lane, guint column)
{
  NornLanesView view = norn_lanes_get_view (test_find (window, NORN_TYPE_LANES, NULL));

  test_click (test_find (window, NORN_TYPE_STORYLINE_LANES, NULL),
              view.gutter + norn_lanes_column_end (&view, column - 0.5) - view.scroll_x,
              (lane + 0.5) * NORN_STORYLINE_HEIGHT);
}

static void
test_lanes_select_and_seek (void)
{
  NornWindow *window = open_colonies ("lanes");

  run (window, 10);
  g_assert_true (test_shows (window->timeline, "Step 10 of 10, year 13"));
  click_cell (window, 2, 2);
  test_wait_for (test_playhead (window) == 6 && has_selected (window, "Vega"));
  test_keys ("Up Left");
  test_wait_for (test_playhead (window) == 5 && has_selected (window, "Tau"));
  test_keys ("Left Return");
  test_wait_for (test_playhead (window) == 2
                 && norn_playback_get_selected_event (window->playback) == GROW);
  test_keys ("Return");
  test_wait_for (norn_playback_get_selected_event (window->playback) == CHARTER);
  test_keys ("Page_Down");
  test_wait_for (test_playhead (window) == 3);
  test_keys ("Page_Down");
  test_wait_for (test_playhead (window) == 6);
  test_close (window);
}

static void
test_the_arrows_keep_to_the_filter (void)
{
  NornWindow *window = open_colonies ("filter");

  run (window, 10);
  test_press (test_find (window, NORN_TYPE_LANE_FILTER, NULL));
  test_wait_for (
      test_lists (window, NORN_TYPE_STORYLINE_LIST, "Main | Tau (ended) | Vega (ended)"));
  test_type ("veg");
  test_keys ("Return Escape");
  test_wait_for (test_shows (window->timeline, "1 of 3 Storylines")
                 && test_find (window, NORN_TYPE_STORYLINE_LIST, NULL) == NULL);
  test_keys ("ctrl+3 Home Right Right");
  test_wait_for (test_playhead (window) == 6);
  test_keys ("alt+Left");
  test_wait_for (test_playhead (window) == 5);
  test_close (window);
}

/* NULL while the network lacks the event. */
static char *
node_text (NornWindow *window, const char *event, NornNodeText text)
{
  NornCanvas *canvas = test_find (window->network, NORN_TYPE_CANVAS, NULL);

  for (guint node = 0; node < norn_network_view_count_nodes (window->network); node++)
    if (g_str_equal (canvas->source->node_look (canvas->source_data, node).title, event))
      return canvas->source->node_text (canvas->source_data, node, text);
  return NULL;
}

static gboolean
node_reads (NornWindow *window, const char *event, const char *expected)
{
  g_autofree char *text = node_text (window, event, NORN_TEXT_DESCRIPTION);

  return text != NULL && g_pattern_match_simple (expected, text);
}

static void
choose (NornWindow *window, const char *name)
{
  test_press (test_find (window->network, NORN_TYPE_STORYLINE_CHOOSER, NULL));
  test_wait_for (test_find (window, NORN_TYPE_STORYLINE_LIST, NULL) != NULL);
  test_type (name);
  test_keys ("Return");
  test_wait_for (has_selected (window, name));
}

static void
test_the_network_shows_one_storyline (void)
{
  NornWindow *window = open_colonies ("network");

  test_keys ("ctrl+6");
  run (window, 2);
  test_wait_for (node_reads (window, "Found", "Found\nThe player can choose this now*"));
  test_assert_text (node_text (window, "Found", NORN_TEXT_RIGHT_BADGE), "player");
  test_assert_text (node_text (window, "Grow", NORN_TEXT_DESCRIPTION), NULL);

  choose (window, "Tau");
  test_wait_for (
      node_reads (window, "Grow", "Grow (Tau)\nCannot occur next\nLast occurred at step 2*"));
  test_assert_text (node_text (window, "Boom <b>", NORN_TEXT_RIGHT_BADGE), "100%");
  test_assert_text (node_text (window, "Charter", NORN_TEXT_RIGHT_BADGE), "auto");
  test_assert_text (node_text (window, "Charter", NORN_TEXT_LEFT_BADGE), "2");
  choose (window, "Vega");
  test_assert_text (node_text (window, "Grow", NORN_TEXT_RIGHT_BADGE), "100%");
  test_assert_text (node_text (window, "Charter", NORN_TEXT_LEFT_BADGE), NULL);
  test_close (window);
}

static void
ask (const char *text)
{
  test_keys ("ctrl+5 ctrl+a");
  test_type (text);
  test_keys ("Return");
}

static void
test_why_follows_the_storyline (void)
{
  NornWindow *window = open_colonies ("why");

  run (window, 2);
  ask ("Grow (Vega)");
  test_wait_for (has_selected (window, "Vega")
                 && test_lists (window, NORN_TYPE_WHY_PANE, "*Grow*100%*"));
  choose (window, "Tau");
  test_wait_for (test_lists (window, NORN_TYPE_WHY_PANE, "*Grow*cannot occur*"));
  ask ("Grow (Sol)");
  test_wait_for (test_lists (window, NORN_TYPE_WHY_PANE, "*colony(Sol)*"));
  g_assert_false (test_shows (window, "Force This Event"));
  ask ("Grow (Tau)");
  test_wait_for (test_shows (window, "Force This Event"));
  ask ("Found(Sol)");
  test_wait_for (test_lists (window, NORN_TYPE_WHY_PANE, "*Found*can be played*")
                 && test_shows (window, "Apply This Move"));
  test_keys ("ctrl+Return");
  test_wait_for (test_playhead (window) == 3);
  test_close (window);
}

static void
test_branches_are_compared_by_storyline (void)
{
  NornWindow *window = open_colonies ("compare");
  GtkWindow *comparison;

  run (window, 4);
  norn_playback_seek (window->playback, (NornPlace){ 0, 2 });
  norn_playback_apply_play (window->playback, &(NornPlay){ FEED, { "Tau" } });
  test_wait_for (test_playhead (window) == 3);
  comparison = norn_compare_window_new (GTK_WINDOW (window), window->session);
  gtk_window_present (comparison);
  test_wait_for (
      test_shows (comparison, "size: town (Vega)") && test_shows (comparison, "barn: full (Tau)")
      && test_shows (comparison, "Sets off: Charter (Vega)") && test_shows (comparison, "year 11"));
  gtk_window_destroy (comparison);
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/storyline-window/lanes-select-and-seek", test_lanes_select_and_seek);
  g_test_add_func ("/storyline-window/the-arrows-keep-to-the-filter",
                   test_the_arrows_keep_to_the_filter);
  g_test_add_func ("/storyline-window/the-network-shows-one-storyline",
                   test_the_network_shows_one_storyline);
  g_test_add_func ("/storyline-window/why-follows-the-storyline", test_why_follows_the_storyline);
  g_test_add_func ("/storyline-window/branches-are-compared-by-storyline",
                   test_branches_are_compared_by_storyline);
  return g_test_run ();
}
