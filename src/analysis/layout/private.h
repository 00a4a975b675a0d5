/* For the files that make layouts. */
#pragma once

#include "analysis/layout/seats.h"

NornLayout *norn_layout_new_blank (NornGraph *graph);
/* In an overview, a longer edge than this is clutter. */
#define NORN_LAYOUT_MAX_OVERVIEW_REACH 640.0F

/* Gives every node its box. */
void norn_layout_place_overview (NornLayout *layout);
/* Once all nodes have their boxes. Edges without a route get plain arcs. */
void norn_layout_complete (NornLayout *layout);

/* An arc between an edge's ends that bends to its left, or if `bend` is negative to its right. */
void norn_layout_trace_arc (const NornLayout *layout, guint edge, float bend, NornPoint points[4]);
void norn_layout_set_route (NornLayout *layout, guint edge, const NornPoint *points, guint count);
/* Takes the routes of `earlier` that still fit, and finds others. `earlier` may be NULL. */
void norn_layout_route (NornLayout *layout, const NornSeat *seats, const NornLayout *earlier);
