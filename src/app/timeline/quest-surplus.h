/* How quests stand otherwise at the end of one branch than at the end of another. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* Lines of text: the quests whose status or goal differs, and then the facts that only `end` has.
 * It moves the world. */
GPtrArray *norn_list_quest_surplus (NornWorld *world, NornPlace end, NornPlace other);
