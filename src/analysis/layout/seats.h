/* Layouts without Graphviz, for graphs whose nodes mostly have places already. The edges of such a
 * graph must be in the order of their sources, and then of their targets. */
#pragma once

#include "analysis/layout/layout.h"

#define NORN_NO_SEAT G_MAXUINT

typedef enum
{
  NORN_SEAT_ANYWHERE, /* it goes near its neighbours */
  NORN_SEAT_NEAR,     /* as near as there is room */
  NORN_SEAT_EXACT,
} NornSeatKind;

typedef struct
{
  NornSeatKind kind;
  NornPoint centre;
  guint earlier; /* its node in the earlier layout, or NORN_NO_SEAT */
} NornSeat;

/* `seats` is by node. Edges keep their routes in `earlier`, which may be NULL, where they can. */
NornLayout *norn_layout_new_seated (NornGraph *graph, const NornSeat *seats,
                                    const NornLayout *earlier);
/* The same graph with some nodes moved. `is_moved` is by node. */
NornLayout *norn_layout_new_moved (const NornLayout *layout, const guint8 *is_moved, NornPoint by);
