/* Paints the canvas from one viewport, into any part of an image. It decides all that depends on
 * what is on screen when it is made, so the parts fit together, even after a pan. */
#pragma once

#include "app/canvas/canvas-private.h"
#include "app/canvas/raster.h"

/* Edges that rank the graph are its skeleton; loose ones are many, and stay faint. When a node is
 * hovered or selected, its own edges come forward and all others step back. */
typedef enum
{
  NORN_LAYER_LOOSE,
  NORN_LAYER_SKELETON,
  NORN_LAYER_FOCUSED,
  NORN_LAYER_LIT,
  NORN_N_LAYERS
} NornLayer;

typedef struct
{
  GdkRGBA paper, ink, accent, accent_fill, on_accent, strokes[NORN_N_STROKES];
} NornPalette;

typedef struct
{
  NornCanvas *canvas;
  const NornLayout *layout;
  NornPalette palette;
  double zoom;
  int scale;     /* pixels of the image to one of the widget */
  int left, top; /* where the image lies, in its own pixels from the layout's origin */
  guint focus;
  guint counts[NORN_N_LAYERS]; /* of the edges that were on screen at first */
  guint things;                /* those, and the nodes */
  gboolean is_far;             /* nodes are specks, and edges hairlines */
  int name_width;              /* the most for a landmark */
  GArray *landmarks;           /* once they are needed */

  /* While it paints: */
  cairo_t *cr;
  NornRaster raster;
  NornBox visible;
  GArray *layers[NORN_N_LAYERS]; /* the edges in that box */
} NornPainter;

NornPalette norn_palette_of (GtkWidget *widget);

/* For the canvas as it is now. */
void norn_painter_init (NornPainter *self, NornCanvas *canvas);
void norn_painter_clear (NornPainter *self);
/* Follows the canvas's viewport, which must still have the painter's zoom. */
void norn_painter_pan (NornPainter *self);
void norn_painter_paint (NornPainter *self, cairo_surface_t *image, cairo_rectangle_int_t part);

/* painter-nodes.c */
void norn_painter_draw_node (const NornPainter *self, guint node);
void norn_painter_draw_rings (const NornPainter *self);
void norn_painter_write (const NornPainter *self, PangoLayout *text, float left, NornBox box,
                         GdkRGBA colour);
void norn_painter_fill (const NornPainter *self, NornBox box, double radius, GdkRGBA colour);

/* painter-far.c */
void norn_painter_draw_speck (const NornPainter *self, guint node);
void norn_painter_draw_hairline (const NornPainter *self, guint edge, GdkRGBA colour);
void norn_painter_draw_landmarks (NornPainter *self);

/* Below this zoom titles cannot be read, so landmarks are named in their place. */
#define NORN_MIN_TEXT_ZOOM 0.48

static inline NornNodeLook
norn_painter_look_at_node (const NornPainter *self, guint node)
{
  return self->canvas->source->node_look (self->canvas->source_data, node);
}

static inline GdkRGBA
norn_mix (GdkRGBA under, GdkRGBA over, float amount)
{
  amount *= over.alpha;
  return (GdkRGBA){ under.red + (over.red - under.red) * amount,
                    under.green + (over.green - under.green) * amount,
                    under.blue + (over.blue - under.blue) * amount, 1 };
}
