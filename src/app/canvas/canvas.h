/* Draws any laid-out graph, and lets the user move about in it. It knows nothing of what the nodes
 * mean: it asks its source how each looks, and only for those on screen.
 *
 * Signals:
 *   "node-selected" (guint node)   by the user; NORN_CANVAS_NO_NODE when they select nothing
 *   "node-activated" (guint node)
 *   "menu-wanted" (int x, int y)   for what is selected
 *
 * canvas-editing.h lets the user change the graph too.
 */
#pragma once

#include <adwaita.h>

#include "app/canvas/stroke.h"

#define NORN_CANVAS_NO_NODE G_MAXUINT
#define NORN_CANVAS_ZOOM_STEP 1.25

typedef enum
{
  NORN_NODE_DIM,
  NORN_NODE_LIVE,
  NORN_NODE_HUB, /* a junction, not a thing */
} NornNodeState;

typedef enum
{
  NORN_SHAPE_ROUNDED,
  NORN_SHAPE_HEXAGON,
  NORN_SHAPE_BANNER, /* with a notch in each side */
} NornNodeShape;

typedef struct
{
  const char *title;
  const char *subtitle; /* or NULL. It leaves the title a line less */
  NornNodeState state;
  NornNodeShape shape;
  float glow;        /* how much it is filled with the accent colour, from 0 to 1 */
  gboolean is_final; /* it gets a double border */
  gboolean is_faded; /* a search has passed it over */
  gboolean fails;    /* it gets a dashed red border */
  gboolean can_link; /* it has a handle, and another's can be dropped on it */
  guint loops;       /* a bit for each NornStroke that leads from it to itself */
} NornNodeLook;

typedef struct
{
  NornStroke stroke;
  gboolean is_lit;
  const char *label; /* written on it where there is room; or NULL */
} NornEdgeLook;

typedef enum
{
  NORN_TEXT_LEFT_BADGE,
  NORN_TEXT_RIGHT_BADGE,
  NORN_TEXT_DESCRIPTION,
} NornNodeText;

/* The texts are plain, new, and may be NULL. */
typedef struct
{
  NornNodeLook (*node_look) (gpointer data, guint node);
  NornEdgeLook (*edge_look) (gpointer data, guint edge);
  char *(*node_text) (gpointer data, guint node, NornNodeText text);
  char *(*edge_text) (gpointer data, guint edge);
} NornCanvasSource;

#define NORN_TYPE_CANVAS (norn_canvas_get_type ())
G_DECLARE_FINAL_TYPE (NornCanvas, norn_canvas, NORN, CANVAS, GtkWidget)

/* Adds a node with room for `title`. Any thread may call it. */
void norn_canvas_add_node (NornGraph *graph, const char *title, gboolean is_hub);
/* The same, for a name that is one word and so stays on one line. */
void norn_canvas_add_wide_node (NornGraph *graph, const char *name);
/* The same, with room for so many lines of a title. */
void norn_canvas_add_box (NornGraph *graph, guint width, guint lines);
/* The width of a node whose title wraps within `room` pixels, as far as its words allow. */
guint norn_canvas_measure_title (NornCanvas *self, const char *whole, guint room, guint *out_lines);

void norn_canvas_set_source (NornCanvas *self, const NornCanvasSource *source, gpointer data);
/* `layout` may be NULL. The view stays as it is, unless it `starts_afresh`. */
void norn_canvas_set_layout (NornCanvas *self, NornLayout *layout, gboolean starts_afresh);
/* Call it when looks have changed. */
void norn_canvas_update (NornCanvas *self);
void norn_canvas_hide_stroke (NornCanvas *self, NornStroke stroke, gboolean is_hidden);
guint norn_canvas_get_selected (NornCanvas *self);
void norn_canvas_set_selected (NornCanvas *self, guint node);

/* Pans just enough to show a node, and zooms in if it `must_be_legible` and is not. */
void norn_canvas_reveal (NornCanvas *self, guint node, gboolean must_be_legible);
void norn_canvas_zoom (NornCanvas *self, double factor);
void norn_canvas_fit (NornCanvas *self);
NornPoint norn_canvas_to_layout (NornCanvas *self, double x, double y);
/* Where a node is in the widget. */
graphene_rect_t norn_canvas_locate (NornCanvas *self, guint node);
