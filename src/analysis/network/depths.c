/* A breadth-first search from the starting world, as if nothing were ever blocked: an event is
 * reached once each of its preconditions held at the start or was enabled by something reached.
 * A clause counts as met unless something can state what it asks for.
 * Whatever is left over can never occur, and follows in source order.
 */
#include "analysis/network/depths.h"

#include "analysis/network/openings.h"

typedef struct
{
  const NornNetwork *network;
  guint32 *depths;
  guint32 *unmet; /* by node: how many of its preconditions */
  bool *met;      /* by test */
  guint32 *queue;
  guint32 queued;
} Search;

static void
reach (Search *search, guint32 node, guint32 depth)
{
  if (search->depths[node] != NORN_NONE)
    return;
  search->depths[node] = depth;
  search->queue[search->queued++] = node;
}

static void
reach_starting_events (Search *search)
{
  const NornProgram *program = search->network->program;

  for (guint i = 0; i < search->network->links->len; i++)
    {
      const NornLink *link = norn_network_link (search->network, i);

      if (link->kind == NORN_LINK_ENABLES && link->test != NORN_NONE && link->reading.text != NULL
          && !link->reading.is_negated)
        search->met[link->test] = false;
    }

  for (guint32 event = 0; event < search->network->n_events; event++)
    {
      NornRange tests = program->events.at[event].preconditions;

      for (guint32 test = tests.start; test < tests.end; test++)
        search->unmet[event] += !search->met[test];
      if (search->unmet[event] == 0)
        reach (search, event, 0);
    }
  for (guint32 node = search->network->n_events; node < search->network->n_nodes; node++)
    if (norn_network_node_mediates (search->network, node)
        && norn_network_count_neighbours (search->network, node, FALSE) == 0)
      reach (search, node, 0);
}

static void
follow_links (Search *search, guint32 node)
{
  const NornNetwork *network = search->network;

  for (guint32 i = network->starts[node]; i < network->starts[node + 1]; i++)
    {
      const NornLink *link = norn_network_link (network, i);

      if (link->kind == NORN_LINK_ENABLES && link->test != NORN_NONE && !search->met[link->test])
        {
          search->met[link->test] = true;
          search->unmet[link->to]--;
        }
      if (search->unmet[link->to] == 0)
        reach (search, link->to, search->depths[node] + 1);
    }
}

guint32 *
norn_network_find_depths (const NornNetwork *network)
{
  guint32 n_nodes = network->n_nodes;
  guint32 *depths = g_new0 (guint32, n_nodes);
  g_autofree guint32 *unmet = g_new0 (guint32, n_nodes);
  g_autofree guint32 *queue = g_new0 (guint32, n_nodes);
  g_autofree bool *met = norn_network_try_openings (network->program);
  Search search = { network, depths, unmet, met, queue };
  guint32 leftover = 0, next_depth = 0;

  for (guint32 node = 0; node < n_nodes; node++)
    depths[node] = NORN_NONE;
  reach_starting_events (&search);

  for (guint32 done = 0; done < n_nodes; done++)
    {
      while (search.queued == done)
        reach (&search, leftover++, next_depth);
      next_depth = depths[queue[done]] + 1;
      follow_links (&search, queue[done]);
    }
  return depths;
}
