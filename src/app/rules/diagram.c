#include "app/rules/diagram.h"

typedef struct
{
  NornStroke stroke;
  char *text, *label;
} Edge;

static void
clear_node (gpointer data)
{
  NornDiagramNode *node = data;

  g_free (node->key);
  g_free (node->title);
  g_free (node->left_badge);
  g_free (node->right_badge);
  g_free (node->description);
}

static void
clear_edge (gpointer edge)
{
  g_free (((Edge *) edge)->text);
  g_free (((Edge *) edge)->label);
}

static const Edge *
edge_at (const NornDiagram *self, guint edge)
{
  return &g_array_index (self->edges, Edge, edge);
}

static NornNodeLook
node_look (gpointer data, guint node)
{
  return norn_diagram_node (data, node)->look;
}

static NornEdgeLook
edge_look (gpointer data, guint edge)
{
  return (NornEdgeLook){ edge_at (data, edge)->stroke, .label = edge_at (data, edge)->label };
}

static char *
node_text (gpointer data, guint number, NornNodeText text)
{
  const NornDiagramNode *node = norn_diagram_node (data, number);

  return norn_shorten (text == NORN_TEXT_LEFT_BADGE    ? node->left_badge
                       : text == NORN_TEXT_RIGHT_BADGE ? node->right_badge
                                                       : node->description);
}

static char *
edge_text (gpointer data, guint edge)
{
  return norn_shorten (edge_at (data, edge)->text);
}

const NornCanvasSource norn_diagram_source = { node_look, edge_look, node_text, edge_text };

NornDiagram *
norn_diagram_new (NornGraphDirection direction)
{
  NornDiagram *self = g_new (NornDiagram, 1);

  *self = (NornDiagram){ norn_graph_new (direction),
                         g_array_new (FALSE, FALSE, sizeof (NornDiagramNode)),
                         g_array_new (FALSE, FALSE, sizeof (Edge)) };
  g_array_set_clear_func (self->nodes, clear_node);
  g_array_set_clear_func (self->edges, clear_edge);
  return self;
}

void
norn_diagram_free (NornDiagram *self)
{
  norn_graph_unref (self->graph);
  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_free (self);
}

void
norn_diagram_add_node (NornDiagram *self, NornDiagramNode node, guint width, guint lines)
{
  node.look.title = node.title;
  g_array_append_val (self->nodes, node);
  norn_canvas_add_box (self->graph, width, lines);
}

void
norn_diagram_add_edge (NornDiagram *self, NornGraphEdge edge, NornStroke stroke, char *text)
{
  Edge look = { stroke };

  look.text = text;
  g_array_append_val (self->edges, look);
  norn_graph_add_edge (self->graph, edge);
}

void
norn_diagram_label_last_edge (NornDiagram *self, char *label)
{
  g_array_index (self->edges, Edge, self->edges->len - 1).label = label;
}

guint
norn_diagram_find (const NornDiagram *self, const char *key)
{
  for (guint node = 0; key != NULL && node < self->nodes->len; node++)
    if (g_str_equal (norn_diagram_node (self, node)->key, key))
      return node;
  return NORN_CANVAS_NO_NODE;
}
