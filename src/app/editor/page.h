/* The contents of one tab: a document's view and bars, or the reason why it cannot be edited. */
#pragma once

#include <adwaita.h>

#include "app/editor/document.h"
#include "app/editor/hover.h"
#include "app/editor/problem-set.h"
#include "app/editor/result-set.h"

#define NORN_TYPE_EDITOR_PAGE (norn_editor_page_get_type ())
G_DECLARE_FINAL_TYPE (NornEditorPage, norn_editor_page, NORN, EDITOR_PAGE, AdwBin)

NornEditorPage *norn_editor_page_new (const char *path);

NornDocument *norn_editor_page_get_document (NornEditorPage *self);
GtkTextView *norn_editor_page_get_view (NornEditorPage *self);
void norn_editor_page_set_problems (NornEditorPage *self, NornProblemSet *problems);
void norn_editor_page_set_results (NornEditorPage *self, NornResultSet *results);
void norn_editor_page_set_hover_func (NornEditorPage *self, NornEditorHoverFunc func,
                                      gpointer data);
void norn_editor_page_find (NornEditorPage *self, gboolean with_replace);

/* Waits for the text, if that is still loading. */
void norn_editor_page_reveal (NornEditorPage *self, guint start, guint end);

/* Activates one of GtkTextView's own actions, if the text can be edited. */
void norn_editor_page_activate (NornEditorPage *self, const char *action_name);
