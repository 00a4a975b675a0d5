/* Ten ways in which the text at the editor's cursor could read at the playhead. */
#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"
#include "app/story/narration.h"

#define NORN_TYPE_VARIANTS_PANE (norn_variants_pane_get_type ())
G_DECLARE_FINAL_TYPE (NornVariantsPane, norn_variants_pane, NORN, VARIANTS_PANE, GtkBox)

void norn_variants_pane_set_session (NornVariantsPane *self, NornSession *session,
                                     NornNarration *narration, NornEditor *editor);
/* Takes up the text at the cursor or, if it shows that already, tells ten more. */
void norn_variants_pane_renew (NornVariantsPane *self);
