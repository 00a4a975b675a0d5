/* Keeps `load`, scripts and `sources` true when a file is renamed or moved. */
#pragma once

#include "compiler/edits/patch.h"

/* `sources` are as they were before the move, and the patch is for the files after it. All paths
 * are canonical. */
NornPatch *norn_patch_for_move (const GPtrArray *sources, const char *old_path,
                                const char *new_path);
