/* The canvas's pointer, touch and keys. */
#include <glib/gi18n.h>
#include <math.h>

#include "app/canvas/canvas-private.h"

#define DRAG_THRESHOLD 4.0
#define PAN_STEP 60.0
#define PIXELS_PER_NOTCH 20.0

static gboolean
on_query_tooltip (NornCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint node = by_keyboard ? self->selected : norn_canvas_find_node (self, x, y);
  guint edge = by_keyboard ? self->selected_edge : norn_canvas_find_edge (self, x, y);
  g_autofree char *text = NULL;

  if (self->is_dragging)
    return FALSE;
  if (!by_keyboard && norn_canvas_find_handle (self, x, y) != NORN_CANVAS_NO_NODE)
    text = g_strdup (_ ("Drag to Another Event to Link Them"));
  else if (edge != NORN_CANVAS_NO_NODE && (by_keyboard || node == NORN_CANVAS_NO_NODE))
    text = self->source->edge_text (self->source_data, edge);
  else if (node != NORN_CANVAS_NO_NODE)
    text = self->source->node_text (self->source_data, node, NORN_TEXT_DESCRIPTION);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
hover (NornCanvas *self, guint node)
{
  if (node != self->hovered)
    norn_canvas_repaint (self);
  self->hovered = node;
}

static void
on_motion (NornCanvas *self, double x, double y)
{
  guint handle = self->is_dragging ? NORN_CANVAS_NO_NODE : norn_canvas_find_handle (self, x, y);

  self->pointer_x = x;
  self->pointer_y = y;
  if (self->is_dragging && self->drag.kind == NORN_DRAG_PANS)
    return;
  hover (self, handle != NORN_CANVAS_NO_NODE ? handle : norn_canvas_find_node (self, x, y));
  if (!self->is_dragging)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                     handle != NORN_CANVAS_NO_NODE                 ? "crosshair"
                                     : norn_canvas_find_frame (self, x, y) != NULL ? "grab"
                                                                                   : NULL);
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

static gboolean
is_additive (gpointer gesture)
{
  return (gtk_event_controller_get_current_event_state (gesture)
          & (GDK_SHIFT_MASK | GDK_CONTROL_MASK))
         != 0;
}

static void
on_pressed (NornCanvas *self, int presses, double x, double y, GtkGesture *gesture)
{
  guint node = norn_canvas_find_node (self, x, y);
  gboolean is_on_node = node != NORN_CANVAS_NO_NODE;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (!is_on_node && !self->is_editable)
    return;
  if (gdk_event_triggers_context_menu (
          gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture))))
    {
      if (is_on_node && self->chosen->data[node] && self->selected_edge == NORN_CANVAS_NO_NODE)
        select_node (self, node);
      else
        norn_canvas_choose_at (self, x, y, FALSE);
      g_signal_emit_by_name (self, "menu-wanted", (int) x, (int) y);
    }
  else if (presses == 2 && is_on_node && node == self->selected && !is_additive (gesture))
    g_signal_emit_by_name (self, "node-activated", node);
}

/* A popover that opened on the press would not let the drag end. */
static void
on_released (NornCanvas *self, int presses, double x, double y, GtkGesture *gesture)
{
  if (presses == 2 && self->is_editable && !is_additive (gesture)
      && gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_PRIMARY
      && norn_canvas_find_node (self, x, y) == NORN_CANVAS_NO_NODE
      && norn_canvas_find_handle (self, x, y) == NORN_CANVAS_NO_NODE)
    g_signal_emit_by_name (self, "activated", (int) x, (int) y);
}

static void
on_pinch_begin (NornCanvas *self)
{
  norn_canvas_call_off_drag (self);
  self->gesture_start = self->view;
  self->is_dragging = gtk_gesture_is_active (self->dragger);
}

static void
on_drag_begin (NornCanvas *self, double x, double y, GtkGesture *gesture)
{
  self->gesture_start = self->view;
  self->is_dragging = FALSE;
  norn_canvas_begin_drag (self, x, y, is_additive (gesture));
}

static void
on_drag_update (NornCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  NornViewport start = self->gesture_start;
  double x, y;

  self->is_dragging |= hypot (dx, dy) > DRAG_THRESHOLD;
  if (!self->is_dragging || self->drag.kind == NORN_DRAG_IS_OFF)
    return;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   self->drag.kind <= NORN_DRAG_MOVES ? "grabbing" : "crosshair");
  if (self->drag.kind == NORN_DRAG_PANS)
    norn_canvas_set_view (self, (NornViewport){ start.x - dx / self->view.zoom,
                                                start.y - dy / self->view.zoom, self->view.zoom });
  else if (gtk_gesture_drag_get_start_point (gesture, &x, &y))
    norn_canvas_continue_drag (self, x + dx, y + dy);
}

/* A drag that went nowhere was a click. */
static void
on_drag_end (NornCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  gboolean is_click = !self->is_dragging;
  double x, y;

  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  self->is_dragging = FALSE;
  (is_click ? norn_canvas_call_off_drag : norn_canvas_finish_drag) (self);
  self->drag.kind = NORN_DRAG_PANS;
  if (is_click && gtk_gesture_drag_get_start_point (gesture, &x, &y))
    norn_canvas_choose_at (self, x, y, self->drag.is_additive);
}

static void
on_pinch (NornCanvas *self, double scale, GtkGesture *gesture)
{
  double x = self->pointer_x, y = self->pointer_y;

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
move_selection (NornCanvas *self, float dx, float dy, gboolean extends)
{
  gboolean has_start = self->selected != NORN_CANVAS_NO_NODE;
  NornPoint from = has_start ? norn_box_centre (&self->layout->boxes[self->selected])
                             : (NornPoint){ (float) self->view.x, (float) self->view.y };
  guint best = NORN_CANVAS_NO_NODE;
  float best_cost = G_MAXFLOAT;

  for (guint node = 0; node < self->chosen->len; node++)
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
  if (extends)
    self->chosen->data[best] = TRUE;
  else
    norn_canvas_clear_choice (self);
  select_node (self, best);
  g_signal_emit_by_name (self, "choice-changed");
  norn_canvas_reveal (self, self->selected, TRUE);
}

static gboolean
act_on_selection (NornCanvas *self, guint key, GdkModifierType modifiers)
{
  graphene_point_t centre = norn_canvas_locate_choice (self);
  gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (self->selected == NORN_CANVAS_NO_NODE && !self->is_editable)
    return FALSE;
  if (is_enter && self->selected_edge != NORN_CANVAS_NO_NODE)
    g_signal_emit_by_name (self, "activated", (int) centre.x, (int) centre.y);
  else if (is_enter && self->selected != NORN_CANVAS_NO_NODE)
    g_signal_emit_by_name (self, "node-activated", self->selected);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK)))
    g_signal_emit_by_name (self, "menu-wanted", (int) centre.x, (int) centre.y);
  else if (key == GDK_KEY_Escape && self->selected != NORN_CANVAS_NO_NODE)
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
  if (self->is_editable && norn_canvas_edit_by_key (self, key, modifiers))
    return GDK_EVENT_STOP;
  if ((dx != 0 || dy != 0) && (modifiers & GDK_SHIFT_MASK))
    pan (self, dx * PAN_STEP, dy * PAN_STEP);
  else if (dx != 0 || dy != 0)
    move_selection (self, dx, dy, self->is_editable && (modifiers & GDK_CONTROL_MASK));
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
                                       G_CALLBACK (on_drag_begin));
  gpointer pinch =
      norn_add_controller (widget, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begin));
  gpointer motion = norn_add_controller (widget, gtk_event_controller_motion_new (), "motion",
                                         G_CALLBACK (on_motion));

  self->dragger = drag;
  gtk_gesture_single_set_button (click, 0);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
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
