/* Sorts the nodes of a large graph into districts: sets of a bounded size, whose nodes are linked
 * more with each other than with the rest. */
#pragma once

#include "analysis/layout/graph.h"

/* Each edge twice, by node. */
typedef struct
{
  guint *starts; /* by node, and one more */
  guint *others;
} NornNeighbours;

typedef struct
{
  NornNeighbours neighbours;
  guint *order;   /* all nodes, district by district. What is linked tends to be close in it */
  GArray *starts; /* where each district starts in that, and one more */
} NornDistricts;

NornDistricts norn_districts_find (const NornGraph *graph, guint max_size);
void norn_districts_clear (NornDistricts *districts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornDistricts, norn_districts_clear)
