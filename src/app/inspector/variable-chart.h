/* A variable's numbers along the playhead's branch. A click or a drag moves the playhead, and the
 * arrow keys take it from one change to the next. It is hidden while it has no variable. */
#pragma once

#include <gtk/gtk.h>

#include "app/model/playback.h"

#define NORN_TYPE_VARIABLE_CHART (norn_variable_chart_get_type ())
G_DECLARE_FINAL_TYPE (NornVariableChart, norn_variable_chart, NORN, VARIABLE_CHART, GtkWidget)

void norn_variable_chart_set_playback (NornVariableChart *self, NornPlayback *playback);
/* NULL for none. */
const char *norn_variable_chart_get_variable (NornVariableChart *self);
void norn_variable_chart_set_variable (NornVariableChart *self, const char *variable);
