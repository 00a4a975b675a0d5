#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* Such an action sets a world up, and is no move for a player. That includes any other that could
 * start the world, and adds most of what an init action does. */
gboolean norn_action_is_init (const NornWorld *world, guint32 action);
