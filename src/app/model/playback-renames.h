/* The history and the selection keep to what they meant when a name changes, and when that is
 * undone. The playback then emits "renamed" (const NornRenaming *), for views that keep names. */
#pragma once

#include "app/model/playback.h"
#include "compiler/symbols/rename.h"

/* Call it before the patch is applied. */
void norn_playback_expect_rename (NornPlayback *self, const NornRename *rename);
