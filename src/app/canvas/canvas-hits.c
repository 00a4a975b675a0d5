/* What lies under the pointer. */
#include <math.h>

#include "analysis/layout/board.h"
#include "app/canvas/canvas-private.h"

#define NODE_SLACK 3.0
#define EDGE_SLACK 5.0
#define SEGMENTS_PER_CURVE 12
#define MIN_HANDLE_ZOOM 0.28

static guint
count_nodes (NornCanvas *self)
{
  return self->layout != NULL ? self->layout->graph->nodes->len : 0;
}

static NornBox
box_around (NornCanvas *self, double x, double y, double slack)
{
  NornPoint point = norn_canvas_to_layout (self, x, y);

  return norn_box_grow (&(NornBox){ point.x, point.y, point.x, point.y },
                        (float) (slack / self->view.zoom));
}

guint
norn_canvas_find_node (NornCanvas *self, double x, double y)
{
  NornBox spot = box_around (self, x, y, NODE_SLACK);

  for (guint node = 0; node < count_nodes (self); node++)
    if (norn_box_meets (&spot, &self->layout->boxes[node]))
      return node;
  return NORN_CANVAS_NO_NODE;
}

NornPoint
norn_canvas_point_on_edge (const NornLayout *layout, guint edge, float along)
{
  gsize curves = layout->routes[edge].n_points / 3;
  gsize curve = MIN ((gsize) (along * (float) curves), curves - 1);

  return norn_curve_point (norn_layout_route_points (layout, edge) + 3 * curve,
                           along * (float) curves - (float) curve);
}

static float
distance_to_segment (NornPoint point, NornPoint from, NornPoint to)
{
  float dx = to.x - from.x, dy = to.y - from.y;
  float along = CLAMP (
      ((point.x - from.x) * dx + (point.y - from.y) * dy) / MAX (dx * dx + dy * dy, 1e-6F), 0, 1);

  return hypotf (point.x - from.x - along * dx, point.y - from.y - along * dy);
}

static float
distance_to_edge (const NornLayout *layout, guint edge, NornPoint point)
{
  const NornPoint *points = norn_layout_route_points (layout, edge);
  float nearest = G_MAXFLOAT;

  for (guint i = 0; i + 3 < layout->routes[edge].n_points; i += 3)
    for (int segment = 0; segment < SEGMENTS_PER_CURVE; segment++)
      nearest = fminf (
          nearest, distance_to_segment (
                       point, norn_curve_point (points + i, (float) segment / SEGMENTS_PER_CURVE),
                       norn_curve_point (points + i, (float) (segment + 1) / SEGMENTS_PER_CURVE)));
  return nearest;
}

gboolean
norn_canvas_shows_edge (NornCanvas *self, guint edge)
{
  return !self->is_hidden[self->source->edge_look (self->source_data, edge).stroke];
}

/* The nearest within reach; one of the selected node's, which stand out, before any other. */
guint
norn_canvas_find_edge (NornCanvas *self, double x, double y)
{
  NornBox spot = box_around (self, x, y, EDGE_SLACK);
  float reach = (spot.right - spot.left) / 2, best = G_MAXFLOAT;
  guint found = NORN_CANVAS_NO_NODE;

  for (guint edge = 0; count_nodes (self) > 0 && edge < self->layout->graph->edges->len; edge++)
    if (norn_box_meets (&spot, &self->layout->routes[edge].bounds)
        && norn_canvas_shows_edge (self, edge))
      {
        const NornGraphEdge *ends = norn_graph_edge (self->layout->graph, edge);
        float distance = distance_to_edge (self->layout, edge, norn_box_centre (&spot));
        gboolean stands_out = ends->from == self->selected || ends->to == self->selected;
        float score = distance + (stands_out ? 0 : reach);

        if (distance <= reach && score < best
            && (stands_out || !self->layout->routes[edge].is_clutter))
          {
            best = score;
            found = edge;
          }
      }
  return found;
}

gboolean
norn_canvas_locate_handle (NornCanvas *self, guint node, NornPoint *out_point)
{
  if (!self->is_editable || node == NORN_CANVAS_NO_NODE || self->view.zoom < MIN_HANDLE_ZOOM
      || !self->source->node_look (self->source_data, node).can_link)
    return FALSE;
  *out_point = (NornPoint){ self->layout->boxes[node].right,
                            norn_box_centre (&self->layout->boxes[node]).y };
  return TRUE;
}

guint
norn_canvas_find_handle (NornCanvas *self, double x, double y)
{
  const guint owners[] = { self->hovered, self->selected, norn_canvas_find_node (self, x, y) };
  NornBox spot = box_around (self, x, y, NORN_HANDLE_RADIUS + NODE_SLACK);
  NornPoint at;

  for (guint i = 0; i < G_N_ELEMENTS (owners); i++)
    if (norn_canvas_locate_handle (self, owners[i], &at)
        && norn_box_meets (&spot, &(NornBox){ at.x, at.y, at.x, at.y }))
      return owners[i];
  return NORN_CANVAS_NO_NODE;
}

const NornFrame *
norn_canvas_find_frame (NornCanvas *self, double x, double y)
{
  NornBox spot = box_around (self, x, y, NODE_SLACK);

  for (guint i = self->frames->len; i-- > 0;)
    {
      const NornFrame *frame = &g_array_index (self->frames, NornFrame, i);
      NornBox title = frame->box;

      title.bottom = title.top + NORN_FRAME_TITLE;
      if (norn_box_meets (&spot, &title))
        return frame;
    }
  return NULL;
}

gboolean
norn_canvas_has_title_at (NornCanvas *self, double x, double y)
{
  return norn_canvas_find_frame (self, x, y) != NULL;
}
