/* The explanation of whatever is selected, as a tree that opens on demand. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"
#include "app/model/subject.h"

#define NORN_TYPE_WHY_PANE (norn_why_pane_get_type ())
G_DECLARE_FINAL_TYPE (NornWhyPane, norn_why_pane, NORN, WHY_PANE, GtkBox)

void norn_why_pane_set_session (NornWhyPane *self, NornSession *session);
/* From now on it explains this quest, whatever is selected. */
void norn_why_pane_pin (NornWhyPane *self, const NornSubject *subject);
/* Moves the focus to its entry, if the project has rules or quests to ask about. */
void norn_why_pane_focus (NornWhyPane *self);
