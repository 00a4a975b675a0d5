/* An edge keeps its route while its ends stay as they were to each other, it has the same company
 * between them, and no node has been put on it. Any other takes the least bent of a few arcs that
 * passes behind the fewest nodes. */
#include <math.h>

#include "analysis/layout/private.h"

#define PARALLEL_BEND 24.0F
#define DETOUR_BEND 44.0F
#define DETOURS 13
#define CLEARANCE 5.0F
#define SAMPLES 24
/* With more, only the edges that rank the graph are led around nodes. */
#define MAX_LED_EDGES 150

typedef struct
{
  guint first, count;
} Run;

static Run
find_run (const NornGraph *graph, guint from, guint to)
{
  Run run = { 0, 0 };

  for (guint end = graph->edges->len; run.first < end;)
    {
      guint middle = run.first + (end - run.first) / 2;
      const NornGraphEdge *edge = norn_graph_edge (graph, middle);

      if (edge->from < from || (edge->from == from && edge->to < to))
        run.first = middle + 1;
      else
        end = middle;
    }
  while (run.first + run.count < graph->edges->len
         && norn_graph_edge (graph, run.first + run.count)->from == from
         && norn_graph_edge (graph, run.first + run.count)->to == to)
    run.count++;
  return run;
}

static gboolean
is_shifted (const NornBox *box, const NornBox *old, NornPoint by)
{
  return fabsf (old->left + by.x - box->left) + fabsf (old->top + by.y - box->top)
             + fabsf (old->right + by.x - box->right) + fabsf (old->bottom + by.y - box->bottom)
         < 1;
}

/* How many of `nodes` a route passes behind. */
static guint
count_crossings (const NornLayout *layout, guint edge, const NornPoint *points, guint count,
                 const GArray *nodes)
{
  const NornGraphEdge *ends = norn_graph_edge (layout->graph, edge);
  NornBox reach = NORN_NO_BOX;
  guint crossings = 0;

  for (guint i = 0; i < count; i++)
    norn_box_include (&reach, (NornBox){ points[i].x, points[i].y, points[i].x, points[i].y });
  for (guint i = 0; i < nodes->len; i++)
    {
      guint node = g_array_index (nodes, guint, i);
      NornBox box = norn_box_grow (&layout->boxes[node], CLEARANCE);
      gboolean is_crossed = FALSE;

      if (node == ends->from || node == ends->to || !norn_box_meets (&reach, &box))
        continue;
      for (guint sample = 0; sample < count / 3 * SAMPLES && !is_crossed; sample++)
        {
          NornPoint at = norn_curve_point (points + (gsize) 3 * (sample / SAMPLES),
                                           (float) (sample % SAMPLES) / SAMPLES);

          is_crossed = norn_box_meets (&box, &(NornBox){ at.x, at.y, at.x, at.y });
        }
      crossings += is_crossed;
    }
  return crossings;
}

static gboolean
keep_route (NornLayout *layout, guint edge, const NornSeat *seats, const NornLayout *earlier,
            const GArray *newcomers)
{
  const NornGraphEdge *ends = norn_graph_edge (layout->graph, edge);
  guint from = seats[ends->from].earlier, to = seats[ends->to].earlier, old;
  const NornPoint *points;
  NornPoint by;
  Run run, old_run;

  if (earlier == NULL || MAX (from, to) >= earlier->graph->nodes->len)
    return FALSE;
  by = (NornPoint){ layout->boxes[ends->from].left - earlier->boxes[from].left,
                    layout->boxes[ends->from].top - earlier->boxes[from].top };
  run = find_run (layout->graph, ends->from, ends->to);
  old_run = find_run (earlier->graph, from, to);
  if (!is_shifted (&layout->boxes[ends->from], &earlier->boxes[from], by)
      || !is_shifted (&layout->boxes[ends->to], &earlier->boxes[to], by)
      || run.count != old_run.count
      || find_run (layout->graph, ends->to, ends->from).count
             != find_run (earlier->graph, to, from).count)
    return FALSE;

  old = old_run.first + edge - run.first;
  points = norn_layout_route_points (earlier, old);
  if (by.x == 0 && by.y == 0
      && count_crossings (layout, edge, points, earlier->routes[old].n_points, newcomers) > 0)
    return FALSE;
  norn_layout_set_route (layout, edge, points, earlier->routes[old].n_points);
  for (guint i = layout->routes[edge].first_point; i < layout->points->len; i++)
    {
      g_array_index (layout->points, NornPoint, i).x += by.x;
      g_array_index (layout->points, NornPoint, i).y += by.y;
    }
  return TRUE;
}

static void
lead_around (NornLayout *layout, guint edge, const GArray *nodes)
{
  const NornGraphEdge *ends = norn_graph_edge (layout->graph, edge);
  Run run = find_run (layout->graph, ends->from, ends->to);
  float lane =
      (float) (edge - run.first)
      + (find_run (layout->graph, ends->to, ends->from).count > 0 ? 0.5F
                                                                  : (1 - (float) run.count) / 2);
  float best = 0;
  guint fewest = G_MAXUINT;
  NornPoint points[4];

  for (int detour = 0; detour < DETOURS && fewest > 0; detour++)
    {
      int steps = detour % 2 == 1 ? (detour + 1) / 2 : -detour / 2;
      float bend = lane * PARALLEL_BEND + (float) steps * DETOUR_BEND;
      guint crossings;

      norn_layout_trace_arc (layout, edge, bend, points);
      crossings = count_crossings (layout, edge, points, G_N_ELEMENTS (points), nodes);
      if (crossings < fewest)
        {
          fewest = crossings;
          best = bend;
        }
    }
  norn_layout_trace_arc (layout, edge, best, points);
  norn_layout_set_route (layout, edge, points, G_N_ELEMENTS (points));
}

void
norn_layout_route (NornLayout *layout, const NornSeat *seats, const NornLayout *earlier)
{
  const NornGraph *graph = layout->graph;
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) newcomers = g_array_new (FALSE, FALSE, sizeof (guint));

  /* An overview has no room between its nodes, and all its edges are plain arcs. */
  if (layout->is_overview)
    return;
  for (guint node = 0; node < graph->nodes->len; node++)
    {
      g_array_append_val (nodes, node);
      if (earlier == NULL || seats[node].earlier >= earlier->graph->nodes->len
          || !is_shifted (&layout->boxes[node], &earlier->boxes[seats[node].earlier],
                          (NornPoint){ 0, 0 }))
        g_array_append_val (newcomers, node);
    }
  for (guint edge = 0; edge < graph->edges->len; edge++)
    if (!keep_route (layout, edge, seats, earlier, newcomers)
        && (graph->edges->len <= MAX_LED_EDGES
            || norn_graph_edge (graph, edge)->role != NORN_EDGE_LOOSE))
      lead_around (layout, edge, nodes);
}
