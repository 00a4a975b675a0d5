/* Takes the steps of a pinned history exactly, whatever their odds. */
#pragma once

#include "compiler/histories/pin.h"

/* These report what is no longer possible as one error, in the history's file. They report nothing
 * once they are cancelled. */

/* A new world of the history's seed and settings, or NULL. */
NornWorld *norn_pin_make_world (const NornPin *pin, const NornProgram *program,
                                NornDiagnostics *diagnostics);
/* Goes from step 0, along any branch that has the same steps already, and else on a new one. Gives
 * the step that broke, which may be 0, or NORN_NONE. The world then stands before that step, or at
 * the end. */
guint32 norn_pin_replay (const NornPin *pin, NornWorld *world, NornDiagnostics *diagnostics,
                         GCancellable *cancellable);

/* Whether a history of one can be replayed in the other. The first must have settled. */
gboolean norn_worlds_start_alike (const NornWorld *one, const NornWorld *other);
