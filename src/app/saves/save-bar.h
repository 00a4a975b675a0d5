/* Says which saved game the history starts from, and what had to be dropped of it. It is hidden
 * while there is none. */
#pragma once

#include <gtk/gtk.h>

#include "app/playback/playback.h"

#define NORN_TYPE_SAVE_BAR (norn_save_bar_get_type ())
G_DECLARE_FINAL_TYPE (NornSaveBar, norn_save_bar, NORN, SAVE_BAR, GtkBox)

void norn_save_bar_set_playback (NornSaveBar *self, NornPlayback *playback);
