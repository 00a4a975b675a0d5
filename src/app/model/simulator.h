/* Simulates the playback's program on a worker, and makes its timelines the history. It then
 * follows that history, and vouches for a timeline only while it is there as it was simulated.
 *
 * Signals:
 *   "changed"  any answer below may be new
 *   "laid-out" (gboolean replaced_steps)  its timelines are now the history
 *   "failed" (const char *message)  it has none to show, though it was not stopped
 */
#pragma once

#include "analysis/plans/simulation.h"
#include "app/playback/playback.h"

#define NORN_TYPE_SIMULATOR (norn_simulator_get_type ())
G_DECLARE_FINAL_TYPE (NornSimulator, norn_simulator, NORN, SIMULATOR, GObject)

NornSimulator *norn_simulator_new (NornPlayback *playback);

/* The playback must have a world. */
void norn_simulator_start (NornSimulator *self);
void norn_simulator_stop (NornSimulator *self);
/* In words; NULL unless it is running. */
char *norn_simulator_get_progress (NornSimulator *self);

/* The last result, of NornSimulatedTimeline, and what its sources belong to. NULL for none. */
const GArray *norn_simulator_get_timelines (NornSimulator *self);
const NornCompilation *norn_simulator_get_compilation (NornSimulator *self);
char *norn_simulator_summarize (NornSimulator *self);
/* Whether the text, or the action that starts the world, has changed since. */
gboolean norn_simulator_is_stale (NornSimulator *self);
/* The playback's branch that holds a timeline, or NORN_NONE. */
guint32 norn_simulator_find_branch (NornSimulator *self, guint timeline);
void norn_simulator_forget (NornSimulator *self);

/* The timelines that a branch holds, or NULL. The longest comes first, and of equals a failure. */
const GPtrArray *norn_simulator_get_lane (NornSimulator *self, guint32 branch);
/* The first of those that fails at a step, or NULL. */
const NornSimulatedTimeline *norn_simulator_find_failure (NornSimulator *self, NornPlace place);
/* After its timeline, if it has one. */
char *norn_simulator_name_branch (NornSimulator *self, guint32 branch);
