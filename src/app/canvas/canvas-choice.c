/* What is chosen on an editable canvas, and its frames. */
#include <string.h>

#include "analysis/layout/board.h"
#include "app/canvas/canvas-private.h"

#define NUDGE 12.0F

static NornFrame *
frame_at (NornCanvas *self, guint index)
{
  return &g_array_index (self->frames, NornFrame, index);
}

static void
tell_of_choice (NornCanvas *self)
{
  norn_canvas_update (self);
  g_signal_emit_by_name (self, "choice-changed");
}

static void
select_alone (NornCanvas *self, guint node)
{
  norn_canvas_clear_choice (self);
  g_signal_emit_by_name (self, "node-selected", node);
  if (self->selected < self->chosen->len)
    self->chosen->data[self->selected] = TRUE;
}

static void
choose_frame (NornCanvas *self, const NornFrame *frame, gboolean is_additive)
{
  g_autoptr (GArray) nodes = g_array_copy (frame->nodes);

  if (!is_additive)
    select_alone (self, NORN_CANVAS_NO_NODE);
  for (guint i = 0; i < nodes->len && g_array_index (nodes, guint, i) < self->chosen->len; i++)
    self->chosen->data[g_array_index (nodes, guint, i)] = TRUE;
}

static gboolean
nudge (NornCanvas *self, NornPoint by)
{
  g_autoptr (GArray) nodes = norn_canvas_list_chosen (self);
  g_autoptr (NornLayout) layout = NULL;

  if (nodes->len == 0)
    return FALSE;
  layout = norn_layout_new_moved (self->layout, self->chosen->data, by);
  g_signal_emit_by_name (self, "moved", layout, TRUE);
  norn_canvas_reveal (self, g_array_index (nodes, guint, 0), FALSE);
  return TRUE;
}

/* The rest of the selected node's group, and then all. */
static void
choose_more (NornCanvas *self)
{
  gboolean is_whole = FALSE;
  const char *group = norn_canvas_get_chosen_group (self, &is_whole);

  self->selected_edge = NORN_CANVAS_NO_NODE;
  for (guint i = 0; i < self->frames->len; i++)
    if (frame_at (self, i)->title == group && !is_whole)
      {
        choose_frame (self, frame_at (self, i), TRUE);
        return;
      }
  for (guint node = 0; node < self->chosen->len; node++)
    self->chosen->data[node] = TRUE;
}

void
norn_canvas_make_editable (NornCanvas *self)
{
  self->is_editable = TRUE;
}

void
norn_canvas_measure_frames (NornCanvas *self)
{
  if (self->layout != NULL)
    self->bounds = self->layout->bounds;
  for (guint i = 0; self->layout != NULL && i < self->frames->len; i++)
    {
      NornFrame *frame = frame_at (self, i);
      NornBox box = NORN_NO_BOX;

      for (guint member = 0; member < frame->nodes->len; member++)
        norn_box_include (&box, self->layout->boxes[g_array_index (frame->nodes, guint, member)]);
      frame->box = norn_box_grow (&box, NORN_FRAME_MARGIN);
      frame->box.top -= NORN_FRAME_TITLE;
      norn_box_include (&self->bounds, frame->box);
    }
}

void
norn_canvas_set_groups (NornCanvas *self, const GPtrArray *groups)
{
  g_autoptr (GHashTable) members = g_hash_table_new (g_str_hash, g_str_equal);

  g_array_set_size (self->frames, 0);
  for (guint node = 0; node < MIN (groups->len, self->chosen->len); node++)
    {
      const char *title = g_ptr_array_index (groups, node);

      if (title != NULL && !g_hash_table_contains (members, title))
        {
          NornFrame frame = { g_strdup (title), g_array_new (FALSE, FALSE, sizeof (guint)) };

          g_array_append_val (self->frames, frame);
          g_hash_table_insert (members, frame.title, frame.nodes);
        }
      if (title != NULL)
        g_array_append_val (g_hash_table_lookup (members, title), node);
    }
  norn_canvas_measure_frames (self);
  norn_canvas_repaint (self);
}

void
norn_canvas_set_sketch (NornCanvas *self, NornSketch sketch)
{
  self->sketch = sketch;
  norn_canvas_repaint (self);
}

void
norn_canvas_clear_choice (NornCanvas *self)
{
  g_byte_array_set_size (self->chosen, self->layout != NULL ? self->layout->graph->nodes->len : 0);
  if (self->chosen->len > 0)
    memset (self->chosen->data, 0, self->chosen->len);
  self->selected_edge = NORN_CANVAS_NO_NODE;
}

void
norn_canvas_choose_at (NornCanvas *self, double x, double y, gboolean is_additive)
{
  guint handle = norn_canvas_find_handle (self, x, y);
  guint node = handle != NORN_CANVAS_NO_NODE ? handle : norn_canvas_find_node (self, x, y);
  guint edge = norn_canvas_find_edge (self, x, y);
  const NornFrame *frame = norn_canvas_find_frame (self, x, y);

  if (!self->is_editable || (node != NORN_CANVAS_NO_NODE && !is_additive))
    select_alone (self, node);
  else if (node != NORN_CANVAS_NO_NODE)
    {
      self->selected_edge = NORN_CANVAS_NO_NODE;
      self->chosen->data[node] = !self->chosen->data[node];
      if (node == self->selected)
        g_signal_emit_by_name (self, "node-selected", NORN_CANVAS_NO_NODE);
    }
  else if (edge != NORN_CANVAS_NO_NODE)
    self->selected_edge = edge;
  else if (frame != NULL)
    choose_frame (self, frame, is_additive);
  else if (!is_additive)
    select_alone (self, NORN_CANVAS_NO_NODE);
  tell_of_choice (self);
}

gboolean
norn_canvas_edit_by_key (NornCanvas *self, guint key, GdkModifierType modifiers)
{
  NornPoint by = { NUDGE * (float) ((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
                   NUDGE * (float) ((key == GDK_KEY_Down) - (key == GDK_KEY_Up)) };

  if (self->is_dragging && key == GDK_KEY_Escape)
    norn_canvas_call_off_drag (self);
  else if ((by.x != 0 || by.y != 0) && (modifiers & GDK_SHIFT_MASK))
    return nudge (self, by);
  else if (gdk_keyval_to_lower (key) == GDK_KEY_a && (modifiers & GDK_CONTROL_MASK))
    choose_more (self);
  else if (key == GDK_KEY_Escape && self->selected_edge != NORN_CANVAS_NO_NODE)
    self->selected_edge = NORN_CANVAS_NO_NODE;
  else if (key == GDK_KEY_Escape)
    select_alone (self, NORN_CANVAS_NO_NODE);
  else
    return FALSE;
  tell_of_choice (self);
  return TRUE;
}

GArray *
norn_canvas_list_chosen (NornCanvas *self)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint node = 0; node < self->chosen->len; node++)
    if (self->chosen->data[node] && self->selected_edge == NORN_CANVAS_NO_NODE)
      g_array_append_val (nodes, node);
  return nodes;
}

guint
norn_canvas_get_selected_edge (NornCanvas *self)
{
  return self->selected_edge;
}

const char *
norn_canvas_get_chosen_group (NornCanvas *self, gboolean *out_is_whole)
{
  g_autoptr (GArray) nodes = norn_canvas_list_chosen (self);

  for (guint i = 0; i < self->frames->len && nodes->len > 0; i++)
    {
      const NornFrame *frame = frame_at (self, i);
      guint inside = 0;

      for (guint member = 0; member < frame->nodes->len; member++)
        inside += self->chosen->data[g_array_index (frame->nodes, guint, member)];
      if (inside < nodes->len)
        continue;
      if (out_is_whole != NULL)
        *out_is_whole = inside == frame->nodes->len;
      return frame->title;
    }
  return NULL;
}

void
norn_canvas_step_to_edge (NornCanvas *self, gboolean is_forward)
{
  guint count = self->selected != NORN_CANVAS_NO_NODE ? self->layout->graph->edges->len : 0;
  guint edge = self->selected_edge != NORN_CANVAS_NO_NODE ? self->selected_edge
               : is_forward                               ? count - 1
                                                          : 0;

  for (guint tried = 0; tried < count; tried++)
    {
      const NornGraphEdge *ends;

      edge = (edge + (is_forward ? 1 : count - 1)) % count;
      ends = norn_graph_edge (self->layout->graph, edge);
      if ((ends->from == self->selected || ends->to == self->selected)
          && norn_canvas_shows_edge (self, edge))
        {
          self->selected_edge = edge;
          tell_of_choice (self);
          return;
        }
    }
}

graphene_point_t
norn_canvas_locate_choice (NornCanvas *self)
{
  g_autoptr (GArray) nodes = norn_canvas_list_chosen (self);
  NornPoint origin = norn_canvas_to_layout (self, 0, 0);
  NornPoint at = { (float) self->view.x, (float) self->view.y };

  if (self->selected_edge != NORN_CANVAS_NO_NODE)
    at = norn_canvas_point_on_edge (self->layout, self->selected_edge, 0.5F);
  else if (self->selected != NORN_CANVAS_NO_NODE)
    at = norn_box_centre (&self->layout->boxes[self->selected]);
  else if (nodes->len > 0)
    at = norn_box_centre (&self->layout->boxes[g_array_index (nodes, guint, 0)]);
  return GRAPHENE_POINT_INIT (CLAMP ((at.x - origin.x) * self->view.zoom, 0, self->width),
                              CLAMP ((at.y - origin.y) * self->view.zoom, 0, self->height));
}
