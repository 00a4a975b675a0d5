/* The history and the selection keep to what they meant when a name changes, and when that is
 * undone. For views that keep names, the playback emits "text-renamed" as the text changes, and
 * "renamed" once its world has the new name. Both have a const NornRenaming *. */
#pragma once

#include "app/model/session.h"
#include "compiler/symbols/rename.h"

/* Every rename in a window is applied by this. */
void norn_session_apply_rename (NornSession *session, const NornRename *rename);
/* For the session, with a file's text as it is now. */
void norn_playback_notice_text (NornPlayback *self, const char *path, GBytes *text);
