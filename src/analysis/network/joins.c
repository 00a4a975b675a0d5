/* A channel that rules decide has a node, through which all its links go. On any other, a write is
 * linked to each read whose constants it fits. Reads are sorted by their first field, so that a
 * write tries only those; a channel that still has too many pairs gets a hub, as a tag does.
 */
#include "analysis/network/joins.h"

#include "analysis/network/flips.h"

#define BOTH_FLIPS (NORN_FLIP_TO_TRUE | NORN_FLIP_TO_FALSE)

typedef struct
{
  NornNetwork *network;
  const NornUses *uses;
  GPtrArray *flips;

  /* The channel in hand. Quests' reads come last, since actions are not linked to them. */
  guint32 channel;
  NornRange writes, reads;
  gboolean is_variable;
  gint64 pairs_left, enabling_left;
} Linker;

static const NornWrite *
write_at (const Linker *self, guint32 index)
{
  return &g_array_index (self->uses->writes, NornWrite, index);
}

static const NornRead *
read_at (const Linker *self, guint32 index)
{
  return &g_array_index (self->uses->reads, NornRead, index);
}

static const NornTest *
find_tag_test (const NornNetwork *network, const NornRead *read)
{
  return read->reading.text == NULL ? &network->program->tests.at[read->test] : NULL;
}

/* Any label can make "!label" true, so that has no first field. */
static guint64
rank_read (const NornNetwork *network, const NornRead *read)
{
  const NornTest *test = find_tag_test (network, read);

  return (guint64) norn_network_node_is (network, read->use.node, NORN_JUNCTION_QUEST) << 32
         | (test != NULL && test->kind == NORN_TEST_LACKS ? NORN_UNBOUND : read->use.fields[0]);
}

static gint
compare_channels (gconstpointer a, gconstpointer b)
{
  guint32 one = ((const NornUse *) a)->channel, other = ((const NornUse *) b)->channel;

  return (one > other) - (one < other);
}

static gint
compare_reads (gconstpointer a, gconstpointer b, gpointer network)
{
  guint64 one = rank_read (network, a), other = rank_read (network, b);

  return compare_channels (a, b) != 0 ? compare_channels (a, b) : (one > other) - (one < other);
}

/* The first of the channel's reads that has at least this rank. */
static guint32
find_rank (const Linker *self, guint64 rank)
{
  NornRange range = self->reads;

  while (range.start < range.end)
    {
      guint32 middle = range.start + norn_range_length (range) / 2;

      if (rank_read (self->network, read_at (self, middle)) < rank)
        range.start = middle + 1;
      else
        range.end = middle;
    }
  return range.start;
}

static gboolean
fits (const NornUse *one, const NornUse *other)
{
  for (guint i = 0; i < NORN_USE_FIELDS; i++)
    if (one->fields[i] != other->fields[i] && one->fields[i] != NORN_UNBOUND
        && other->fields[i] != NORN_UNBOUND)
      return FALSE;
  return TRUE;
}

static guint
flip_variable (const NornWrite *write, const NornRead *read)
{
  NornValue value = write->number;

  if (write->kind == NORN_WRITE_REPLACES && norn_is_small (value) && norn_is_small (read->bound))
    return norn_op_accepts (read->comparison,
                            norn_number_compare (norn_whole (norn_small_number (value)),
                                                 norn_whole (norn_small_number (read->bound))))
               ? NORN_FLIP_TO_TRUE
               : NORN_FLIP_TO_FALSE;
  if (write->kind < NORN_WRITE_RAISES || read->comparison <= NORN_OP_UNEQUAL)
    return BOTH_FLIPS;
  return (write->kind == NORN_WRITE_RAISES) == (read->comparison >= NORN_OP_GREATER)
             ? NORN_FLIP_TO_TRUE
             : NORN_FLIP_TO_FALSE;
}

/* Whether a pattern may gain a match, or lose one. */
static guint
flip_pattern (const NornWrite *write, const NornUse *pattern)
{
  if (!fits (&write->use, pattern))
    return write->kind == NORN_WRITE_REPLACES ? NORN_FLIP_TO_FALSE : 0;
  if (write->kind >= NORN_WRITE_RAISES)
    return BOTH_FLIPS;
  return write->kind == NORN_WRITE_WITHDRAWS ? NORN_FLIP_TO_FALSE : NORN_FLIP_TO_TRUE;
}

/* Whether a read cannot see a write for the storylines that they are in. A beginning has its own
 * links to its ruleset's events. */
static gboolean
are_apart (const NornNetwork *network, const NornWrite *write, const NornRead *read)
{
  guint32 from = write->use.node, to = read->use.node;

  if ((write->use.bindings & read->use.bindings) == 0)
    return TRUE;
  if (norn_network_node_is (network, from, NORN_JUNCTION_BEGINNING))
    return norn_network_node_ruleset (network, from) == norn_network_node_ruleset (network, to);
  return from < network->n_events && find_tag_test (network, read) != NULL
         && norn_network_event_ends_before (network, from, to);
}

static guint
flip_read (const Linker *self, const NornWrite *write, const NornRead *read)
{
  const NornTest *test = find_tag_test (self->network, read);
  const NornFlips *own = write->is_effect ? g_ptr_array_index (self->flips, write->use.node) : NULL;
  guint flips;

  if (are_apart (self->network, write, read))
    return 0;
  if (test != NULL && write->is_effect)
    return own != NULL ? norn_flips_of_test (own, test) : 0;
  flips = self->is_variable && write->kind >= NORN_WRITE_REPLACES && test == NULL
              ? flip_variable (write, read)
              : flip_pattern (write, &read->use);
  return read->reading.is_negated && flips != 0 && flips != BOTH_FLIPS ? flips ^ BOTH_FLIPS : flips;
}

static void
add_link (Linker *self, NornLink link)
{
  link.tag = self->uses->tags[self->channel];
  /* Only an event has a use for a link to itself. */
  if (link.from != link.to
      || (link.from < self->network->n_events && link.kind != NORN_LINK_ENABLES))
    g_array_append_val (self->network->links, link);
  self->enabling_left -= link.kind == NORN_LINK_ENABLES;
}

static void
link_to_read (Linker *self, guint32 from, const NornRead *read, bool holds)
{
  add_link (self, (NornLink){ from, read->use.node, holds ? read->when_true : read->when_false,
                              .test = read->test, .holds = holds, .reading = read->reading });
}

static void
link_write (Linker *self, const NornWrite *write, guint64 first_rank, guint64 last_rank)
{
  for (guint32 i = find_rank (self, first_rank), end = find_rank (self, last_rank + 1);
       i < end && --self->pairs_left >= 0; i++)
    {
      guint flips = flip_read (self, write, read_at (self, i));

      if (flips & NORN_FLIP_TO_TRUE)
        link_to_read (self, write->use.node, read_at (self, i), true);
      if (flips & NORN_FLIP_TO_FALSE)
        link_to_read (self, write->use.node, read_at (self, i), false);
    }
}

/* Adds nothing, and returns FALSE, if the channel needs a hub. */
static gboolean
link_directly (Linker *self)
{
  gint64 n_uses = norn_range_length (self->writes) + norn_range_length (self->reads);
  guint links_before = self->network->links->len;

  self->pairs_left = NORN_MAX_PAIRS_PER_USE * n_uses;
  self->enabling_left = NORN_MAX_ENABLING_LINKS_PER_USE * n_uses;
  for (guint32 i = self->writes.start; i < self->writes.end; i++)
    for (guint64 of_quests = 0; of_quests < (write_at (self, i)->is_action ? 1 : 2); of_quests++)
      {
        const NornWrite *write = write_at (self, i);
        guint64 base = of_quests << 32, first = write->use.fields[0];

        if (first == NORN_UNBOUND || write->kind >= NORN_WRITE_REPLACES)
          link_write (self, write, base, base | G_MAXUINT32);
        else
          {
            link_write (self, write, base | first, base | first);
            link_write (self, write, base | NORN_UNBOUND, base | NORN_UNBOUND);
          }
      }
  if (self->pairs_left >= 0 && self->enabling_left >= 0)
    return TRUE;
  g_array_set_size (self->network->links, links_before);
  return FALSE;
}

static void
link_through (Linker *self, guint32 node, gboolean is_hub)
{
  for (guint32 i = self->writes.start; i < self->writes.end; i++)
    {
      const NornWrite *write = write_at (self, i);
      gboolean withdraws = write->kind == NORN_WRITE_WITHDRAWS;

      add_link (self, (NornLink){ write->use.node, node,
                                  is_hub      ? NORN_LINK_CHANGES
                                  : withdraws ? NORN_LINK_BLOCKS
                                              : NORN_LINK_ENABLES,
                                  .test = NORN_NONE, .holds = !withdraws });
    }
  for (guint32 i = self->reads.start; i < self->reads.end; i++)
    link_to_read (self, node, read_at (self, i), is_hub || !read_at (self, i)->reading.is_negated);
}

static void
link_channel (Linker *self)
{
  const NornProgram *program = self->network->program;
  guint32 relation =
      self->channel < program->rulebook.relations.all.count ? self->channel : NORN_NONE;
  guint32 tie = relation != NORN_NONE ? program->rulebook.relations.all.at[relation].tie : 0;
  NornJunction hub = { NORN_JUNCTION_HUB, relation, self->uses->tags[self->channel] };

  self->is_variable = tie > 0 && program->ties.all.at[tie - 1].is_variable;
  if (self->uses->nodes[self->channel] != 0)
    link_through (self, self->uses->nodes[self->channel], FALSE);
  else if (!link_directly (self))
    link_through (self, norn_network_add_junction (self->network, hub), TRUE);
}

void
norn_network_link_uses (NornNetwork *network, NornUses *uses, GPtrArray *flips)
{
  Linker self = { network, uses, flips };

  g_array_sort (uses->writes, compare_channels);
  g_array_sort_with_data (uses->reads, compare_reads, network);
  for (; self.channel < uses->n_channels; self.channel++)
    {
      self.writes.start = self.writes.end;
      self.reads.start = self.reads.end;
      while (self.writes.end < uses->writes->len
             && write_at (&self, self.writes.end)->use.channel == self.channel)
        self.writes.end++;
      while (self.reads.end < uses->reads->len
             && read_at (&self, self.reads.end)->use.channel == self.channel)
        self.reads.end++;
      link_channel (&self);
    }
}

/* By node: whether it is an event, or with `from_quests` a quest or the clock, or links lead to it
 * from one. */
static guint8 *
spread (const NornNetwork *network, gboolean is_forward, gboolean from_quests)
{
  guint8 *marks = g_new0 (guint8, network->n_nodes);
  g_autofree guint32 *queue = g_new (guint32, network->n_nodes);
  guint32 count = 0;

  for (guint32 node = 0; node < network->n_nodes; node++)
    if (node < network->n_events
        || (from_quests
            && (norn_network_node_is (network, node, NORN_JUNCTION_QUEST)
                || norn_network_node_is (network, node, NORN_JUNCTION_TICK))))
      marks[queue[count++] = node] = TRUE;
  for (guint32 done = 0; done < count; done++)
    for (guint32 i = 0; i < norn_network_count_neighbours (network, queue[done], is_forward); i++)
      {
        guint32 next = norn_network_neighbour (network, queue[done], is_forward, i);

        if (!marks[next])
          marks[queue[count++] = next] = TRUE;
      }
  return marks;
}

void
norn_network_prune (NornNetwork *network)
{
  g_autofree guint8 *after_event = spread (network, TRUE, FALSE),
                    *after_any = spread (network, TRUE, TRUE),
                    *before_event = spread (network, FALSE, FALSE),
                    *before_any = spread (network, FALSE, TRUE);
  g_autofree guint32 *numbers = g_new (guint32, network->n_nodes);
  guint32 nodes = 0, links = 0;

  for (guint32 node = 0; node < network->n_nodes; node++)
    {
      gboolean stays =
          (after_event[node] && before_any[node]) || (after_any[node] && before_event[node]);

      if (stays && node >= network->n_events)
        g_array_index (network->junctions, NornJunction, nodes - network->n_events) =
            *norn_network_junction (network, node);
      numbers[node] = stays ? nodes++ : NORN_NONE;
    }
  for (guint i = 0; i < network->links->len; i++)
    {
      NornLink link = *norn_network_link (network, i);

      link.from = numbers[link.from];
      link.to = numbers[link.to];
      if (link.from != NORN_NONE && link.to != NORN_NONE)
        g_array_index (network->links, NornLink, links++) = link;
    }
  network->n_nodes = nodes;
  g_array_set_size (network->junctions, nodes - network->n_events);
  g_array_set_size (network->links, links);
}
