/* The pinned histories of the program that is being played, checked on a worker.
 *
 * Signals:
 *   "checked"  there are new results. The last stay until then
 *   "opened" (const NornPinResult *, gboolean replaced)  it is on the timeline: as a branch, or
 * else in place of steps that the playback can restore
 */
#pragma once

#include "analysis/pins/check.h"
#include "app/playback/playback.h"

#define NORN_TYPE_PINBOARD (norn_pinboard_get_type ())
G_DECLARE_FINAL_TYPE (NornPinboard, norn_pinboard, NORN, PINBOARD, GObject)

/* Dispose of it before `playback` goes. */
NornPinboard *norn_pinboard_new (NornPlayback *playback);

/* Of NornPinResult. The array never changes. */
GPtrArray *norn_pinboard_get_results (NornPinboard *self);
/* What they are of, with their problems among its own; or NULL. */
NornCompilation *norn_pinboard_get_compilation (NornPinboard *self);
const char *norn_pinboard_get_path (NornPinboard *self, const NornPinResult *result);

/* Lays one that is not damaged on the timeline, and goes to its end or to before the step that
 * broke. */
void norn_pinboard_open (NornPinboard *self, const NornPinResult *result);
