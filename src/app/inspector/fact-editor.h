/* A popover that takes one step in Entish at the playhead: a fact, a withdrawal, a roll or a draw.
 */
#pragma once

#include <adwaita.h>

#include "app/playback/playback.h"

#define NORN_TYPE_FACT_EDITOR (norn_fact_editor_get_type ())
G_DECLARE_FINAL_TYPE (NornFactEditor, norn_fact_editor, NORN, FACT_EDITOR, GtkPopover)

void norn_fact_editor_set_playback (NornFactEditor *self, NornPlayback *playback);
