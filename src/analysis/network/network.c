/* Links are found a tag at a time, by trying each event that changes the tag on each test that
 * reads it. That is quadratic, so a tag gets a hub when its pairs, or the links that would crowd a
 * drawing, exceed a fixed number for each use of the tag. Time and size thus stay linear.
 * What more than effects and tests have a part in is left to joins.c.
 */
#include "analysis/network/network.h"

#include "analysis/network/depths.h"
#include "analysis/network/flips.h"
#include "analysis/network/joins.h"
#include "analysis/network/openings.h"
#include "analysis/network/pairs.h"
#include "runtime/random.h"

typedef struct
{
  guint32 event, test;
  NornLinkKind when_true, when_false;
} Reading;

typedef struct
{
  GArray *writers;  /* of event numbers */
  GArray *readings; /* of Reading */
} TagUses;

typedef struct
{
  NornNetwork *network;
  GPtrArray *flips; /* of NornFlips, by event */
  TagUses *uses;    /* by term */
  NornPairs *pairs;
} Builder;

static TagUses *
use_tag (Builder *builder, guint32 node, NornTerm tag)
{
  TagUses *uses = &builder->uses[tag];
  guint64 key = (guint64) tag << 32 | node;

  g_hash_table_add (builder->network->tag_uses, g_memdup2 (&key, sizeof key));
  if (uses->writers == NULL)
    {
      uses->writers = g_array_new (FALSE, FALSE, sizeof (guint32));
      uses->readings = g_array_new (FALSE, FALSE, sizeof (Reading));
      g_array_append_val (builder->network->tags, tag);
    }
  return uses;
}

static void
note_readings (Builder *builder, guint32 event, NornRange tests, NornLinkKind when_true,
               NornLinkKind when_false)
{
  for (guint32 test = tests.start; test < tests.end; test++)
    {
      Reading reading = { event, test, when_true, when_false };
      const NornTest *read = &builder->network->program->tests.at[test];

      if (read->kind != NORN_TEST_CLAUSE)
        g_array_append_val (use_tag (builder, event, read->tag)->readings, reading);
    }
}

static void
note_event (Builder *builder, guint32 number)
{
  const NornProgram *program = builder->network->program;
  const NornEvent *event = &program->events.at[number];
  NornFlips *flips = norn_flips_new (program, number);

  g_ptr_array_add (builder->flips, flips);
  note_readings (builder, number, event->preconditions, NORN_LINK_ENABLES, NORN_LINK_BLOCKS);

  for (guint32 i = event->influences.start; i < event->influences.end; i++)
    {
      const NornInfluence *influence = &program->influences.at[i];
      double pull = norn_network_pull (event, influence);

      if (pull > 0)
        note_readings (builder, number, influence->tests, NORN_LINK_LIKELIER,
                       NORN_LINK_LESS_LIKELY);
      else if (pull < 0)
        note_readings (builder, number, influence->tests, NORN_LINK_LESS_LIKELY,
                       NORN_LINK_LIKELIER);
      else
        for (guint32 test = influence->tests.start; test < influence->tests.end; test++)
          if (program->tests.at[test].tag != NORN_NONE)
            use_tag (builder, number, program->tests.at[test].tag);
    }

  for (guint32 i = event->effects.start; i < event->effects.end; i++)
    {
      GArray *writers = use_tag (builder, number, program->effects.at[i].tag)->writers;
      gboolean listed =
          writers->len > 0 && g_array_index (writers, guint32, writers->len - 1) == number;

      if (flips != NULL && !listed)
        g_array_append_val (writers, number);
    }
}

static void
note_use (Builder *builder, const NornUses *uses, const NornUse *use)
{
  if (use->node < builder->network->n_events && uses->tags[use->channel] != NORN_NONE)
    use_tag (builder, use->node, uses->tags[use->channel]);
}

static void
add_link (NornNetwork *network, NornLink link)
{
  g_array_append_val (network->links, link);
}

/* Adds nothing, and returns FALSE, if the tag needs a hub. */
static gboolean
link_directly (Builder *builder, NornTerm tag, const TagUses *uses)
{
  NornNetwork *network = builder->network;
  guint64 n_uses = uses->writers->len + uses->readings->len;
  guint links_before = network->links->len;
  guint enabling = 0;

  if ((guint64) uses->writers->len * uses->readings->len > NORN_MAX_PAIRS_PER_USE * n_uses)
    return FALSE;

  for (guint w = 0; w < uses->writers->len; w++)
    for (guint r = 0; r < uses->readings->len; r++)
      {
        guint32 writer = g_array_index (uses->writers, guint32, w);
        Reading reading = g_array_index (uses->readings, Reading, r);
        const NornTest *test = &network->program->tests.at[reading.test];
        guint flips = norn_flips_of_test (g_ptr_array_index (builder->flips, writer), test);

        if (norn_network_event_ends_before (network, writer, reading.event))
          continue;
        if ((flips & NORN_FLIP_TO_TRUE) && norn_pairs_allow (builder->pairs, writer, test, false))
          {
            add_link (network, (NornLink){ writer, reading.event, reading.when_true, tag,
                                           reading.test, true });
            enabling += reading.when_true == NORN_LINK_ENABLES;
          }
        if ((flips & NORN_FLIP_TO_FALSE) && norn_pairs_allow (builder->pairs, writer, test, true))
          add_link (network, (NornLink){ writer, reading.event, reading.when_false, tag,
                                         reading.test, false });
      }

  if (enabling <= NORN_MAX_ENABLING_LINKS_PER_USE * n_uses)
    return TRUE;
  g_array_set_size (network->links, links_before);
  return FALSE;
}

static void
link_through_hub (Builder *builder, NornTerm tag, const TagUses *uses)
{
  NornNetwork *network = builder->network;
  guint32 hub =
      norn_network_add_junction (network, (NornJunction){ NORN_JUNCTION_HUB, NORN_NONE, tag });

  for (guint i = 0; i < uses->writers->len; i++)
    {
      guint32 writer = g_array_index (uses->writers, guint32, i);

      add_link (network, (NornLink){ writer, hub, NORN_LINK_CHANGES, tag, NORN_NONE, true });
    }
  for (guint i = 0; i < uses->readings->len; i++)
    {
      Reading reading = g_array_index (uses->readings, Reading, i);

      add_link (network,
                (NornLink){ hub, reading.event, reading.when_true, tag, reading.test, true });
    }
}

/* The tag as the rulesets with one length of binding have it. */
static void
link_tag (Builder *builder, NornTerm tag, guint binding)
{
  const TagUses *all = &builder->uses[tag];
  g_autoptr (GArray) writers = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (Reading));
  TagUses uses = { writers, readings };

  for (guint i = 0; i < all->writers->len; i++)
    if (norn_network_event_binding (builder->network, g_array_index (all->writers, guint32, i))
        == binding)
      g_array_append_val (writers, g_array_index (all->writers, guint32, i));
  for (guint i = 0; i < all->readings->len; i++)
    if (norn_network_event_binding (builder->network,
                                    g_array_index (all->readings, Reading, i).event)
        == binding)
      g_array_append_val (readings, g_array_index (all->readings, Reading, i));
  if (!link_directly (builder, tag, &uses))
    link_through_hub (builder, tag, &uses);
}

static int
compare_tags (gconstpointer a, gconstpointer b, gpointer catalog)
{
  return g_utf8_collate (norn_catalog_name (catalog, *(const NornTerm *) a),
                         norn_catalog_name (catalog, *(const NornTerm *) b));
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  const NornLink *first = a, *second = b;

  if (first->from != second->from)
    return first->from < second->from ? -1 : 1;
  if (first->to != second->to)
    return first->to < second->to ? -1 : 1;
  return (int) first->kind - (int) second->kind;
}

static void
index_links (NornNetwork *network)
{
  guint count = network->links->len;

  g_array_sort (network->links, compare_links);
  g_free (network->starts);
  g_free (network->arrivals);
  network->starts = g_new0 (guint32, network->n_nodes + 1);
  network->arrivals = g_new0 (guint32, network->n_nodes + 1);
  network->sources = g_renew (guint32, network->sources, count);
  for (guint i = 0; i < count; i++)
    {
      network->starts[norn_network_link (network, i)->from + 1]++;
      network->arrivals[norn_network_link (network, i)->to]++;
    }
  for (guint32 node = 0; node < network->n_nodes; node++)
    {
      network->starts[node + 1] += network->starts[node];
      network->arrivals[node + 1] += network->arrivals[node];
    }
  for (guint i = count; i-- > 0;)
    network->sources[--network->arrivals[norn_network_link (network, i)->to]] =
        norn_network_link (network, i)->from;
}

static void
clear_network (gpointer data)
{
  NornNetwork *network = data;

  norn_compilation_unref (network->compilation);
  g_array_unref (network->junctions);
  g_array_unref (network->tags);
  g_array_unref (network->links);
  g_free (network->starts);
  g_free (network->sources);
  g_free (network->arrivals);
  g_free (network->depths);
  g_hash_table_unref (network->tag_uses);
  g_string_chunk_free (network->texts);
}

static guint
hash_tag_use (gconstpointer key)
{
  return (guint) norn_mix (*(const guint64 *) key);
}

NornNetwork *
norn_network_new (NornCompilation *compilation)
{
  NornProgram *program = compilation->program;
  NornNetwork *network = g_atomic_rc_box_new0 (NornNetwork);
  g_autoptr (GPtrArray) flips = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_flips_free);
  g_autofree TagUses *uses = g_new0 (TagUses, program->catalog.terms.count);
  g_autoptr (NornPairs) pairs = norn_pairs_new (program);
  g_autoptr (NornUses) joined = NULL;
  Builder builder = { network, flips, uses, pairs };

  network->compilation = norn_compilation_ref (compilation);
  network->program = program;
  network->n_events = network->n_nodes = program->events.count;
  network->junctions = g_array_new (FALSE, FALSE, sizeof (NornJunction));
  network->tags = g_array_new (FALSE, FALSE, sizeof (NornTerm));
  network->links = g_array_new (FALSE, FALSE, sizeof (NornLink));
  network->tag_uses = g_hash_table_new_full (hash_tag_use, g_int64_equal, g_free, NULL);
  network->texts = g_string_chunk_new (4096);
  joined = norn_uses_new (network);

  for (guint32 event = 0; event < network->n_events; event++)
    note_event (&builder, event);
  for (guint i = 0; i < joined->reads->len; i++)
    note_use (&builder, joined, &g_array_index (joined->reads, NornRead, i).use);
  for (guint i = 0; i < joined->writes->len; i++)
    note_use (&builder, joined, &g_array_index (joined->writes, NornWrite, i).use);
  g_array_sort_with_data (network->tags, compare_tags, &program->catalog);

  for (guint i = 0; i < network->tags->len; i++)
    {
      NornTerm tag = g_array_index (network->tags, NornTerm, i);
      guint32 bindings = norn_ties_find (&program->ties, &program->ties.by_tag, tag)->bindings;

      g_assert (uses[tag].writers != NULL);
      for (guint binding = 0; joined->by_tag[tag] == 0 && binding <= NORN_MAX_BINDING; binding++)
        if (bindings >> binding & 1)
          link_tag (&builder, tag, binding);
      g_array_unref (uses[tag].writers);
      g_array_unref (uses[tag].readings);
    }

  if (program->is_joined)
    {
      norn_network_link_uses (network, joined, flips);
      norn_network_link_openings (network);
      index_links (network);
      norn_network_prune (network);
    }
  index_links (network);
  network->depths = norn_network_find_depths (network);
  return network;
}

NornNetwork *
norn_network_ref (NornNetwork *network)
{
  return g_atomic_rc_box_acquire (network);
}

void
norn_network_unref (NornNetwork *network)
{
  g_atomic_rc_box_release_full (network, clear_network);
}

guint32
norn_network_add_junction (NornNetwork *network, NornJunction junction)
{
  g_array_append_val (network->junctions, junction);
  return network->n_nodes++;
}

const char *
norn_network_node_name (const NornNetwork *network, guint32 node)
{
  const NornProgram *program = network->program;
  const NornJunction *junction = norn_network_junction (network, node);

  if (junction == NULL)
    return norn_program_event_name (program, node);
  if (junction->kind == NORN_JUNCTION_QUEST)
    return norn_program_quest_name (program, junction->index);
  if (junction->kind == NORN_JUNCTION_BEGINNING)
    return norn_catalog_text (&program->catalog, program->rulesets.at[junction->ruleset].name);
  if (junction->kind != NORN_JUNCTION_RULES && junction->tag != NORN_NONE)
    return norn_catalog_name (&program->catalog, junction->tag);
  return norn_name_text (&program->rulebook.values,
                         program->rulebook.relations.all.at[junction->index].name);
}

guint32
norn_network_node_ruleset (const NornNetwork *network, guint32 node)
{
  const NornJunction *junction = norn_network_junction (network, node);

  if (junction == NULL)
    return network->program->events.at[node].ruleset;
  return junction->kind == NORN_JUNCTION_BEGINNING ? junction->ruleset : NORN_NONE;
}

NornEventTrigger
norn_network_node_trigger (const NornNetwork *network, guint32 node)
{
  return node < network->n_events ? network->program->events.at[node].trigger : NORN_TRIGGER_CHANCE;
}

gboolean
norn_network_node_uses_tag (const NornNetwork *network, guint32 node, NornTerm tag)
{
  guint64 key = (guint64) tag << 32 | node;

  return node < network->n_events ? g_hash_table_contains (network->tag_uses, &key)
                                  : norn_network_junction (network, node)->tag == tag;
}
