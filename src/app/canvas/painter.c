/* Draws what is on screen, in as much detail as the zoom and the number of things allow. */
#include "app/canvas/painter.h"

#include <math.h>

#define MIN_LABEL_ZOOM 0.6
/* Unless it is an overview, which is far as soon as its titles cannot be read. */
#define MIN_SHAPE_ZOOM 0.25
/* Further away, the edges within a block only smudge it. */
#define MIN_OVERVIEW_EDGE_ZOOM 0.08
/* Badges, loops and rings reach this far from their node. */
#define NODE_MARGIN 16

/* With more loose edges on screen than this, they are a fog, and are left out. */
#define MAX_LOOSE_EDGES 400
/* A layer with more is drawn as hairlines. A focused node's edges are often long. */
#define MAX_STROKED_EDGES 450
#define MAX_STROKED_FOCUSED_EDGES 60
/* Of more, only every so many is drawn. */
#define MAX_FOCUSED_EDGES 600

typedef struct
{
  guint edge;
  NornLayer layer;
} DrawnEdge;

static NornEdgeLook
look_at_edge (const NornPainter *self, guint edge)
{
  return self->canvas->source->edge_look (self->canvas->source_data, edge);
}

static NornBox
to_layout (const NornPainter *self, cairo_rectangle_int_t part)
{
  double zoom = self->zoom * self->scale;
  NornBox box = { (float) ((self->left + part.x) / zoom), (float) ((self->top + part.y) / zoom),
                  (float) ((self->left + part.x + part.width) / zoom),
                  (float) ((self->top + part.y + part.height) / zoom) };

  return norn_box_grow (&box, (float) MAX (NODE_MARGIN, 5 / self->zoom));
}

static gboolean
is_focused (const NornPainter *self, guint edge)
{
  const NornGraphEdge *ends = norn_graph_edge (self->layout->graph, edge);

  return ends->from == self->focus || ends->to == self->focus;
}

/* Most edges of a large graph may be clutter, whose bounds would meet any view. */
static GArray *
list_drawn_edges (const NornPainter *self)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (DrawnEdge));

  for (guint edge = 0; edge < self->layout->graph->edges->len; edge++)
    {
      NornEdgeLook look = look_at_edge (self, edge);
      DrawnEdge drawn = { edge, NORN_LAYER_SKELETON };

      if (look.is_lit)
        drawn.layer = NORN_LAYER_LIT;
      else if (is_focused (self, edge))
        drawn.layer = NORN_LAYER_FOCUSED;
      else if (self->layout->routes[edge].is_clutter)
        continue;
      else if (norn_graph_edge (self->layout->graph, edge)->role == NORN_EDGE_LOOSE)
        drawn.layer = NORN_LAYER_LOOSE;
      if (!self->canvas->is_hidden[look.stroke])
        g_array_append_val (edges, drawn);
    }
  return edges;
}

static void
sort_edges (NornPainter *self)
{
  NornLayer first = self->layout->is_overview && self->zoom < MIN_OVERVIEW_EDGE_ZOOM
                        ? NORN_LAYER_FOCUSED
                        : NORN_LAYER_LOOSE;

  if (self->canvas->drawn_edges == NULL)
    self->canvas->drawn_edges = list_drawn_edges (self);
  for (NornLayer layer = 0; layer < NORN_N_LAYERS; layer++)
    g_array_set_size (self->layers[layer], 0);
  for (guint i = 0; i < self->canvas->drawn_edges->len; i++)
    {
      DrawnEdge drawn = g_array_index (self->canvas->drawn_edges, DrawnEdge, i);

      if (drawn.layer >= first
          && norn_box_meets (&self->visible, &self->layout->routes[drawn.edge].bounds))
        g_array_append_val (self->layers[drawn.layer], drawn.edge);
    }
}

static gboolean
is_stroked (const NornPainter *self, NornLayer layer)
{
  return !self->is_far
         && self->counts[layer]
                <= (layer == NORN_LAYER_FOCUSED ? MAX_STROKED_FOCUSED_EDGES : MAX_STROKED_EDGES);
}

static void
draw_layer (const NornPainter *self, NornLayer layer, float alpha)
{
  static const double widths[NORN_N_LAYERS] = { 1.1, 1.1, 1.4, 2.4 };
  const GArray *edges = self->layers[layer];
  guint stride = layer == NORN_LAYER_FOCUSED ? 1 + self->counts[layer] / MAX_FOCUSED_EDGES : 1;

  if (layer == NORN_LAYER_LOOSE && self->counts[layer] > MAX_LOOSE_EDGES)
    return;
  for (guint i = 0; i < edges->len; i++)
    {
      guint edge = g_array_index (edges, guint, i);
      NornEdgeLook look = look_at_edge (self, edge);
      GdkRGBA colour = norn_fade (
          look.is_lit ? self->palette.accent : self->palette.strokes[look.stroke], alpha);

      if (is_stroked (self, layer))
        {
          gdk_cairo_set_source_rgba (self->cr, &colour);
          norn_stroke_draw (self->cr, look.stroke, norn_layout_route_points (self->layout, edge),
                            self->layout->routes[edge].n_points,
                            MAX (widths[layer], 0.6 / self->zoom));
        }
      else if (edge % stride == 0)
        norn_painter_draw_hairline (self, edge, colour);
    }
}

/* The more there are of a kind, the more quietly they are drawn. */
static void
draw_edges (const NornPainter *self, NornLayer first, NornLayer last)
{
  float alphas[NORN_N_LAYERS] = {
    CLAMP (14.0F / (float) (self->counts[NORN_LAYER_LOOSE] + 1), 0.36F, 0.9F),
    CLAMP (600.0F / (float) (self->counts[NORN_LAYER_SKELETON] + 1), 0.14F, 0.6F),
    CLAMP (16.0F / (float) (self->counts[NORN_LAYER_FOCUSED] + 1), 0.4F, 1),
    0.9F,
  };

  for (NornLayer layer = first; layer <= last; layer++)
    draw_layer (
        self, layer,
        alphas[layer]
            * (layer < NORN_LAYER_FOCUSED && self->focus != NORN_CANVAS_NO_NODE ? 0.6F : 1));
}

static gboolean
meets_any (const NornBox *box, const NornBox *others, guint count)
{
  for (guint i = 0; i < count; i++)
    if (norn_box_meets (box, &others[i]))
      return TRUE;
  return FALSE;
}

static void
draw_label (const NornPainter *self, guint edge, GArray *taken, GdkRGBA colour)
{
  const char *text = look_at_edge (self, edge).label;
  NornPoint place = norn_canvas_point_on_edge (self->layout, edge, 0.35F);
  PangoLayout *layout;
  NornBox box;
  int width;

  if (text == NULL)
    return;
  layout = norn_canvas_lay_out_text (self->canvas, text, NULL, PANGO_WEIGHT_NORMAL);
  pango_layout_get_pixel_size (layout, &width, NULL);
  box = (NornBox){ place.x - (float) width / 2 - 2, place.y - 6, place.x + (float) width / 2 + 2,
                   place.y + 6 };
  if (meets_any (&box, (const NornBox *) taken->data, taken->len)
      || meets_any (&box, self->layout->boxes, self->layout->graph->nodes->len))
    return;
  g_array_append_val (taken, box);
  norn_painter_fill (self, box, 3, norn_fade (self->palette.paper, 0.9F));
  norn_painter_write (self, layout, box.left + 2, box, colour);
}

/* Those of the focused node have the first claim to the room. */
static void
draw_labels (const NornPainter *self)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (NornBox));

  for (NornLayer layer = NORN_LAYER_FOCUSED;
       layer >= NORN_LAYER_SKELETON && self->zoom >= MIN_LABEL_ZOOM; layer--)
    for (guint i = 0; i < self->layers[layer]->len; i++)
      draw_label (self, g_array_index (self->layers[layer], guint, i), taken,
                  norn_fade (self->palette.ink, layer == NORN_LAYER_FOCUSED ? 1 : 0.75F));
}

static void
draw_nodes (const NornPainter *self, void (*draw) (const NornPainter *self, guint node))
{
  for (guint node = 0; node < self->layout->graph->nodes->len; node++)
    if (norn_box_meets (&self->visible, &self->layout->boxes[node]))
      draw (self, node);
}

static void
draw_far (const NornPainter *self)
{
  draw_edges (self, NORN_LAYER_LOOSE, NORN_LAYER_SKELETON);
  draw_nodes (self, norn_painter_draw_speck);
  draw_edges (self, NORN_LAYER_FOCUSED, NORN_LAYER_LIT);
  norn_painter_draw_rings (self);
}

static void
draw_near (const NornPainter *self)
{
  draw_edges (self, NORN_LAYER_LOOSE, NORN_LAYER_LIT);
  draw_labels (self);
  norn_painter_draw_rings (self);
  draw_nodes (self, norn_painter_draw_node);
  /* Again, faintly, so that an edge does not seem to end at a node that it passes behind. */
  if (is_stroked (self, NORN_LAYER_FOCUSED))
    draw_layer (self, NORN_LAYER_FOCUSED, 0.14F);
}

NornPalette
norn_palette_of (GtkWidget *widget)
{
  NornPalette palette = {
    norn_theme_colour (widget, "view_bg_color"),   norn_theme_colour (widget, "view_fg_color"),
    norn_theme_colour (widget, "accent_color"),    norn_theme_colour (widget, "accent_bg_color"),
    norn_theme_colour (widget, "accent_fg_color"),
  };

  for (NornStroke stroke = 0; stroke < NORN_N_STROKES; stroke++)
    palette.strokes[stroke] = norn_stroke_colour (widget, stroke);
  return palette;
}

void
norn_painter_init (NornPainter *self, NornCanvas *canvas)
{
  *self = (NornPainter){
    canvas,
    canvas->layout,
    norn_palette_of (GTK_WIDGET (canvas)),
    canvas->view.zoom,
    gtk_widget_get_scale_factor (GTK_WIDGET (canvas)),
    .focus = canvas->hovered != NORN_CANVAS_NO_NODE ? canvas->hovered : canvas->selected,
    .is_far =
        canvas->view.zoom < (canvas->layout->is_overview ? NORN_MIN_TEXT_ZOOM : MIN_SHAPE_ZOOM),
  };
  norn_painter_pan (self);
  self->visible = to_layout (self, (cairo_rectangle_int_t){ 0, 0, canvas->width * self->scale,
                                                            canvas->height * self->scale });
  for (NornLayer layer = 0; layer < NORN_N_LAYERS; layer++)
    self->layers[layer] = g_array_new (FALSE, FALSE, sizeof (guint));
  sort_edges (self);
  for (NornLayer layer = 0; layer < NORN_N_LAYERS; layer++)
    self->things += self->counts[layer] = self->layers[layer]->len;
  for (guint node = 0; node < self->layout->graph->nodes->len; node++)
    self->things += norn_box_meets (&self->visible, &self->layout->boxes[node]);
}

void
norn_painter_clear (NornPainter *self)
{
  for (NornLayer layer = 0; layer < NORN_N_LAYERS; layer++)
    g_array_unref (self->layers[layer]);
  g_clear_pointer (&self->landmarks, g_array_unref);
}

void
norn_painter_pan (NornPainter *self)
{
  const NornCanvas *canvas = self->canvas;

  self->left = (int) lround ((canvas->view.x * self->zoom - canvas->width / 2.0) * self->scale);
  self->top = (int) lround ((canvas->view.y * self->zoom - canvas->height / 2.0) * self->scale);
}

void
norn_painter_paint (NornPainter *self, cairo_surface_t *image, cairo_rectangle_int_t part)
{
  NornBox visible = to_layout (self, part);

  self->raster = (NornRaster){ (guint32 *) cairo_image_surface_get_data (image),
                               cairo_image_surface_get_width (image), part };
  if (visible.left != self->visible.left || visible.top != self->visible.top
      || visible.right != self->visible.right || visible.bottom != self->visible.bottom)
    {
      self->visible = visible;
      sort_edges (self);
    }
  /* Cairo draws into an image at once and keeps no copy, so it and the raster may take turns. */
  self->cr = cairo_create (image);
  gdk_cairo_rectangle (self->cr, &part);
  cairo_clip (self->cr);
  gdk_cairo_set_source_rgba (self->cr, &self->palette.paper);
  cairo_paint (self->cr);
  cairo_translate (self->cr, -self->left, -self->top);
  cairo_scale (self->cr, self->zoom * self->scale, self->zoom * self->scale);

  norn_canvas_paint_frames (self->canvas, self->cr);
  (self->is_far ? draw_far : draw_near) (self);
  if (self->zoom < NORN_MIN_TEXT_ZOOM)
    norn_painter_draw_landmarks (self);
  norn_canvas_paint_marks (self->canvas, self->cr);
  g_clear_pointer (&self->cr, cairo_destroy);
}
