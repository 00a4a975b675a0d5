/* One icon beside each line that has a problem, or starts a statement with a result. A click on
 * such a statement's line activates "editor.activate-result" with the result's index. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "app/editor/problem-set.h"
#include "app/editor/result-set.h"

#define NORN_TYPE_MARK_GUTTER (norn_mark_gutter_get_type ())
G_DECLARE_FINAL_TYPE (NornMarkGutter, norn_mark_gutter, NORN, MARK_GUTTER, GtkSourceGutterRenderer)

NornMarkGutter *norn_mark_gutter_new (void);
void norn_mark_gutter_set_problems (NornMarkGutter *self, NornProblemSet *problems);
void norn_mark_gutter_set_results (NornMarkGutter *self, NornResultSet *results);
