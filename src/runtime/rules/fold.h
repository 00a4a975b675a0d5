/* Turns the tallies of an aggregate's groups into its results. */
#pragma once

#include "runtime/rules/support.h"

/* `results` may be NULL, or is for adding to the aggregate's results. */
void norn_fold_group (NornNet *net, uint32_t table, uint32_t row, NornPending *results);
/* Gives a changed group of a knot a task at its level. */
void norn_rank_group (NornNet *net, uint32_t groups, uint32_t row);
/* Does such a task, and all others of its level. */
void norn_fold_level (NornNet *net, NornTask first);
/* Takes back all the results of a knot's groups, which are then folded anew. */
void norn_untie_knot (NornNet *net, uint32_t links);
