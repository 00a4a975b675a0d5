/* The world at the playhead: what the last step changed, then each tag's labels and the step that
 * set them, the decks, and the facts of rules and quests by relation. While a step of a plan is
 * selected, it previews the world after that. It can set the present beside an earlier time
 * instead. */
#pragma once

#include <adwaita.h>

#include "app/playback/playback.h"

#define NORN_TYPE_WORLD_PANE (norn_world_pane_get_type ())
G_DECLARE_FINAL_TYPE (NornWorldPane, norn_world_pane, NORN, WORLD_PANE, GtkBox)

void norn_world_pane_set_playback (NornWorldPane *self, NornPlayback *playback);
/* Opens the editor for tags, or for facts if there are only rules. */
void norn_world_pane_edit (NornWorldPane *self);
