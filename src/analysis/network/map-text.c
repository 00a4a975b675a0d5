/* A map's links, in words. */
#include "analysis/network/map.h"

#include <glib/gi18n-lib.h>

#define MAX_REASONS 6

static gboolean
is_of_outcome (const NornLink *link)
{
  return link->reading.text != NULL && link->reading.outcome != NORN_NONE;
}

static const char *
edge_heading (const NornNetworkMap *map, const NornMapEdge *edge)
{
  const NornJunction *target =
      norn_network_junction (map->network, norn_network_map_node (map, edge->to));
  gboolean is_of_outcomes = TRUE;

  for (guint i = edge->links.start; i < edge->links.end; i++)
    is_of_outcomes &= is_of_outcome (norn_network_link (map->network, i));
  if (is_of_outcomes)
    return _ ("“%s” bears on the outcome of “%s”");
  if (target != NULL && target->kind == NORN_JUNCTION_BEGINNING)
    return edge->kind == NORN_LINK_ENABLES ? _ ("“%s” can begin a storyline of “%s”")
                                           : _ ("“%s” can halt a storyline of “%s”");
  if (target != NULL && target->kind != NORN_JUNCTION_HUB)
    return target->kind == NORN_JUNCTION_QUEST ? edge->kind == NORN_LINK_ENABLES
                                                     ? _ ("“%s” helps the quest “%s”")
                                                     : _ ("“%s” hinders the quest “%s”")
           : edge->kind == NORN_LINK_ENABLES ? _ ("“%s” can make “%s” hold")
                                               : _ ("“%s” can keep “%s” from holding");
  switch (edge->kind)
    {
    case NORN_LINK_ENABLES:
      return norn_network_node_trigger (map->network, norn_network_map_node (map, edge->to))
                     == NORN_TRIGGER_AUTO
                 ? _ ("“%s” can set off “%s”")
                 : _ ("“%s” enables “%s”");
    case NORN_LINK_BLOCKS:
      return _ ("“%s” blocks “%s”");
    case NORN_LINK_LIKELIER:
      return _ ("“%s” makes “%s” likelier");
    case NORN_LINK_LESS_LIKELY:
      return _ ("“%s” makes “%s” less likely");
    default:
      return target != NULL && target->tag == NORN_NONE ? _ ("“%s” changes the relation “%s”")
                                                        : _ ("“%s” changes the tag “%s”");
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

/* As the source writes it. */
static char *
write_condition (const NornNetwork *network, const NornLink *link)
{
  const NornCatalog *catalog = &network->program->catalog;
  const NornTest *test;

  if (link->reading.text != NULL)
    return g_strdup (link->reading.text);
  test = &network->program->tests.at[link->test];
  return g_strconcat (norn_catalog_name (catalog, test->tag), ": ",
                      test->kind == NORN_TEST_HAS   ? ""
                      : test->kind == NORN_TEST_ANY ? "*"
                                                    : "!",
                      test->fact != NORN_NONE ? norn_catalog_name (catalog, test->fact) : "", NULL);
}

static char *
word_reason (const NornNetwork *network, const NornLink *link)
{
  const NornProgram *program = network->program;
  g_autofree char *condition = write_condition (network, link);
  g_autofree char *reason = g_strdup_printf (
      norn_network_node_is (network, link->from, NORN_JUNCTION_HUB) ? _ ("while “%s” holds")
      : link->holds                                                 ? _ ("by making “%s” true")
                    : _ ("by making “%s” false"),
      condition);

  if (!is_of_outcome (link))
    return g_steal_pointer (&reason);
  /* Translators: an outcome, and then one of the three phrases above. */
  return g_strdup_printf (
      link->holds ? _ ("allows “%s” %s") : _ ("rules out “%s” %s"),
      norn_catalog_text (&program->catalog, program->outcomes.at[link->reading.outcome].name),
      reason);
}

char *
norn_network_map_describe_edge (const NornNetworkMap *map, guint edge)
{
  const NornNetwork *network = map->network;
  const NornMapEdge *described = norn_network_map_edge (map, edge);
  GString *text = g_string_new (NULL);
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_string_printf (text, edge_heading (map, described),
                   norn_network_node_name (network, norn_network_map_node (map, described->from)),
                   norn_network_node_name (network, norn_network_map_node (map, described->to)));

  for (guint i = described->links.start; i < described->links.end; i++)
    {
      const NornLink *link = norn_network_link (network, i);
      char *reason;

      if ((link->test == NORN_NONE && link->reading.text == NULL)
          || (map->scope.tag != NORN_NONE && link->tag != map->scope.tag))
        continue;
      reason = word_reason (network, link);
      if (!g_hash_table_add (told, reason))
        continue;
      g_string_append_c (text, '\n');
      if (g_hash_table_size (told) > MAX_REASONS)
        return g_string_free (g_string_append (text, "…"), FALSE);
      g_string_append (text, reason);
    }
  return g_string_free (text, FALSE);
}

const char *
norn_network_map_label_edge (const NornNetworkMap *map, guint edge)
{
  NornRange links = norn_network_map_edge (map, edge)->links;
  const char *label = norn_network_link (map->network, links.start)->reading.label;

  return g_strcmp0 (label, norn_network_link (map->network, links.end - 1)->reading.label) == 0
             ? label
             : NULL;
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

      if (link->to != source || is_of_outcome (link)
          || (previous != NULL && previous->kind == link->kind))
        continue;
      if (previous != NULL)
        g_string_append_c (text, '\n');
      g_string_append (text, loop_heading (link->kind));
      previous = link;
    }
  return g_string_free (text, FALSE);
}
