/* How a storyline's lane looks. Only what is on screen is drawn. */
#pragma once

#include "app/model/session.h"
#include "app/timeline/pen.h"

#define NORN_STORYLINE_HEIGHT 22

/* A line down the widget wherever the clock ticks. */
void norn_storyline_paint_ticks (const NornPen *pen);
void norn_storyline_paint (const NornPen *pen, NornSession *session, guint32 storyline, float top);
