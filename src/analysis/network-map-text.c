/* A map's links, in words. */
#include "analysis/network-map.h"

#include <glib/gi18n-lib.h>

#define MAX_REASONS 6

static const char *
edge_heading (NornLinkKind kind)
{
  switch (kind)
    {
    case NORN_LINK_ENABLES:
      return _ ("“%s” enables “%s”");
    case NORN_LINK_BLOCKS:
      return _ ("“%s” blocks “%s”");
    case NORN_LINK_LIKELIER:
      return _ ("“%s” makes “%s” likelier");
    case NORN_LINK_LESS_LIKELY:
      return _ ("“%s” makes “%s” less likely");
    default:
      return _ ("“%s” changes the tag “%s”");
    }
}

static const char *
loop_heading (NornLinkKind kind)
{
  switch (kind)
    {
    case NORN_LINK_BLOCKS:
      return _ ("Blocks itself");
    case NORN_LINK_LIKELIER:
      return _ ("Makes itself likelier");
    default:
      return _ ("Makes itself less likely");
    }
}

static void
append_reason (GString *text, const NornNetwork *network, const NornLink *link)
{
  const NornCatalog *catalog = &network->program->catalog;
  const NornTest *test = &network->program->tests.at[link->test];
  g_autofree char *written =
      g_strconcat (test->kind == NORN_TEST_HAS   ? ""
                   : test->kind == NORN_TEST_ANY ? "*"
                                                 : "!",
                   test->fact != NORN_NONE ? norn_catalog_name (catalog, test->fact) : "", NULL);
  /* Translators: each of these gives a tag, then a test of it as the ruleset writes it. */
  const char *reason = link->from >= network->n_events ? _ ("while “%s: %s” holds")
                       : link->holds                   ? _ ("by making “%s: %s” true")
                                                       : _ ("by making “%s: %s” false");

  g_string_append_printf (text, reason, norn_catalog_name (catalog, test->tag), written);
}

char *
norn_network_map_describe_edge (const NornNetworkMap *map, guint edge)
{
  const NornNetwork *network = map->network;
  const NornMapEdge *described = norn_network_map_edge (map, edge);
  GString *text = g_string_new (NULL);
  guint reasons = 0;

  g_string_printf (text, edge_heading (described->kind),
                   norn_network_node_name (network, norn_network_map_node (map, described->from)),
                   norn_network_node_name (network, norn_network_map_node (map, described->to)));

  for (guint i = described->links.start; i < described->links.end; i++)
    {
      const NornLink *link = norn_network_link (network, i);

      if (link->test == NORN_NONE || (map->scope.tag != NORN_NONE && link->tag != map->scope.tag))
        continue;
      g_string_append_c (text, '\n');
      if (reasons++ == MAX_REASONS)
        return g_string_free (g_string_append (text, "…"), FALSE);
      append_reason (text, network, link);
    }
  return g_string_free (text, FALSE);
}

char *
norn_network_map_describe_loops (const NornNetworkMap *map, guint node)
{
  const NornNetwork *network = map->network;
  guint32 source = norn_network_map_node (map, node);
  const NornLink *previous = NULL;
  GString *text = g_string_new (NULL);

  for (guint i = network->starts[source]; i < network->starts[source + 1]; i++)
    {
      const NornLink *link = norn_network_link (network, i);

      if (link->to != source || (previous != NULL && previous->kind == link->kind))
        continue;
      if (previous != NULL)
        g_string_append_c (text, '\n');
      g_string_append (text, loop_heading (link->kind));
      previous = link;
    }
  return g_string_free (text, FALSE);
}
