/* The network in the real window, under real keys and clicks. */
#include "app/canvas/canvas-private.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/worlds.h"

#define FARM(mice_weight, more)                                                                    \
  "{'events': [\n"                                                                                 \
  "{'name': 'Sow', 'preconditions': {'field': '!'}, 'effects': {'field': 'green'}},\n"             \
  "{'name': 'Reap <b>', 'preconditions': {'field': 'green'}, 'effects': {'barn': 'full'}},\n"      \
  "{'name': 'Feast', 'preconditions': {'barn': 'full'}, 'effects': {'<END>': ''}},\n"              \
  "{'name': 'Mice', 'weight': " mice_weight ", 'influences': {'barn': {'full': 2}}}" more "]}"

enum
{
  SOW,
  REAP,
  FEAST,
  MICE
};

typedef struct
{
  char *path;
  NornWindow *window;
  NornCanvas *canvas;
} Fixture;

static guint
count_nodes (Fixture *fixture)
{
  return norn_network_view_count_nodes (fixture->window->network);
}

static void
set_up (Fixture *fixture, gconstpointer text)
{
  fixture->path = test_write_project ("farm.json", text);
  fixture->window = test_open (fixture->path);
  fixture->canvas = test_find (fixture->window, NORN_TYPE_CANVAS, NULL);
  test_wait_for (count_nodes (fixture) > 0 && !fixture->canvas->needs_first_view);
}

static void
tear_down (Fixture *fixture, gconstpointer text)
{
  test_close (fixture->window);
  g_free (fixture->path);
}

static char *
node_text (Fixture *fixture, guint node, NornNodeText text)
{
  return fixture->canvas->source->node_text (fixture->canvas->source_data, node, text);
}

static NornNodeLook
node_look (Fixture *fixture, guint node)
{
  return fixture->canvas->source->node_look (fixture->canvas->source_data, node);
}

static void
click_node (Fixture *fixture, guint node)
{
  graphene_rect_t place = norn_canvas_locate (fixture->canvas, node);

  test_click (GTK_WIDGET (fixture->canvas), place.origin.x + place.size.width / 2,
              place.origin.y + place.size.height / 2);
}

static guint32
selected_event (Fixture *fixture)
{
  return norn_playback_get_selected_event (fixture->window->playback);
}

static void
test_nodes_follow_the_playhead (Fixture *fixture, gconstpointer text)
{
  test_assert_text (node_text (fixture, SOW, NORN_TEXT_RIGHT_BADGE), "50%");
  g_assert_cmpint (node_look (fixture, REAP).state, ==, NORN_NODE_DIM);
  g_assert_true (node_look (fixture, FEAST).is_final);

  click_node (fixture, SOW);
  test_keys ("Return Down Return");
  test_wait_for (node_look (fixture, REAP).glow == 1);
  test_assert_text (node_text (fixture, SOW, NORN_TEXT_DESCRIPTION),
                    "Sow\nCannot occur next\nLast occurred at step 1\nBlocks itself");
  test_assert_text (node_text (fixture, MICE, NORN_TEXT_RIGHT_BADGE), "79%");
  g_assert_true (fixture->canvas->source->edge_look (fixture->canvas->source_data, 0).is_lit);

  test_keys ("alt+Home");
  test_wait_for (node_look (fixture, SOW).glow == 0);
  test_assert_text (node_text (fixture, SOW, NORN_TEXT_LEFT_BADGE), NULL);
}

static void
test_selection_goes_to_the_source_and_back (Fixture *fixture, gconstpointer text)
{
  click_node (fixture, FEAST);
  test_wait_for (selected_event (fixture) == FEAST);
  g_assert_cmpint (test_cursor_line (fixture->window, fixture->path), ==, 4);

  test_keys ("ctrl+1 Up");
  test_wait_for (norn_canvas_get_selected (fixture->canvas) == REAP);
  test_keys ("ctrl+2 Escape");
  test_wait_for (selected_event (fixture) == NORN_NONE);
}

static void
test_search_and_filters (Fixture *fixture, gconstpointer text)
{
  test_keys ("ctrl+k E A Return");
  test_wait_for (selected_event (fixture) == REAP);
  g_assert_true (node_look (fixture, SOW).is_faded);
  g_assert_false (node_look (fixture, FEAST).is_faded);
  test_keys ("Return");
  test_wait_for (selected_event (fixture) == FEAST);
  test_keys ("Escape");

  test_press (
      test_find (fixture->window, GTK_TYPE_BUTTON, "Show Only the Selected Event’s Neighbours"));
  test_wait_for (count_nodes (fixture) == 2);
  test_keys ("ctrl+2 Escape");
  test_wait_for (count_nodes (fixture) == 4);

  /* "All tags", "barn", "field" */
  gtk_drop_down_set_selected (test_find (fixture->window, GTK_TYPE_DROP_DOWN, NULL), 1);
  test_wait_for (count_nodes (fixture) == 3);
  g_assert_cmpstr (node_look (fixture, 0).title, ==, "Reap <b>");
}

static void
test_an_edit_keeps_the_view (Fixture *fixture, gconstpointer text)
{
  g_autoptr (NornLayout) layout = norn_layout_ref (fixture->canvas->layout);
  NornViewport fitted = fixture->canvas->view, moved;

  test_keys ("ctrl+2 plus shift+Down");
  moved = fixture->canvas->view;
  g_assert_cmpfloat (moved.zoom, >, fitted.zoom);
  g_assert_cmpfloat (moved.y, >, fitted.y);

  g_free (test_write_project ("farm.json", FARM ("1000", "")));
  test_wait_for (
      norn_world_probability (norn_playback_get_world (fixture->window->playback), NORN_MAIN, MICE)
      == 1);
  test_assert_text (node_text (fixture, SOW, NORN_TEXT_RIGHT_BADGE), "<0.1%");
  test_wait_for_frame (GTK_WIDGET (fixture->canvas));
  g_assert_true (fixture->canvas->layout == layout);

  g_free (test_write_project ("farm.json", FARM ("0", ", {'name': 'Rain'}")));
  test_wait_for (count_nodes (fixture) == 5);
  test_wait_for_frame (GTK_WIDGET (fixture->canvas));
  g_assert_cmpfloat (fixture->canvas->view.zoom, ==, moved.zoom);

  test_keys ("0");
  test_wait_for (fixture->canvas->view.zoom < moved.zoom);
}

static void
test_a_graph_that_outgrows_the_view_is_fitted_again (Fixture *fixture, gconstpointer text)
{
  double zoom = fixture->canvas->view.zoom;

  g_free (test_write_project (
      "farm.json",
      FARM ("0", ", {'name': 'A', 'preconditions': {'barn': 'full'}, 'effects': {'a': 'x'}}"
                 ", {'name': 'B', 'preconditions': {'a': 'x'}, 'effects': {'b': 'x'}}"
                 ", {'name': 'C', 'preconditions': {'b': 'x'}, 'effects': {'c': 'x'}}"
                 ", {'name': 'D', 'preconditions': {'c': 'x'}, 'effects': {'d': 'x'}}"
                 ", {'name': 'E', 'preconditions': {'d': 'x'}}")));
  test_wait_for (count_nodes (fixture) == 9 && fixture->canvas->view.zoom < zoom);
}

static void
test_a_large_network_opens_to_a_neighbourhood (Fixture *fixture, gconstpointer text)
{
  g_autoptr (NornLayout) overview = norn_layout_ref (fixture->canvas->layout);

  g_assert_true (overview->is_overview);
  norn_playback_select_event (fixture->window->playback, 200);
  test_wait_for (count_nodes (fixture) == 3);
  g_assert_false (fixture->canvas->layout->is_overview);
  test_keys ("ctrl+2 Escape");
  test_wait_for (fixture->canvas->layout == overview);
}

static GBytes *
photograph (NornCanvas *canvas)
{
  g_autoptr (GtkSnapshot) snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  gsize stride = 4 * (gsize) canvas->width;
  guchar *pixels = g_malloc (stride * canvas->height);

  test_wait_for_frame (GTK_WIDGET (canvas));
  test_wait_for (norn_canvas_is_sharp (canvas));
  norn_canvas_paint (canvas, snapshot);
  node = gtk_snapshot_to_node (snapshot);
  gdk_texture_download (gsk_texture_node_get_texture (node), pixels, stride);
  return g_bytes_new_take (pixels, stride * canvas->height);
}

/* Cairo may shade a pixel a little otherwise under another clip. */
static void
assert_looks_freshly_painted (NornCanvas *canvas)
{
  g_autoptr (GBytes) kept = photograph (canvas), fresh = NULL;
  const guchar *one = g_bytes_get_data (kept, NULL), *other;
  guint differences = 0, inked = 0;

  norn_canvas_repaint (canvas);
  fresh = photograph (canvas);
  other = g_bytes_get_data (fresh, NULL);
  for (gsize i = 0; i < g_bytes_get_size (kept); i++)
    {
      differences += ABS (one[i] - other[i]) > 60;
      inked += one[i] < 200;
    }
  g_assert_cmpuint (inked, >, 1000);
  g_assert_cmpuint (differences, <, 30);
}

static void
test_a_moved_picture_ends_as_a_fresh_one (Fixture *fixture, gconstpointer text)
{
  static const double zooms[] = { 0.2, 0.4, 0.5, 0.55, 1 };
  NornCanvas *canvas = fixture->canvas;
  NornViewport middle = canvas->view;

  gtk_widget_set_can_target (GTK_WIDGET (canvas), FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      NornViewport view = { middle.x, middle.y, zooms[i] };

      for (int frame = 0; frame < 5; frame++)
        {
          norn_canvas_set_view (canvas, view);
          test_wait_for_frame (GTK_WIDGET (canvas));
          view.x += g_test_rand_double_range (-60, 60) / view.zoom;
          view.y += g_test_rand_double_range (-60, 60) / view.zoom;
        }
      assert_looks_freshly_painted (canvas);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GString) chain = g_string_new ("{'starting_state': {'t0': 'x'}, 'events': [");

  for (int i = 0; i < 400; i++)
    g_string_append_printf (
        chain, "{'name': 'e%d', 'preconditions': {'t%d': 'x'}, 'effects': {'t%d': 'x'}},\n", i, i,
        i + 1);
  g_string_append (chain, "]}");

  g_test_init (&argc, &argv, NULL);
  g_test_add ("/network-view/nodes-follow-the-playhead", Fixture, FARM ("0", ""), set_up,
              test_nodes_follow_the_playhead, tear_down);
  g_test_add ("/network-view/selection-goes-to-the-source-and-back", Fixture, FARM ("0", ""),
              set_up, test_selection_goes_to_the_source_and_back, tear_down);
  g_test_add ("/network-view/search-and-filters", Fixture, FARM ("0", ""), set_up,
              test_search_and_filters, tear_down);
  g_test_add ("/network-view/an-edit-keeps-the-view", Fixture, FARM ("0", ""), set_up,
              test_an_edit_keeps_the_view, tear_down);
  g_test_add ("/network-view/a-graph-that-outgrows-the-view-is-fitted-again", Fixture,
              FARM ("0", ""), set_up, test_a_graph_that_outgrows_the_view_is_fitted_again,
              tear_down);
  g_test_add ("/network-view/a-large-network-opens-to-a-neighbourhood", Fixture, chain->str, set_up,
              test_a_large_network_opens_to_a_neighbourhood, tear_down);
  g_test_add ("/network/a-moved-picture-ends-as-a-fresh-one", Fixture, chain->str, set_up,
              test_a_moved_picture_ends_as_a_fresh_one, tear_down);
  return g_test_run ();
}
