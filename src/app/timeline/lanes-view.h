/* Where things are in the lanes, and in the bands below them.
 *
 * A lane's cell n, from 1, is step n; cell 0 is the start. The playhead stands at a cell's end.
 * With storylines, it is a column (columns.h) that is `cell_width` wide, and its steps' cells share
 * it. */
#pragma once

#include "app/model/columns.h"

#define NORN_LANES_GUTTER 84
#define NORN_LANES_STORYLINE_GUTTER 128
#define NORN_LANES_QUEST_GUTTER 196
#define NORN_LANES_RULER 18
#define NORN_LANES_BOTTOM_ROOM 8
#define NORN_LANE_HEIGHT 44
/* Narrower cells have no titles, and then the lanes of quests are thin, so that more fit. */
#define NORN_LANES_MIN_TITLED_WIDTH 56
#define NORN_THIN_LANE_HEIGHT 24
#define NORN_LANES_MIN_GAPPED_WIDTH 8

typedef struct
{
  double cell_width;
  double scroll_x, scroll_y;
  float gutter; /* the room for names */
  float lane_height;
  const NornColumns *columns; /* of one branch, or NULL */
} NornLanesView;

static inline double
norn_lanes_start_width (const NornLanesView *view)
{
  return MIN (view->cell_width, 52);
}

/* These two are from the lanes' left edge, before scrolling. */
static inline double
norn_lanes_column_end (const NornLanesView *view, double column)
{
  return norn_lanes_start_width (view) + column * view->cell_width;
}

static inline double
norn_lanes_cell_end (const NornLanesView *view, double step)
{
  return norn_lanes_column_end (
      view, view->columns != NULL ? norn_columns_position (view->columns, step) : step);
}

static inline double
norn_lanes_position_at (const NornLanesView *view, double x)
{
  return (x - view->gutter + view->scroll_x - norn_lanes_start_width (view)) / view->cell_width;
}

/* The cell and the lane under a point of the widget. Either may be out of range. */
static inline double
norn_lanes_step_at (const NornLanesView *view, double x)
{
  double position = norn_lanes_position_at (view, x);

  return (view->columns != NULL ? norn_columns_step_at (view->columns, position) : position) + 1;
}

static inline double
norn_lanes_lane_at (const NornLanesView *view, double y)
{
  return (y - NORN_LANES_RULER + view->scroll_y) / view->lane_height;
}
