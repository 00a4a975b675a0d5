/* The history as lanes of steps, one a branch. Clicking or dragging moves the playhead. It scrolls
 * in a GtkScrolledWindow.
 *
 * Signals:
 *   "view-changed"  norn_lanes_get_view() may have a new answer
 */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"
#include "app/timeline/lanes-view.h"
#include "app/timeline/shown-lanes.h"
#include "app/widgets/scrolling-area.h"

#define NORN_TYPE_LANES (norn_lanes_get_type ())
G_DECLARE_FINAL_TYPE (NornLanes, norn_lanes, NORN, LANES, NornScrollingArea)

/* While `shown` is filtered, Left and Right keep to its storylines. */
void norn_lanes_set_up (NornLanes *self, NornSession *session, NornShownLanes *shown);
/* With the columns of the playhead's branch, which last until the chronicle next changes. */
NornLanesView norn_lanes_get_view (NornLanes *self);
/* What it takes to show every lane. */
int norn_lanes_get_full_height (NornLanes *self);
/* Zooms out as far as it takes to show the longest branch. */
void norn_lanes_fit (NornLanes *self);

/* For a widget that is lined up with the lanes to pass on its input. `down` is its own scrolling.
 * Each returns whether it had a use for it. */
gboolean norn_lanes_move_or_zoom (NornLanes *self, guint key);
gboolean norn_lanes_scroll (NornLanes *self, double dx, double dy, GtkEventController *controller,
                            GtkAdjustment *down);
