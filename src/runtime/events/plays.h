/* The player's events. A choice keeps a play by name: its `name` is the event's, its `label` is the
 * arguments, each ended by a NUL, and its `request` is the whole as it is written. */
#pragma once

#include "runtime/world.h"

/* False for lack of memory. */
bool norn_play_keep (NornWorld *world, const NornPlay *play, NornChoice *choice);
/* False unless the program has such an event, with so many parameters. */
bool norn_play_read (const NornWorld *world, const NornChoice *choice, NornPlay *out_play);
NornValue norn_play_read_argument (NornWorld *world, const char *argument);
/* Draws one of the bindings that fit a play, from a settled net, as the world's `cast`. It gives
 * NORN_NOT_ELIGIBLE if there is none, and is not resumed after NORN_BUDGET_SPENT. */
NornStatus norn_play_cast (NornWorld *world, const NornPlay *play, NornStream stream,
                           int64_t *budget);
