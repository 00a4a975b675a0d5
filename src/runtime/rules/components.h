/* The strongly connected components of a graph: the sets of nodes that all lead to each other. */
#pragma once

#include "runtime/memory.h"

typedef struct
{
  uint32_t from, to;
} NornArc;

typedef NORN_ARRAY (NornArc) NornArcs;

typedef struct
{
  NornIndices first_arc; /* by node, and one more: where its arcs start in `targets` */
  NornIndices targets;
  NornIndices component; /* by node. No arc leads to a lower number */
  NornIndices order;     /* the nodes, by component */
} NornComponents;

/* After a failure, `out` must still be freed. */
bool norn_components_find (const NornAllocator *allocator, uint32_t nodes, const NornArcs *arcs,
                           NornComponents *out);
void norn_components_free (const NornAllocator *allocator, NornComponents *components);
