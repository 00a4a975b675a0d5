/* The marks that a merge leaves in a file. No language reads them, but each would call them by
 * another name. */
#pragma once

#include "compiler/diagnostics.h"

/* Rewords each error that is at such a mark. */
void norn_explain_conflicts (NornDiagnostics *diagnostics, const GPtrArray *sources);
