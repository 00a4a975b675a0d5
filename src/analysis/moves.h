#pragma once

#include <glib.h>

#include "runtime/norn.h"

/* Such an action sets a world up, and is no move for a player. */
gboolean norn_action_is_init (const NornWorld *world, guint32 action);
