/* A pinned history is among a project's sources, but changes nothing that a forecast measures. */
#pragma once

#include "compiler/compilation.h"

/* Whether only their pinned histories differ. Then all but files have the same numbers in both. */
gboolean norn_is_same_game (const NornCompilation *one, const NornCompilation *other);
