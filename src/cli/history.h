/* A world's history up to where it stands, as `run` prints it. */
#pragma once

#include <json-glib/json-glib.h>

#include "runtime/studio.h"

/* The move or statement that a step is, as it is written; else NULL. */
const char *norn_find_deed (const NornWorld *world, NornPlace place);

/* A line for each of those, and for each occurrence. */
void norn_print_history (const NornWorld *world);
/* `story` may be NULL. */
void norn_print_history_as_json (const NornWorld *world, JsonArray *story);
