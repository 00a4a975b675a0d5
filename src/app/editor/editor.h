/* Tabs of source text, one a file.
 *
 * Paths are absolute. Offsets count the characters of the text that norn_editor_snapshot() hands
 * out: the file after any BOM, with CR and LF each counting.
 *
 * Properties, both read-only: "current-path" and "modified" (any document has unsaved work).
 * Signals:
 *   "text-changed" (const char *path)  the file's text is no longer what the last snapshot said
 *   "saved" (const char *path)
 *   "save-failed" (const char *name)  its tab says why
 *   "tab-taken" (const char *name)  by another editor
 *   "cursor-moved" (const char *path, guint offset)  by the user, never by norn_editor_reveal()
 *   "result-activated" (const char *path, guint index)  by a click on its mark, or Ctrl+I; the
 *       index is into the array last given to norn_editor_set_results()
 */
#pragma once

#include <adwaita.h>

#include "app/editor/document.h"
#include "app/editor/drafts.h"
#include "app/editor/hover.h"
#include "app/editor/problem-set.h"
#include "app/editor/result-set.h"

#define NORN_TYPE_EDITOR (norn_editor_get_type ())
G_DECLARE_FINAL_TYPE (NornEditor, norn_editor, NORN, EDITOR, AdwBin)

GtkWidget *norn_editor_new (void);

/* If another editor has the file open, its tab moves here with all that is in it. */
void norn_editor_open (NornEditor *self, const char *path);
/* The same, but the current tab stays. The document may still be loading. */
NornDocument *norn_editor_open_behind (NornEditor *self, const char *path);

/* Opens the file, puts the cursor at `start`, and marks the range without selecting it. */
void norn_editor_reveal (NornEditor *self, const char *path, guint start, guint end,
                         gboolean take_focus);

/* Opens each file at or below `project_path` that has a draft. See also norn_drafts_list(). */
void norn_editor_restore_drafts (NornEditor *self, const char *project_path);

/* These two give NULL with no tabs. */
const char *norn_editor_get_current_path (NornEditor *self);
GtkTextView *norn_editor_get_view (NornEditor *self);
/* Its offset in the current tab, or 0. */
guint norn_editor_get_cursor (NornEditor *self);
gboolean norn_editor_is_open (NornEditor *self, const char *path);
gboolean norn_editor_is_modified (NornEditor *self, const char *path);

/* NULL until the file has loaded. */
GtkTextBuffer *norn_editor_get_buffer (NornEditor *self, const char *path);

/* A new table from path to GBytes, of each open document that loaded. Any thread may read it. */
GHashTable *norn_editor_snapshot (NornEditor *self);

/* Copies the problems, which replace the file's last ones. The file need not be open. */
void norn_editor_set_problems (NornEditor *self, const char *path,
                               const NornEditorProblem *problems, guint count);

/* Copies the results, which replace the file's last ones. The file need not be open. */
void norn_editor_set_results (NornEditor *self, const char *path, const NornEditorResult *results,
                              guint count);

/* For the Entish in any file, open now or later. `data` is borrowed until the next call; `func` may
 * be NULL. */
void norn_editor_set_hover_func (NornEditor *self, NornEditorHoverFunc func, gpointer data);

/* These act on the current tab, and do nothing without one. */
void norn_editor_find (NornEditor *self, gboolean with_replace);
void norn_editor_undo (NornEditor *self);
void norn_editor_redo (NornEditor *self);
void norn_editor_focus (NornEditor *self);
void norn_editor_close_current (NornEditor *self);

void norn_editor_save_all (NornEditor *self);
/* Looks for changes to the open files that no monitor has reported. */
void norn_editor_check_disk (NornEditor *self);

/* Renames a file, which need not be open. Its tab, text, undo history and draft follow it. */
gboolean norn_editor_rename (NornEditor *self, const char *path, const char *new_path,
                             GError **error);
/* For a file that has gone. False if its tab stays, since it has unsaved text. */
gboolean norn_editor_close_unedited (NornEditor *self, const char *path);

/* Asks about unsaved work. The result is FALSE, with every tab still open, if the user cancels or
 * a save fails. After TRUE nothing is left to write, and the program may exit. */
void norn_editor_close_all_async (NornEditor *self, GAsyncReadyCallback callback, gpointer data);
gboolean norn_editor_close_all_finish (NornEditor *self, GAsyncResult *result);
