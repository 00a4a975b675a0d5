/* Each node starts as a cluster. In each round every cluster joins the one that pulls it hardest,
 * up to a size that doubles from round to round. The clusters at `max_size` are the districts, and
 * the rounds after that only put them in order. A cluster is a chain of nodes, and a join links two
 * chains, so whatever has been joined stays together. A round takes time in proportion to the
 * edges. */
#include "analysis/layout/districts.h"

#define NO_NODE G_MAXUINT
#define ROUNDS_A_SIZE 2
/* Districts smaller than this share of the largest are put together. */
#define SMALL_SHARE 4

/* A cluster goes by its first node. */
typedef struct
{
  guint cluster, next, district;
  guint last, size; /* of the cluster that it is first in */
  float pull;       /* on the cluster that is choosing */
} Node;

typedef struct
{
  const NornNeighbours *neighbours;
  guint count;
  Node *nodes;
  GArray *pulling; /* the clusters that have a pull */
} Clusters;

static NornNeighbours
list_neighbours (const NornGraph *graph)
{
  NornNeighbours list = { g_new0 (guint, graph->nodes->len + 1),
                          g_new0 (guint, 2 * (gsize) graph->edges->len) };

  for (guint i = 0; i < graph->edges->len; i++)
    {
      list.starts[norn_graph_edge (graph, i)->from]++;
      list.starts[norn_graph_edge (graph, i)->to]++;
    }
  for (guint node = 1; node <= graph->nodes->len; node++)
    list.starts[node] += list.starts[node - 1];
  for (guint i = graph->edges->len; i-- > 0;)
    {
      const NornGraphEdge *edge = norn_graph_edge (graph, i);

      list.others[--list.starts[edge->from]] = edge->to;
      list.others[--list.starts[edge->to]] = edge->from;
    }
  return list;
}

/* A link with a hub says little about where a node belongs. */
static void
add_pulls (Clusters *self, guint node)
{
  const guint *starts = self->neighbours->starts;

  for (guint i = starts[node]; i < starts[node + 1]; i++)
    {
      guint other = self->neighbours->others[i], cluster = self->nodes[other].cluster;

      if (self->nodes[cluster].pull == 0)
        g_array_append_val (self->pulling, cluster);
      self->nodes[cluster].pull +=
          1 / (float) MAX (starts[node + 1] - starts[node], starts[other + 1] - starts[other]);
    }
}

static guint
choose_partner (Clusters *self, guint cluster, guint max_size)
{
  guint partner = NO_NODE;
  float best = 0;

  for (guint node = cluster; node != NO_NODE; node = self->nodes[node].next)
    add_pulls (self, node);
  for (guint i = 0; i < self->pulling->len; i++)
    {
      guint number = g_array_index (self->pulling, guint, i);
      Node *other = &self->nodes[number];

      if (number != cluster && other->size + self->nodes[cluster].size <= max_size
          && other->pull / (float) other->size > best)
        {
          best = other->pull / (float) other->size;
          partner = number;
        }
      other->pull = 0;
    }
  g_array_set_size (self->pulling, 0);
  return partner;
}

static void
join (Clusters *self, guint first, guint second)
{
  Node *head = &self->nodes[first];

  for (guint node = second; node != NO_NODE; node = self->nodes[node].next)
    self->nodes[node].cluster = first;
  self->nodes[head->last].next = second;
  head->last = self->nodes[second].last;
  head->size += self->nodes[second].size;
}

static void
grow (Clusters *self, guint max_size)
{
  for (guint round = 0; round < ROUNDS_A_SIZE; round++)
    for (guint node = 0; node < self->count; node++)
      {
        guint partner =
            self->nodes[node].cluster == node ? choose_partner (self, node, max_size) : NO_NODE;

        if (partner != NO_NODE)
          join (self, MIN (node, partner), MAX (node, partner));
      }
}

static void
gather_small (Clusters *self, guint max_size)
{
  guint open = NO_NODE;

  for (guint node = 0; node < self->count; node++)
    if (self->nodes[node].cluster == node && self->nodes[node].size < max_size / SMALL_SHARE)
      {
        if (open != NO_NODE && self->nodes[open].size + self->nodes[node].size <= max_size)
          join (self, open, node);
        else
          open = node;
      }
}

static void
write_order (const Clusters *self, NornDistricts *districts)
{
  guint written = 0;

  for (guint first = 0; first < self->count; first++)
    for (guint node = first; node != NO_NODE && self->nodes[node].cluster == first;
         node = self->nodes[node].next)
      {
        if (self->nodes[node].district == node)
          g_array_append_val (districts->starts, written);
        districts->order[written++] = node;
      }
  g_array_append_val (districts->starts, written);
}

NornDistricts
norn_districts_find (const NornGraph *graph, guint max_size)
{
  guint count = graph->nodes->len, size = 2;
  NornDistricts districts = { list_neighbours (graph), g_new0 (guint, count),
                              g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_autofree Node *nodes = g_new (Node, count);
  g_autoptr (GArray) pulling = g_array_new (FALSE, FALSE, sizeof (guint));
  Clusters clusters = { &districts.neighbours, count, nodes, pulling };

  for (guint node = 0; node < count; node++)
    nodes[node] = (Node){ .cluster = node, .next = NO_NODE, .last = node, .size = 1 };
  for (; size < max_size; size *= 2)
    grow (&clusters, size);
  grow (&clusters, max_size);
  gather_small (&clusters, max_size);
  for (guint node = 0; node < count; node++)
    nodes[node].district = nodes[node].cluster;
  for (size = max_size; size < count; size *= 2)
    grow (&clusters, 2 * size);
  write_order (&clusters, &districts);
  return districts;
}

void
norn_districts_clear (NornDistricts *districts)
{
  g_free (districts->neighbours.starts);
  g_free (districts->neighbours.others);
  g_free (districts->order);
  g_array_unref (districts->starts);
}
