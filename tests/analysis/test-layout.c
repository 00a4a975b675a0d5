#include <glib/gstdio.h>
#include <string.h>

#include "analysis/layout/layout.h"
#include "support/scratch.h"

/* A random tree, with as many loose edges again. */
static NornGraph *
make_graph (guint nodes)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (nodes);
  NornGraph *graph = norn_graph_new (NORN_GRAPH_DOWNWARD);

  for (guint node = 0; node < nodes; node++)
    norn_graph_add_node (graph, 100, 40 + 15 * (node % 2));
  for (guint node = 1; node < nodes; node++)
    {
      norn_graph_add_edge (graph,
                           (NornGraphEdge){ g_rand_int (rand) % node, node, NORN_EDGE_FORWARD, 1 });
      norn_graph_add_edge (graph,
                           (NornGraphEdge){ node, g_rand_int (rand) % node, NORN_EDGE_LOOSE });
    }
  return graph;
}

static gboolean
touches (const NornBox *box, NornPoint point)
{
  NornBox spot = norn_box_grow (&(NornBox){ point.x, point.y, point.x, point.y }, 2);

  return norn_box_meets (box, &spot);
}

static void
check_layout (gconstpointer size)
{
  g_autoptr (NornGraph) graph = make_graph (GPOINTER_TO_UINT (size));
  g_autoptr (GError) error = NULL;
  g_autoptr (NornLayout) layout = norn_layout_new (graph, NORN_LAYOUT_PATIENCE_MS, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpint (layout->is_overview, ==, graph->nodes->len > NORN_LAYOUT_MAX_RANKED_NODES);
  for (guint node = 0; node < graph->nodes->len; node++)
    for (guint other = 0; other < node; other++)
      g_assert_false (norn_box_meets (&layout->boxes[node], &layout->boxes[other]));
  for (guint i = 0; i < graph->edges->len; i++)
    {
      const NornGraphEdge *edge = norn_graph_edge (graph, i);
      const NornPoint *points = norn_layout_route_points (layout, i);

      g_assert_true (touches (&layout->boxes[edge->from], points[0]));
      g_assert_true (touches (&layout->boxes[edge->to], points[layout->routes[i].n_points - 1]));
      if (edge->role == NORN_EDGE_FORWARD && !layout->is_overview)
        g_assert_cmpfloat (layout->boxes[edge->from].bottom, <, layout->boxes[edge->to].top);
    }
}

static NornBox
head_of_chain (guint nodes)
{
  g_autoptr (NornGraph) graph = norn_graph_new (NORN_GRAPH_DOWNWARD);
  g_autoptr (NornLayout) layout = NULL;

  for (guint node = 0; node < nodes; node++)
    norn_graph_add_node (graph, 100, 40);
  for (guint node = 1; node < nodes; node++)
    norn_graph_add_edge (graph, (NornGraphEdge){ node - 1, node, NORN_EDGE_FORWARD, 1 });
  layout = norn_layout_new (graph, NORN_LAYOUT_PATIENCE_MS, NULL, NULL);
  g_assert_nonnull (layout);
  return layout->boxes[0];
}

static void
test_a_new_rank_leaves_those_above_in_place (void)
{
  NornBox before = head_of_chain (3), after = head_of_chain (4);

  g_assert_cmpfloat_with_epsilon (after.top, before.top, 1);
}

/* Lays out with `script`, or nothing, in place of Graphviz, and returns what went wrong. */
static GError *
fail_with (const char *script, guint patience_ms, GCancellable *cancellable)
{
  g_autofree char *old_path = g_strdup (g_getenv ("PATH"));
  g_autofree char *program =
      test_write (script != NULL ? "bin/dot" : "bin/other", script != NULL ? script : "", -1);
  g_autofree char *folder = g_path_get_dirname (program);
  g_autoptr (NornGraph) graph = make_graph (3);
  GError *error = NULL;

  g_assert_no_errno (g_chmod (program, 0700));
  g_setenv ("PATH", folder, TRUE);
  g_assert_null (norn_layout_new (graph, patience_ms, cancellable, &error));
  g_setenv ("PATH", old_path, TRUE);
  return error;
}

#define HANGS "#!/bin/sh\nexec /bin/sleep 600\n"

static void
test_trouble_with_graphviz_is_named (void)
{
  g_autoptr (GError) missing = fail_with (NULL, NORN_LAYOUT_PATIENCE_MS, NULL);
  g_autoptr (GError) failed =
      fail_with ("#!/bin/sh\necho 'no plugin' >&2\nexit 1\n", NORN_LAYOUT_PATIENCE_MS, NULL);
  g_autoptr (GError) garbled =
      fail_with ("#!/bin/sh\necho 'node 7 x'\necho stop\n", NORN_LAYOUT_PATIENCE_MS, NULL);
  g_autoptr (GError) hung = fail_with (HANGS, 50, NULL);

  g_assert_error (missing, NORN_LAYOUT_ERROR, NORN_LAYOUT_ERROR_MISSING);
  g_assert_nonnull (strstr (failed->message, "no plugin"));
  g_assert_error (garbled, NORN_LAYOUT_ERROR, NORN_LAYOUT_ERROR_FAILED);
  g_assert_error (hung, NORN_LAYOUT_ERROR, NORN_LAYOUT_ERROR_TIMED_OUT);
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (G_USEC_PER_SEC / 20);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_a_layout_can_be_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GThread *canceller = g_thread_new (NULL, cancel_soon, cancellable);
  g_autoptr (GError) error = fail_with (HANGS, NORN_LAYOUT_PATIENCE_MS, cancellable);

  g_thread_join (canceller);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/layout/empty", GUINT_TO_POINTER (0), check_layout);
  g_test_add_data_func ("/layout/one-node", GUINT_TO_POINTER (1), check_layout);
  g_test_add_data_func ("/layout/ranked", GUINT_TO_POINTER (40), check_layout);
  g_test_add_data_func ("/layout/ranked-at-its-limit",
                        GUINT_TO_POINTER (NORN_LAYOUT_MAX_RANKED_NODES), check_layout);
  g_test_add_data_func ("/layout/overview", GUINT_TO_POINTER (600), check_layout);
  g_test_add_func ("/layout/a-new-rank-leaves-those-above-in-place",
                   test_a_new_rank_leaves_those_above_in_place);
  g_test_add_func ("/layout/trouble-with-graphviz-is-named", test_trouble_with_graphviz_is_named);
  g_test_add_func ("/layout/can-be-cancelled", test_a_layout_can_be_cancelled);
  return g_test_run ();
}
