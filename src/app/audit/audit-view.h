/* Beside the lanes: a search's progress, and an audit's dead ends under their causes. It shows
 * itself only while there is either. */
#pragma once

#include <adwaita.h>

#include "app/audit/scout.h"

#define NORN_TYPE_AUDIT_VIEW (norn_audit_view_get_type ())
G_DECLARE_FINAL_TYPE (NornAuditView, norn_audit_view, NORN, AUDIT_VIEW, GtkBox)

GtkWidget *norn_audit_view_new (NornScout *scout);
