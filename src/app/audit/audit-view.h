/* Beside the lanes: a search's progress, and an audit's dead ends under their causes, followed by
 * what broke a quest in the forecast. It shows itself only while there is a search or an audit. */
#pragma once

#include <adwaita.h>

#include "app/audit/scout.h"
#include "app/forecast/forecaster.h"

#define NORN_TYPE_AUDIT_VIEW (norn_audit_view_get_type ())
G_DECLARE_FINAL_TYPE (NornAuditView, norn_audit_view, NORN, AUDIT_VIEW, GtkBox)

GtkWidget *norn_audit_view_new (NornScout *scout, NornForecaster *forecaster);
