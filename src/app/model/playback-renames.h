/* The history and the selection keep to what they meant when a name changes, and when that is
 * undone. The playback then emits "renamed" (const NornRenaming *), for views that keep names. */
#pragma once

#include "app/model/session.h"
#include "compiler/symbols/rename.h"

/* Every rename in a window is applied by this. */
void norn_session_apply_rename (NornSession *session, const NornRename *rename);
