/* Turns the tallies of a rule's groups into their results. */
#pragma once

#include "runtime/rules/support.h"

/* Where a table of groups gives its results. */
uint32_t norn_find_results (const NornNet *net, uint32_t groups);
/* `results` may be NULL, or is for adding to that table. */
void norn_fold_group (NornNet *net, uint32_t table, uint32_t row, NornPending *results);
/* Gives a changed group of a knot a task at its level. */
void norn_rank_group (NornNet *net, uint32_t groups, uint32_t row);
/* Does such a task, and all others of its level. */
void norn_fold_level (NornNet *net, NornTask first);
/* Takes back all the results of a knot's groups, which are then folded anew. */
void norn_untie_knot (NornNet *net, uint32_t links);
