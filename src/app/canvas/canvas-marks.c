/* What editing adds to the drawing: frames, handles, the selected edge, the band and sketches. */
#include <math.h>

#include "analysis/layout/board.h"
#include "app/canvas/canvas-private.h"

#define FRAME_CORNER 12.0
#define FRAME_TITLE_SCALE 1.25
#define SKETCH_CORNER 7.0

static void
use_colour (NornCanvas *self, cairo_t *cr, const char *name, float alpha)
{
  GdkRGBA colour = norn_fade (norn_theme_colour (GTK_WIDGET (self), name), alpha);

  gdk_cairo_set_source_rgba (cr, &colour);
}

static void
draw_pane (NornCanvas *self, cairo_t *cr, NornBox box, double corner, gboolean is_accented)
{
  const char *colour = is_accented ? "accent_color" : "view_fg_color";

  norn_trace_rounded (cr, box, MIN (corner, (box.right - box.left) / 2));
  use_colour (self, cr, colour, is_accented ? 0.08F : 0.035F);
  cairo_fill_preserve (cr);
  use_colour (self, cr, colour, is_accented ? 0.8F : 0.2F);
  cairo_set_line_width (cr, 1 / self->view.zoom);
  cairo_stroke (cr);
}

void
norn_canvas_paint_frames (NornCanvas *self, cairo_t *cr)
{
  gboolean is_whole = FALSE;
  const char *chosen = norn_canvas_get_chosen_group (self, &is_whole);

  for (guint i = 0; i < self->frames->len; i++)
    {
      const NornFrame *frame = &g_array_index (self->frames, NornFrame, i);
      NornBox box = frame->box;

      draw_pane (self, cr, box, FRAME_CORNER, is_whole && frame->title == chosen);
      cairo_save (cr);
      cairo_rectangle (cr, box.left, box.top, box.right - box.left - FRAME_CORNER / 2,
                       NORN_FRAME_TITLE);
      cairo_clip (cr);
      use_colour (self, cr, "view_fg_color", 0.75F);
      cairo_move_to (cr, box.left + FRAME_CORNER, box.top + FRAME_CORNER / 3);
      cairo_scale (cr, FRAME_TITLE_SCALE, FRAME_TITLE_SCALE);
      pango_cairo_show_layout (
          cr, norn_canvas_lay_out_text (self, frame->title, NULL, PANGO_WEIGHT_BOLD));
      cairo_restore (cr);
    }
}

/* A dot with an arrowhead, as large at every zoom. */
static void
draw_handle (NornCanvas *self, cairo_t *cr, guint node)
{
  NornPoint at;

  if (!norn_canvas_locate_handle (self, node, &at))
    return;
  cairo_save (cr);
  cairo_translate (cr, at.x, at.y);
  cairo_scale (cr, NORN_HANDLE_RADIUS / self->view.zoom, NORN_HANDLE_RADIUS / self->view.zoom);
  cairo_new_path (cr);
  cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  use_colour (self, cr, "accent_bg_color", 1);
  cairo_fill (cr);
  cairo_move_to (cr, -0.2, -0.45);
  cairo_line_to (cr, 0.3, 0);
  cairo_line_to (cr, -0.2, 0.45);
  use_colour (self, cr, "accent_fg_color", 1);
  cairo_set_line_width (cr, 0.24);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_selected_edge (NornCanvas *self, cairo_t *cr, guint edge)
{
  const NornPoint *points = norn_layout_route_points (self->layout, edge);
  guint count = self->layout->routes[edge].n_points;
  NornStroke stroke = self->source->edge_look (self->source_data, edge).stroke;
  GdkRGBA colour = norn_stroke_colour (GTK_WIDGET (self), stroke);

  cairo_move_to (cr, points[0].x, points[0].y);
  for (guint i = 1; i + 2 < count; i += 3)
    cairo_curve_to (cr, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y, points[i + 2].x,
                    points[i + 2].y);
  use_colour (self, cr, "accent_color", 0.35F);
  cairo_set_line_width (cr, 9 / MIN (self->view.zoom, 1));
  cairo_stroke (cr);
  gdk_cairo_set_source_rgba (cr, &colour);
  norn_stroke_draw (cr, stroke, points, count, 2);
}

static NornPoint
nearest_in (const NornBox *box, NornPoint point)
{
  return (NornPoint){ CLAMP (point.x, box->left, box->right),
                      CLAMP (point.y, box->top, box->bottom) };
}

static void
draw_link_sketch (NornCanvas *self, cairo_t *cr, NornSketch sketch)
{
  const NornBox *source = &self->layout->boxes[sketch.from];
  NornPoint from, to = sketch.centre;
  GdkRGBA colour = norn_stroke_colour (GTK_WIDGET (self), sketch.stroke);

  if (sketch.to < self->chosen->len)
    {
      NornBox target = norn_box_grow (&self->layout->boxes[sketch.to], 3);

      draw_pane (self, cr, target, SKETCH_CORNER + 3, TRUE);
      to = nearest_in (&target, norn_box_centre (source));
    }
  from = nearest_in (source, to);
  gdk_cairo_set_source_rgba (cr, &colour);
  norn_stroke_draw (cr, sketch.stroke, (NornPoint[]){ from, from, from, to }, 4, 2);
}

static void
draw_node_sketch (NornCanvas *self, cairo_t *cr, NornPoint centre)
{
  g_autoptr (NornGraph) sample = norn_graph_new (NORN_GRAPH_DOWNWARD);

  norn_canvas_add_node (sample, "", FALSE);
  draw_pane (self, cr, norn_box_around (centre, norn_graph_node (sample, 0)), SKETCH_CORNER, TRUE);
}

void
norn_canvas_paint_marks (NornCanvas *self, cairo_t *cr)
{
  NornPoint from = self->drag.from, to = self->drag.to;

  if (self->selected_edge != NORN_CANVAS_NO_NODE)
    draw_selected_edge (self, cr, self->selected_edge);
  if (self->is_dragging && self->drag.kind == NORN_DRAG_CHOOSES)
    draw_pane (
        self, cr,
        (NornBox){ MIN (from.x, to.x), MIN (from.y, to.y), MAX (from.x, to.x), MAX (from.y, to.y) },
        2, TRUE);
  if (self->sketch.kind == NORN_SKETCH_NODE)
    draw_node_sketch (self, cr, self->sketch.centre);
  else if (self->sketch.kind == NORN_SKETCH_LINK && self->sketch.from < self->chosen->len)
    draw_link_sketch (self, cr, self->sketch);
  else if (!self->is_dragging)
    {
      draw_handle (self, cr, self->hovered);
      if (self->selected_edge == NORN_CANVAS_NO_NODE)
        draw_handle (self, cr, self->selected);
    }
}
