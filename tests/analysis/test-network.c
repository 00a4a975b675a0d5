#include <string.h>

#include "analysis/network/flips.h"
#include "analysis/network/map.h"
#include "support/plain.h"
#include "support/worlds.h"

#define MAX_WORLDS 500
#define TAGS 2
#define LABELS 5 /* the last is one that no random ruleset names */

/* Copies of each label. A phrase removes three at most, so these stand for every number. */
static const guint amounts[] = { 0, 1, 4 };

typedef struct
{
  guint copies[TAGS][LABELS];
  guint occurred; /* a bit for each event that may not again */
} State;

static guint *
row_of (State *state, const NornProgram *program, NornTerm tag)
{
  return state->copies[norn_catalog_name (&program->catalog, tag)[1] - '0'];
}

static guint
column_of (const NornProgram *program, NornTerm fact)
{
  return fact != NORN_NONE ? (guint) (*norn_catalog_name (&program->catalog, fact) - 'a') : 0;
}

static gboolean
passes (State *state, const NornProgram *program, guint32 index)
{
  const NornTest *test = &program->tests.at[index];
  const guint *row = row_of (state, program, test->tag);
  gboolean has = row[column_of (program, test->fact)] > 0,
           any = row[0] + row[1] + row[2] + row[3] + row[4] > 0;
  gboolean results[] = { [NORN_TEST_HAS] = has,
                         [NORN_TEST_LACKS] = any && !has,
                         [NORN_TEST_ANY] = any,
                         [NORN_TEST_NONE] = !any };

  return results[test->kind];
}

static State
occur (State state, const NornProgram *program, const NornEvent *event)
{
  for (guint32 i = event->effects.start; i < event->effects.end; i++)
    {
      const NornEffect *effect = &program->effects.at[i];
      guint *row = row_of (&state, program, effect->tag),
            *copies = &row[column_of (program, effect->fact)];

      if (effect->kind == NORN_EFFECT_REPLACE || effect->kind == NORN_EFFECT_CLEAR)
        memset (row, 0, sizeof state.copies[0]);
      if (effect->kind == NORN_EFFECT_REMOVE)
        *copies -= *copies > 0;
      else
        *copies += effect->kind != NORN_EFFECT_CLEAR;
    }
  return state;
}

static gboolean
is_eligible (State *state, const NornProgram *program, const NornEvent *event)
{
  for (guint32 test = event->preconditions.start; test < event->preconditions.end; test++)
    if (!passes (state, program, test))
      return FALSE;
  return !event->ends && !(state->occurred & (1U << (event - program->events.at)));
}

static GArray *
list_every_world (guint labels)
{
  GArray *worlds = g_array_new (FALSE, TRUE, sizeof (State));
  guint count = 1;

  for (guint i = 0; i < TAGS * (labels + 1); i++)
    count *= G_N_ELEMENTS (amounts);
  g_array_set_size (worlds, count);
  for (guint world = 0; world < count; world++)
    for (guint i = 0, digits = world; i < TAGS * (labels + 1);
         i++, digits /= G_N_ELEMENTS (amounts))
      g_array_index (worlds, State, world)
          .copies[i % TAGS][i / TAGS < labels ? i / TAGS : LABELS - 1] =
          amounts[digits % G_N_ELEMENTS (amounts)];
  return worlds;
}

/* Breadth first, up to a limit. */
static GArray *
list_reachable_worlds (const NornProgram *program)
{
  GArray *worlds = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (State)), 1);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (guint32 i = 0; i < program->starting_state.count; i++)
    row_of (&g_array_index (worlds, State, 0), program,
            program->starting_state.at[i]
                .tag)[column_of (program, program->starting_state.at[i].fact)]++;
  for (guint i = 0; i < worlds->len && i < MAX_WORLDS; i++)
    for (guint32 event = 0; event < program->events.count; event++)
      if (is_eligible (&g_array_index (worlds, State, i), program, &program->events.at[event]))
        {
          State next =
              occur (g_array_index (worlds, State, i), program, &program->events.at[event]);

          next.occurred |= (guint) (program->events.at[event].repeats == NORN_REPEATS_NEVER)
                           << event;
          if (g_hash_table_add (seen, g_bytes_new (&next, sizeof next)))
            g_array_append_val (worlds, next);
        }
  return worlds;
}

/* By test, the NornFlip bits for what the event does in any of the worlds. */
static guint *
try_worlds (const NornProgram *program, const NornEvent *event, GArray *worlds)
{
  guint *flips = g_new0 (guint, program->tests.count + 1);

  for (guint i = 0; i < worlds->len; i++)
    {
      State *before = &g_array_index (worlds, State, i), after = occur (*before, program, event);
      gboolean occurs = is_eligible (before, program, event);

      for (guint32 test = 0; occurs && test < program->tests.count; test++)
        if (passes (before, program, test) != passes (&after, program, test))
          flips[test] |= passes (&after, program, test) ? NORN_FLIP_TO_TRUE : NORN_FLIP_TO_FALSE;
    }
  return flips;
}

static void
expect_links (GHashTable *expected, guint32 from, guint32 to, NornRange tests, const guint *flips,
              NornLinkKind when_true, NornLinkKind when_false)
{
  for (guint32 test = tests.start; test < tests.end; test++)
    for (int holds = 0; holds < 2; holds++)
      if (flips[test] & (holds ? NORN_FLIP_TO_TRUE : NORN_FLIP_TO_FALSE))
        g_hash_table_add (expected, g_strdup_printf ("%u %u %d %u %d", from, to,
                                                     holds ? when_true : when_false, test, holds));
}

static void
expect_links_from (GHashTable *expected, const NornProgram *program, guint32 from, GArray *worlds)
{
  g_autofree guint *flips = try_worlds (program, &program->events.at[from], worlds);

  for (guint32 to = 0; to < program->events.count; to++)
    {
      const NornEvent *target = &program->events.at[to];

      expect_links (expected, from, to, target->preconditions, flips, NORN_LINK_ENABLES,
                    NORN_LINK_BLOCKS);
      for (guint32 i = target->influences.start; i < target->influences.end; i++)
        {
          double pull = program->influences.at[i].weight * target->stability;

          if (pull != 0)
            expect_links (expected, from, to, program->influences.at[i].tests, flips,
                          pull > 0 ? NORN_LINK_LIKELIER : NORN_LINK_LESS_LIKELY,
                          pull > 0 ? NORN_LINK_LESS_LIKELY : NORN_LINK_LIKELIER);
        }
    }
}

static GHashTable *
expect_all_links (const NornProgram *program, GArray *worlds)
{
  GHashTable *expected = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint32 from = 0; from < program->events.count; from++)
    expect_links_from (expected, program, from, worlds);
  return expected;
}

static void
check_flips (const NornProgram *program, guint32 event, GArray *every_world)
{
  g_autofree guint *expected = try_worlds (program, &program->events.at[event], every_world);
  NornFlips *flips = norn_flips_new (program, event);

  for (guint32 test = 0; test < program->tests.count; test++)
    g_assert_cmpuint (flips != NULL ? norn_flips_of_test (flips, &program->tests.at[test]) : 0, ==,
                      expected[test]);
  norn_flips_free (flips);
}

/* Every link that a history can show is there, and none that no world at all can. */
static void
test_links_agree_with_trying_worlds (void)
{
  guint shown = 0, pruned = 0;

  for (guint seed = 1; seed <= 200; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 4, TAGS, 1);
      g_autofree char *json = plain_ruleset_to_json (ruleset);
      g_autoptr (NornCompilation) compilation = test_program (json);
      g_autoptr (NornNetwork) network = norn_network_new (compilation);
      g_autoptr (GArray) every_world = list_every_world (ruleset->labels),
                         reachable = list_reachable_worlds (compilation->program);
      g_autoptr (GHashTable) at_most = expect_all_links (compilation->program, every_world),
                             at_least = expect_all_links (compilation->program, reachable);

      for (guint32 event = 0; event < ruleset->count; event++)
        check_flips (compilation->program, event, every_world);
      for (guint i = 0; i < network->links->len; i++)
        {
          const NornLink *link = norn_network_link (network, i);
          g_autofree char *key = g_strdup_printf ("%u %u %d %u %d", link->from, link->to,
                                                  link->kind, link->test, link->holds);

          g_assert_true (g_hash_table_remove (at_most, key));
          shown += g_hash_table_remove (at_least, key);
        }
      g_assert_cmpuint (g_hash_table_size (at_least), ==, 0);
      pruned += g_hash_table_size (at_most);
    }
  g_assert_cmpuint (shown, >, 500);
  g_assert_cmpuint (pruned, >, 300);
}

static void
test_a_shared_tag_gets_a_hub (void)
{
  g_autoptr (GString) text = g_string_new ("{'starting_state': {'mood': 'm0'}, 'events': [");
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornNetwork) network = NULL;

  for (int i = 0; i < 10000; i++)
    g_string_append_printf (
        text, "{'name': 'e%d', 'preconditions': {'mood': 'm%d'}, 'effects': {'mood': 'm%d'}},", i,
        i % 3, (i + 1) % 3);
  compilation = test_program (g_string_append (text, "]}")->str);
  network = norn_network_new (compilation);
  g_assert_cmpuint (network->n_nodes, ==, 10001);
  g_assert_cmpstr (norn_network_node_name (network, 10000), ==, "mood");
  g_assert_cmpuint (network->links->len, ==, 20000);
}

static char *
describe_map (const char *tag, const char *centre)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'events': [{'name': 'Sow', 'preconditions': {'field': '!'}, 'effects': {'field': 'green'}},"
      "{'name': 'Reap', 'preconditions': {'field': 'green'}, 'effects': {'field': '', 'barn': 'full'}},"
      "{'name': 'Mice', 'influences': {'barn': {'full': 2}}}]}");
  const NornProgram *program = compilation->program;
  g_autoptr (NornNetwork) network = norn_network_new (compilation);
  g_autoptr (NornNetworkMap) map = norn_network_map_new (
      network, (NornNetworkScope){ norn_catalog_find_relation (&program->catalog, tag),
                                   norn_program_find_event (program, centre) });
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u nodes", map->nodes->len);
  for (guint i = 0; i < map->edges->len; i++)
    {
      g_autofree char *description =
          g_strdelimit (norn_network_map_describe_edge (map, i), "\n", ' ');

      g_string_append_printf (text, "; %s%s", description,
                              norn_network_map_edge (map, i)->role == NORN_EDGE_LOOSE ? " (loose)"
                                                                                      : "");
    }
  return g_string_free (text, FALSE);
}

static void
test_maps_and_their_scopes (void)
{
  test_assert_text (describe_map ("", ""),
                    "3 nodes; “Sow” enables “Reap” by making “field: green” true; "
                    "“Reap” enables “Sow” by making “field: !” true; "
                    "“Reap” makes “Mice” likelier by making “barn: full” true");
  test_assert_text (describe_map ("barn", ""),
                    "2 nodes; “Reap” makes “Mice” likelier by making “barn: full” true (loose)");
  test_assert_text (describe_map ("", "Mice"),
                    "2 nodes; “Reap” makes “Mice” likelier by making “barn: full” true");
}

static void
test_a_large_map_leaves_the_way_back_loose (void)
{
  g_autoptr (GString) text = g_string_new ("{'starting_state': {'day0': 'on'}, 'events': [");
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornNetwork) network = NULL;
  g_autoptr (NornNetworkMap) map = NULL;
  g_autoptr (GString) loose = g_string_new (NULL);

  for (guint i = 0; i < 50; i++)
    g_string_append_printf (
        text,
        "{'name': 'E%u', 'preconditions': {'day%u': 'on'}, 'effects': {'day%u': '', 'day%u': 'on'}},",
        i, i, i, (i + 1) % 50);
  compilation = test_program (g_string_append (text, "]}")->str);
  network = norn_network_new (compilation);
  map = norn_network_map_new (network, (NornNetworkScope){ NORN_NONE, NORN_NONE });
  for (guint i = 0; i < map->edges->len; i++)
    {
      const NornMapEdge *edge = norn_network_map_edge (map, i);

      if (edge->kind == NORN_LINK_ENABLES && edge->role == NORN_EDGE_LOOSE)
        g_string_append_printf (loose, "%u to %u;", edge->from, edge->to);
    }
  g_assert_cmpstr (loose->str, ==, "49 to 0;");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/network/links-agree-with-trying-worlds", test_links_agree_with_trying_worlds);
  g_test_add_func ("/network/a-shared-tag-gets-a-hub", test_a_shared_tag_gets_a_hub);
  g_test_add_func ("/network/maps-and-their-scopes", test_maps_and_their_scopes);
  g_test_add_func ("/network/a-large-map-leaves-the-way-back-loose",
                   test_a_large_map_leaves_the_way_back_loose);
  return g_test_run ();
}
