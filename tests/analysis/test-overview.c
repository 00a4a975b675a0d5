/* The districts, layout and landmarks of large graphs. */
#include "analysis/layout/districts.h"
#include "analysis/layout/landmarks.h"

#define TOWNS 60
#define TOWN_SIZE 20

static NornGraph *
make_nodes (guint count)
{
  NornGraph *graph = norn_graph_new (NORN_GRAPH_DOWNWARD);

  for (guint node = 0; node < count; node++)
    norn_graph_add_node (graph, 100, 40);
  return graph;
}

static void
tie (NornGraph *graph, guint from, guint to)
{
  if (from != to)
    norn_graph_add_edge (graph, (NornGraphEdge){ from, to, NORN_EDGE_FORWARD, 1 });
}

/* Early nodes become hubs. */
static NornGraph *
make_random (GRand *rand, guint count)
{
  NornGraph *graph = make_nodes (count);

  for (guint edges = g_rand_int (rand) % (3 * count); edges > 0; edges--)
    tie (graph, g_rand_int (rand) % count, g_rand_int (rand) % (1 + g_rand_int (rand) % count));
  return graph;
}

static guint *
number_districts (const NornDistricts *districts, guint count, guint max_size)
{
  guint *numbers = g_new0 (guint, count);
  const guint *starts = (const guint *) districts->starts->data;

  g_assert_cmpuint (starts[0], ==, 0);
  g_assert_cmpuint (starts[districts->starts->len - 1], ==, count);
  for (guint district = 1; district < districts->starts->len; district++)
    {
      g_assert_cmpuint (starts[district] - starts[district - 1] - 1, <, max_size);
      for (guint i = starts[district - 1]; i < starts[district]; i++)
        {
          g_assert_cmpuint (numbers[districts->order[i]], ==, 0);
          numbers[districts->order[i]] = district;
        }
    }
  return numbers;
}

static void
test_each_node_is_in_one_district_of_bounded_size (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint count = 1; count < 900; count += 13)
    {
      g_autoptr (NornGraph) graph = make_random (rand, count);
      g_auto (NornDistricts) districts = norn_districts_find (graph, 32);

      g_free (number_districts (&districts, count, 32));
    }
}

/* The towns are interleaved in the nodes' order, and all have a road to one hub. */
static void
test_towns_stay_whole_and_their_edges_short (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const guint hub = TOWNS * TOWN_SIZE;
  g_autoptr (NornGraph) graph = make_nodes (hub + 1);
  g_auto (NornDistricts) districts = { 0 };
  g_autoptr (NornLayout) layout = NULL;
  g_autofree guint *numbers = NULL;
  guint local, split = 0, long_ones = 0;

  for (guint node = 0; node < hub; node++)
    {
      tie (graph, node, (node + TOWNS) % hub);
      tie (graph, node, (node + TOWNS * (g_rand_int (rand) % TOWN_SIZE)) % hub);
    }
  local = graph->edges->len;
  for (guint node = 0; node < hub; node += 3)
    tie (graph, node, hub);
  districts = norn_districts_find (graph, 32);
  numbers = number_districts (&districts, hub + 1, 32);
  layout = norn_layout_new (graph, NORN_LAYOUT_PATIENCE_MS, NULL, NULL);
  for (guint edge = 0; edge < local; edge++)
    {
      split += numbers[norn_graph_edge (graph, edge)->from]
               != numbers[norn_graph_edge (graph, edge)->to];
      long_ones += layout->routes[edge].is_clutter;
    }
  g_assert_cmpuint (split, <, local / 50);
  g_assert_cmpuint (long_ones, <, local / 50);
}

static gboolean
is_not_third (gpointer data, guint node)
{
  return node % 3 != 0;
}

/* The most linked node that has not been tried, by looking at them all. */
static guint
take_best (int *links, guint count)
{
  guint best = 0;

  for (guint node = 1; node < count; node++)
    best = links[node] > links[best] ? node : best;
  links[best] = -1;
  return best;
}

static void
check_landmarks (const NornLayout *layout, NornPoint size)
{
  g_autoptr (GArray) found = norn_layout_choose_landmarks (layout, size, is_not_third, NULL);
  const NornLandmark *landmarks = (const NornLandmark *) found->data;
  guint count = layout->graph->nodes->len, taken = 0;
  g_autofree int *links = g_new0 (int, count);

  for (guint edge = 0; edge < layout->graph->edges->len; edge++)
    {
      links[norn_graph_edge (layout->graph, edge)->from]++;
      links[norn_graph_edge (layout->graph, edge)->to]++;
    }
  for (guint tried = 0; tried < count; tried++)
    {
      guint node = take_best (links, count);
      NornPoint centre = norn_box_centre (&layout->boxes[node]);
      float left =
          CLAMP (centre.x - size.x / 2, layout->bounds.left, layout->bounds.right - size.x);
      NornBox room = { left, centre.y - size.y / 2, left + size.x, centre.y + size.y / 2 };
      gboolean is_taken = is_not_third (NULL, node);

      for (guint i = 0; i < taken; i++)
        is_taken &= !norn_box_meets (&room, &landmarks[i].room);
      if (!is_taken)
        continue;
      g_assert_cmpuint (taken, <, found->len);
      g_assert_cmpuint (landmarks[taken].node, ==, node);
      g_assert_cmpfloat (landmarks[taken++].room.left, ==, left);
    }
  g_assert_cmpuint (taken, ==, found->len);
}

static void
test_landmarks_are_the_most_linked_that_have_room (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint count = 400; count < 1000; count += 60)
    {
      g_autoptr (NornGraph) graph = make_random (rand, count);
      g_autoptr (NornLayout) layout = norn_layout_new (graph, NORN_LAYOUT_PATIENCE_MS, NULL, NULL);

      check_landmarks (layout, (NornPoint){ (float) g_rand_int_range (rand, 200, 1500),
                                            (float) g_rand_int_range (rand, 50, 500) });
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/overview/districts", test_each_node_is_in_one_district_of_bounded_size);
  g_test_add_func ("/overview/towns", test_towns_stay_whole_and_their_edges_short);
  g_test_add_func ("/overview/landmarks", test_landmarks_are_the_most_linked_that_have_room);
  return g_test_run ();
}
