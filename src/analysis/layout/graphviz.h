/* Running Graphviz. */
#pragma once

#include "analysis/layout/layout.h"

/* What `program` prints for `dot_text` in its "plain" format. It blocks. */
char *norn_graphviz_run (const char *program, const char *dot_text, guint patience_ms,
                         GCancellable *cancellable, GError **error);
