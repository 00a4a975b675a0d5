/* A node without a place wishes to follow what leads to it, or to precede what it leads to. It gets
 * the nearest free place in rings around that. A set of small cells says what is taken. */
#include <math.h>

#include "analysis/layout/private.h"

#define CELL 16.0F
#define CLEARANCE 9.0F
#define RANK_GAP 48.0F
#define RING_STEP 32.0F
/* Going up or down costs this much more than going sideways, so that ranks stay ranks. */
#define RANK_COST 2.5F

typedef struct
{
  NornLayout *layout;
  guint8 *is_placed;
  GHashTable *taken;
} Usher;

/* Cells far apart may share a number, which only makes a free one seem taken. */
static gpointer
name_cell (int column, int row)
{
  return GUINT_TO_POINTER ((guint) column * 40503U + (guint) row);
}

/* Whether a box's cells are all free; or it takes them. */
static gboolean
visit_cells (Usher *self, NornBox box, gboolean takes)
{
  box = norn_box_grow (&box, CLEARANCE);
  for (int column = (int) floorf (box.left / CELL); (float) column * CELL < box.right; column++)
    for (int row = (int) floorf (box.top / CELL); (float) row * CELL < box.bottom; row++)
      if (takes)
        g_hash_table_add (self->taken, name_cell (column, row));
      else if (g_hash_table_contains (self->taken, name_cell (column, row)))
        return FALSE;
  return TRUE;
}

static NornBox
find_room (Usher *self, NornPoint wish, const NornGraphNode *size)
{
  NornBox best = NORN_NO_BOX;
  float least = G_MAXFLOAT;

  for (int ring = 0; (float) ring < least; ring++)
    for (int down = ring; down >= -ring; down--)
      for (int across = ring; across >= -ring; across -= ABS (down) == ring ? 1 : 2 * ring)
        {
          float cost = hypotf ((float) across, (float) down * RANK_COST);
          NornBox box = norn_box_around (
              (NornPoint){ wish.x + (float) across * RING_STEP, wish.y + (float) down * RING_STEP },
              size);

          if (cost < least && visit_cells (self, box, FALSE))
            {
              least = cost;
              best = box;
            }
        }
  return best;
}

/* The placed neighbour with the best claim: one that ranks it, and one that leads to it. */
static const NornGraphEdge *
find_anchor (const Usher *self, guint node)
{
  const NornGraph *graph = self->layout->graph;
  const NornGraphEdge *best = NULL;
  int best_claim = -1;

  for (guint i = 0; i < graph->edges->len; i++)
    {
      const NornGraphEdge *edge = norn_graph_edge (graph, i);
      int claim = 2 * (edge->role == NORN_EDGE_FORWARD) + (edge->to == node);

      if (claim > best_claim
          && ((edge->to == node && self->is_placed[edge->from])
              || (edge->from == node && self->is_placed[edge->to])))
        {
          best = edge;
          best_claim = claim;
        }
    }
  return best;
}

/* One without neighbours goes beside the node before it. */
static NornPoint
make_wish (const Usher *self, guint node)
{
  const NornLayout *layout = self->layout;
  const NornGraphEdge *edge = find_anchor (self, node);
  const NornGraphNode *size = norn_graph_node (layout->graph, node);
  NornPoint wish = { 0, 0 };
  float way;

  if (edge == NULL)
    {
      for (guint other = 0; other < layout->graph->nodes->len; other++)
        if (self->is_placed[other] && (other < node || (wish.x == 0 && wish.y == 0)))
          wish = norn_box_centre (&layout->boxes[other]);
      return wish;
    }
  way = edge->to == node ? 1 : -1;
  wish = norn_box_centre (&layout->boxes[edge->to == node ? edge->from : edge->to]);
  if (layout->graph->direction == NORN_GRAPH_RIGHTWARD)
    wish.x += way * ((float) size->width + RANK_GAP);
  else
    wish.y += way * ((float) size->height + RANK_GAP);
  return wish;
}

static void
seat_the_rest (Usher *self, const NornSeat *seats)
{
  NornLayout *layout = self->layout;
  G_GNUC_UNUSED g_autoptr (GHashTable) taken = self->taken = g_hash_table_new (NULL, NULL);

  for (guint node = 0; node < layout->graph->nodes->len; node++)
    if (self->is_placed[node])
      visit_cells (self, layout->boxes[node], TRUE);
  for (guint node = 0; node < layout->graph->nodes->len; node++)
    if (!self->is_placed[node])
      {
        layout->boxes[node] = find_room (
            self, seats[node].kind == NORN_SEAT_NEAR ? seats[node].centre : make_wish (self, node),
            norn_graph_node (layout->graph, node));
        visit_cells (self, layout->boxes[node], TRUE);
        self->is_placed[node] = TRUE;
      }
}

NornLayout *
norn_layout_new_seated (NornGraph *graph, const NornSeat *seats, const NornLayout *earlier)
{
  g_autofree guint8 *is_placed = g_new0 (guint8, graph->nodes->len);
  Usher usher = { norn_layout_new_blank (graph), is_placed };
  guint placed = 0;

  for (guint node = 0; node < graph->nodes->len; node++)
    if (seats[node].kind == NORN_SEAT_EXACT)
      {
        usher.layout->boxes[node] =
            norn_box_around (seats[node].centre, norn_graph_node (graph, node));
        is_placed[node] = TRUE;
        placed++;
      }
  if (placed < graph->nodes->len)
    seat_the_rest (&usher, seats);
  norn_layout_route (usher.layout, seats, earlier);
  norn_layout_complete (usher.layout);
  return usher.layout;
}

NornLayout *
norn_layout_new_moved (const NornLayout *layout, const guint8 *is_moved, NornPoint by)
{
  g_autofree NornSeat *seats = g_new (NornSeat, layout->graph->nodes->len);

  for (guint node = 0; node < layout->graph->nodes->len; node++)
    {
      NornPoint centre = norn_box_centre (&layout->boxes[node]);

      if (is_moved[node])
        centre = (NornPoint){ centre.x + by.x, centre.y + by.y };
      seats[node] = (NornSeat){ NORN_SEAT_EXACT, centre, node };
    }
  return norn_layout_new_seated (layout->graph, seats, layout);
}
