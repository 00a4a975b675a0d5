/* A project's places while it is open: their file, and the steps by which they were arranged.
 *
 * Signals:
 *   "changed"                       by an undo, or by another program
 *   "failed" (const char *message)  places could not be saved
 */
#pragma once

#include "analysis/layout/places.h"

#define NORN_TYPE_ARRANGEMENT (norn_arrangement_get_type ())
G_DECLARE_FINAL_TYPE (NornArrangement, norn_arrangement, NORN, ARRANGEMENT, GObject)

/* Disposing of it saves what is still to be saved. */
NornArrangement *norn_arrangement_new (const char *project);
/* `view` is NULL for a passing one, which is never saved. */
NornBoard *norn_arrangement_get_board (NornArrangement *self, const char *view);
void norn_arrangement_forget_passing (NornArrangement *self);

/* Call it before changing a board. The file is written a moment later. `stamp` stands for the text
 * of the sources, which is how steps take their turn among the edits of the text. A step that
 * `goes_on` is joined to the last, if that went on too and was taken just now. */
void norn_arrangement_begin_step (NornArrangement *self, const char *view, guint stamp,
                                  gboolean goes_on);
/* False if there is no step to take, or if it has another stamp and is not `forced`. */
gboolean norn_arrangement_replay (NornArrangement *self, gboolean is_undo, guint stamp,
                                  gboolean is_forced);
void norn_arrangement_save_soon (NornArrangement *self);

/* A rename reaches the file when the sources are saved, since until then it may be thrown away. */
void norn_arrangement_follow_edit (NornArrangement *self, const NornProgram *before,
                                   const NornProgram *after);
void norn_arrangement_follow_renaming (NornArrangement *self, const NornRenaming *renaming);
void norn_arrangement_follow_save (NornArrangement *self);
