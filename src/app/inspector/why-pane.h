/* The explanation of the selected event or label, at the playhead. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_WHY_PANE (norn_why_pane_get_type ())
G_DECLARE_FINAL_TYPE (NornWhyPane, norn_why_pane, NORN, WHY_PANE, GtkBox)

void norn_why_pane_set_session (NornWhyPane *self, NornSession *session);
