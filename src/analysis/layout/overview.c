/* A graph that is too large for ranks is laid out like a town. Each district is a block of cells.
 * Blocks stand in rows that run left and right by turns, with streets between them. Within a block,
 * nodes then change places for as long as that shortens their edges. */
#include <math.h>

#include "analysis/layout/districts.h"
#include "analysis/layout/private.h"

#define GAP 26.0F
#define STREET 170.0F
#define ASPECT 1.2F
#define MIN_DISTRICT 32
#define MAX_DISTRICT 96
#define MAX_SWAP_ROUNDS 3
/* A hub's place hardly shortens its edges, and is slow to judge. */
#define MAX_HEEDED_NEIGHBOURS 24

typedef struct
{
  NornDistricts districts;
  NornPoint pitch;
  NornPoint *centres; /* by node */
} Town;

static guint
start_of (const Town *town, guint district)
{
  return g_array_index (town->districts.starts, guint, district);
}

static guint
count_columns (const Town *town, guint district, guint rows)
{
  return (start_of (town, district + 1) - start_of (town, district) + rows - 1) / rows;
}

/* Down one column and up the next, from the corner in the direction of `way`. */
static void
fill_block (Town *town, guint district, guint columns, NornPoint corner, float way)
{
  guint first = start_of (town, district), count = start_of (town, district + 1) - first;
  guint rows = (count + columns - 1) / columns;

  for (guint i = 0; i < count; i++)
    {
      guint column = i / rows, row = column % 2 == 0 ? i % rows : rows - 1 - i % rows;

      town->centres[town->districts.order[first + i]] =
          (NornPoint){ corner.x + way * ((float) column + 0.5F) * town->pitch.x,
                       corner.y + ((float) row + 0.5F) * town->pitch.y };
    }
}

static void
place_blocks (Town *town, guint nodes)
{
  guint count = town->districts.starts->len - 1;
  guint rows = (guint) ceilf (sqrtf ((float) nodes / (float) count));
  float height = (float) rows * town->pitch.y + STREET, length = 0, width, way = 1;
  NornPoint corner = { 0, 0 };

  for (guint district = 0; district < count; district++)
    length += (float) count_columns (town, district, rows) * town->pitch.x + STREET;
  width = sqrtf (length * height * ASPECT);
  for (guint district = 0; district < count; district++)
    {
      guint columns = count_columns (town, district, rows);
      float breadth = (float) columns * town->pitch.x, middle = corner.x + way * breadth / 2;

      if (district > 0 && (middle < 0 || middle > width))
        {
          way = -way;
          corner = (NornPoint){ way > 0 ? 0 : width, corner.y + height };
        }
      fill_block (town, district, columns, corner, way);
      corner.x += way * (breadth + STREET);
    }
}

static float
measure_edges (const Town *town, guint node)
{
  const NornNeighbours *neighbours = &town->districts.neighbours;
  guint end = MIN (neighbours->starts[node + 1], neighbours->starts[node] + MAX_HEEDED_NEIGHBOURS);
  NornPoint here = town->centres[node];
  float sum = 0;

  for (guint i = neighbours->starts[node]; i < end; i++)
    {
      NornPoint there = town->centres[neighbours->others[i]];
      float length = fabsf (there.x - here.x) + fabsf (there.y - here.y);

      sum += MIN (length, NORN_LAYOUT_MAX_OVERVIEW_REACH);
    }
  return sum;
}

static void
swap (Town *town, guint node, guint other)
{
  NornPoint centre = town->centres[node];

  town->centres[node] = town->centres[other];
  town->centres[other] = centre;
}

static gboolean
swap_if_shorter (Town *town, guint node, guint other)
{
  float before = measure_edges (town, node) + measure_edges (town, other);

  swap (town, node, other);
  if (measure_edges (town, node) + measure_edges (town, other) < before - 1)
    return TRUE;
  swap (town, node, other);
  return FALSE;
}

static void
shorten_edges (Town *town, guint district)
{
  const guint *order = town->districts.order;
  gboolean has_swapped = TRUE;

  for (guint round = 0; round < MAX_SWAP_ROUNDS && has_swapped; round++)
    {
      has_swapped = FALSE;
      for (guint i = start_of (town, district); i < start_of (town, district + 1); i++)
        for (guint j = start_of (town, district); j < i; j++)
          has_swapped |= swap_if_shorter (town, order[i], order[j]);
    }
}

void
norn_layout_place_overview (NornLayout *layout)
{
  const NornGraph *graph = layout->graph;
  guint count = graph->nodes->len, max_size = (guint) sqrt (count);
  g_autofree NornPoint *centres = g_new0 (NornPoint, count);
  g_auto (NornDistricts) districts =
      norn_districts_find (graph, CLAMP (max_size, MIN_DISTRICT, MAX_DISTRICT));
  Town town = { districts, { GAP, GAP }, centres };

  for (guint node = 0; node < count; node++)
    {
      town.pitch.x = MAX (town.pitch.x, (float) norn_graph_node (graph, node)->width + GAP);
      town.pitch.y = MAX (town.pitch.y, (float) norn_graph_node (graph, node)->height + GAP);
    }
  place_blocks (&town, count);
  for (guint district = 0; district + 1 < districts.starts->len; district++)
    shorten_edges (&town, district);
  for (guint node = 0; node < count; node++)
    layout->boxes[node] = norn_box_around (centres[node], norn_graph_node (graph, node));
}
