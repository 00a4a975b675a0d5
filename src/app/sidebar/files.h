/* The project's files, under their folders. Activating one opens it, and emits "opened". */
#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"

#define NORN_TYPE_FILES (norn_files_get_type ())
G_DECLARE_FINAL_TYPE (NornFiles, norn_files, NORN, FILES, GtkBox)

void norn_files_set_session (NornFiles *self, NornSession *session, NornEditor *editor);
/* The file that an action is meant for: the one chosen here, else the current tab's, or NULL. */
const char *norn_files_get_chosen (NornFiles *self);
