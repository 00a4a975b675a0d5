/* Draws what is on screen, in as much detail as the zoom and the number of things allow.
 *
 * Edges come in layers. Those that rank the graph are its skeleton; loose ones are many, and stay
 * faint. When a node is hovered or selected, its own edges come forward and all others step back.
 */
#include <math.h>

#include "app/canvas/canvas-private.h"

#define TITLE_SIZE 13.0
#define BADGE_SIZE 11.0
#define TEXT_INSET 4
#define CORNER 7.0
#define SUBTITLE_HEIGHT 20
#define POINT_DEPTH 9.0F
#define LOOP_WIDTH 14.0F
#define LOOP_HEIGHT 14.0F
#define MIN_TEXT_ZOOM 0.28
#define MIN_LABEL_ZOOM 0.6
#define MIN_SHAPE_ZOOM 0.12
#define MAX_KEPT_TEXTS 2000

/* A layer with more edges on screen than this is a fog, and slow, so it is left out. */
#define MAX_LOOSE_EDGES 400
#define MAX_LAYER_EDGES 700

typedef enum
{
  LOOSE,
  SKELETON,
  FOCUSED,
  LIT,
  N_LAYERS
} Layer;

typedef struct
{
  NornCanvas *canvas;
  const NornLayout *layout;
  cairo_t *cr;
  NornBox visible;
  double zoom;
  guint focus;
  GdkRGBA paper, ink, accent, accent_fill, on_accent, strokes[NORN_N_STROKES];
  GArray *layers[N_LAYERS]; /* the edges on screen */
} Painter;

static GdkRGBA
mix (GdkRGBA under, GdkRGBA over, float amount)
{
  amount *= over.alpha;
  return (GdkRGBA){ under.red + (over.red - under.red) * amount,
                    under.green + (over.green - under.green) * amount,
                    under.blue + (over.blue - under.blue) * amount, 1 };
}

static void
use_colour (const Painter *self, GdkRGBA colour)
{
  gdk_cairo_set_source_rgba (self->cr, &colour);
}

static Layer
find_layer (const Painter *self, guint edge, NornEdgeLook look)
{
  const NornGraphEdge *ends = norn_graph_edge (self->layout->graph, edge);

  if (look.is_lit)
    return LIT;
  if (ends->from == self->focus || ends->to == self->focus)
    return FOCUSED;
  return ends->role == NORN_EDGE_LOOSE ? LOOSE : SKELETON;
}

static void
draw_layer (const Painter *self, Layer layer, float alpha)
{
  static const double widths[N_LAYERS] = { 1.1, 1.1, 1.4, 2.4 };
  const GArray *edges = self->layers[layer];

  if (edges->len > (layer == LOOSE ? MAX_LOOSE_EDGES : MAX_LAYER_EDGES))
    return;
  for (guint i = 0; i < edges->len; i++)
    {
      guint edge = g_array_index (edges, guint, i);
      NornEdgeLook look = self->canvas->source->edge_look (self->canvas->source_data, edge);

      use_colour (self, norn_fade (look.is_lit ? self->accent : self->strokes[look.stroke], alpha));
      norn_stroke_draw (self->cr, look.stroke, norn_layout_route_points (self->layout, edge),
                        self->layout->routes[edge].n_points, MAX (widths[layer], 0.6 / self->zoom));
    }
}

static void
sort_edges (const Painter *self)
{
  for (guint edge = 0; edge < self->layout->graph->edges->len; edge++)
    if (norn_box_meets (&self->visible, &self->layout->routes[edge].bounds))
      {
        NornEdgeLook look = self->canvas->source->edge_look (self->canvas->source_data, edge);
        Layer layer = find_layer (self, edge, look);

        if (!self->canvas->is_hidden[look.stroke]
            && (layer != LOOSE || !self->layout->routes[edge].is_clutter))
          g_array_append_val (self->layers[layer], edge);
      }
}

static void
draw_edges (const Painter *self)
{
  /* The more there are of a kind, the more quietly they are drawn. */
  float alphas[N_LAYERS] = { CLAMP (14.0F / (float) (self->layers[LOOSE]->len + 1), 0.36F, 0.9F),
                             0.6F,
                             CLAMP (16.0F / (float) (self->layers[FOCUSED]->len + 1), 0.4F, 1),
                             0.9F };

  for (Layer layer = 0; layer < N_LAYERS; layer++)
    draw_layer (self, layer,
                alphas[layer] * (layer < FOCUSED && self->focus != NORN_CANVAS_NO_NODE ? 0.6F : 1));
}

/* Unhinted, so that text keeps its line breaks at every zoom. */
static PangoContext *
make_fonts (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_create_pango_context (widget);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

static PangoLayout *
new_text (PangoContext *fonts, const char *text, double size, PangoWeight weight)
{
  PangoLayout *layout = pango_layout_new (fonts);
  PangoFontDescription *font = pango_font_description_new ();

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font, weight);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static PangoContext *
get_fonts (NornCanvas *canvas)
{
  if (canvas->fonts == NULL)
    canvas->fonts = make_fonts (GTK_WIDGET (canvas));
  return canvas->fonts;
}

PangoLayout *
norn_canvas_lay_out_text (NornCanvas *self, const char *whole, const NornBox *box,
                          PangoWeight weight)
{
  g_autofree char *text = norn_shorten (whole);
  g_autofree char *key = g_strdup_printf (
      "%d %d %s", weight, box != NULL ? (int) lroundf (box->right - box->left) : 0, text);
  PangoLayout *layout = g_hash_table_lookup (self->texts, key);

  if (layout != NULL)
    return layout;
  if (g_hash_table_size (self->texts) > MAX_KEPT_TEXTS)
    g_hash_table_remove_all (self->texts);

  layout = new_text (get_fonts (self), text, box != NULL ? TITLE_SIZE : BADGE_SIZE, weight);
  if (box != NULL)
    {
      pango_layout_set_width (layout,
                              pango_units_from_double (box->right - box->left - 2 * TEXT_INSET));
      pango_layout_set_height (layout, pango_units_from_double (box->bottom - box->top - 2));
      pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
      pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
    }
  g_hash_table_insert (self->texts, g_steal_pointer (&key), layout);
  return layout;
}

void
norn_trace_rounded (cairo_t *cr, NornBox box, double radius)
{
  radius = MIN (radius, (box.bottom - box.top) / 2);
  cairo_new_path (cr);
  cairo_arc (cr, box.right - radius, box.top + radius, radius, -G_PI / 2, 0);
  cairo_arc (cr, box.right - radius, box.bottom - radius, radius, 0, G_PI / 2);
  cairo_arc (cr, box.left + radius, box.bottom - radius, radius, G_PI / 2, G_PI);
  cairo_arc (cr, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI / 2);
  cairo_close_path (cr);
}

static void
trace_pointed (cairo_t *cr, NornBox box, float corners_inset, float middle_inset)
{
  float middle = norn_box_centre (&box).y;

  cairo_new_path (cr);
  cairo_move_to (cr, box.left + corners_inset, box.top);
  cairo_line_to (cr, box.right - corners_inset, box.top);
  cairo_line_to (cr, box.right - middle_inset, middle);
  cairo_line_to (cr, box.right - corners_inset, box.bottom);
  cairo_line_to (cr, box.left + corners_inset, box.bottom);
  cairo_line_to (cr, box.left + middle_inset, middle);
  cairo_close_path (cr);
}

static void
outline (const Painter *self, NornBox box, double radius, GdkRGBA colour, double width)
{
  norn_trace_rounded (self->cr, box, radius);
  use_colour (self, colour);
  cairo_set_line_width (self->cr, width);
  cairo_stroke (self->cr);
}

static void
fill (const Painter *self, NornBox box, double radius, GdkRGBA colour)
{
  norn_trace_rounded (self->cr, box, radius);
  use_colour (self, colour);
  cairo_fill (self->cr);
}

static void
write_centred (const Painter *self, PangoLayout *layout, float left, NornBox box, GdkRGBA colour)
{
  int height;

  pango_layout_get_size (layout, NULL, &height);
  cairo_move_to (self->cr, left, norn_box_centre (&box).y - pango_units_to_double (height) / 2);
  use_colour (self, colour);
  pango_cairo_show_layout (self->cr, layout);
}

/* It ends by `limit`. Returns where another may end. */
static float
draw_badge (const Painter *self, guint node, NornNodeText side, float limit)
{
  g_autofree char *text = self->canvas->source->node_text (self->canvas->source_data, node, side);
  const NornBox *owner = &self->layout->boxes[node];
  gboolean is_left = side == NORN_TEXT_LEFT_BADGE;
  PangoLayout *layout;
  NornBox box;
  int width;

  if (text == NULL)
    return limit;
  layout = norn_canvas_lay_out_text (self->canvas, text, NULL, PANGO_WEIGHT_BOLD);
  pango_layout_get_pixel_size (layout, &width, NULL);
  box.left = MIN (is_left ? owner->left - 2 : G_MAXFLOAT, limit - (float) width - 10);
  box = (NornBox){ box.left, owner->top - 11, box.left + (float) width + 10, owner->top + 4 };
  fill (self, norn_box_grow (&box, 1), 8, self->paper);
  fill (self, box, 8, is_left ? self->accent_fill : mix (self->paper, self->ink, 1));
  write_centred (self, layout, box.left + 5, box, is_left ? self->on_accent : self->paper);
  return box.left - 2;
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
draw_label (const Painter *self, guint edge, GArray *taken, GdkRGBA colour)
{
  const char *text = self->canvas->source->edge_look (self->canvas->source_data, edge).label;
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
  fill (self, box, 3, norn_fade (self->paper, 0.9F));
  write_centred (self, layout, box.left + 2, box, colour);
}

/* Those of the focused node have the first claim to the room. */
static void
draw_labels (const Painter *self)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (NornBox));

  for (Layer layer = FOCUSED; layer >= SKELETON && self->zoom >= MIN_LABEL_ZOOM; layer--)
    for (guint i = 0; i < self->layers[layer]->len; i++)
      draw_label (self, g_array_index (self->layers[layer], guint, i), taken,
                  norn_fade (self->ink, layer == FOCUSED ? 1 : 0.75F));
}

static GdkRGBA
node_colour (const Painter *self, NornNodeLook look)
{
  GdkRGBA plain = mix (self->paper, self->ink, look.state == NORN_NODE_LIVE ? 0.02F : 0.05F);

  return mix (plain, self->accent_fill, look.glow * (look.is_faded ? 0.25F : 1));
}

/* Side by side under the node, clear of its badges. */
static void
draw_loops (const Painter *self, NornBox box, guint loops)
{
  float x = box.left + LOOP_WIDTH / 2, y = box.bottom;

  for (NornStroke stroke = 0; stroke < NORN_N_STROKES; stroke++)
    if ((loops >> stroke & 1) != 0 && !self->canvas->is_hidden[stroke])
      {
        NornPoint points[] = { { x, y },
                               { x - 4, y + LOOP_HEIGHT },
                               { x + LOOP_WIDTH + 2, y + LOOP_HEIGHT + 2 },
                               { x + LOOP_WIDTH, y } };

        use_colour (self, self->strokes[stroke]);
        norn_stroke_draw (self->cr, stroke, points, G_N_ELEMENTS (points), 1.2);
        x += LOOP_WIDTH + 8;
      }
}

/* Returns where the room above it ends. */
static float
draw_subtitle (const Painter *self, const char *text, NornBox box, GdkRGBA colour)
{
  PangoLayout *layout = norn_canvas_lay_out_text (self->canvas, text, NULL, PANGO_WEIGHT_NORMAL);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  box.top = box.bottom - SUBTITLE_HEIGHT;
  write_centred (self, layout, norn_box_centre (&box).x - (float) width / 2, box, colour);
  return box.top + TEXT_INSET;
}

static void
draw_node (const Painter *self, guint node, NornNodeLook look)
{
  NornBox box = self->layout->boxes[node];
  double radius = look.state == NORN_NODE_HUB ? 100 : CORNER;
  float strength = look.is_faded ? 0.25F : 1;
  gboolean is_dim = look.state == NORN_NODE_DIM;
  GdkRGBA border = norn_fade (self->ink, (look.state == NORN_NODE_LIVE ? 0.9F
                                          : is_dim                     ? 0.22F
                                                                       : 0.45F)
                                             * strength);
  GdkRGBA text = look.glow > 0.7F && !look.is_faded
                     ? self->on_accent
                     : norn_fade (self->ink, (is_dim && look.glow == 0 ? 0.7F : 1) * strength);

  if (look.shape == NORN_SHAPE_ROUNDED)
    norn_trace_rounded (self->cr, box, radius);
  else
    trace_pointed (self->cr, box, look.shape == NORN_SHAPE_HEXAGON ? POINT_DEPTH : 0,
                   look.shape == NORN_SHAPE_BANNER ? POINT_DEPTH : 0);
  use_colour (self, node_colour (self, look));
  cairo_fill_preserve (self->cr);
  cairo_set_dash (self->cr, (const double[]){ 5, 3 }, look.fails ? 2 : 0, 0);
  use_colour (self, look.fails ? self->strokes[NORN_STROKE_BAR] : border);
  cairo_set_line_width (self->cr, look.state == NORN_NODE_LIVE || look.fails ? 1.6 : 1);
  cairo_stroke (self->cr);
  cairo_set_dash (self->cr, NULL, 0, 0);
  draw_loops (self, box, look.loops);
  if (look.is_final)
    outline (self, norn_box_grow (&box, 3), radius + 3, border, 1.6);
  if (self->zoom < MIN_TEXT_ZOOM)
    return;
  if (look.shape != NORN_SHAPE_ROUNDED)
    box = (NornBox){ box.left + POINT_DEPTH / 2, box.top, box.right - POINT_DEPTH / 2, box.bottom };
  if (look.subtitle != NULL)
    box.bottom = draw_subtitle (self, look.subtitle, box, text);
  write_centred (self,
                 norn_canvas_lay_out_text (self->canvas, look.title, &box, PANGO_WEIGHT_MEDIUM),
                 box.left + TEXT_INSET, box, text);
  if (!look.is_faded)
    {
      float limit = self->layout->boxes[node].right + 2;

      limit = draw_badge (self, node, NORN_TEXT_RIGHT_BADGE, limit);
      draw_badge (self, node, NORN_TEXT_LEFT_BADGE, limit);
    }
}

/* From far away a node is a few whole pixels, which cairo fills fastest. */
static void
draw_speck (const Painter *self, guint node, NornNodeLook look)
{
  graphene_rect_t place = norn_canvas_locate (self->canvas, node);
  GdkRGBA colour = mix (self->paper, self->ink,
                        look.is_faded                 ? 0.08F
                        : look.state == NORN_NODE_DIM ? 0.22F
                                                      : 0.65F);

  use_colour (self, look.glow > 0 && !look.is_faded
                        ? mix (self->paper, self->accent_fill, 0.5F + look.glow / 2)
                        : colour);
  cairo_rectangle (self->cr, roundf (place.origin.x), roundf (place.origin.y),
                   MAX (2, roundf (place.size.width)), MAX (2, roundf (place.size.height)));
  cairo_fill (self->cr);
}

static void
draw_nodes (const Painter *self)
{
  gboolean is_far = self->zoom < MIN_SHAPE_ZOOM;

  for (guint node = 0; node < self->layout->graph->nodes->len; node++)
    if (norn_box_meets (&self->visible, &self->layout->boxes[node]))
      (is_far ? draw_speck : draw_node) (
          self, node, self->canvas->source->node_look (self->canvas->source_data, node));
}

static void
draw_rings (const Painter *self)
{
  const NornCanvas *canvas = self->canvas;
  float ring = (float) MAX (4, 3 / self->zoom);

  for (guint node = 0; node < canvas->chosen->len; node++)
    if (canvas->chosen->data[node] && canvas->selected_edge == NORN_CANVAS_NO_NODE
        && norn_box_meets (&self->visible, &self->layout->boxes[node]))
      outline (self, norn_box_grow (&self->layout->boxes[node], ring), CORNER + ring, self->accent,
               ring * (node == canvas->selected ? 0.7 : 0.45));
}

static void
enter_layout (const Painter *self)
{
  NornPoint origin = norn_canvas_to_layout (self->canvas, 0, 0);

  cairo_scale (self->cr, self->zoom, self->zoom);
  cairo_translate (self->cr, -origin.x, -origin.y);
}

void
norn_canvas_paint (NornCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  float width = (float) gtk_widget_get_width (widget),
        height = (float) gtk_widget_get_height (widget);
  NornPoint top_left = norn_canvas_to_layout (self, 0, 0),
            bottom_right = norn_canvas_to_layout (self, width, height);
  Painter painter = {
    self,
    self->layout,
    gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height)),
    norn_box_grow (&(NornBox){ top_left.x, top_left.y, bottom_right.x, bottom_right.y }, 12),
    self->view.zoom,
    self->hovered != NORN_CANVAS_NO_NODE ? self->hovered : self->selected,
    norn_theme_colour (widget, "view_bg_color"),
    norn_theme_colour (widget, "view_fg_color"),
    norn_theme_colour (widget, "accent_color"),
    norn_theme_colour (widget, "accent_bg_color"),
    norn_theme_colour (widget, "accent_fg_color"),
  };
  gboolean is_far = painter.zoom < MIN_SHAPE_ZOOM;

  for (NornStroke stroke = 0; stroke < NORN_N_STROKES; stroke++)
    painter.strokes[stroke] = norn_stroke_colour (widget, stroke);
  for (Layer layer = 0; layer < N_LAYERS; layer++)
    painter.layers[layer] = g_array_new (FALSE, FALSE, sizeof (guint));
  sort_edges (&painter);
  if (is_far)
    draw_nodes (&painter);

  enter_layout (&painter);
  norn_canvas_paint_frames (self, painter.cr);
  draw_edges (&painter);
  draw_labels (&painter);
  draw_rings (&painter);
  if (!is_far)
    draw_nodes (&painter);
  /* Again, faintly, so that an edge does not seem to end at a node that it passes behind. */
  draw_layer (&painter, FOCUSED, 0.14F);
  norn_canvas_paint_marks (self, painter.cr);

  cairo_destroy (painter.cr);
  for (Layer layer = 0; layer < N_LAYERS; layer++)
    g_array_unref (painter.layers[layer]);
}

guint
norn_canvas_measure_title (NornCanvas *self, const char *whole, guint room, guint *out_lines)
{
  g_autofree char *title = norn_shorten (whole);
  g_autoptr (PangoLayout) layout =
      new_text (get_fonts (self), title, TITLE_SIZE, PANGO_WEIGHT_MEDIUM);
  int width;

  pango_layout_set_width (layout, (int) room * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD);
  pango_layout_get_pixel_size (layout, &width, NULL);
  *out_lines = pango_layout_get_line_count (layout);
  return width + 4 * TEXT_INSET;
}
