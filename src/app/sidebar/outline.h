/* Every event in source order with its chance at the playhead, then the rules, and then what the
 * quest files declare. Activating a row shows or selects it. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_OUTLINE (norn_outline_get_type ())
G_DECLARE_FINAL_TYPE (NornOutline, norn_outline, NORN, OUTLINE, GtkBox)

void norn_outline_set_session (NornOutline *self, NornSession *session);
