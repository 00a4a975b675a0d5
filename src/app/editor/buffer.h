/* A text buffer that holds a file's own line ends, and hands out its text cheaply.
 *
 * Signals:
 *   "edited"                                               once for each user action, undo or redo
 *   "spliced" (guint offset, guint removed, guint added)   for each part of those, in characters
 *   "cursor-placed"                                        by anything but the functions below
 *   "filling", "filled"                                    around norn_editor_buffer_fill()
 */
#pragma once

#include <gtksourceview/gtksource.h>

#include "compiler/edits/text-style.h"

#define NORN_TYPE_EDITOR_BUFFER (norn_editor_buffer_get_type ())
G_DECLARE_FINAL_TYPE (NornEditorBuffer, norn_editor_buffer, NORN, EDITOR_BUFFER, GtkSourceBuffer)

NornEditorBuffer *norn_editor_buffer_new (void);

/* Borrowed, and the same bytes until the next change. During a fill, the text to come. */
GBytes *norn_editor_buffer_get_bytes (NornEditorBuffer *self);
gboolean norn_editor_buffer_equals (NornEditorBuffer *self, GBytes *text);
NornTextStyle norn_editor_buffer_get_style (NornEditorBuffer *self);

/* Changes the text to `text` a slice at a time, and keeps the cursor's place. Until "filled",
 * nothing but another fill may change the buffer. */
void norn_editor_buffer_fill (NornEditorBuffer *self, GBytes *text, gboolean can_undo);
gboolean norn_editor_buffer_is_filling (NornEditorBuffer *self);

/* Clamps the offset to the text, and keeps it out of the middle of a CR LF. */
void norn_editor_buffer_get_iter (NornEditorBuffer *self, GtkTextIter *iter, guint offset);
void norn_editor_buffer_move_cursor (NornEditorBuffer *self, guint offset);
