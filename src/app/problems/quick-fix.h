#pragma once

#include "app/editor/editor.h"
#include "compiler/compilation.h"

/* Opens the file of one of a compilation's problems, and applies its fix as one step of undo. It
 * does nothing to a text that has changed since it was compiled. */
void norn_apply_fix (NornEditor *editor, NornCompilation *compilation,
                     const NornDiagnostic *problem);
