/* A lane for each shown storyline of the playhead's branch. It scrolls across with the branches'
 * lanes, and down in a GtkScrolledWindow. */
#pragma once

#include "app/timeline/lanes.h"

#define NORN_TYPE_STORYLINE_LANES (norn_storyline_lanes_get_type ())
G_DECLARE_FINAL_TYPE (NornStorylineLanes, norn_storyline_lanes, NORN, STORYLINE_LANES,
                      NornScrollingArea)

void norn_storyline_lanes_set_up (NornStorylineLanes *self, NornSession *session, NornLanes *lanes,
                                  NornShownLanes *shown);
