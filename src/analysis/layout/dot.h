/* Graphviz's languages: DOT going in, and "plain" coming out. */
#pragma once

#include "analysis/layout/layout.h"

char *norn_layout_write_dot (const NornLayout *layout);
/* Fills in every box, and the routes of those edges that `dot` placed. */
gboolean norn_layout_read_plain (NornLayout *layout, const char *plain);
