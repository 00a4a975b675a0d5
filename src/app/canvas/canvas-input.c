/* The canvas's pointer, touch and keys. */
#include <math.h>

#include "app/canvas/canvas-private.h"

#define NODE_SLACK 3.0
#define EDGE_SLACK 4.0
#define SEGMENTS_PER_CURVE 12
#define DRAG_THRESHOLD 4.0
#define PAN_STEP 60.0
#define PIXELS_PER_NOTCH 20.0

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

static guint
find_node (NornCanvas *self, double x, double y)
{
  NornBox spot = box_around (self, x, y, NODE_SLACK);

  for (guint node = 0; node < count_nodes (self); node++)
    if (norn_box_meets (&spot, &self->layout->boxes[node]))
      return node;
  return NORN_CANVAS_NO_NODE;
}

static NornPoint
point_on_curve (const NornPoint *p, float t)
{
  float s = 1 - t, a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;

  return (NornPoint){ a * p[0].x + b * p[1].x + c * p[2].x + d * p[3].x,
                      a * p[0].y + b * p[1].y + c * p[2].y + d * p[3].y };
}

NornPoint
norn_canvas_point_on_edge (const NornLayout *layout, guint edge, float along)
{
  gsize curves = layout->routes[edge].n_points / 3;
  gsize curve = MIN ((gsize) (along * (float) curves), curves - 1);

  return point_on_curve (norn_layout_route_points (layout, edge) + 3 * curve,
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
                       point, point_on_curve (points + i, (float) segment / SEGMENTS_PER_CURVE),
                       point_on_curve (points + i, (float) (segment + 1) / SEGMENTS_PER_CURVE)));
  return nearest;
}

/* The nearest within reach; one of the selected node's, which stand out, before any other. */
static char *
describe_edge_at (NornCanvas *self, double x, double y)
{
  NornBox spot = box_around (self, x, y, EDGE_SLACK);
  float reach = (spot.right - spot.left) / 2, best = G_MAXFLOAT;
  guint found = G_MAXUINT;

  for (guint edge = 0; count_nodes (self) > 0 && edge < self->layout->graph->edges->len; edge++)
    if (norn_box_meets (&spot, &self->layout->routes[edge].bounds)
        && !self->is_hidden[self->source->edge_look (self->source_data, edge).stroke])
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
  return found != G_MAXUINT ? self->source->edge_text (self->source_data, found) : NULL;
}

static gboolean
on_query_tooltip (NornCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint node = by_keyboard ? self->selected : find_node (self, x, y);
  g_autofree char *text = NULL;

  if (node != NORN_CANVAS_NO_NODE)
    text = self->source->node_text (self->source_data, node, NORN_TEXT_DESCRIPTION);
  else if (!by_keyboard)
    text = describe_edge_at (self, x, y);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
hover (NornCanvas *self, guint node)
{
  if (node != self->hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = node;
}

static void
on_motion (NornCanvas *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  hover (self, find_node (self, x, y));
}

static void
on_leave (NornCanvas *self)
{
  hover (self, NORN_CANVAS_NO_NODE);
}

static void
select_node (NornCanvas *self, guint node)
{
  g_signal_emit_by_name (self, "node-selected", node);
}

static void
on_pressed (NornCanvas *self, int presses, double x, double y, GtkGesture *gesture)
{
  guint node = find_node (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (node == NORN_CANVAS_NO_NODE)
    return;
  if (gdk_event_triggers_context_menu (
          gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture))))
    {
      select_node (self, node);
      g_signal_emit_by_name (self, "menu-wanted", (int) x, (int) y);
    }
  else if (presses == 2 && node == self->selected)
    g_signal_emit_by_name (self, "node-activated", node);
}

static void
on_gesture_begin (NornCanvas *self)
{
  self->gesture_start = self->view;
  self->is_panning = FALSE;
}

static void
on_drag_update (NornCanvas *self, double dx, double dy)
{
  NornViewport start = self->gesture_start;

  self->is_panning |= hypot (dx, dy) > DRAG_THRESHOLD;
  if (!self->is_panning)
    return;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  norn_canvas_set_view (self, (NornViewport){ start.x - dx / self->view.zoom,
                                              start.y - dy / self->view.zoom, self->view.zoom });
}

/* A drag that went nowhere was a click. */
static void
on_drag_end (NornCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  if (!self->is_panning && gtk_gesture_drag_get_start_point (gesture, &x, &y))
    select_node (self, find_node (self, x, y));
}

static void
on_pinch (NornCanvas *self, double scale, GtkGesture *gesture)
{
  double x = self->pointer_x, y = self->pointer_y;

  self->is_panning = TRUE;
  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  norn_canvas_zoom_at (self, self->gesture_start.zoom * scale, x, y);
}

static void
pan (NornCanvas *self, double dx, double dy)
{
  norn_canvas_set_view (self,
                        (NornViewport){ self->view.x + dx / self->view.zoom,
                                        self->view.y + dy / self->view.zoom, self->view.zoom });
}

static gboolean
on_scroll (NornCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double step = is_wheel ? PAN_STEP : 1;

  if (modifiers & GDK_CONTROL_MASK)
    norn_canvas_zoom_at (self,
                         self->view.zoom
                             * pow (NORN_CANVAS_ZOOM_STEP, is_wheel ? -dy : -dy / PIXELS_PER_NOTCH),
                         self->pointer_x, self->pointer_y);
  else if (modifiers & GDK_SHIFT_MASK)
    pan (self, dy * step, dx * step);
  else
    pan (self, dx * step, dy * step);
  return GDK_EVENT_STOP;
}

/* The nearest node that way from the selected one, or else the nearest to the middle. */
static void
move_selection (NornCanvas *self, float dx, float dy)
{
  gboolean has_start = self->selected != NORN_CANVAS_NO_NODE;
  NornPoint from = has_start ? norn_box_centre (&self->layout->boxes[self->selected])
                             : (NornPoint){ (float) self->view.x, (float) self->view.y };
  guint best = NORN_CANVAS_NO_NODE;
  float best_cost = G_MAXFLOAT;

  for (guint node = 0; node < count_nodes (self); node++)
    {
      NornPoint to = norn_box_centre (&self->layout->boxes[node]);
      float ahead = (to.x - from.x) * dx + (to.y - from.y) * dy,
            aside = fabsf ((to.x - from.x) * dy - (to.y - from.y) * dx);
      /* Rows are near each other, so going sideways must prefer its own row strongly. */
      float cost = has_start ? ahead + aside * (dx != 0 ? 8 : 0.4F) : hypotf (ahead, aside);

      if ((!has_start || ahead > 1) && cost < best_cost)
        {
          best = node;
          best_cost = cost;
        }
    }
  if (best == NORN_CANVAS_NO_NODE)
    return;
  select_node (self, best);
  norn_canvas_reveal (self, self->selected, TRUE);
}

static gboolean
act_on_selection (NornCanvas *self, guint key, GdkModifierType modifiers)
{
  graphene_point_t centre;
  graphene_rect_t place;

  if (self->selected == NORN_CANVAS_NO_NODE)
    return FALSE;
  place = norn_canvas_locate (self, self->selected);
  graphene_rect_get_center (&place, &centre);
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    g_signal_emit_by_name (self, "node-activated", self->selected);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK)))
    g_signal_emit_by_name (self, "menu-wanted", (int) centre.x, (int) centre.y);
  else if (key == GDK_KEY_Escape)
    select_node (self, NORN_CANVAS_NO_NODE);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key_pressed (NornCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  float dx = (float) ((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
        dy = (float) ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));

  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  if ((dx != 0 || dy != 0) && (modifiers & GDK_SHIFT_MASK))
    pan (self, dx * PAN_STEP, dy * PAN_STEP);
  else if (dx != 0 || dy != 0)
    move_selection (self, dx, dy);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    norn_canvas_zoom (self, NORN_CANVAS_ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    norn_canvas_zoom (self, 1 / NORN_CANVAS_ZOOM_STEP);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    norn_canvas_fit (self);
  else
    return act_on_selection (self, key, modifiers);
  return GDK_EVENT_STOP;
}

void
norn_canvas_add_controllers (NornCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gpointer click =
      norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  gpointer drag = norn_add_controller (widget, gtk_gesture_drag_new (), "drag-begin",
                                       G_CALLBACK (on_gesture_begin));
  gpointer pinch =
      norn_add_controller (widget, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_gesture_begin));
  gpointer motion = norn_add_controller (widget, gtk_event_controller_motion_new (), "motion",
                                         G_CALLBACK (on_motion));

  gtk_gesture_single_set_button (click, 0);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  norn_add_controller (widget,
                       gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                       "scroll", G_CALLBACK (on_scroll));
  norn_add_controller (widget, gtk_event_controller_key_new (), "key-pressed",
                       G_CALLBACK (on_key_pressed));
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}
