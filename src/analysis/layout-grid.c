/* Graphviz's own removal of overlaps takes ten times as long as its layout. Instead, the grid is
 * halved again and again across its longer side, and each half gets its share of the nodes: those
 * that lay furthest its way. */
#include "analysis/layout-grid.h"

#include <math.h>

#define GAP 26.0F

typedef struct
{
  guint first, count;
} Cells;

typedef struct
{
  NornLayout *layout;
  float pitch[2]; /* across and down */
  int axis;       /* of the sort under way */
} Grid;

static gint
compare_places (gconstpointer a, gconstpointer b, gpointer data)
{
  const Grid *grid = data;
  NornPoint one = norn_box_centre (&grid->layout->boxes[*(const guint *) a]),
            other = norn_box_centre (&grid->layout->boxes[*(const guint *) b]);
  float difference = grid->axis == 0 ? one.x - other.x : one.y - other.y;

  return (difference > 0) - (difference < 0);
}

static void
place (Grid *grid, guint *nodes, guint count, const Cells cells[2])
{
  Cells halves[2][2] = { { cells[0], cells[1] }, { cells[0], cells[1] } };
  int axis =
      cells[0].count == 1
      || (cells[1].count > 1
          && (float) cells[1].count * grid->pitch[1] > (float) cells[0].count * grid->pitch[0]);
  guint share;

  if (count == 0)
    return;
  if (cells[axis].count <= 1)
    {
      const NornGraphNode *size = norn_graph_node (grid->layout->graph, *nodes);
      float left = (float) cells[0].first * grid->pitch[0],
            top = (float) cells[1].first * grid->pitch[1];

      grid->layout->boxes[*nodes] =
          (NornBox){ left, top, left + (float) size->width, top + (float) size->height };
      return;
    }

  halves[0][axis].count /= 2;
  halves[1][axis].first += halves[0][axis].count;
  halves[1][axis].count -= halves[0][axis].count;
  /* Rounding never overfills a half, since its capacity is a whole number too. */
  share = ((guint64) count * halves[0][axis].count + cells[axis].count / 2) / cells[axis].count;

  grid->axis = axis;
  g_qsort_with_data (nodes, (gint) count, sizeof *nodes, compare_places, grid);
  place (grid, nodes, share, halves[0]);
  place (grid, nodes + share, count - share, halves[1]);
}

void
norn_layout_snap_to_grid (NornLayout *layout)
{
  guint count = layout->graph->nodes->len, columns;
  g_autofree guint *nodes = g_new (guint, count);
  Grid grid = { layout, { GAP, GAP } };

  for (guint node = 0; node < count; node++)
    {
      nodes[node] = node;
      grid.pitch[0] =
          MAX (grid.pitch[0], (float) norn_graph_node (layout->graph, node)->width + GAP);
      grid.pitch[1] =
          MAX (grid.pitch[1], (float) norn_graph_node (layout->graph, node)->height + GAP);
    }
  columns = (guint) lroundf (sqrtf ((float) count * grid.pitch[1] / grid.pitch[0])) + 1;
  place (&grid, nodes, count, (Cells[]){ { 0, columns }, { 0, (count + columns - 1) / columns } });
}
