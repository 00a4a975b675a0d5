/* The nodes that are named when a graph is seen from far away, as a map names its largest towns. */
#pragma once

#include "analysis/layout/layout.h"

typedef struct
{
  guint node;
  NornBox room; /* around it, or as nearly as the layout's bounds allow */
} NornLandmark;

typedef gboolean (*NornNodeFilter) (gpointer data, guint node);

/* Goes through the nodes from the most linked down, and takes each that passes the filter and whose
 * room, of `size`, overlaps none that is taken. */
GArray *norn_layout_choose_landmarks (const NornLayout *layout, NornPoint size,
                                      NornNodeFilter filter, gpointer data);
