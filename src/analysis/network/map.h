/* The part of a network that is to be drawn, with one edge for all the links of one kind between
 * two nodes. It numbers its nodes and edges afresh. */
#pragma once

#include "analysis/layout/graph.h"
#include "analysis/network/network.h"

/* NORN_NONE in one of the first two fields leaves the network whole in that respect. */
typedef struct
{
  NornTerm tag;   /* only the events that use this tag, and the links through it */
  guint32 centre; /* only this node and its neighbours, those beyond rules and quests too */
  /* Plus one, or 0 for all: only its events, and the junctions beside them. A centre overrules it.
   */
  guint32 ruleset;
} NornNetworkScope;

typedef struct
{
  guint from, to;
  NornLinkKind kind;
  NornEdgeRole role;
  guint span;
  NornRange links; /* in the network; some may be outside the scope's tag */
} NornMapEdge;

typedef struct NornSurrounding NornSurrounding;

typedef struct
{
  NornNetwork *network;
  NornNetworkScope scope;
  NornGraphDirection direction;
  GArray *nodes;                 /* of the network's node numbers */
  guint32 *numbers;              /* by the network's node: its number here, or NORN_NONE */
  GArray *edges;                 /* of NornMapEdge */
  NornSurrounding *surroundings; /* by the network's node, if there is a centre */
  bool *is_outside;              /* by the network's node: the scope's ruleset leaves it out */
} NornNetworkMap;

NornNetworkMap *norn_network_map_new (NornNetwork *network, NornNetworkScope scope);
void norn_network_map_free (NornNetworkMap *map);

/* Sentences, one a line, that say what an edge stands for. */
char *norn_network_map_describe_edge (const NornNetworkMap *map, guint edge);
/* The status of a quest that it stands for, or NULL. */
const char *norn_network_map_label_edge (const NornNetworkMap *map, guint edge);
/* Sentences for a node's links to itself, which get no edge. It may be empty. */
char *norn_network_map_describe_loops (const NornNetworkMap *map, guint node);

static inline guint32
norn_network_map_node (const NornNetworkMap *map, guint node)
{
  return g_array_index (map->nodes, guint32, node);
}

static inline const NornMapEdge *
norn_network_map_edge (const NornNetworkMap *map, guint edge)
{
  return &g_array_index (map->edges, NornMapEdge, edge);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornNetworkMap, norn_network_map_free)
