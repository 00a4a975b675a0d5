/* A reachable quest's plan, as a graph or as a list, and what the last step changed in it. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_PLAN_VIEW (norn_plan_view_get_type ())
G_DECLARE_FINAL_TYPE (NornPlanView, norn_plan_view, NORN, PLAN_VIEW, GtkBox)

void norn_plan_view_set_session (NornPlanView *self, NornSession *session);
/* As it is at the playhead. */
void norn_plan_view_show (NornPlanView *self, guint32 quest);
void norn_plan_view_clear (NornPlanView *self);
/* Show the plan again after it. */
void norn_plan_view_set_listed (NornPlanView *self, gboolean is_listed);
