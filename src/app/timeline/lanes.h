/* The history as lanes of steps, one a branch. Clicking or dragging moves the playhead. It scrolls
 * in a GtkScrolledWindow. */
#pragma once

#include <adwaita.h>

#include "app/model/playback.h"

#define NORN_TYPE_LANES (norn_lanes_get_type ())
G_DECLARE_FINAL_TYPE (NornLanes, norn_lanes, NORN, LANES, GtkWidget)

void norn_lanes_set_playback (NornLanes *self, NornPlayback *playback);
int norn_lanes_height_for (guint32 lanes);
