/* From far away a graph is a map: nodes are specks, edges are hairlines, and the names of a few
 * nodes are written at a size that can be read. */
#include <math.h>

#include "analysis/layout/landmarks.h"
#include "app/canvas/painter.h"

#define PIXELS_A_SEGMENT 14
#define MAX_SEGMENTS 10
#define MIN_NAME_WIDTH 64
#define MAX_NAME_WIDTH 160
/* With some to spare, for the names that are longer than most. */
#define LETTER_WIDTH 7
#define SAMPLED_NAMES 50
#define NAME_HEIGHT 17
#define NAME_PADDING 5
#define DOT_RADIUS 2.5F
/* Landmarks are chosen anew only at so many zooms in each doubling, lest they flicker. */
#define LEVELS_AN_OCTAVE 3
#define ROOM_HEIGHT 26
#define OVERVIEW_ROOM_HEIGHT 42

static NornPoint
to_image (const NornPainter *self, NornPoint point)
{
  double zoom = self->zoom * self->scale;

  return (NornPoint){ (float) (point.x * zoom - self->left), (float) (point.y * zoom - self->top) };
}

void
norn_painter_draw_speck (const NornPainter *self, guint node)
{
  const NornPalette *palette = &self->palette;
  const NornBox *box = &self->layout->boxes[node];
  NornNodeLook look = norn_painter_look_at_node (self, node);
  NornPoint corner = to_image (self, (NornPoint){ box->left, box->top });
  float zoom = (float) self->zoom * (float) self->scale;
  cairo_rectangle_int_t speck = { (int) floorf (corner.x + 0.5F), (int) floorf (corner.y + 0.5F),
                                  MAX (2, (int) ((box->right - box->left) * zoom)),
                                  MAX (1, (int) ((box->bottom - box->top) * zoom + 0.5F)) };
  gboolean is_dim = look.is_faded || look.state == NORN_NODE_DIM;
  GdkRGBA colour = norn_mix (palette->paper, palette->ink,
                             look.is_faded                 ? 0.07F
                             : look.state == NORN_NODE_DIM ? 0.17F
                                                           : 0.5F);

  if (look.glow > 0 && !look.is_faded)
    colour = norn_mix (palette->paper, palette->accent_fill, 0.6F + 0.4F * look.glow);
  norn_raster_fill (&self->raster, speck, colour);
  if (speck.height < 6 * self->scale || look.glow == 1)
    return;
  speck = (cairo_rectangle_int_t){ speck.x + self->scale, speck.y + self->scale,
                                   speck.width - 2 * self->scale, speck.height - 2 * self->scale };
  norn_raster_fill (&self->raster, speck,
                    norn_mix (palette->paper, colour, is_dim || look.glow > 0 ? 0.35F : 0.1F));
}

void
norn_painter_draw_hairline (const NornPainter *self, guint edge, GdkRGBA colour)
{
  const NornPoint *points = norn_layout_route_points (self->layout, edge);

  for (guint i = 0; i + 3 < self->layout->routes[edge].n_points; i += 3)
    {
      NornPoint from = to_image (self, points[i]), end = to_image (self, points[i + 3]);
      float length = fabsf (end.x - from.x) + fabsf (end.y - from.y);
      int segments = (int) MIN (MAX_SEGMENTS, 1 + length / PIXELS_A_SEGMENT);

      for (int segment = 1; segment < segments; segment++)
        {
          NornPoint to =
              to_image (self, norn_curve_point (points + i, (float) segment / (float) segments));

          norn_raster_draw_line (&self->raster, from, to, colour);
          from = to;
        }
      norn_raster_draw_line (&self->raster, from, end, colour);
    }
}

static gboolean
is_noticed (gpointer self, guint node)
{
  return !norn_painter_look_at_node (self, node).is_faded;
}

/* Over a dot on the node, and within `room` from side to side. */
static void
draw_name (const NornPainter *self, guint node, NornBox room, gboolean is_selected)
{
  const NornPalette *palette = &self->palette;
  float zoom = (float) self->zoom;
  NornPoint dot = norn_box_centre (&self->layout->boxes[node]);
  NornBox box = { dot.x, dot.y, dot.x, dot.y };
  NornBox reach = norn_box_grow (&box, (float) (self->name_width + 2 * NAME_PADDING) / zoom);
  NornNodeLook look;
  PangoLayout *text;
  float width, left;
  PangoRectangle extent;

  reach.top = dot.y - 2 * NAME_HEIGHT / zoom;
  reach.bottom = dot.y + NAME_HEIGHT / zoom;
  if (!norn_box_meets (&reach, &self->visible))
    return;
  look = norn_painter_look_at_node (self, node);
  text = norn_canvas_lay_out_name (self->canvas, look.title, self->name_width,
                                   look.state == NORN_NODE_HUB ? PANGO_WEIGHT_BOLD
                                                               : PANGO_WEIGHT_MEDIUM);
  pango_layout_get_pixel_extents (text, NULL, &extent);
  width = (float) extent.width + 2 * NAME_PADDING;
  left = roundf (MAX (room.left * zoom, MIN (dot.x * zoom - width / 2, room.right * zoom - width)));
  dot = (NornPoint){ roundf (dot.x * zoom), roundf (dot.y * zoom) };

  box = (NornBox){ left, dot.y - NAME_HEIGHT - 4, left + width, dot.y - 4 };
  norn_painter_fill (self, norn_box_grow (&box, 1), 5,
                     norn_mix (palette->paper, palette->ink, is_selected ? 0 : 0.3F));
  norn_painter_fill (self, box, 4, is_selected ? palette->accent_fill : palette->paper);
  norn_painter_write (self, text, left + NAME_PADDING - (float) extent.x, box,
                      is_selected ? palette->on_accent : palette->ink);
  box = (NornBox){ dot.x, dot.y, dot.x, dot.y };
  norn_painter_fill (self, norn_box_grow (&box, DOT_RADIUS), DOT_RADIUS,
                     is_selected ? palette->accent : norn_mix (palette->paper, palette->ink, 1));
}

static int
choose_name_width (const NornPainter *self)
{
  guint count = self->layout->graph->nodes->len, samples = MIN (count, SAMPLED_NAMES);
  glong letters = 0;

  for (guint i = 0; i < samples; i++)
    letters += g_utf8_strlen (norn_painter_look_at_node (self, (guint64) i * count / samples).title,
                              MAX_NAME_WIDTH);
  return (int) CLAMP (letters * LETTER_WIDTH / MAX (samples, 1), MIN_NAME_WIDTH, MAX_NAME_WIDTH);
}

static void
choose_landmarks (NornPainter *self)
{
  float level = (float) exp2 (floor (log2 (self->zoom) * LEVELS_AN_OCTAVE) / LEVELS_AN_OCTAVE);
  NornPoint room = { 0, (float) (self->layout->is_overview ? OVERVIEW_ROOM_HEIGHT : ROOM_HEIGHT)
                            / level };

  self->name_width = choose_name_width (self);
  room.x = (float) (self->name_width + 2 * NAME_PADDING + 2) / level;
  self->landmarks = norn_layout_choose_landmarks (self->layout, room, is_noticed, self);
}

void
norn_painter_draw_landmarks (NornPainter *self)
{
  if (self->landmarks == NULL)
    choose_landmarks (self);
  cairo_save (self->cr);
  cairo_scale (self->cr, 1 / self->zoom, 1 / self->zoom);
  for (guint i = 0; i < self->landmarks->len; i++)
    {
      const NornLandmark *landmark = &g_array_index (self->landmarks, NornLandmark, i);

      if (landmark->node != self->canvas->selected)
        draw_name (self, landmark->node, landmark->room, FALSE);
    }
  if (self->canvas->selected != NORN_CANVAS_NO_NODE)
    draw_name (self, self->canvas->selected, self->layout->bounds, TRUE);
  cairo_restore (self->cr);
}
