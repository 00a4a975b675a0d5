#pragma once

#include "app/canvas/canvas.h"

/* A point of the layout is drawn at (point - centre) × zoom from the widget's middle. */
typedef struct
{
  double x, y, zoom;
} NornViewport;

struct _NornCanvas
{
  GtkWidget parent_instance;

  const NornCanvasSource *source;
  gpointer source_data;
  NornLayout *layout;
  guint selected, hovered;
  gboolean is_hidden[NORN_N_STROKES];

  NornViewport view;
  int width, height;
  gboolean needs_first_view, is_zoomed_by_hand;
  AdwAnimation *glide;
  NornViewport glide_from, glide_to;

  NornViewport gesture_start;
  gboolean is_panning;
  double pointer_x, pointer_y;

  PangoContext *fonts;
  GHashTable *texts; /* laid out lately, by their text */
};

NornPoint norn_canvas_to_layout (NornCanvas *self, double x, double y);
/* Along an edge, from 0 at its source to 1 at its target. */
NornPoint norn_canvas_point_on_edge (const NornLayout *layout, guint edge, float along);
/* Moves at once, keeping some of the graph in sight. */
void norn_canvas_set_view (NornCanvas *self, NornViewport view);
/* Zooms about a point of the widget. */
void norn_canvas_zoom_at (NornCanvas *self, double zoom, double x, double y);

void norn_canvas_add_controllers (NornCanvas *self);
void norn_canvas_paint (NornCanvas *self, GtkSnapshot *snapshot);
