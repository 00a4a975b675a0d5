/* A popover that changes a tag by hand, as one step at the playhead: that of the selected
 * storyline, or else the main one's. */
#pragma once

#include <adwaita.h>

#include "analysis/tally.h"
#include "app/playback/playback.h"

#define NORN_TYPE_STATE_EDITOR (norn_state_editor_get_type ())
G_DECLARE_FINAL_TYPE (NornStateEditor, norn_state_editor, NORN, STATE_EDITOR, GtkPopover)

void norn_state_editor_set_playback (NornStateEditor *self, NornPlayback *playback);
/* Fills it in, with the label ready to be typed over. */
void norn_state_editor_offer (NornStateEditor *self, const NornTally *tally);
