/* Find and replace in one view. */
#pragma once

#include <adwaita.h>

#include "app/editor/view.h"

#define NORN_TYPE_EDITOR_SEARCH_BAR (norn_editor_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (NornEditorSearchBar, norn_editor_search_bar, NORN, EDITOR_SEARCH_BAR, AdwBin)

/* Opens the bar to search `view`, which must outlive it, for any text selected there. */
void norn_editor_search_bar_open (NornEditorSearchBar *self, NornEditorView *view,
                                  gboolean with_replace);

/* Each returns FALSE, and does nothing, if the bar is closed. */
gboolean norn_editor_search_bar_close (NornEditorSearchBar *self);
gboolean norn_editor_search_bar_move (NornEditorSearchBar *self, gboolean forward);
