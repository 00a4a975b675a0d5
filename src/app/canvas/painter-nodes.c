/* Nodes as they look from nearby. */
#include "app/canvas/painter.h"

#define CORNER 7.0
#define SUBTITLE_HEIGHT 20
#define POINT_DEPTH 9.0F
#define LOOP_WIDTH 14.0F
#define LOOP_HEIGHT 14.0F

static void
use_colour (const NornPainter *self, GdkRGBA colour)
{
  gdk_cairo_set_source_rgba (self->cr, &colour);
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
outline (const NornPainter *self, NornBox box, double radius, GdkRGBA colour, double width)
{
  norn_trace_rounded (self->cr, box, radius);
  use_colour (self, colour);
  cairo_set_line_width (self->cr, width);
  cairo_stroke (self->cr);
}

void
norn_painter_fill (const NornPainter *self, NornBox box, double radius, GdkRGBA colour)
{
  norn_trace_rounded (self->cr, box, radius);
  use_colour (self, colour);
  cairo_fill (self->cr);
}

void
norn_painter_write (const NornPainter *self, PangoLayout *text, float left, NornBox box,
                    GdkRGBA colour)
{
  int height;

  pango_layout_get_size (text, NULL, &height);
  cairo_move_to (self->cr, left, norn_box_centre (&box).y - pango_units_to_double (height) / 2);
  use_colour (self, colour);
  pango_cairo_show_layout (self->cr, text);
}

/* It ends by `limit`. Returns where another may end. */
static float
draw_badge (const NornPainter *self, guint node, NornNodeText side, float limit)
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
  norn_painter_fill (self, norn_box_grow (&box, 1), 8, self->palette.paper);
  norn_painter_fill (self, box, 8,
                     is_left ? self->palette.accent_fill
                             : norn_mix (self->palette.paper, self->palette.ink, 1));
  norn_painter_write (self, layout, box.left + 5, box,
                      is_left ? self->palette.on_accent : self->palette.paper);
  return box.left - 2;
}

static GdkRGBA
node_colour (const NornPainter *self, NornNodeLook look)
{
  GdkRGBA plain = norn_mix (self->palette.paper, self->palette.ink,
                            look.state == NORN_NODE_LIVE ? 0.02F : 0.05F);

  return norn_mix (plain, self->palette.accent_fill, look.glow * (look.is_faded ? 0.25F : 1));
}

/* Side by side under the node, clear of its badges. */
static void
draw_loops (const NornPainter *self, NornBox box, guint loops)
{
  float x = box.left + LOOP_WIDTH / 2, y = box.bottom;

  for (NornStroke stroke = 0; stroke < NORN_N_STROKES; stroke++)
    if ((loops >> stroke & 1) != 0 && !self->canvas->is_hidden[stroke])
      {
        NornPoint points[] = { { x, y },
                               { x - 4, y + LOOP_HEIGHT },
                               { x + LOOP_WIDTH + 2, y + LOOP_HEIGHT + 2 },
                               { x + LOOP_WIDTH, y } };

        use_colour (self, self->palette.strokes[stroke]);
        norn_stroke_draw (self->cr, stroke, points, G_N_ELEMENTS (points), 1.2);
        x += LOOP_WIDTH + 8;
      }
}

/* Returns where the room above it ends. */
static float
draw_subtitle (const NornPainter *self, const char *text, NornBox box, GdkRGBA colour)
{
  PangoLayout *layout = norn_canvas_lay_out_text (self->canvas, text, NULL, PANGO_WEIGHT_NORMAL);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  box.top = box.bottom - SUBTITLE_HEIGHT;
  norn_painter_write (self, layout, norn_box_centre (&box).x - (float) width / 2, box, colour);
  return box.top + NORN_TEXT_INSET;
}

void
norn_painter_draw_node (const NornPainter *self, guint node)
{
  NornNodeLook look = norn_painter_look_at_node (self, node);
  NornBox box = self->layout->boxes[node];
  double radius = look.state == NORN_NODE_HUB ? 100 : CORNER;
  float strength = look.is_faded ? 0.25F : 1;
  gboolean is_dim = look.state == NORN_NODE_DIM;
  GdkRGBA border = norn_fade (self->palette.ink, (look.state == NORN_NODE_LIVE ? 0.9F
                                                  : is_dim                     ? 0.22F
                                                                               : 0.45F)
                                                     * strength);
  GdkRGBA text =
      look.glow > 0.7F && !look.is_faded
          ? self->palette.on_accent
          : norn_fade (self->palette.ink, (is_dim && look.glow == 0 ? 0.7F : 1) * strength);

  if (look.shape == NORN_SHAPE_ROUNDED)
    norn_trace_rounded (self->cr, box, radius);
  else
    trace_pointed (self->cr, box, look.shape == NORN_SHAPE_HEXAGON ? POINT_DEPTH : 0,
                   look.shape == NORN_SHAPE_BANNER ? POINT_DEPTH : 0);
  use_colour (self, node_colour (self, look));
  cairo_fill_preserve (self->cr);
  cairo_set_dash (self->cr, (const double[]){ 5, 3 }, look.fails ? 2 : 0, 0);
  use_colour (self, look.fails ? self->palette.strokes[NORN_STROKE_BAR] : border);
  cairo_set_line_width (self->cr, look.state == NORN_NODE_LIVE || look.fails ? 1.6 : 1);
  cairo_stroke (self->cr);
  cairo_set_dash (self->cr, NULL, 0, 0);
  draw_loops (self, box, look.loops);
  if (look.is_final)
    outline (self, norn_box_grow (&box, 3), radius + 3, border, 1.6);
  if (self->zoom < NORN_MIN_TEXT_ZOOM)
    return;
  if (look.shape != NORN_SHAPE_ROUNDED)
    box = (NornBox){ box.left + POINT_DEPTH / 2, box.top, box.right - POINT_DEPTH / 2, box.bottom };
  if (look.subtitle != NULL)
    box.bottom = draw_subtitle (self, look.subtitle, box, text);
  norn_painter_write (
      self, norn_canvas_lay_out_text (self->canvas, look.title, &box, PANGO_WEIGHT_MEDIUM),
      box.left + NORN_TEXT_INSET, box, text);
  if (!look.is_faded)
    {
      float limit = self->layout->boxes[node].right + 2;

      limit = draw_badge (self, node, NORN_TEXT_RIGHT_BADGE, limit);
      draw_badge (self, node, NORN_TEXT_LEFT_BADGE, limit);
    }
}

void
norn_painter_draw_rings (const NornPainter *self)
{
  const NornCanvas *canvas = self->canvas;
  float ring = (float) MAX (4, 3 / self->zoom);

  for (guint node = 0; node < canvas->chosen->len; node++)
    if (canvas->chosen->data[node] && canvas->selected_edge == NORN_CANVAS_NO_NODE
        && norn_box_meets (&self->visible, &self->layout->boxes[node]))
      outline (self, norn_box_grow (&self->layout->boxes[node], ring), CORNER + ring,
               self->palette.accent, ring * (node == canvas->selected ? 0.7 : 0.45));
}
