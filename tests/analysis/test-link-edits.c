/* Links that are made and broken, against the network and the world that result. */

#include "analysis/network/link-edits.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define EDITS_PER_SAMPLE 40

static const NornLinkKind kinds[] = { NORN_LINK_ENABLES, NORN_LINK_BLOCKS, NORN_LINK_LIKELIER,
                                      NORN_LINK_LESS_LIKELY };
static const NornNetworkScope whole = { NORN_NONE, NORN_NONE, 0 };

static NornSource *
read_compiled (gpointer compilation, const char *path)
{
  GPtrArray *sources = ((NornCompilation *) compilation)->sources;
  guint file = norn_sources_find (sources, path);

  return file != NORN_NONE ? norn_source_copy (g_ptr_array_index (sources, file)) : NULL;
}

/* Takes `compilation`. */
static NornNetwork *
network_of (NornCompilation *compilation)
{
  g_autoptr (NornCompilation) owned = compilation;

  g_assert_cmpuint (owned->errors, ==, 0);
  return norn_network_new (owned);
}

static gboolean
lies_in (const NornNetwork *network, guint32 event, guint file, const NornSplice *splice)
{
  NornSpan span = network->program->events.at[event].span;

  return span.file == file && span.start < splice->start && splice->end < span.end;
}

/* No byte outside the two events may change. */
static NornNetwork *
apply (const NornNetwork *network, const NornPatch *patch, guint32 one, guint32 other)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  for (guint file = 0; file < network->compilation->sources->len; file++)
    {
      const NornSource *source = norn_compilation_source (network->compilation, file);
      const NornFilePatch *changes = norn_patch_find (patch, norn_source_path (source));

      for (guint i = 0; changes != NULL && i < changes->splices->len; i++)
        {
          const NornSplice *splice = &g_array_index (changes->splices, NornSplice, i);

          g_assert_true (lies_in (network, one, file, splice)
                         || lies_in (network, other, file, splice));
        }
      g_ptr_array_add (sources, norn_patch_apply (patch, source));
    }
  return network_of (norn_compile (sources));
}

/* NULL if it is refused. */
static NornNetwork *
link_events (const NornNetwork *network, NornLinkWish wish, GError **error)
{
  g_autofree char *tag = NULL, *label = NULL;
  g_autoptr (NornPatch) patch = NULL;

  norn_propose_link (network, wish, &tag, &label);
  wish.tag = tag;
  wish.label = label;
  patch = norn_make_link (network, wish, read_compiled, network->compilation, error);
  return patch != NULL ? apply (network, patch, wish.from, wish.to) : NULL;
}

static guint
find_edge (const NornNetworkMap *map, guint from, guint to, NornLinkKind kind)
{
  for (guint i = 0; i < map->edges->len; i++)
    {
      const NornMapEdge *edge = norn_network_map_edge (map, i);

      if (edge->from == from && edge->to == to && edge->kind == kind)
        return i;
    }
  return NORN_NONE;
}

static gboolean
has_link (NornNetwork *network, NornLinkWish link)
{
  g_autoptr (NornNetworkMap) map = norn_network_map_new (network, whole);

  return find_edge (map, link.from, link.to, link.kind) != NORN_NONE;
}

static double
odds_against_idle (const NornWorld *world)
{
  return norn_world_probability (world, NORN_MAIN, 1)
         / norn_world_probability (world, NORN_MAIN, 2);
}

static void
test_each_kind_means_what_it_says (void)
{
  static const char *const firsts[] = {
    "'events': [{'name': 'A'}",
    "'events': [{'name': 'A', 'effects': {'t': '+x'}}",
    "'events': [{'name': 'A', 'effects': {'t': 'x; +y'}}",
    "'starting_state': {'t': 'y'}, 'events': [{'name': 'A', 'effects': {'t': 'x'}}",
    "'starting_state': {'t': 'x', 'a': 'done'}, 'events': [{'name': 'A', 'effects': {'t': 'x'}}",
    "'stability': -1, 'events': [{'name': 'A'}",
  };
  const double before[] = { 0, 1, 1, 1 }, after[] = { 1, 0, G_E, 1 / G_E };

  for (guint i = 0; i < G_N_ELEMENTS (firsts) * G_N_ELEMENTS (kinds); i++)
    {
      guint kind = i % G_N_ELEMENTS (kinds);
      g_autofree char *text = g_strdup_printf ("{%s, {'name': 'B'}, {'name': 'Idle'}]}",
                                               firsts[i / G_N_ELEMENTS (kinds)]);
      g_autoptr (NornNetwork) network = network_of (test_program (text));
      g_autoptr (NornNetwork) linked =
          link_events (network, (NornLinkWish){ 0, 1, kinds[kind] }, NULL);
      g_autoptr (NornWorld) world = test_world (linked->compilation, 1);

      g_assert_cmpfloat_with_epsilon (odds_against_idle (world), before[kind], 1e-9);
      test_force (world, "A");
      g_assert_cmpfloat_with_epsilon (odds_against_idle (world), after[kind], 1e-9);
    }
}

static char *
describe (const NornNetwork *network, NornLinkWish wish)
{
  g_autofree char *tag = NULL, *label = NULL;
  g_autoptr (GError) error = NULL;
  char *text;

  norn_propose_link (network, wish, &tag, &label);
  if (wish.tag == NULL)
    wish = (NornLinkWish){ wish.from, wish.to, wish.kind, tag, label };
  text = norn_describe_link (network, wish, &error);
  return text != NULL ? text : g_strdup (error->message);
}

static void
test_proposals_and_refusals_are_worded (void)
{
  g_autoptr (NornNetwork) network = network_of (test_program (
      "{'variables': {'gold': 1}, 'events': [{'name': 'Sow', 'effects': {'field': 'green'}},"
      "{'name': 'Reap #1', 'preconditions': {'barn': '!'}}, {'name': 'End', 'effects': {'<END>': ''}}]}"));

  test_assert_text (describe (network, (NornLinkWish){ 0, 1, NORN_LINK_ENABLES }),
                    "“Sow” already gives “field” the label “green”. “Reap #1” will need that.");
  test_assert_text (
      describe (network, (NornLinkWish){ 1, 0, NORN_LINK_BLOCKS }),
      "“Reap #1” will set “reap 1” to “done”. “Sow” will need the tag to have no label.");
  test_assert_text (describe (network, (NornLinkWish){ 2, 0, NORN_LINK_ENABLES }),
                    "“End” is an ending, so “Sow” cannot follow it.");
  test_assert_text (describe (network, (NornLinkWish){ 0, 1, NORN_LINK_ENABLES, "gold", "x" }),
                    "“gold” holds a number, not labels.");
  test_assert_text (describe (network, (NornLinkWish){ 0, 1, NORN_LINK_ENABLES, "barn", "full" }),
                    "“Reap #1” already tests “barn”. Choose another tag.");
}

static void
test_breaking_takes_only_its_tests (void)
{
  g_autoptr (NornNetwork) network = network_of (test_program (
      "{'events': [{'name': 'A', 'effects': {'t': '+é; +z'}}, {'name': 'B', 'effects': {'t': '+z; +y'}},\r\n"
      "{'name': 'C', 'preconditions': {'t': 'é; y; z'} /* kept */}]}"));
  g_autoptr (NornNetworkMap) map = norn_network_map_new (network, whole);
  g_autofree char *account = NULL;
  g_autoptr (NornPatch) patch =
      norn_break_link (map, find_edge (map, 0, 2, NORN_LINK_ENABLES), read_compiled,
                       network->compilation, &account, NULL);
  g_autoptr (NornNetwork) broken = apply (network, patch, 2, 2);

  g_assert_true (
      g_str_has_suffix (norn_source_text (norn_compilation_source (broken->compilation, 0)),
                        "\r\n{\"name\": \"C\", \"preconditions\": {\"t\": \"y\"} /* kept */}]}"));
  g_assert_cmpstr (account, ==, "Removed “t: z, t: é” from “C”. The link from “B” went with it.");
}

static void
test_a_link_through_rules_leads_to_them (void)
{
  g_autoptr (NornNetwork) network = network_of (test_project (
      "{'events': [{'name': 'A', 'effects': {'sky': 'Dark'}}, {'name': 'B', 'when': 'night(Now)'}]}",
      "night(Now) :- sky(Dark).", NULL));
  g_autoptr (NornNetworkMap) map = norn_network_map_new (network, whole);
  g_autoptr (GError) error = NULL;
  g_autofree char *account = NULL;

  g_assert_null (norn_break_link (map, 0, read_compiled, network->compilation, &account, &error));
  g_assert_cmpstr (error->message, ==,
                   "This link goes through the rules for “night”. Change it in the source.");
  g_assert_true (g_str_has_suffix (norn_source_path (norn_compilation_source (
                                       network->compilation, norn_locate_link (map, 0).file)),
                                   ".ent"));
}

static NornNetwork *
link_at_random (NornNetwork *network, GRand *random)
{
  int count = (int) network->n_events, from = g_rand_int_range (random, 0, count);
  NornLinkWish wish = { from, (from + g_rand_int_range (random, 1, count)) % count,
                        kinds[g_rand_int_range (random, 0, G_N_ELEMENTS (kinds))] };
  g_autoptr (GError) error = NULL;
  NornNetwork *linked = link_events (network, wish, &error);

  if (linked != NULL)
    g_assert_true (has_link (linked, wish));
  else
    g_assert_true (
        g_regex_match_simple ("is an ending|their own tags|its odds", error->message, 0, 0));
  return linked;
}

static gboolean
share_a_test (const NornNetwork *network, const NornMapEdge *edge, const NornNetwork *other,
              const NornLink *link)
{
  for (guint i = edge->links.start; i < edge->links.end; i++)
    {
      const NornTest *test = &network->program->tests.at[norn_network_link (network, i)->test],
                     *later = &other->program->tests.at[link->test];

      if (test->kind == later->kind
          && g_str_equal (norn_catalog_name (&network->program->catalog,
                                             test->fact != NORN_NONE ? test->fact : test->tag),
                          norn_catalog_name (&other->program->catalog,
                                             later->fact != NORN_NONE ? later->fact : later->tag)))
        return TRUE;
    }
  return FALSE;
}

/* With a precondition gone, more worlds can be reached, and in those another test may link the two.
 */
static void
assert_broken (const NornNetwork *network, const NornMapEdge *edge, const NornNetwork *broken)
{
  for (guint i = broken->starts[edge->from]; i < broken->starts[edge->from + 1]; i++)
    {
      const NornLink *link = norn_network_link (broken, i);

      if (link->to == edge->to && link->kind == edge->kind)
        g_assert_false (network->program->is_joined || share_a_test (network, edge, broken, link));
    }
}

static NornNetwork *
break_at_random (NornNetwork *network, GRand *random)
{
  g_autoptr (NornNetworkMap) map = norn_network_map_new (network, whole);
  guint index = g_rand_int_range (random, 0, (int) map->edges->len);
  const NornMapEdge *edge = norn_network_map_edge (map, index);
  g_autoptr (GError) error = NULL;
  g_autofree char *account = NULL;
  g_autoptr (NornPatch) patch =
      norn_break_link (map, index, read_compiled, network->compilation, &account, &error);
  NornNetwork *broken = patch != NULL ? apply (network, patch, edge->to, edge->to) : NULL;

  if (broken == NULL)
    g_assert_true (g_str_has_suffix (error->message, "Change it in the source."));
  else if (edge->from < network->n_events)
    assert_broken (network, edge, broken);
  return broken;
}

static void
test_random_edits (gconstpointer name)
{
  g_autofree char *path = g_str_has_prefix (name, "corpus")
                              ? test_shared_path (name)
                              : g_test_build_filename (G_TEST_DIST, name, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (name));
  g_autoptr (NornNetwork) network = NULL;
  guint edits = test_count_programs (EDITS_PER_SAMPLE), done = 0;

  if (path == NULL)
    return;
  network = network_of (test_load (path));
  for (guint i = 0; i < edits; i++)
    {
      NornNetwork *next = (i % 2 == 0 ? link_at_random : break_at_random) (network, random);

      if (next == NULL)
        continue;
      norn_network_unref (network);
      network = next;
      done++;
    }
  g_assert_cmpuint (done, >, edits / 10);
}

int
main (int argc, char **argv)
{
  static const char *const samples[] = { "rulesets/saltmarsh.json",
                                         "rulesets/winter-pass.json",
                                         "data/examples/piano",
                                         "data/examples/old-news",
                                         "corpus/mainsequence/planet.json",
                                         "corpus/mainsequence/bank_heist.json" };

  test_init (&argc, &argv);
  g_test_add_func ("/link-edits/each-kind-means-what-it-says", test_each_kind_means_what_it_says);
  g_test_add_func ("/link-edits/proposals-and-refusals-are-worded",
                   test_proposals_and_refusals_are_worded);
  g_test_add_func ("/link-edits/breaking-takes-only-its-tests", test_breaking_takes_only_its_tests);
  g_test_add_func ("/link-edits/a-link-through-rules-leads-to-them",
                   test_a_link_through_rules_leads_to_them);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *name = g_strconcat ("/link-edits/random/", samples[i], NULL);

      g_test_add_data_func (name, samples[i], test_random_edits);
    }
  return g_test_run ();
}
