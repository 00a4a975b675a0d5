/* Where things are in the lanes, and how they look. Only what is on screen is drawn.
 *
 * A lane's cell n, from 1, is step n; cell 0 is the start. The playhead stands at a cell's end. */
#pragma once

#include <adwaita.h>

#include "app/model/playback.h"

#define NORN_LANES_GUTTER 84
#define NORN_LANES_RULER 18
#define NORN_LANE_HEIGHT 44

typedef struct
{
  double cell_width;
  double scroll_x, scroll_y;
} NornLanesView;

static inline double
norn_lanes_start_width (const NornLanesView *view)
{
  return MIN (view->cell_width, 52);
}

/* From the lanes' left edge, before scrolling. */
static inline double
norn_lanes_cell_end (const NornLanesView *view, double step)
{
  return norn_lanes_start_width (view) + step * view->cell_width;
}

/* The cell and the lane under a point of the widget. Either may be out of range. */
static inline double
norn_lanes_step_at (const NornLanesView *view, double x)
{
  return (x - NORN_LANES_GUTTER + view->scroll_x - norn_lanes_start_width (view)) / view->cell_width
         + 1;
}

static inline double
norn_lanes_lane_at (const NornLanesView *view, double y)
{
  return (y - NORN_LANES_RULER + view->scroll_y) / NORN_LANE_HEIGHT;
}

void norn_lanes_paint (GtkWidget *widget, GtkSnapshot *snapshot, const NornLanesView *view,
                       NornPlayback *playback);
