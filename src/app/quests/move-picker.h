/* A searchable list of the legal moves, which applies the one that is picked. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_MOVE_PICKER (norn_move_picker_get_type ())
G_DECLARE_FINAL_TYPE (NornMovePicker, norn_move_picker, NORN, MOVE_PICKER, GtkPopover)

void norn_move_picker_set_playback (NornMovePicker *self, NornPlayback *playback);
