/* How edges are drawn, on the canvas and in its legends. Kinds differ in shape, not only colour. */
#pragma once

#include "analysis/layout/layout.h"
#include "app/widgets/drawing.h"

typedef enum
{
  NORN_STROKE_PLAIN,  /* solid, to an arrowhead */
  NORN_STROKE_BAR,    /* red, to a bar */
  NORN_STROKE_RAISES, /* green dashes, to a hollow arrowhead */
  NORN_STROKE_LOWERS, /* orange dots, to a ring */
  NORN_N_STROKES,
} NornStroke;

GdkRGBA norn_stroke_colour (GtkWidget *widget, NornStroke stroke);
/* Strokes Bézier curves, given as a NornRoute gives them, in the present colour. */
void norn_stroke_draw (cairo_t *cr, NornStroke stroke, const NornPoint *points, guint count,
                       double width);
/* A short line to stand beside the stroke's name. */
GtkWidget *norn_stroke_sample_new (NornStroke stroke);
