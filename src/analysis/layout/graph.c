#include "analysis/layout/graph.h"

#include <string.h>

static void
clear_graph (gpointer data)
{
  NornGraph *graph = data;

  g_array_unref (graph->nodes);
  g_array_unref (graph->edges);
}

static gboolean
arrays_equal (GArray *array, GArray *other)
{
  gsize size = (gsize) array->len * g_array_get_element_size (array);

  return array->len == other->len && (size == 0 || memcmp (array->data, other->data, size) == 0);
}

NornGraph *
norn_graph_new (NornGraphDirection direction)
{
  NornGraph *graph = g_atomic_rc_box_new0 (NornGraph);

  graph->direction = direction;
  graph->nodes = g_array_new (FALSE, FALSE, sizeof (NornGraphNode));
  graph->edges = g_array_new (FALSE, FALSE, sizeof (NornGraphEdge));
  return graph;
}

NornGraph *
norn_graph_ref (NornGraph *graph)
{
  return g_atomic_rc_box_acquire (graph);
}

void
norn_graph_unref (NornGraph *graph)
{
  g_atomic_rc_box_release_full (graph, clear_graph);
}

void
norn_graph_add_node (NornGraph *graph, guint width, guint height)
{
  NornGraphNode node = { width, height };

  g_array_append_val (graph->nodes, node);
}

void
norn_graph_add_edge (NornGraph *graph, NornGraphEdge edge)
{
  g_return_if_fail (edge.from != edge.to && MAX (edge.from, edge.to) < graph->nodes->len);

  g_array_append_val (graph->edges, edge);
}

gboolean
norn_graph_equal (const NornGraph *graph, const NornGraph *other)
{
  return graph->direction == other->direction && arrays_equal (graph->nodes, other->nodes)
         && arrays_equal (graph->edges, other->edges);
}
