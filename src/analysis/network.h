/* Which event enables, blocks or changes the odds of which. A network never changes, so threads may
 * share it.
 *
 * Its first nodes are the events, under their own numbers. The rest are hubs: each stands for a tag
 * that so many events share that their links are routed through it.
 */
#pragma once

#include "compiler/compilation.h"

typedef enum
{
  NORN_LINK_ENABLES,
  NORN_LINK_CHANGES, /* from an event to a hub */
  NORN_LINK_LIKELIER,
  NORN_LINK_LESS_LIKELY,
  NORN_LINK_BLOCKS,
} NornLinkKind;

/* From an event, a link says that it can turn one of the target's tests true or false. From a hub,
 * it says what the test does for the target while it holds. */
typedef struct
{
  guint32 from, to;
  NornLinkKind kind;
  NornTerm tag;
  guint32 test; /* in the program's tests; NORN_NONE for NORN_LINK_CHANGES */
  bool holds;   /* what the test is turned to */
} NornLink;

typedef struct
{
  NornCompilation *compilation;
  const NornProgram *program;
  guint32 n_events, n_nodes;
  GArray *hubs;    /* of NornTerm */
  GArray *tags;    /* of NornTerm: all that some event reads or changes, in name order */
  GArray *links;   /* of NornLink, ordered by `from`, `to` and `kind` */
  guint32 *starts; /* by node, and one more: its first outgoing link */
  guint32 *depths; /* by node: how far into a history it can first take part */
} NornNetwork;

/* The compilation must have a program. */
NornNetwork *norn_network_new (NornCompilation *compilation);
NornNetwork *norn_network_ref (NornNetwork *network);
void norn_network_unref (NornNetwork *network);

/* The tag of a hub, or NORN_NONE for an event. */
NornTerm norn_network_hub_tag (const NornNetwork *network, guint32 node);
const char *norn_network_node_name (const NornNetwork *network, guint32 node);
gboolean norn_network_node_uses_tag (const NornNetwork *network, guint32 node, NornTerm tag);

static inline const NornLink *
norn_network_link (const NornNetwork *network, guint link)
{
  return &g_array_index (network->links, NornLink, link);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornNetwork, norn_network_unref)
