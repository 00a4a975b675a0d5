/* A button that says how many storylines have lanes, and opens a list in which to choose them. */
#pragma once

#include <adwaita.h>

#include "app/timeline/shown-lanes.h"

#define NORN_TYPE_LANE_FILTER (norn_lane_filter_get_type ())
G_DECLARE_FINAL_TYPE (NornLaneFilter, norn_lane_filter, NORN, LANE_FILTER, AdwBin)

void norn_lane_filter_set_up (NornLaneFilter *self, NornPlayback *playback, NornShownLanes *shown);
