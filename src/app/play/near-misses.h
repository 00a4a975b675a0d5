#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* Of NornMove: a few of an action's moves that are not legal, with as few unmet preconditions as
 * any among its first few thousand. Their objects are distinct. */
GArray *norn_list_near_misses (const NornWorld *world, guint32 action);
