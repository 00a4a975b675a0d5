/* A graph with all that the canvas asks of it written out. */
#pragma once

#include "app/canvas/canvas.h"

/* The `char *` fields are owned, and the badges may be NULL. */
typedef struct
{
  char *key; /* by which it is known from one diagram to the next */
  char *title, *left_badge, *right_badge, *description;
  NornNodeLook look; /* but for its title */
} NornDiagramNode;

typedef struct
{
  NornGraph *graph;
  GArray *nodes, *edges;
} NornDiagram;

/* Its data is a NornDiagram. */
extern const NornCanvasSource norn_diagram_source;

NornDiagram *norn_diagram_new (NornGraphDirection direction);
void norn_diagram_free (NornDiagram *self);

/* These take the texts that they are given. */
void norn_diagram_add_node (NornDiagram *self, NornDiagramNode node, guint width, guint lines);
void norn_diagram_add_edge (NornDiagram *self, NornGraphEdge edge, NornStroke stroke, char *text);
void norn_diagram_label_last_edge (NornDiagram *self, char *label);

/* NORN_CANVAS_NO_NODE if none has it. `key` may be NULL. */
guint norn_diagram_find (const NornDiagram *self, const char *key);

static inline NornDiagramNode *
norn_diagram_node (const NornDiagram *self, guint node)
{
  return &g_array_index (self->nodes, NornDiagramNode, node);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornDiagram, norn_diagram_free)
