/* The bar under a canvas: a legend, whose entries hide each kind of edge, and zoom buttons. */
#pragma once

#include "app/canvas/canvas.h"

typedef struct
{
  NornStroke stroke;
  const char *name; /* yet to be translated */
} NornLegendEntry;

#define NORN_TYPE_CANVAS_BAR (norn_canvas_bar_get_type ())
G_DECLARE_FINAL_TYPE (NornCanvasBar, norn_canvas_bar, NORN, CANVAS_BAR, GtkBox)

/* Call it once. The canvas must last as long as the bar. */
void norn_canvas_bar_set_up (NornCanvasBar *self, NornCanvas *canvas, const NornLegendEntry *legend,
                             guint count);
