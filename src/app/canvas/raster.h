/* Opaque boxes and thin lines, written straight into an image. Cairo takes microseconds for each,
 * which is too long where a frame has tens of thousands. */
#pragma once

#include <gtk/gtk.h>

#include "analysis/layout/layout.h"

typedef struct
{
  guint32 *pixels; /* opaque, as cairo has them */
  int width;
  cairo_rectangle_int_t clip; /* within the image */
} NornRaster;

void norn_raster_fill (const NornRaster *raster, cairo_rectangle_int_t box, GdkRGBA colour);
/* One pixel wide, and smooth. What it does to a pixel does not depend on the clip. */
void norn_raster_draw_line (const NornRaster *raster, NornPoint from, NornPoint to, GdkRGBA colour);
