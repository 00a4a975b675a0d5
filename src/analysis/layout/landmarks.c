/* The rooms are kept in a grid of cells of their own size. A cell can hold the corner of only one,
 * and only those of the eight cells around it can overlap that. */
#include "analysis/layout/landmarks.h"

#include <math.h>

/* Nodes with more links than this count as equal. */
#define MAX_LINKS 4095
#define NO_NODE G_MAXUINT
/* Where nodes lie far apart, cells wrap around, which at worst leaves a landmark out. */
#define SIDE 256

/* `firsts` is by number of links, and `nexts` by node. */
static void
chain_by_links (const NornGraph *graph, guint *firsts, guint *nexts)
{
  for (guint i = 0; i < graph->edges->len; i++)
    {
      nexts[norn_graph_edge (graph, i)->from]++;
      nexts[norn_graph_edge (graph, i)->to]++;
    }
  for (guint links = 0; links <= MAX_LINKS; links++)
    firsts[links] = NO_NODE;
  for (guint node = graph->nodes->len; node-- > 0;)
    {
      guint links = MIN (nexts[node], MAX_LINKS);

      nexts[node] = firsts[links];
      firsts[links] = node;
    }
}

static NornBox
find_room (const NornLayout *layout, guint node, NornPoint size)
{
  NornPoint centre = norn_box_centre (&layout->boxes[node]);
  float slack = MAX (0, size.x - (layout->bounds.right - layout->bounds.left)) / 2;
  float left = MAX (layout->bounds.left - slack,
                    MIN (centre.x - size.x / 2, layout->bounds.right + slack - size.x));

  return (NornBox){ left, centre.y - size.y / 2, left + size.x, centre.y + size.y / 2 };
}

static guint
find_cell (NornBox room, NornPoint size, int across, int down)
{
  guint column = (guint) ((gint64) floorf (room.left / size.x) + across) % SIDE;
  guint row = (guint) ((gint64) floorf (room.top / size.y) + down) % SIDE;

  return row * SIDE + column;
}

/* A cell holds a landmark's index plus one. */
static gboolean
is_free (const guint16 *cells, const GArray *landmarks, NornBox room, NornPoint size)
{
  if (cells[find_cell (room, size, 0, 0)] != 0)
    return FALSE;
  for (int down = -1; down <= 1; down++)
    for (int across = -1; across <= 1; across++)
      {
        guint held = cells[find_cell (room, size, across, down)];

        if (held != 0
            && norn_box_meets (&room, &g_array_index (landmarks, NornLandmark, held - 1).room))
          return FALSE;
      }
  return TRUE;
}

GArray *
norn_layout_choose_landmarks (const NornLayout *layout, NornPoint size, NornNodeFilter filter,
                              gpointer data)
{
  GArray *landmarks = g_array_new (FALSE, FALSE, sizeof (NornLandmark));
  g_autofree guint *firsts = g_new (guint, MAX_LINKS + 1);
  g_autofree guint *nexts = g_new0 (guint, layout->graph->nodes->len);
  g_autofree guint16 *cells = g_new0 (guint16, (gsize) SIDE * SIDE);

  chain_by_links (layout->graph, firsts, nexts);
  for (guint links = MAX_LINKS + 1; links-- > 0;)
    for (guint node = firsts[links]; node != NO_NODE && landmarks->len < G_MAXUINT16;
         node = nexts[node])
      {
        NornLandmark landmark = { node, find_room (layout, node, size) };

        if (is_free (cells, landmarks, landmark.room, size) && filter (data, node))
          {
            g_array_append_val (landmarks, landmark);
            cells[find_cell (landmark.room, size, 0, 0)] = (guint16) landmarks->len;
          }
      }
  return landmarks;
}
