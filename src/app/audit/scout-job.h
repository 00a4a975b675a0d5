/* One search, on a worker and in a copy of the playback's world. */
#pragma once

#include "analysis/audit/audit.h"
#include "app/model/held-world.h"

typedef struct
{
  NornHeldWorld *held; /* afterwards it stands at the end of any way that was found */
  char *subject;       /* to reach from there; else it takes `route` or audits, from the start */
  GArray *route;
  guint effort;
  gint percent; /* of its budget; atomic */

  NornAudit *audit;
  gboolean has_moved;
  char *verdict; /* to tell the designer, or NULL */
} NornScoutJob;

/* Takes the job, which lasts until `callback` has returned. */
void norn_scout_job_start (NornScoutJob *job, gpointer source, GCancellable *cancellable,
                           GAsyncReadyCallback callback);
