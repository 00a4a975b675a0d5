/* A band for each quest that opens on the playhead's branch, showing its status under the steps of
 * the lanes. It scrolls across with them, and down in a GtkViewport. */
#pragma once

#include "app/timeline/lanes.h"
#include "app/timeline/tracks.h"

#define NORN_TYPE_BANDS (norn_bands_get_type ())
G_DECLARE_FINAL_TYPE (NornBands, norn_bands, NORN, BANDS, GtkWidget)

void norn_bands_set_up (NornBands *self, NornPlayback *playback, NornLanes *lanes);
guint norn_bands_count (NornBands *self);
/* A band's quest and status at a step, with the step that brought it. */
char *norn_bands_describe (NornBands *self, guint band, guint32 step);
