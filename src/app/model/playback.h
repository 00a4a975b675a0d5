/* The one world, playhead and selection that all views of a window share.
 *
 * Signals, none with arguments:
 *   "program-changed"    there is a new program and a new world; the other two follow it
 *   "changed"            the playhead moved, or the history or its settings changed
 *   "selection-changed"
 * and "refused" (const char *message), when something that was asked for cannot be done.
 */
#pragma once

#include "compiler/compilation.h"

#define NORN_TYPE_PLAYBACK (norn_playback_get_type ())
G_DECLARE_FINAL_TYPE (NornPlayback, norn_playback, NORN, PLAYBACK, GObject)

NornPlayback *norn_playback_new (void);

/* Runs the history again under a compilation without errors, on a worker thread. */
void norn_playback_load (NornPlayback *self, NornCompilation *compilation);

/* Both are NULL until the first program has loaded. Do not keep the world across signals. */
NornCompilation *norn_playback_get_compilation (NornPlayback *self);
const NornWorld *norn_playback_get_world (NornPlayback *self);

/* The selected event, or NORN_NONE. It is kept by name when the program changes. */
guint32 norn_playback_get_selected_event (NornPlayback *self);
void norn_playback_select_event (NornPlayback *self, guint32 event);

void norn_playback_seek (NornPlayback *self, NornPlace place);
void norn_playback_step (NornPlayback *self);
void norn_playback_force (NornPlayback *self, guint32 event);
