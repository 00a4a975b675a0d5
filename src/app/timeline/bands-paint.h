/* How the bands look. Each status has its own icon, words and shape. */
#pragma once

#include "app/timeline/pen.h"
#include "app/timeline/tracks.h"

#define NORN_BAND_HEIGHT 20

/* Draws the part of a band that is on screen, `top` down the widget. */
void norn_band_paint (const NornPen *pen, const NornWorld *world, const NornTrack *track, float top,
                      gboolean is_selected);
