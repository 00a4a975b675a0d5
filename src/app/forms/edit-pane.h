/* The inspector's page of forms. It shows the thing at the current tab's cursor, or the file.
 *
 * Signals:
 *   "notice" (const char *message)  what was typed was refused, and its form has gone
 */
#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"

#define NORN_TYPE_EDIT_PANE (norn_edit_pane_get_type ())
G_DECLARE_FINAL_TYPE (NornEditPane, norn_edit_pane, NORN, EDIT_PANE, GtkBox)

void norn_edit_pane_set_session (NornEditPane *self, NornSession *session, NornEditor *editor);
/* Describes the form again for the next frame, as when a worker has something new for it. */
void norn_edit_pane_refresh (NornEditPane *self);
/* Commits what is being typed, as before the file is saved. */
void norn_edit_pane_commit (NornEditPane *self);
/* The first field, once the form is there. */
void norn_edit_pane_focus (NornEditPane *self);
/* Shows the current file as a whole. */
void norn_edit_pane_show_file (NornEditPane *self);
