/* Reads a project's rule files into its program. */
#pragma once

#include "compiler/build.h"

/* A file that another loads is read there, and the others in their order. */
void norn_rulebook_read_all (NornBuild *build, GPtrArray *sources);
/* The paths of the files and folders that a source loads. */
GPtrArray *norn_rulebook_find_loads (const NornSource *source);
