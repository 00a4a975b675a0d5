/* Graphviz is given only numbers, so no name can be mistaken for syntax. The plain format does not
 * keep edges in order and has no field for their ids, so an edge's number travels as its colour.
 */
#include "analysis/layout/dot.h"

#include <math.h>

#define PIXELS_PER_INCH 72.0

/* Beyond this many nodes and edges, `dot` can take many seconds unless its effort is limited. */
#define MAX_POLISHED_SIZE 300
#define MAX_ROOMY_NODES 8

static void
write_inches (GString *dot, const char *attribute, guint pixels)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (number, sizeof number, "%.4f", pixels / PIXELS_PER_INCH);
  g_string_append_printf (dot, " %s=%s", attribute, number);
}

char *
norn_layout_write_dot (const NornLayout *layout)
{
  const NornGraph *graph = layout->graph;
  GString *dot =
      g_string_new ("digraph {\nnode [shape=box fixedsize=true label=\"\"]\nedge [dir=none]\n");
  guint size = graph->nodes->len;

  for (guint i = 0; i < graph->nodes->len; i++)
    {
      g_string_append_printf (dot, "%u [", i);
      write_inches (dot, "width", norn_graph_node (graph, i)->width);
      write_inches (dot, "height", norn_graph_node (graph, i)->height);
      g_string_append (dot, "]\n");
    }

  for (guint i = 0; i < graph->edges->len; i++)
    {
      const NornGraphEdge *edge = norn_graph_edge (graph, i);
      gboolean forward = edge->role == NORN_EDGE_FORWARD;

      if (edge->role == NORN_EDGE_LOOSE)
        continue;
      g_string_append_printf (dot, "%u -> %u [color=\"#%06x\" minlen=%u]\n",
                              forward ? edge->from : edge->to, forward ? edge->to : edge->from, i,
                              MAX (1, edge->span));
      size++;
    }

  if (graph->direction == NORN_GRAPH_RIGHTWARD)
    /* A loop hangs under its node, and must not seem to reach the next. */
    g_string_append (dot, "rankdir=LR nodesep=0.32 ranksep=0.38\n");
  else if (graph->direction == NORN_GRAPH_STEPWISE)
    g_string_append (dot, "nodesep=0.16 ranksep=0.42\n");
  else if (graph->nodes->len <= MAX_ROOMY_NODES)
    g_string_append (dot, "nodesep=0.7 ranksep=0.7\n");
  else
    /* Packs each rank as tightly as it goes. The size scales nothing in the plain format. */
    g_string_append (dot, "nodesep=0.16 ranksep=0.4 ratio=compress size=\"2,1000\"\n");
  if (size > MAX_POLISHED_SIZE)
    g_string_append (dot, "nslimit=2 nslimit1=2 mclimit=0.2\n");

  g_string_append (dot, "}\n");
  return g_string_free (dot, FALSE);
}

static gboolean
read_index (const char *word, guint base, guint count, guint *out_index)
{
  guint64 number = 0;
  gboolean valid =
      count > 0 && g_ascii_string_to_unsigned (word, base, 0, count - 1, &number, NULL);

  *out_index = number;
  return valid;
}

/* Graphviz's y grows upward. Measured from the top, a graph that gains a rank stays in place. */
static gboolean
read_point (char **words, double top, NornPoint *out_point)
{
  char *x_end, *y_end;

  out_point->x = (float) (g_ascii_strtod (words[0], &x_end) * PIXELS_PER_INCH);
  out_point->y = (float) ((top - g_ascii_strtod (words[1], &y_end)) * PIXELS_PER_INCH);
  return *x_end == '\0' && *y_end == '\0' && isfinite (out_point->x) && isfinite (out_point->y);
}

/* node NAME X Y ... */
static gboolean
read_node (NornLayout *layout, char **words, guint n_words, double top)
{
  NornPoint centre;
  guint node;

  if (n_words < 4 || !read_index (words[1], 10, layout->graph->nodes->len, &node)
      || !read_point (words + 2, top, &centre))
    return FALSE;

  layout->boxes[node] = norn_box_around (centre, norn_graph_node (layout->graph, node));
  return TRUE;
}

/* edge TAIL HEAD N X1 Y1 ... XN YN STYLE COLOUR */
static gboolean
read_edge (NornLayout *layout, char **words, guint n_words, double top)
{
  const char *colour = words[n_words - 1];
  guint edge, n_points;
  gboolean backward;

  if (n_words < 6 || !read_index (words[3], 10, n_words, &n_points) || n_words != 2 * n_points + 6)
    return FALSE;
  if (colour[0] != '#' || !read_index (colour + 1, 16, layout->graph->edges->len, &edge))
    return FALSE;
  /* An edge that Graphviz could not route gets a plain arc later. */
  if (n_points < 4 || n_points % 3 != 1)
    return TRUE;

  backward = norn_graph_edge (layout->graph, edge)->role == NORN_EDGE_BACKWARD;
  layout->routes[edge] = (NornRoute){ layout->points->len, n_points };
  for (gsize i = 0; i < n_points; i++)
    {
      NornPoint point;

      if (!read_point (words + 4 + 2 * (backward ? n_points - 1 - i : i), top, &point))
        return FALSE;
      g_array_append_val (layout->points, point);
    }
  return TRUE;
}

gboolean
norn_layout_read_plain (NornLayout *layout, const char *plain)
{
  g_auto (GStrv) lines = g_strsplit_set (plain, "\r\n", -1);
  guint nodes_read = 0;
  double top = 0;

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", -1);
      guint n_words = g_strv_length (words);

      if (g_strcmp0 (words[0], "stop") == 0)
        return nodes_read == layout->graph->nodes->len;
      if (g_strcmp0 (words[0], "graph") == 0 && n_words == 4)
        top = g_ascii_strtod (words[3], NULL);
      else if (g_strcmp0 (words[0], "node") == 0)
        nodes_read += read_node (layout, words, n_words, top);
      else if (g_strcmp0 (words[0], "edge") == 0 && !read_edge (layout, words, n_words, top))
        return FALSE;
    }
  return FALSE;
}
