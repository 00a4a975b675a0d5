#pragma once

#include "analysis/layout.h"

/* Moves the boxes of an overview, which overlap, to the cells of a grid, keeping neighbours near.
 */
void norn_layout_snap_to_grid (NornLayout *layout);
