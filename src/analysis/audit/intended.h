/* The dead ends that norn.json lists under `intended`: quests, each with its moves. A move without
 * brackets stands for all of its action or event, and an argument `?` for any. */
#pragma once

#include "compiler/compilation.h"
#include "compiler/edits/patch.h"

/* Its norn.json, or NULL, for the next. */
NornJsonDocument *norn_read_intentions (const NornCompilation *compilation);
gboolean norn_is_intended (const NornJsonDocument *manifest, const char *quest, const char *move);
/* Lists one more. `folder` is where a norn.json is made if `sources` has none. */
gboolean norn_mark_intended (const GPtrArray *sources, const char *folder, const char *quest,
                             const char *move, NornPatch *patch, GError **error);
