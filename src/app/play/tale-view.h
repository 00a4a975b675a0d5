/* A tale as a page of text, which stays at its end unless the reader goes back. */
#pragma once

#include <adwaita.h>

#include "app/play/game.h"

#define NORN_TYPE_TALE_VIEW (norn_tale_view_get_type ())
G_DECLARE_FINAL_TYPE (NornTaleView, norn_tale_view, NORN, TALE_VIEW, AdwBin)

void norn_tale_view_set_game (NornTaleView *self, NornGame *game);
