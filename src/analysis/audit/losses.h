/* What the step at which a world stands took from a quest that stood as `before`. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* The facts that its plan needed, sorted, with `~` before one that came. If some cannot be had
 * again at all, the others are left out. */
GStrv norn_list_losses (const NornWorld *world, guint32 quest, NornStanding before);
char *norn_describe_losses (const NornWorld *world, guint32 quest, NornStanding before, GStrv lost);
