/* Writes patches into an editor's tabs. One that changes several files is undone and redone in all
 * of them, from any.
 *
 * Signals:
 *   "refused" (const char *message)  nothing was changed
 *   "arrived" (const char *path, guint offset, gboolean has_changed)  at a patch's goal
 *   "done"  nothing is waiting
 */
#pragma once

#include "app/editor/editor.h"
#include "compiler/edits/patch.h"

#define NORN_TYPE_SCRIBE (norn_scribe_get_type ())
G_DECLARE_FINAL_TYPE (NornScribe, norn_scribe, NORN, SCRIBE, GObject)

NornScribe *norn_scribe_new (NornEditor *editor);
/* At once if its files are open, and otherwise when they have loaded. Unless the current tab is
 * among them, the first becomes current, so that Undo finds the step. */
void norn_scribe_apply (NornScribe *self, NornPatch *patch);
/* Whether an edit waits for its files to load. */
gboolean norn_scribe_is_waiting (NornScribe *self);
