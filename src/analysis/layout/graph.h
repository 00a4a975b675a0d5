/* The shape of a graph: all that its layout depends on. Sizes are in pixels at full zoom. Fill one
 * in, then share it and leave it unchanged. */
#pragma once

#include <glib.h>

typedef enum
{
  NORN_GRAPH_DOWNWARD,
  NORN_GRAPH_RIGHTWARD,
  NORN_GRAPH_STEPWISE, /* downward and read from its first node, with loose edges as clutter */
} NornGraphDirection;

typedef enum
{
  NORN_EDGE_FORWARD,  /* its target is placed after its source */
  NORN_EDGE_BACKWARD, /* its target is placed before its source */
  NORN_EDGE_LOOSE,    /* a plain arc, which has no say in where nodes go */
} NornEdgeRole;

typedef struct
{
  guint width, height;
} NornGraphNode;

typedef struct
{
  guint from, to;
  NornEdgeRole role;
  guint span; /* how many ranks apart its ends must be, unless it is loose */
} NornGraphEdge;

typedef struct
{
  NornGraphDirection direction;
  GArray *nodes; /* of NornGraphNode */
  GArray *edges; /* of NornGraphEdge */
} NornGraph;

NornGraph *norn_graph_new (NornGraphDirection direction);
NornGraph *norn_graph_ref (NornGraph *graph);
void norn_graph_unref (NornGraph *graph);

void norn_graph_add_node (NornGraph *graph, guint width, guint height);
/* The two nodes must differ. Edges between the same two are drawn apart if added in a row. */
void norn_graph_add_edge (NornGraph *graph, NornGraphEdge edge);
gboolean norn_graph_equal (const NornGraph *graph, const NornGraph *other);

static inline const NornGraphNode *
norn_graph_node (const NornGraph *graph, guint node)
{
  return &g_array_index (graph->nodes, NornGraphNode, node);
}

static inline const NornGraphEdge *
norn_graph_edge (const NornGraph *graph, guint edge)
{
  return &g_array_index (graph->edges, NornGraphEdge, edge);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornGraph, norn_graph_unref)
