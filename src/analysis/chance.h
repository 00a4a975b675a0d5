/* What the commands and views need to know of an event's own chance. */
#pragma once

#include <glib.h>

#include "runtime/program.h"

/* Whether the same event may come out otherwise, by its cast, its dice or its outcome. */
gboolean norn_event_has_own_chance (const NornProgram *program, guint32 event);
