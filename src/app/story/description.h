/* The world at the playhead in prose. It shows only if the grammar has the symbol `origin`. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"
#include "app/story/narration.h"

#define NORN_TYPE_DESCRIPTION (norn_description_get_type ())
G_DECLARE_FINAL_TYPE (NornDescription, norn_description, NORN, DESCRIPTION, AdwBin)

void norn_description_set_session (NornDescription *self, NornSession *session,
                                   NornNarration *narration);
