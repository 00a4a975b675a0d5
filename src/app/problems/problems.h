/* The list of errors and warnings, and beside it the console. Activating a problem shows it in the
 * source. */
#pragma once

#include <adwaita.h>

#include "app/editor/editor.h"
#include "app/model/session.h"
#include "compiler/symbols/index.h"

#define NORN_TYPE_PROBLEMS (norn_problems_get_type ())
G_DECLARE_FINAL_TYPE (NornProblems, norn_problems, NORN, PROBLEMS, GtkBox)

/* The pane must be in its window. */
void norn_problems_set_session (NornProblems *self, NornSession *session, NornEditor *editor);
/* Turns to the search of all files. `text` may be NULL. */
void norn_problems_search (NornProblems *self, const char *text);
void norn_problems_list_usages (NornProblems *self, NornSymbolIndex *index,
                                const NornMention *mention);
/* Shows the first problem after the one shown last, errors first. */
void norn_problems_show_next (NornProblems *self);
