/* A popover that changes a tag by hand, as one step at the playhead. */
#pragma once

#include <adwaita.h>

#include "app/model/playback.h"

#define NORN_TYPE_STATE_EDITOR (norn_state_editor_get_type ())
G_DECLARE_FINAL_TYPE (NornStateEditor, norn_state_editor, NORN, STATE_EDITOR, GtkPopover)

void norn_state_editor_set_playback (NornStateEditor *self, NornPlayback *playback);
/* Fills it in, with the label ready to be typed over. */
void norn_state_editor_offer (NornStateEditor *self, const char *tag, const char *label);
