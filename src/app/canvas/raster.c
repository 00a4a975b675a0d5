#include "app/canvas/raster.h"

#include <math.h>

#define OPAQUE 0xff000000U
#define RED_AND_BLUE 0xff00ffU
#define GREEN 0xff00U

/* The clip along one axis, and how far apart its pixels are in memory. */
typedef struct
{
  int start, end;
  gsize stride;
} Axis;

static guint32
pack (GdkRGBA colour)
{
  return OPAQUE | (guint32) (colour.red * 255) << 16 | (guint32) (colour.green * 255) << 8
         | (guint32) (colour.blue * 255);
}

/* `share` is out of 256. */
static void
blend (guint32 *pixel, guint32 ink, guint32 share)
{
  guint32 sides = (ink & RED_AND_BLUE) * share + (*pixel & RED_AND_BLUE) * (256 - share);
  guint32 green = (ink & GREEN) * share + (*pixel & GREEN) * (256 - share);

  *pixel = OPAQUE | (sides >> 8 & RED_AND_BLUE) | (green >> 8 & GREEN);
}

/* The line runs more along x than y. Each column shares its ink between two pixels. */
static void
draw_shallow (guint32 *pixels, Axis along, Axis across, NornPoint from, NornPoint to,
              GdkRGBA colour)
{
  float slope = (to.y - from.y) / (to.x - from.x), strength = 256 * colour.alpha;
  int first = (int) CLAMP (ceilf (MIN (from.x, to.x) - 0.5F), along.start, along.end);
  int end = (int) CLAMP (ceilf (MAX (from.x, to.x) - 0.5F), along.start, along.end);
  guint32 ink = pack (colour);

  for (int x = first; x < end; x++)
    {
      float y = from.y + slope * ((float) x + 0.5F - from.x) + 0.5F, part;
      guint32 *column = pixels + x * along.stride;
      int row;

      if (y < (float) across.start || y >= (float) across.end + 1)
        continue;
      row = (int) y;
      part = y - (float) row;
      if (row > across.start)
        blend (column + (row - 1) * across.stride, ink, (guint32) (strength * (1 - part)));
      if (row < across.end)
        blend (column + row * across.stride, ink, (guint32) (strength * part));
    }
}

void
norn_raster_fill (const NornRaster *raster, cairo_rectangle_int_t box, GdkRGBA colour)
{
  guint32 ink = pack (colour);

  if (!gdk_rectangle_intersect (&box, &raster->clip, &box))
    return;
  for (gsize y = box.y; y < (gsize) box.y + box.height; y++)
    for (int x = box.x; x < box.x + box.width; x++)
      raster->pixels[y * raster->width + x] = ink;
}

void
norn_raster_draw_line (const NornRaster *raster, NornPoint from, NornPoint to, GdkRGBA colour)
{
  Axis x = { raster->clip.x, raster->clip.x + raster->clip.width, 1 };
  Axis y = { raster->clip.y, raster->clip.y + raster->clip.height, raster->width };

  if (MAX (from.x, to.x) < (float) x.start - 1 || MIN (from.x, to.x) > (float) x.end + 1
      || MAX (from.y, to.y) < (float) y.start - 1 || MIN (from.y, to.y) > (float) y.end + 1)
    return;
  if (fabsf (to.x - from.x) > fabsf (to.y - from.y))
    draw_shallow (raster->pixels, x, y, from, to, colour);
  else if (from.y != to.y)
    draw_shallow (raster->pixels, y, x, (NornPoint){ from.y, from.x }, (NornPoint){ to.y, to.x },
                  colour);
}
