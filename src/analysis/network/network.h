/* Which event enables, blocks or changes the odds of which. A network never changes, so threads may
 * share it.
 *
 * Its first nodes are the events, under their own numbers. The rest are *junctions*, through which
 * links go: the rules and quests that lie between events, the clock, the beginning of each
 * ruleset's storylines, and hubs. One node stands for an event in all its storylines.
 */
#pragma once

#include "compiler/compilation.h"

/* A tag or a relation gets a hub when it has more than these for each use. */
#define NORN_MAX_PAIRS_PER_USE 24
#define NORN_MAX_ENABLING_LINKS_PER_USE 3

typedef enum
{
  NORN_JUNCTION_HUB,   /* a tag or a stated relation that very many share */
  NORN_JUNCTION_RULES, /* a relation that rules derive or override */
  NORN_JUNCTION_QUEST,
  NORN_JUNCTION_TICK,      /* it raises the clock, whose tag and relation it has */
  NORN_JUNCTION_BEGINNING, /* of a storyline, once the `each` of its ruleset holds */
} NornJunctionKind;

typedef struct
{
  NornJunctionKind kind;
  guint32 index;   /* the quest, or the rulebook's relation; NORN_NONE for a loose tag */
  NornTerm tag;    /* or NORN_NONE */
  NornSpan source; /* the quest's name, the first rule, or the `each` */
  guint32 ruleset; /* of a beginning; else 0 */
} NornJunction;

typedef enum
{
  NORN_LINK_ENABLES,
  NORN_LINK_CHANGES, /* from an event to a hub */
  NORN_LINK_LIKELIER,
  NORN_LINK_LESS_LIKELY,
  NORN_LINK_BLOCKS,
} NornLinkKind;

/* A part of a clause, or a condition of a quest. */
typedef struct
{
  const char *text;  /* NULL for a test of a tag, or for none */
  const char *label; /* the status that it asks of a quest, or NULL */
  guint32 outcome;   /* with a text: the one whose `when` it is in, or NORN_NONE */
  bool is_negated;
} NornReading;

/* A link says that its source can turn one of the target's conditions true or false. From a hub, it
 * says what the condition does for the target while it holds. */
typedef struct
{
  guint32 from, to;
  NornLinkKind kind;
  NornTerm tag; /* or NORN_NONE */
  guint32 test; /* in the program's tests, or NORN_NONE */
  bool holds;   /* what the condition is turned to */
  NornReading reading;
} NornLink;

typedef struct
{
  NornCompilation *compilation;
  const NornProgram *program;
  guint32 n_events, n_nodes;
  GArray *junctions;    /* of NornJunction */
  GArray *tags;         /* of NornTerm: all that some event reads or changes, in name order */
  GArray *links;        /* of NornLink, ordered by `from`, `to` and `kind` */
  guint32 *starts;      /* by node, and one more: its first outgoing link */
  guint32 *sources;     /* the `from` of each link, ordered by its `to` */
  guint32 *arrivals;    /* by node, and one more: its first in `sources` */
  guint32 *depths;      /* by node: how far into a history it can first take part */
  GHashTable *tag_uses; /* each is a node, and a tag above its 32 bits */
  GStringChunk *texts;
} NornNetwork;

/* The compilation must have a program. */
NornNetwork *norn_network_new (NornCompilation *compilation);
NornNetwork *norn_network_ref (NornNetwork *network);
void norn_network_unref (NornNetwork *network);

/* Only while it is being made. Returns the node. */
guint32 norn_network_add_junction (NornNetwork *network, NornJunction junction);

const char *norn_network_node_name (const NornNetwork *network, guint32 node);
/* NORN_NONE for a junction that any ruleset may use. */
guint32 norn_network_node_ruleset (const NornNetwork *network, guint32 node);
/* NORN_TRIGGER_CHANCE for a junction. */
NornEventTrigger norn_network_node_trigger (const NornNetwork *network, guint32 node);
gboolean norn_network_node_uses_tag (const NornNetwork *network, guint32 node, NornTerm tag);

/* NULL for an event. */
static inline const NornJunction *
norn_network_junction (const NornNetwork *network, guint32 node)
{
  return node >= network->n_events
             ? &g_array_index (network->junctions, NornJunction, node - network->n_events)
             : NULL;
}

static inline gboolean
norn_network_node_is (const NornNetwork *network, guint32 node, NornJunctionKind kind)
{
  return node >= network->n_events && norn_network_junction (network, node)->kind == kind;
}

/* Whether it is a junction, but no hub. */
static inline gboolean
norn_network_node_mediates (const NornNetwork *network, guint32 node)
{
  return node >= network->n_events && !norn_network_node_is (network, node, NORN_JUNCTION_HUB);
}

/* What an influence adds to the logarithm of its event's odds. */
static inline double
norn_network_pull (const NornEvent *event, const NornInfluence *influence)
{
  return event->trigger == NORN_TRIGGER_CHANCE ? influence->weight * event->stability : 0;
}

/* How many fields lead the facts of an event's own tags. Two events' tags can be the same only if
 * this is. */
static inline guint
norn_network_event_binding (const NornNetwork *network, guint32 event)
{
  const NornProgram *program = network->program;

  return norn_range_length (program->rulesets.at[program->events.at[event].ruleset].variables);
}

/* Whether an event ends the storyline in which the other could have seen its effects. */
static inline gboolean
norn_network_event_ends_before (const NornNetwork *network, guint32 event, guint32 other)
{
  const NornEvent *events = network->program->events.at;

  return events[event].ends && events[event].ruleset == events[other].ruleset;
}

static inline const NornLink *
norn_network_link (const NornNetwork *network, guint link)
{
  return &g_array_index (network->links, NornLink, link);
}

/* The other ends of a node's outgoing links, or of its incoming ones. */
static inline guint32
norn_network_count_neighbours (const NornNetwork *network, guint32 node, gboolean is_forward)
{
  const guint32 *firsts = is_forward ? network->starts : network->arrivals;

  return firsts[node + 1] - firsts[node];
}

static inline guint32
norn_network_neighbour (const NornNetwork *network, guint32 node, gboolean is_forward,
                        guint32 index)
{
  return is_forward ? norn_network_link (network, network->starts[node] + index)->to
                    : network->sources[network->arrivals[node] + index];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornNetwork, norn_network_unref)
