/* A popover for what the whole history depends on: its seed, and whether events repeat. */
#pragma once

#include <adwaita.h>

#include "app/playback/playback.h"

#define NORN_TYPE_SEED_MENU (norn_seed_menu_get_type ())
G_DECLARE_FINAL_TYPE (NornSeedMenu, norn_seed_menu, NORN, SEED_MENU, GtkPopover)

void norn_seed_menu_set_playback (NornSeedMenu *self, NornPlayback *playback);
