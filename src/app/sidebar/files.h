/* The project's files. Activating one opens it. */
#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"

#define NORN_TYPE_FILES (norn_files_get_type ())
G_DECLARE_FINAL_TYPE (NornFiles, norn_files, NORN, FILES, AdwBin)

void norn_files_set_session (NornFiles *self, NornSession *session, NornEditor *editor);
