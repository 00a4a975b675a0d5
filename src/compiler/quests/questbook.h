/* Reads a project's .quest files and scripts into its program. */
#pragma once

#include "compiler/links/census.h"

typedef struct NornLinker NornLinker;

/* Gives the scripts' handlers, as NornHandler (script.h). */
NornLinker *norn_questbook_read_all (NornBuild *build, GArray **out_handlers);
/* Of actions that can never apply, goals that can never hold, and quests that never open. */
void norn_warn_of_quests (NornLinker *linker, const NornCensus *census);
void norn_linker_free (NornLinker *linker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornLinker, norn_linker_free)
