#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* The keywords, functions, relations, actions, quests and other names that begin with `prefix`, in
 * order; the first few, if there are many. `world` may be NULL. */
GStrv norn_complete_word (const NornWorld *world, const char *prefix);
