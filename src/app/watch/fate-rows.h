/* How a row says that it came, went or changed. */
#pragma once

#include "analysis/grid.h"
#include "app/widgets/row-view.h"

NornRowCell norn_fate_cell (NornFate fate);
/* Gives the row its text, with its fate in words. Either text may be NULL. */
void norn_tell_fate (NornRow *row, NornFate fate, const char *then, const char *now);
