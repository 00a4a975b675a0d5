/* The drags of an editable canvas: moving nodes, linking two, and choosing with a band. */
#include <math.h>

#include "analysis/layout/seats.h"
#include "app/canvas/canvas-private.h"

/* A node that is held lines up with any other that is within so many pixels of its row or column.
 */
#define SNAP_REACH 5.0

static void
show_layout (NornCanvas *self, NornLayout *layout)
{
  norn_layout_unref (self->layout);
  self->layout = layout;
  norn_canvas_measure_frames (self);
}

static void
begin_move (NornCanvas *self, guint node, const NornFrame *frame)
{
  NornDrag *drag = &self->drag;

  drag->kind = NORN_DRAG_MOVES;
  drag->layout = norn_layout_ref (self->layout);
  drag->node = node;
  if (frame == NULL && self->chosen->data[node] && self->selected_edge == NORN_CANVAS_NO_NODE)
    {
      drag->is_moved = g_memdup2 (self->chosen->data, self->chosen->len);
      return;
    }
  drag->is_moved = g_new0 (guint8, self->chosen->len);
  drag->is_moved[node] = TRUE;
  for (guint i = 0; frame != NULL && i < frame->nodes->len; i++)
    drag->is_moved[g_array_index (frame->nodes, guint, i)] = TRUE;
}

static NornPoint
snap (NornCanvas *self, NornPoint by)
{
  const NornDrag *drag = &self->drag;
  NornPoint held = norn_box_centre (&drag->layout->boxes[drag->node]), snapped = by;
  float reach = (float) (SNAP_REACH / self->view.zoom);
  NornPoint nearest = { reach, reach };

  for (guint node = 0; node < self->chosen->len; node++)
    {
      NornPoint other = norn_box_centre (&drag->layout->boxes[node]);
      NornPoint off = { fabsf (other.x - held.x - by.x), fabsf (other.y - held.y - by.y) };

      if (!drag->is_moved[node] && off.x < nearest.x)
        {
          nearest.x = off.x;
          snapped.x = other.x - held.x;
        }
      if (!drag->is_moved[node] && off.y < nearest.y)
        {
          nearest.y = off.y;
          snapped.y = other.y - held.y;
        }
    }
  return snapped;
}

static void
choose_in_band (NornCanvas *self)
{
  NornPoint from = self->drag.from, to = self->drag.to;
  NornBox band = { MIN (from.x, to.x), MIN (from.y, to.y), MAX (from.x, to.x), MAX (from.y, to.y) };

  self->selected_edge = NORN_CANVAS_NO_NODE;
  for (guint node = 0; node < self->chosen->len; node++)
    self->chosen->data[node] |= norn_box_meets (&band, &self->layout->boxes[node]);
  g_signal_emit_by_name (self, "choice-changed");
}

void
norn_canvas_begin_drag (NornCanvas *self, double x, double y, gboolean is_additive)
{
  guint handle = norn_canvas_find_handle (self, x, y), node = norn_canvas_find_node (self, x, y);
  const NornFrame *frame = norn_canvas_find_frame (self, x, y);
  NornPoint at = norn_canvas_to_layout (self, x, y);

  norn_canvas_call_off_drag (self);
  self->drag = (NornDrag){ NORN_DRAG_PANS, handle, at, at, .is_additive = is_additive };
  if (!self->is_editable || self->chosen->len == 0)
    return;
  if (handle != NORN_CANVAS_NO_NODE)
    self->drag.kind = NORN_DRAG_LINKS;
  else if (is_additive)
    self->drag.kind = NORN_DRAG_CHOOSES;
  /* An overview is all nodes, so there a drag pans unless it takes a chosen one. */
  else if (node != NORN_CANVAS_NO_NODE && (!self->layout->is_overview || self->chosen->data[node]))
    begin_move (self, node, NULL);
  else if (frame != NULL)
    begin_move (self, g_array_index (frame->nodes, guint, 0), frame);
}

void
norn_canvas_continue_drag (NornCanvas *self, double x, double y)
{
  NornDrag *drag = &self->drag;
  guint target = norn_canvas_find_node (self, x, y);

  drag->to = norn_canvas_to_layout (self, x, y);
  if (drag->kind == NORN_DRAG_MOVES)
    show_layout (self,
                 norn_layout_new_moved (drag->layout, drag->is_moved,
                                        snap (self, (NornPoint){ drag->to.x - drag->from.x,
                                                                 drag->to.y - drag->from.y })));
  else if (drag->kind == NORN_DRAG_LINKS)
    self->sketch = (NornSketch){
      NORN_SKETCH_LINK,
      drag->to,
      drag->node,
      target != NORN_CANVAS_NO_NODE && target != drag->node
              && self->source->node_look (self->source_data, target).can_link
          ? target
          : NORN_CANVAS_NO_NODE,
    };
  norn_canvas_repaint (self);
}

void
norn_canvas_finish_drag (NornCanvas *self)
{
  NornDragKind kind = self->drag.kind;
  NornSketch sketch = self->sketch;

  g_clear_pointer (&self->drag.layout, norn_layout_unref);
  norn_canvas_call_off_drag (self);
  if (kind == NORN_DRAG_MOVES)
    g_signal_emit_by_name (self, "moved", self->layout, FALSE);
  else if (kind == NORN_DRAG_CHOOSES)
    choose_in_band (self);
  else if (kind == NORN_DRAG_LINKS && sketch.kind == NORN_SKETCH_LINK
           && sketch.to != NORN_CANVAS_NO_NODE)
    g_signal_emit_by_name (self, "link-wanted", sketch.from, sketch.to);
}

void
norn_canvas_call_off_drag (NornCanvas *self)
{
  if (self->drag.layout != NULL)
    show_layout (self, g_steal_pointer (&self->drag.layout));
  g_clear_pointer (&self->drag.is_moved, g_free);
  if (self->drag.kind == NORN_DRAG_LINKS)
    self->sketch.kind = NORN_SKETCH_NOTHING;
  self->drag.kind = NORN_DRAG_IS_OFF;
  norn_canvas_repaint (self);
}
