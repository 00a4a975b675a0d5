/* Which relations depend on which, with how many facts each has at the playhead. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_RULES_VIEW (norn_rules_view_get_type ())
G_DECLARE_FINAL_TYPE (NornRulesView, norn_rules_view, NORN, RULES_VIEW, AdwBin)

void norn_rules_view_set_session (NornRulesView *self, NornSession *session);
