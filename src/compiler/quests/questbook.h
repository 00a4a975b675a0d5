/* Reads a project's .quest files and scripts into its program. */
#pragma once

#include "compiler/build.h"

/* Gives the scripts' handlers, as NornHandler (script.h). */
GArray *norn_questbook_read_all (NornBuild *build, GPtrArray *sources);

/* The paths that a script lists under `debug:` and under `projects:`, as they are written. */
void norn_script_list_files (const NornSource *script, GPtrArray *scripts, GPtrArray *projects);
