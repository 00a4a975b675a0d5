/* The progress of a slow search, with a way to stop it; then a way to search again. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_PLANNING_BAR (norn_planning_bar_get_type ())
G_DECLARE_FINAL_TYPE (NornPlanningBar, norn_planning_bar, NORN, PLANNING_BAR, GtkBox)

void norn_planning_bar_set_playback (NornPlanningBar *self, NornPlayback *playback);
