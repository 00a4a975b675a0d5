/* An icon beside each line that has a problem. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "app/editor/problem-set.h"

#define NORN_TYPE_PROBLEM_GUTTER (norn_problem_gutter_get_type ())
G_DECLARE_FINAL_TYPE (NornProblemGutter, norn_problem_gutter, NORN, PROBLEM_GUTTER,
                      GtkSourceGutterRenderer)

NornProblemGutter *norn_problem_gutter_new (void);
void norn_problem_gutter_set_problems (NornProblemGutter *self, NornProblemSet *problems);
