/* The file of places, and layouts that keep to places. */
#include <string.h>

#include "analysis/layout/places.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define HEADING "# Where Norn draws the event network. Nothing here changes what happens."

static NornPlaces *
read_places (const char *text, gsize length)
{
  NornPlaces *places = norn_places_new ();
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);

  norn_places_read (places, bytes);
  return places;
}

static char *
write_places (const NornPlaces *places)
{
  g_autoptr (GBytes) bytes = norn_places_write (places);

  return bytes != NULL ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
                       : NULL;
}

static void
test_a_damaged_file_loses_nothing (void)
{
  const char text[] =
      "\xEF\xBB\xBF" HEADING "\r\nformat 1\r\n# ours\r\n\r\nview main\r\n<<<<<<< HEAD\r\n"
      "event \"caf\xE9\" 1 2\r\nevent \"Far\" 99999999999 0\r\n"
      "event \"Say \\\"hi\\\"\" -10 20 in \"農 \\\\ farm\"\r\nevent \"Sow\" 3 4\r\n";
  g_autoptr (NornPlaces) places = read_places (text, strlen (text));
  g_autofree char *key = norn_board_event_key ("Say \"hi\"");
  const NornSpot *spot = norn_board_spot (norn_places_board (places, "main"), key);

  g_assert_cmpfloat (spot->seat.centre.x, ==, -10);
  g_assert_cmpstr (spot->group, ==, "農 \\ farm");
  g_assert_false (places->is_foreign);
  test_assert_text (write_places (places), text);
}

static void
test_newer_and_binary_files_are_left_alone (void)
{
  g_autoptr (NornPlaces) newer = read_places ("format 2\n", strlen ("format 2\n"));
  g_autoptr (NornPlaces) wide = read_places ("f\0o\0", 4), empty = read_places ("", 0);

  g_assert_true (newer->is_foreign);
  g_assert_true (wide->is_foreign);
  test_assert_text (write_places (empty), NULL);
}

static void
test_places_follow_renames (void)
{
  const char text[] = "view main\nevent \"A\" 1 2\nevent \"B\" 3 4\n";
  g_autoptr (NornPlaces) places = read_places (text, strlen (text));
  g_autoptr (NornCompilation) before = test_program ("{'events': [{'name': 'Z'}, {'name': 'B'}]}"),
                              after = test_program ("{'events': [{'name': 'Z'}, {'name': 'C'}]}");
  g_autoptr (GHashTable) renamed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  NornBoard *board = norn_places_board (places, "main");

  g_hash_table_insert (renamed, (gpointer) "A", (gpointer) "Y");
  g_hash_table_insert (renamed, (gpointer) "Y", (gpointer) "Z");
  g_ptr_array_add (keys, norn_board_event_key ("Z"));
  g_assert_true (norn_board_follow_renamed (board, keys, renamed));
  g_assert_true (norn_board_follow_edit (board, before->program, after->program));
  test_assert_text (write_places (places),
                    HEADING "\nformat 1\n\nview main\nevent \"C\" 3 4\nevent \"Z\" 1 2\n");
}

static void
test_a_hub_follows_its_tag (void)
{
  const char text[] = "view main\nevent \"sky\" 1 2\ntag \"sky\" 3 4\n";
  g_autoptr (NornPlaces) places = read_places (text, strlen (text));
  NornRenaming renaming = { norn_symbol_kind_group (NORN_KIND_TAG),
                            { (char *) "sky" },
                            { (char *) "air" } };

  g_assert_true (norn_board_follow_renaming (norn_places_board (places, "main"), &renaming));
  test_assert_text (write_places (places),
                    HEADING "\nformat 1\n\nview main\nevent \"sky\" 1 2\ntag \"air\" 3 4\n");
}

/* Each node but the first hangs from an earlier one. */
static NornGraph *
make_tree (guint count, guint32 seed, GPtrArray *keys)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree guint *parents = g_new0 (guint, count);
  NornGraph *graph = norn_graph_new (NORN_GRAPH_DOWNWARD);

  for (guint node = 0; node < count; node++)
    {
      norn_graph_add_node (graph, 114, 40);
      g_ptr_array_add (keys, g_strdup_printf ("event \"%u\"", node));
      parents[node] = node > 0 ? (guint) g_rand_int_range (random, 0, (int) node) : count;
    }
  for (guint from = 0; from < count; from++)
    for (guint to = 0; to < count; to++)
      if (parents[to] == from)
        norn_graph_add_edge (graph, (NornGraphEdge){ from, to, NORN_EDGE_FORWARD, 1 });
  return graph;
}

static void
assert_apart (const NornLayout *layout)
{
  for (guint one = 0; one < layout->graph->nodes->len; one++)
    for (guint other = 0; other < one; other++)
      g_assert_false (norn_box_meets (&layout->boxes[one], &layout->boxes[other]));
}

static void
test_growing_moves_nothing (void)
{
  for (guint32 seed = 0; seed < 5; seed++)
    {
      g_autoptr (NornBoard) board = norn_board_new ();

      norn_board_spot (board, "event \"0\"")->seat.kind = NORN_SEAT_EXACT;
      for (guint count = 1; count < 60; count += 2)
        {
          g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
          g_autoptr (NornGraph) graph = make_tree (count, seed, keys);
          g_autoptr (NornLayout) layout = norn_board_lay_out (board, graph, keys), again = NULL;

          if (count > 1)
            g_assert_cmpmem (layout->boxes, (count - 2) * sizeof (NornBox), board->layout->boxes,
                             (count - 2) * sizeof (NornBox));
          assert_apart (layout);
          norn_board_adopt (board, layout, keys);
          g_assert_true ((again = norn_board_lay_out (board, graph, keys)) == layout);
        }
    }
}

static void
test_an_edge_goes_round_a_node_that_is_put_on_it (void)
{
  const NornSeat seats[] = { { NORN_SEAT_EXACT, { 0, 0 } },
                             { NORN_SEAT_EXACT, { 0, 300 } },
                             { NORN_SEAT_EXACT, { 400, 150 } } };
  g_autoptr (NornGraph) graph = norn_graph_new (NORN_GRAPH_DOWNWARD);
  g_autoptr (NornLayout) layout = NULL, moved = NULL;
  NornPoint middle;

  for (guint i = 0; i < G_N_ELEMENTS (seats); i++)
    norn_graph_add_node (graph, 114, 40);
  norn_graph_add_edge (graph, (NornGraphEdge){ 0, 1, NORN_EDGE_FORWARD, 1 });
  layout = norn_layout_new_seated (graph, seats, NULL);
  g_assert_cmpfloat (norn_curve_point (norn_layout_route_points (layout, 0), 0.5F).x, ==, 0);
  moved = norn_layout_new_moved (layout, (const guint8[]){ 0, 0, 1 }, (NornPoint){ -400, 0 });
  middle = norn_curve_point (norn_layout_route_points (moved, 0), 0.5F);
  g_assert_cmpfloat (ABS (middle.x), >, moved->boxes[2].right);
}

static void
test_tidying_keeps_a_group_as_it_is (void)
{
  const char text[] = "view main\nevent \"1\" 0 0 in \"G\"\nevent \"4\" 200 70 in \"G\"\n";
  g_autoptr (NornPlaces) places = read_places (text, strlen (text));
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  NornBoard *board = norn_places_board (places, "main");
  g_autoptr (NornGraph) graph = make_tree (9, 1, keys),
                        folded = norn_board_fold_groups (board, graph, keys);
  g_autoptr (NornLayout) fresh = norn_layout_new (folded, NORN_LAYOUT_PATIENCE_MS, NULL, NULL),
                         layout = norn_board_unfold_groups (board, graph, keys, fresh);

  g_assert_cmpfloat_with_epsilon (layout->boxes[4].left - layout->boxes[1].left, 200, 0.01);
  g_assert_cmpfloat_with_epsilon (layout->boxes[4].top - layout->boxes[1].top, 70, 0.01);
  assert_apart (layout);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/places/a-damaged-file-loses-nothing", test_a_damaged_file_loses_nothing);
  g_test_add_func ("/places/newer-and-binary-files-are-left-alone",
                   test_newer_and_binary_files_are_left_alone);
  g_test_add_func ("/places/places-follow-renames", test_places_follow_renames);
  g_test_add_func ("/places/growing-moves-nothing", test_growing_moves_nothing);
  g_test_add_func ("/places/an-edge-goes-round-a-node-that-is-put-on-it",
                   test_an_edge_goes_round_a_node_that_is_put_on_it);
  g_test_add_func ("/places/tidying-keeps-a-group-as-it-is", test_tidying_keeps_a_group_as_it_is);
  g_test_add_func ("/places/a-hub-follows-its-tag", test_a_hub_follows_its_tag);
  return g_test_run ();
}
