/* A clause's numbers along the playhead's branch. A click or a drag moves the playhead, and the
 * arrow keys take it from one change to the next. It is hidden while it has no clause. */
#pragma once

#include <gtk/gtk.h>

#include "analysis/series.h"
#include "app/playback/playback.h"

#define NORN_TYPE_CHART (norn_chart_get_type ())
G_DECLARE_FINAL_TYPE (NornChart, norn_chart, NORN, CHART, GtkWidget)

void norn_chart_set_playback (NornChart *self, NornPlayback *playback);
/* The clause must parse, or be NULL. Its numbers go by `title`, or for NULL by their column. */
void norn_chart_show (NornChart *self, const char *clause, guint column, const char *title);
/* What it says of the step under the pointer, or else of the playhead: its title, and then a line
 * for each entry of its legend. */
char *norn_chart_read (NornChart *self);
