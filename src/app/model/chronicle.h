/* The playback's history as storylines: the columns of every branch, and the marks of the
 * playhead's. It reads only what is new, for part of a frame at a time, so after a replay it may
 * lag for a moment. Without storylines it reads nothing.
 *
 * Signal: "changed", after each "changed" of the playback, and whenever it has read more
 */
#pragma once

#include "app/model/columns.h"
#include "app/model/marks.h"
#include "app/playback/playback.h"

#define NORN_TYPE_CHRONICLE (norn_chronicle_get_type ())
G_DECLARE_FINAL_TYPE (NornChronicle, norn_chronicle, NORN, CHRONICLE, GObject)

/* Make it before any view listens to the playback. */
NornChronicle *norn_chronicle_new (NornPlayback *playback);

gboolean norn_chronicle_is_reading (NornChronicle *self);
/* NULL without storylines. */
const NornColumns *norn_chronicle_get_columns (NornChronicle *self, guint32 branch);
const NornMarks *norn_chronicle_get_marks (NornChronicle *self);
/* A storyline's place in a round. */
guint32 norn_chronicle_rank (NornChronicle *self, guint32 storyline);
