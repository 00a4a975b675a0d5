/* Graphviz places the nodes and routes the edges that rank them. Every other edge becomes an arc
 * that bends to its own left, so that the two directions between a pair of nodes stay apart.
 */
#include "analysis/layout/private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "analysis/layout/dot.h"
#include "analysis/layout/graphviz.h"

#define BEND_PER_LENGTH 0.16F
#define MIN_BEND 14.0F
#define MAX_BEND 48.0F
#define MIN_GAP 30.0F
#define PARALLEL_GAP 14.0F
#define LOOSE_EDGES_PER_NODE 1.5
#define MIN_LOOSE_EDGES 60

G_DEFINE_QUARK (norn_layout_error, norn_layout_error)

static gboolean
needs_overview (const NornGraph *graph)
{
  guint ranking = 0;

  for (guint i = 0; i < graph->edges->len; i++)
    ranking += norn_graph_edge (graph, i)->role != NORN_EDGE_LOOSE;
  return graph->nodes->len > NORN_LAYOUT_MAX_RANKED_NODES || ranking > NORN_LAYOUT_MAX_RANKED_EDGES;
}

static NornPoint
between (NornPoint from, NornPoint to, float fraction)
{
  return (NornPoint){ from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction };
}

static NornPoint
border_toward (const NornBox *box, NornPoint target)
{
  NornPoint centre = norn_box_centre (box);
  float reach = MAX (fabsf (target.x - centre.x) / (box->right - centre.x),
                     fabsf (target.y - centre.y) / (box->bottom - centre.y));

  return reach > 1 ? between (centre, target, 1 / reach) : target;
}

void
norn_layout_trace_arc (const NornLayout *layout, guint edge, float bend, NornPoint points[4])
{
  const NornBox *source = &layout->boxes[norn_graph_edge (layout->graph, edge)->from];
  const NornBox *target = &layout->boxes[norn_graph_edge (layout->graph, edge)->to];
  NornPoint from = norn_box_centre (source), to = norn_box_centre (target);
  float length = MAX (hypotf (to.x - from.x, to.y - from.y), 1);
  NornPoint leaves = border_toward (source, to), arrives = border_toward (target, from);
  NornPoint apex = between (leaves, arrives, 0.5F);

  /* Side by side there is no room between two nodes, so the arc goes over or under them. */
  if (fabsf (to.y - from.y) < 1 && fabsf (arrives.x - leaves.x) < MIN_GAP)
    bend += (source->bottom - source->top) * 0.7F;

  apex.x += (to.y - from.y) * bend / length;
  apex.y -= (to.x - from.x) * bend / length;
  points[0] = border_toward (source, apex);
  points[3] = border_toward (target, apex);
  points[1] = between (points[0], apex, 2.0F / 3);
  points[2] = between (points[3], apex, 2.0F / 3);
}

void
norn_layout_set_route (NornLayout *layout, guint edge, const NornPoint *points, guint count)
{
  layout->routes[edge] = (NornRoute){ layout->points->len, count };
  g_array_append_vals (layout->points, points, count);
}

static void
add_arc (NornLayout *layout, guint edge, guint parallels)
{
  NornPoint from = norn_box_centre (&layout->boxes[norn_graph_edge (layout->graph, edge)->from]),
            to = norn_box_centre (&layout->boxes[norn_graph_edge (layout->graph, edge)->to]);
  float bend = CLAMP (hypotf (to.x - from.x, to.y - from.y) * BEND_PER_LENGTH, MIN_BEND, MAX_BEND);
  NornPoint points[4];

  norn_layout_trace_arc (layout, edge, bend + PARALLEL_GAP * (float) parallels, points);
  norn_layout_set_route (layout, edge, points, G_N_ELEMENTS (points));
}

static void
add_arcs (NornLayout *layout)
{
  const NornGraphEdge *previous = NULL;
  guint parallels = 0;

  for (guint i = 0; i < layout->graph->edges->len; i++)
    {
      const NornGraphEdge *edge = norn_graph_edge (layout->graph, i);

      if (previous == NULL || previous->from != edge->from || previous->to != edge->to)
        parallels = 0;
      if (layout->routes[i].n_points == 0)
        add_arc (layout, i, parallels++);
      previous = edge;
    }
}

static void
find_bounds (NornLayout *layout)
{
  layout->bounds = NORN_NO_BOX;
  for (guint i = 0; i < layout->graph->nodes->len; i++)
    norn_box_include (&layout->bounds, layout->boxes[i]);

  for (guint i = 0; i < layout->graph->edges->len; i++)
    {
      NornRoute *route = &layout->routes[i];
      const NornPoint *points = norn_layout_route_points (layout, i);

      route->bounds = NORN_NO_BOX;
      for (guint p = 0; p < route->n_points; p++)
        norn_box_include (&route->bounds,
                          (NornBox){ points[p].x, points[p].y, points[p].x, points[p].y });
      if (norn_graph_edge (layout->graph, i)->role != NORN_EDGE_LOOSE)
        norn_box_include (&layout->bounds, route->bounds);
    }
}

static float
reach_of (const NornRoute *route)
{
  float width = route->bounds.right - route->bounds.left,
        height = route->bounds.bottom - route->bounds.top;

  return sqrtf (width * width + height * height);
}

static gint
compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static void
mark_clutter (NornLayout *layout)
{
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (float));
  guint allowed = MAX (MIN_LOOSE_EDGES, (guint) (layout->graph->nodes->len * LOOSE_EDGES_PER_NODE));

  for (guint edge = 0; edge < layout->graph->edges->len; edge++)
    if (norn_graph_edge (layout->graph, edge)->role == NORN_EDGE_LOOSE)
      {
        float length = reach_of (&layout->routes[edge]);

        g_array_append_val (lengths, length);
      }
  if (layout->graph->direction == NORN_GRAPH_STEPWISE)
    allowed = 0;
  if (lengths->len <= allowed)
    return;
  g_array_sort (lengths, compare_floats);
  layout->has_clutter = TRUE;
  for (guint edge = 0; edge < layout->graph->edges->len; edge++)
    layout->routes[edge].is_clutter =
        norn_graph_edge (layout->graph, edge)->role == NORN_EDGE_LOOSE
        && reach_of (&layout->routes[edge]) >= g_array_index (lengths, float, allowed);
}

static void
mark_overview_clutter (NornLayout *layout)
{
  for (guint edge = 0; edge < layout->graph->edges->len; edge++)
    if (reach_of (&layout->routes[edge]) > NORN_LAYOUT_MAX_OVERVIEW_REACH)
      layout->has_clutter = layout->routes[edge].is_clutter = TRUE;
}

static void
clear_layout (gpointer data)
{
  NornLayout *layout = data;

  norn_graph_unref (layout->graph);
  g_free (layout->boxes);
  g_free (layout->routes);
  g_array_unref (layout->points);
}

NornLayout *
norn_layout_new_blank (NornGraph *graph)
{
  NornLayout *layout = g_atomic_rc_box_new0 (NornLayout);

  layout->graph = norn_graph_ref (graph);
  layout->is_overview = needs_overview (graph);
  layout->boxes = g_new0 (NornBox, graph->nodes->len);
  layout->routes = g_new0 (NornRoute, graph->edges->len);
  layout->points = g_array_new (FALSE, FALSE, sizeof (NornPoint));
  return layout;
}

void
norn_layout_complete (NornLayout *layout)
{
  add_arcs (layout);
  find_bounds (layout);
  mark_clutter (layout);
  if (layout->is_overview)
    mark_overview_clutter (layout);
}

NornLayout *
norn_layout_new (NornGraph *graph, guint patience_ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (NornLayout) layout = norn_layout_new_blank (graph);
  g_autofree char *dot_text = NULL;
  g_autofree char *plain = NULL;

  if (graph->nodes->len == 0)
    return g_steal_pointer (&layout);
  if (layout->is_overview)
    {
      norn_layout_place_overview (layout);
      norn_layout_complete (layout);
      return g_steal_pointer (&layout);
    }

  dot_text = norn_layout_write_dot (layout);
  plain = norn_graphviz_run ("dot", dot_text, patience_ms, cancellable, error);
  if (plain == NULL)
    return NULL;
  if (!norn_layout_read_plain (layout, plain))
    {
      g_set_error (error, NORN_LAYOUT_ERROR, NORN_LAYOUT_ERROR_FAILED,
                   _ ("Graphviz’s “%s” program gave a layout that could not be read."), "dot");
      return NULL;
    }

  norn_layout_complete (layout);
  return g_steal_pointer (&layout);
}

static void
lay_out_in_thread (GTask *task, gpointer source, gpointer graph, GCancellable *cancellable)
{
  GError *error = NULL;
  NornLayout *layout = norn_layout_new (graph, NORN_LAYOUT_PATIENCE_MS, cancellable, &error);

  if (layout != NULL)
    g_task_return_pointer (task, layout, (GDestroyNotify) norn_layout_unref);
  else
    g_task_return_error (task, error);
}

void
norn_layout_new_async (NornGraph *graph, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_task_data (task, norn_graph_ref (graph), (GDestroyNotify) norn_graph_unref);
  g_task_run_in_thread (task, lay_out_in_thread);
}

NornLayout *
norn_layout_new_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

NornLayout *
norn_layout_ref (NornLayout *layout)
{
  return g_atomic_rc_box_acquire (layout);
}

void
norn_layout_unref (NornLayout *layout)
{
  g_atomic_rc_box_release_full (layout, clear_layout);
}
