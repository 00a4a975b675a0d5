/* Shows a buffer with its highlighting, its problems and results, and the range last revealed. */
#pragma once

#include "app/editor/buffer.h"
#include "app/editor/hover.h"
#include "app/editor/problem-set.h"
#include "app/editor/result-set.h"

#define NORN_TYPE_EDITOR_VIEW (norn_editor_view_get_type ())
G_DECLARE_FINAL_TYPE (NornEditorView, norn_editor_view, NORN, EDITOR_VIEW, GtkSourceView)

NornEditorView *norn_editor_view_new (NornEditorBuffer *buffer);

void norn_editor_view_set_problems (NornEditorView *self, NornProblemSet *problems);
void norn_editor_view_set_results (NornEditorView *self, NornResultSet *results);
/* Takes `hover`, which may be NULL. */
void norn_editor_view_set_hover (NornEditorView *self, NornHover *hover);
void norn_editor_view_show_cursor (NornEditorView *self);
void norn_editor_view_reveal (NornEditorView *self, guint start, guint end);
