/* What a worker that plans and the main loop share: its progress, and the wish that it give up. */
#pragma once

#include "compiler/compilation.h"

/* Work on a search, between two looks at the clock or at a wish to stop. */
#define NORN_PLANNING_SLICE 50000

typedef struct NornSearchWatch NornSearchWatch;

NornSearchWatch *norn_search_watch_new (NornCompilation *compilation);
NornSearchWatch *norn_search_watch_ref (NornSearchWatch *self);
void norn_search_watch_unref (NornSearchWatch *self);
NornCompilation *norn_search_watch_get_compilation (NornSearchWatch *self);

void norn_search_watch_report (NornSearchWatch *self, NornPlanningProgress progress);
NornPlanningProgress norn_search_watch_read (NornSearchWatch *self);
void norn_search_watch_stop (NornSearchWatch *self);
gboolean norn_search_watch_is_stopped (NornSearchWatch *self);
