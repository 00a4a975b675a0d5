/* The summaries of results, drawn after the lines on which their statements end. */
#pragma once

#include <gtk/gtk.h>

#include "app/editor/result-set.h"

/* Draws those on screen, in the buffer's coordinates. */
void norn_summaries_draw (GtkTextView *view, NornResultSet *results, GtkSnapshot *snapshot);

/* The results whose summary is drawn at a point in the buffer's coordinates. */
NornResultRun norn_summaries_find (GtkTextView *view, NornResultSet *results, int x, int y);
