/* What stands in the way of a move, in a few lines. The Why pane has the whole of it. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* NULL if nothing does. */
char *norn_explain_refused_move (const NornWorld *world, const NornMove *move);
/* Likewise, or if `budget` or unsettled rules keep it from saying. */
char *norn_explain_refused_play (NornWorld *world, const NornPlay *play, gint64 budget);
