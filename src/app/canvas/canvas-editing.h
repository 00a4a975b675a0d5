/* What a canvas can do once it is editable. The *choice* is either one edge, or any number of nodes
 * among which is the selected one, if there is one. It lasts while the graph keeps its shape.
 *
 * Signals:
 *   "choice-changed"                               by the user
 *   "activated" (int x, int y)                     an edge, a frame or empty space, as is chosen
 *   "moved" (NornLayout *, gboolean by_keyboard)   it shows that layout already
 *   "link-wanted" (guint from, guint to)
 */
#pragma once

#include "app/canvas/canvas.h"

typedef enum
{
  NORN_SKETCH_NOTHING,
  NORN_SKETCH_NODE,
  NORN_SKETCH_LINK,
} NornSketchKind;

/* Something that is about to be made. */
typedef struct
{
  NornSketchKind kind;
  NornPoint centre; /* of a node */
  guint from, to;   /* of a link */
  NornStroke stroke;
} NornSketch;

void norn_canvas_make_editable (NornCanvas *self);
/* By node: the title of its frame, or NULL. Call it after each new layout. */
void norn_canvas_set_groups (NornCanvas *self, const GPtrArray *groups);
void norn_canvas_set_sketch (NornCanvas *self, NornSketch sketch);

/* Of node numbers. */
GArray *norn_canvas_list_chosen (NornCanvas *self);
/* Or NORN_CANVAS_NO_NODE. */
guint norn_canvas_get_selected_edge (NornCanvas *self);
/* The title of the frame that holds all the chosen nodes, or NULL. `out_is_whole` may be NULL. */
const char *norn_canvas_get_chosen_group (NornCanvas *self, gboolean *out_is_whole);
gboolean norn_canvas_has_title_at (NornCanvas *self, double x, double y);
/* The selected node's next edge, or its previous one. */
void norn_canvas_step_to_edge (NornCanvas *self, gboolean is_forward);
/* A point of the widget at the choice, or else its middle. */
graphene_point_t norn_canvas_locate_choice (NornCanvas *self);
