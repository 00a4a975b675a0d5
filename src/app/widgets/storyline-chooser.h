/* A button that names the playback's selected storyline, and opens a list from which to choose
 * another. It hides itself in a project without storylines. */
#pragma once

#include <adwaita.h>

#include "app/playback/playback.h"

#define NORN_TYPE_STORYLINE_CHOOSER (norn_storyline_chooser_get_type ())
G_DECLARE_FINAL_TYPE (NornStorylineChooser, norn_storyline_chooser, NORN, STORYLINE_CHOOSER, AdwBin)

void norn_storyline_chooser_set_playback (NornStorylineChooser *self, NornPlayback *playback);
