/* Searches all of a project's files, with their unsaved text. A match leads to its place. */
#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"
#include "compiler/symbols/index.h"

#define NORN_TYPE_SEARCH_VIEW (norn_search_view_get_type ())
G_DECLARE_FINAL_TYPE (NornSearchView, norn_search_view, NORN, SEARCH_VIEW, GtkBox)

void norn_search_view_set_session (NornSearchView *self, NornSession *session, NornEditor *editor);
/* Takes the focus. `text` replaces the last search, unless it is NULL. */
void norn_search_view_begin (NornSearchView *self, const char *text);
/* Lists the mentions of a symbol instead, until the search is changed. */
void norn_search_view_list_usages (NornSearchView *self, NornSymbolIndex *index,
                                   const NornMention *mention);
