/* A diagram on a canvas, with a legend. A new shape is laid out on a worker, and the old one stays
 * on show meanwhile.
 *
 * Signals:
 *   "node-selected" (const NornDiagramNode *)  by the user; NULL when they select nothing
 *   "node-activated" (const NornDiagramNode *)
 * Showing another diagram frees the node.
 */
#pragma once

#include "app/canvas/canvas-bar.h"
#include "app/rules/diagram.h"

#define NORN_TYPE_DIAGRAM_VIEW (norn_diagram_view_get_type ())
G_DECLARE_FINAL_TYPE (NornDiagramView, norn_diagram_view, NORN, DIAGRAM_VIEW, GtkBox)

/* `name` is for screen readers, and `legend` is as norn_canvas_bar_set_up() takes it. */
NornDiagramView *norn_diagram_view_new (const char *name, const NornLegendEntry *legend,
                                        guint count);

/* Takes `diagram`. The part of it in view stays as it is, unless it `starts_afresh`. */
void norn_diagram_view_show (NornDiagramView *self, NornDiagram *diagram, gboolean starts_afresh);
/* Shows plain text in place of a diagram. */
void norn_diagram_view_show_message (NornDiagramView *self, const char *title, const char *text);
void norn_diagram_view_set_hint (NornDiagramView *self, const char *hint);
/* After the hint. */
void norn_diagram_view_add_tool (NornDiagramView *self, GtkWidget *tool);
/* Marks the node that has this key, now or later, and brings it into view. `key` may be NULL. */
void norn_diagram_view_select (NornDiagramView *self, const char *key);

/* The one on show. */
const NornDiagram *norn_diagram_view_get_diagram (NornDiagramView *self);
NornCanvas *norn_diagram_view_get_canvas (NornDiagramView *self);
