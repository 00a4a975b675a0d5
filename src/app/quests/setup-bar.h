/* The choices of a script's world and of the init action, and the button that simulates a script.
 * It shows only those that the project has. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_SETUP_BAR (norn_setup_bar_get_type ())
G_DECLARE_FINAL_TYPE (NornSetupBar, norn_setup_bar, NORN, SETUP_BAR, GtkBox)

void norn_setup_bar_set_playback (NornSetupBar *self, NornPlayback *playback);
