/* The engine against a plain closure, on graphs whose batches and buckets are large enough for its
 * shortcuts, which the random programs' are not. */
#include "compiler/review.h"
#include "support/rules.h"
#include "support/scratch.h"

#define NODES 64
#define GRAPHS 6
#define EDITS 16

static const char rules[] = "reach(a, b) :- road(a, b).\n"
                            "reach(a, c) :- reach(a, b) & reach(b, c).\n"
                            "span(a, Count(b), Sum(b / 2), Min(b), Max(b)) :- reach(a, b).\n";

typedef struct
{
  gboolean has[NODES][NODES];
} Graph;

/* Pairs of these agree in their low bits. */
static guint
label (guint node)
{
  return node % (NODES / 2) + node / (NODES / 2) * 65536;
}

static guint
count_facts (NornWorld *world, const char *text)
{
  g_autoptr (NornRequest) clause = test_clause (text);
  uint32_t count;

  g_assert_cmpint (norn_world_count (world, clause, NORN_UNLIMITED, &count), ==, NORN_OK);
  return count;
}

static void
compare_spans (NornWorld *world, Graph reach)
{
  guint spans = 0;

  for (guint via = 0; via < NODES; via++)
    for (guint from = 0; from < NODES; from++)
      for (guint to = 0; to < NODES; to++)
        reach.has[from][to] |= reach.has[from][via] && reach.has[via][to];
  for (guint from = 0; from < NODES; from++)
    {
      guint count = 0, sum = 0, least = G_MAXUINT, most = 0;
      g_autofree char *span = NULL;

      for (guint to = 0; to < NODES; to++)
        if (reach.has[from][to])
          {
            count++;
            sum += label (to);
            least = MIN (least, label (to));
            most = MAX (most, label (to));
          }
      span =
          g_strdup_printf ("span(%u, %u, %u / 2, %u, %u)", label (from), count, sum, least, most);
      g_assert_cmpuint (count_facts (world, span), ==, count > 0);
      spans += count > 0;
    }
  g_assert_cmpuint (count_facts (world, "span"), ==, spans);
}

/* A ring with a few chords, so that cutting a road changes much. */
static void
try_graph (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (rules);
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornWorld) world = NULL;
  gint64 budget = seed % 3 == 0 ? 500 : NORN_UNLIMITED;
  Graph roads = { 0 };

  for (guint from = 0; from < NODES; from++)
    for (guint to = 0; to < NODES; to++)
      if ((roads.has[from][to] = to == (from + 1) % NODES || g_rand_int_range (rand, 0, 400) == 0))
        g_string_append_printf (text, "road(%u, %u).\n", label (from), label (to));
  compilation = norn_compile_text ("w.ent", text->str);
  g_assert_cmpint (
      norn_world_new (compilation->program, &(NornWorldConfig){ .is_read_only = seed % 2 }, &world),
      ==, NORN_OK);
  g_assert_cmpint (test_settle (world, budget), ==, NORN_OK);
  compare_spans (world, roads);
  for (guint edit = 0, from = 0; edit < EDITS; edit++)
    {
      g_autofree char *statement = NULL;
      g_autoptr (NornRequest) request = NULL;
      guint to;

      from = edit % 4 == 1 ? from : (guint) g_rand_int_range (rand, 0, NODES);
      to = (from + 1) % NODES;
      roads.has[from][to] = !roads.has[from][to];
      statement = g_strdup_printf ("%sroad(%u, %u)", roads.has[from][to] ? "" : "~", label (from),
                                   label (to));
      request = norn_request_parse (statement, NULL);
      g_assert_cmpint (norn_world_propose (world, request, 0), ==, NORN_OK);
      g_assert_cmpint (test_settle (world, budget), ==, NORN_OK);
      compare_spans (world, roads);
    }
}

static void
test_closures (void)
{
  for (guint32 seed = 0; seed < GRAPHS; seed++)
    try_graph (seed);
}

static guint
count_triangles (const Graph *pacts)
{
  guint count = 0;

  for (guint a = 0; a < NODES; a++)
    for (guint b = 0; b < NODES; b++)
      for (guint c = 0; c < NODES; c++)
        count += pacts->has[a][b] && pacts->has[b][c] && pacts->has[a][c];
  return count;
}

/* The facts come in no order, and hold before the rule first runs. */
static void
test_triangles (void)
{
  for (guint32 seed = 0; seed < GRAPHS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (NornCompilation) compilation = NULL;
      g_autoptr (NornWorld) world = NULL;
      NornWorldConfig config = { .is_read_only = seed % 2 };
      Graph pacts = { 0 };

      for (guint i = 0; i < NODES * NODES / 2; i++)
        {
          guint a = (guint) g_rand_int_range (rand, 0, NODES);
          guint b = (guint) g_rand_int_range (rand, 0, NODES);

          pacts.has[a][b] = TRUE;
          g_string_append_printf (text, "pact(%u, %u).\n", seed < 2 ? label (a) : a,
                                  seed < 2 ? label (b) : b);
        }
      g_string_append (text, "trio(a, b, c) :- pact(a, b) & pact(b, c) & pact(a, c).");
      compilation = norn_compile_text ("w.ent", text->str);
      g_assert_cmpint (norn_world_new (compilation->program, &config, &world), ==, NORN_OK);
      g_assert_cmpint (test_settle (world, seed % 3 == 0 ? 500 : NORN_UNLIMITED), ==, NORN_OK);
      g_assert_cmpuint (count_facts (world, "trio"), ==, count_triangles (&pacts));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/dense-rules/closures-and-their-aggregates", test_closures);
  g_test_add_func ("/dense-rules/triangles", test_triangles);
  return g_test_run ();
}
