/* A map reads as a story does: only links that lead to an event for the first time have a say in
 * where it goes. Links that lead back or skip ahead, block, or change the odds would tangle the
 * ranks, so they are left loose, or in a small map led along the ranks. A rank that is full spills
 * into the next.
 */
#include "analysis/network/map.h"

#include <math.h>

#include "analysis/layout/layout.h"

/* In an overview, this many edges from each node are enough to keep it near its kin. */
#define OVERVIEW_EDGES_PER_NODE 2
#define MAX_PARENTS 2
/* With more, leading them all around the nodes would spread the graph too wide. */
#define MAX_ROUTED_EDGES 40
#define MAX_SECOND_SPAN 2
/* A neighbourhood reaches through rules and quests only while it has fewer nodes than this. */
#define MAX_FAR_NEIGHBOURS 60

/* A node with its gaps is about twice as wide as it is high, and a map should be about square. */
#define NODE_ASPECT 1.8
#define MIN_ROW_LENGTH 3

/* A node's part in the neighbourhood of the centre. */
struct NornSurrounding
{
  int level;         /* how many links after the centre it is, or if negative before it */
  guint8 is_open[2]; /* its incoming links are shown, and its outgoing ones */
};

static gboolean
link_in_scope (const NornNetworkMap *map, const NornLink *link)
{
  NornNetworkScope scope = map->scope;

  return link->from != link->to && !map->is_outside[link->from] && !map->is_outside[link->to]
         && (scope.tag == NORN_NONE || link->tag == scope.tag)
         && (scope.centre == NORN_NONE || map->surroundings[link->from].is_open[TRUE]
             || map->surroundings[link->to].is_open[FALSE]);
}

static void
keep_to_ruleset (NornNetworkMap *map, guint32 ruleset)
{
  const NornNetwork *network = map->network;

  for (guint32 node = 0; node < network->n_nodes; node++)
    map->is_outside[node] = norn_network_node_ruleset (network, node) != ruleset;
  for (guint i = 0; i < network->links->len; i++)
    {
      const NornLink *link = norn_network_link (network, i);
      guint32 from = norn_network_node_ruleset (network, link->from);
      guint32 to = norn_network_node_ruleset (network, link->to);

      if ((from == ruleset && to == NORN_NONE) || (from == NORN_NONE && to == ruleset))
        map->is_outside[link->from] = map->is_outside[link->to] = false;
    }
}

/* What acts on the centre is found first, so it goes before it even if it is acted on too. */
static void
surround_centre (NornNetworkMap *map, gboolean is_forward)
{
  const NornNetwork *network = map->network;
  NornSurrounding *around = map->surroundings;
  g_autofree guint32 *queue = g_new (guint32, network->n_nodes);
  g_autofree bool *is_queued = g_new0 (bool, network->n_nodes);
  guint32 count = 0;

  is_queued[queue[count++] = map->scope.centre] = true;
  for (guint32 done = 0; done < count && (done == 0 || map->scope.tag == NORN_NONE); done++)
    {
      guint32 node = queue[done],
              neighbours = norn_network_count_neighbours (network, node, is_forward);

      if (done > 0
          && (!norn_network_node_mediates (network, node)
              || count + neighbours > MAX_FAR_NEIGHBOURS))
        continue;
      around[node].is_open[is_forward] = TRUE;
      for (guint32 i = 0; i < neighbours; i++)
        {
          guint32 next = norn_network_neighbour (network, node, is_forward, i);

          if (is_queued[next])
            continue;
          is_queued[queue[count++] = next] = true;
          if (around[next].level == 0)
            around[next].level =
                is_forward ? MAX (around[node].level, 0) + 1 : around[node].level - 1;
        }
    }
}

static void
choose_nodes (NornNetworkMap *map)
{
  const NornNetwork *network = map->network;
  NornNetworkScope scope = map->scope;
  g_autofree bool *linked = g_new0 (bool, network->n_nodes);

  for (guint i = 0; i < network->links->len; i++)
    {
      const NornLink *link = norn_network_link (network, i);

      if (link_in_scope (map, link))
        linked[link->from] = linked[link->to] = true;
    }

  for (guint32 node = 0; node < network->n_nodes; node++)
    {
      gboolean chosen = scope.centre != NORN_NONE ? linked[node] || node == scope.centre
                        : scope.tag != NORN_NONE
                            ? linked[node] || norn_network_node_uses_tag (network, node, scope.tag)
                            : TRUE;

      chosen = chosen && !map->is_outside[node];
      map->numbers[node] = chosen ? map->nodes->len : NORN_NONE;
      if (chosen)
        g_array_append_val (map->nodes, node);
    }
}

static NornMapEdge *
edge_at (NornNetworkMap *map, guint edge)
{
  return &g_array_index (map->edges, NornMapEdge, edge);
}

static void
gather_edges (NornNetworkMap *map)
{
  NornMapEdge *last = NULL;

  for (guint i = 0; i < map->network->links->len; i++)
    {
      const NornLink *link = norn_network_link (map->network, i);
      NornMapEdge edge = { map->numbers[link->from],
                           map->numbers[link->to],
                           link->kind,
                           NORN_EDGE_LOOSE,
                           1,
                           { i, i + 1 } };

      if (!link_in_scope (map, link))
        continue;
      if (last == NULL || last->from != edge.from || last->to != edge.to || last->kind != edge.kind)
        g_array_append_val (map->edges, edge);
      last = edge_at (map, map->edges->len - 1);
      last->links.end = i + 1;
    }
}

/* A loose edge would pass behind nodes, and seem to start from them. */
static void
route_between_ranks (NornNetworkMap *map, const guint *ranks)
{
  for (guint i = 0; i < map->edges->len; i++)
    {
      NornMapEdge *edge = edge_at (map, i);
      guint from = ranks[edge->from], to = ranks[edge->to];

      if (from == to)
        continue;
      edge->role = from < to ? NORN_EDGE_FORWARD : NORN_EDGE_BACKWARD;
      edge->span = MAX (from, to) - MIN (from, to);
    }
}

static guint32
depth_of (const NornNetworkMap *map, guint node)
{
  return map->network->depths[norn_network_map_node (map, node)];
}

static gint
compare_depths (gconstpointer a, gconstpointer b, gpointer map)
{
  guint32 first = depth_of (map, *(const guint *) a), second = depth_of (map, *(const guint *) b);

  return (first > second) - (first < second);
}

/* Rules and quests have no place but between what they connect, whatever the sense of that. */
static gboolean
can_rank (const NornNetworkMap *map, const NornMapEdge *edge)
{
  return edge->kind <= NORN_LINK_CHANGES
         || norn_network_node_mediates (map->network, norn_network_map_node (map, edge->from))
         || norn_network_node_mediates (map->network, norn_network_map_node (map, edge->to));
}

/* Lists a few edges from the deepest of the nodes that lead to `node` from above. */
static void
choose_parents (NornNetworkMap *map, guint node, GPtrArray *parents)
{
  guint32 deepest = 0;

  g_ptr_array_set_size (parents, 0);
  for (guint i = 0; i < map->edges->len; i++)
    {
      NornMapEdge *edge = edge_at (map, i);
      guint32 depth = depth_of (map, edge->from);

      if (edge->to != node || !can_rank (map, edge) || depth >= depth_of (map, node)
          || depth < deepest)
        continue;
      if (depth > deepest)
        g_ptr_array_set_size (parents, 0);
      deepest = depth;
      if (parents->len < MAX_PARENTS)
        g_ptr_array_add (parents, edge);
    }
}

static void
rank_by_depth (NornNetworkMap *map)
{
  guint count = map->nodes->len;
  guint row_length = MAX (MIN_ROW_LENGTH, (guint) lround (sqrt (count / NODE_ASPECT)));
  g_autofree guint *order = g_new (guint, count), *ranks = g_new0 (guint, count),
                   *filled = g_new0 (guint, count + 1);
  g_autoptr (GPtrArray) parents = g_ptr_array_new ();

  for (guint node = 0; node < count; node++)
    order[node] = node;
  g_qsort_with_data (order, (gint) count, sizeof *order, compare_depths, map);
  for (guint i = 0; i < count; i++)
    {
      guint node = order[i], rank = 0, earliest;

      choose_parents (map, node, parents);
      for (guint j = 0; j < parents->len; j++)
        rank = MAX (rank, ranks[((NornMapEdge *) g_ptr_array_index (parents, j))->from] + 1);
      earliest = rank;
      while (parents->len > 0 && filled[rank] >= row_length)
        rank++;
      filled[ranks[node] = rank]++;
      for (guint j = 0; j < parents->len; j++)
        {
          NornMapEdge *edge = g_ptr_array_index (parents, j);

          edge->span = rank - ranks[edge->from];
          /* A long edge winds between the nodes of each rank that it crosses, so one is enough. */
          if (edge->span <= MAX_SECOND_SPAN || ranks[edge->from] + 1 == earliest)
            edge->role = NORN_EDGE_FORWARD;
          if (ranks[edge->from] + 1 == earliest)
            earliest = 0;
        }
    }
  if (map->edges->len <= MAX_ROUTED_EDGES)
    route_between_ranks (map, ranks);
}

static void
rank_around_centre (NornNetworkMap *map)
{
  for (guint i = 0; i < map->edges->len; i++)
    {
      NornMapEdge *edge = edge_at (map, i);
      int from = map->surroundings[norn_network_map_node (map, edge->from)].level;
      int to = map->surroundings[norn_network_map_node (map, edge->to)].level;

      edge->role = to == from + 1   ? NORN_EDGE_FORWARD
                   : to == from - 1 ? NORN_EDGE_BACKWARD
                                    : NORN_EDGE_LOOSE;
    }
}

static void
tie_overview (NornNetworkMap *map)
{
  g_autofree guint *ties = g_new0 (guint, map->nodes->len);

  for (NornLinkKind kind = NORN_LINK_ENABLES; kind <= NORN_LINK_BLOCKS; kind++)
    for (guint i = 0; i < map->edges->len; i++)
      {
        NornMapEdge *edge = edge_at (map, i);

        if (edge->kind == kind && MIN (ties[edge->from], ties[edge->to]) < OVERVIEW_EDGES_PER_NODE)
          {
            edge->role = NORN_EDGE_FORWARD;
            ties[edge->from]++;
            ties[edge->to]++;
          }
      }
}

NornNetworkMap *
norn_network_map_new (NornNetwork *network, NornNetworkScope scope)
{
  NornNetworkMap *map = g_new0 (NornNetworkMap, 1);

  map->network = norn_network_ref (network);
  map->scope = scope;
  map->direction = scope.centre != NORN_NONE ? NORN_GRAPH_RIGHTWARD : NORN_GRAPH_DOWNWARD;
  map->nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  map->numbers = g_new0 (guint32, network->n_nodes);
  map->edges = g_array_new (FALSE, FALSE, sizeof (NornMapEdge));
  map->is_outside = g_new0 (bool, network->n_nodes);

  if (scope.centre != NORN_NONE)
    {
      map->surroundings = g_new0 (NornSurrounding, network->n_nodes);
      surround_centre (map, FALSE);
      surround_centre (map, TRUE);
    }
  else if (scope.ruleset > 0)
    keep_to_ruleset (map, scope.ruleset - 1);
  choose_nodes (map);
  gather_edges (map);
  if (scope.centre != NORN_NONE)
    rank_around_centre (map);
  else if (map->nodes->len > NORN_LAYOUT_MAX_RANKED_NODES)
    tie_overview (map);
  else
    rank_by_depth (map);
  return map;
}

void
norn_network_map_free (NornNetworkMap *map)
{
  norn_network_unref (map->network);
  g_array_unref (map->nodes);
  g_array_unref (map->edges);
  g_free (map->numbers);
  g_free (map->surroundings);
  g_free (map->is_outside);
  g_free (map);
}
