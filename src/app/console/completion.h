#pragma once

#include <glib.h>

#include "runtime/norn.h"

/* The keywords, functions, relations and names that begin with `prefix`, in order; the first few,
 * if there are many. `world` may be NULL. */
GStrv norn_complete_entish (const NornWorld *world, const char *prefix);
