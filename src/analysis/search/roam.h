/* For a target that lies too deep for a breadth-first search. */
#pragma once

#include "analysis/search/explorer.h"
#include "analysis/search/target.h"

/* Tests the target where the explorer's world stands. */
gboolean norn_explorer_has_reached (NornExplorer *self, const NornTarget *target);
/* A state whose step reaches it, or NULL once the budget is spent. */
const NornState *norn_roam (NornExplorer *explorer, const NornTarget *target);
/* The route to such a state, with as many steps left out as the budget allows. */
GArray *norn_shorten (NornExplorer *explorer, const NornTarget *target, const NornState *end);
