/* How the ruler and a branch's lane look where steps are packed into columns. */
#pragma once

#include "app/timeline/pen.h"

/* Where a branch's lane is, and which of its steps stand out. NORN_NONE is no step. */
typedef struct
{
  guint32 branch;
  float top;
  guint32 first, last_lived, difference;
} NornRoundsLane;

/* The pen has the branch's columns. */
void norn_rounds_paint_lane (const NornPen *pen, const NornWorld *world, NornRoundsLane lane);
/* By the clock, or else by steps. */
void norn_rounds_paint_ruler (const NornPen *pen, const NornWorld *world);
/* What the ruler counts, above the names. */
void norn_rounds_paint_unit (const NornPen *pen, const NornWorld *world);
