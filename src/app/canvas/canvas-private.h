#pragma once

#include "app/canvas/canvas-editing.h"

/* A point of the layout is drawn at (point - centre) × zoom from the widget's middle. */
typedef struct
{
  double x, y, zoom;
} NornViewport;

#define NORN_HANDLE_RADIUS 7.0
#define NORN_TEXT_INSET 4

typedef struct NornCanvasPicture NornCanvasPicture;

typedef struct
{
  char *title;
  GArray *nodes;
  NornBox box; /* with its title */
} NornFrame;

typedef enum
{
  NORN_DRAG_PANS,
  NORN_DRAG_MOVES,
  NORN_DRAG_LINKS,
  NORN_DRAG_CHOOSES,
  NORN_DRAG_IS_OFF, /* it was called off, and the button is still down */
} NornDragKind;

typedef struct
{
  NornDragKind kind;
  guint node;         /* that is held, or from which it links */
  NornPoint from, to; /* in the layout */
  NornLayout *layout; /* as it was before a move */
  guint8 *is_moved;   /* by node */
  gboolean is_additive;
} NornDrag;

struct _NornCanvas
{
  GtkWidget parent_instance;

  const NornCanvasSource *source;
  gpointer source_data;
  NornLayout *layout;
  NornBox bounds; /* the layout's, and its frames' */
  guint selected, hovered;
  gboolean is_hidden[NORN_N_STROKES];

  NornViewport view;
  int width, height;
  gboolean needs_first_view, is_zoomed_by_hand;
  AdwAnimation *glide;
  NornViewport glide_from, glide_to;

  GtkGesture *dragger;
  NornViewport gesture_start;
  gboolean is_dragging;
  double pointer_x, pointer_y;

  gboolean is_editable;
  GByteArray *chosen; /* by node */
  guint selected_edge;
  GArray *frames; /* of NornFrame */
  NornDrag drag;
  NornSketch sketch;

  NornCanvasPicture *picture; /* or NULL */
  GArray *drawn_edges;        /* those that some view would show; or NULL, until it is painted */
  PangoContext *fonts;
  GHashTable *texts; /* laid out lately, by their text */
};

/* Along an edge, from 0 at its source to 1 at its target. */
NornPoint norn_canvas_point_on_edge (const NornLayout *layout, guint edge, float along);
/* Moves at once, keeping some of the graph in sight. */
void norn_canvas_set_view (NornCanvas *self, NornViewport view);
/* Zooms about a point of the widget. */
void norn_canvas_zoom_at (NornCanvas *self, double zoom, double x, double y);

void norn_canvas_add_controllers (NornCanvas *self);
/* These take a point of the widget. */
guint norn_canvas_find_node (NornCanvas *self, double x, double y);
guint norn_canvas_find_edge (NornCanvas *self, double x, double y);
/* The node whose handle is on show there. */
guint norn_canvas_find_handle (NornCanvas *self, double x, double y);
/* By its title. */
const NornFrame *norn_canvas_find_frame (NornCanvas *self, double x, double y);
gboolean norn_canvas_shows_edge (NornCanvas *self, guint edge);
/* False if the node has none now. `node` may be NORN_CANVAS_NO_NODE. */
gboolean norn_canvas_locate_handle (NornCanvas *self, guint node, NornPoint *out_point);

/* Finds the frames' boxes and the bounds. */
void norn_canvas_measure_frames (NornCanvas *self);
void norn_canvas_clear_choice (NornCanvas *self);
/* A click that is no part of a drag. */
void norn_canvas_choose_at (NornCanvas *self, double x, double y, gboolean is_additive);
/* Whether it was a key for choosing or moving. */
gboolean norn_canvas_edit_by_key (NornCanvas *self, guint key, GdkModifierType modifiers);

void norn_canvas_begin_drag (NornCanvas *self, double x, double y, gboolean is_additive);
void norn_canvas_continue_drag (NornCanvas *self, double x, double y);
void norn_canvas_finish_drag (NornCanvas *self);
void norn_canvas_call_off_drag (NornCanvas *self);

void norn_canvas_paint (NornCanvas *self, GtkSnapshot *snapshot);
/* Call it when anything but the viewport has changed. */
void norn_canvas_repaint (NornCanvas *self);
/* Whether the last frame was painted in full, at the present zoom. */
gboolean norn_canvas_is_sharp (NornCanvas *self);
void norn_canvas_picture_free (NornCanvasPicture *picture);
void norn_trace_rounded (cairo_t *cr, NornBox box, double radius);
/* Text as a title if it has a box to fit, else as a badge or a label. The canvas owns it. */
PangoLayout *norn_canvas_lay_out_text (NornCanvas *self, const char *whole, const NornBox *box,
                                       PangoWeight weight);
/* On one line, of at most so many pixels. */
PangoLayout *norn_canvas_lay_out_name (NornCanvas *self, const char *whole, int room,
                                       PangoWeight weight);
/* Under the graph, and over it. */
void norn_canvas_paint_frames (NornCanvas *self, cairo_t *cr);
void norn_canvas_paint_marks (NornCanvas *self, cairo_t *cr);
