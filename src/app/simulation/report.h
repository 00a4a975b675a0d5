/* Beside the lanes: a simulation's progress, and then its timelines with what failed in each and
 * what the playhead's one printed. It shows itself only while there is either. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_REPORT (norn_report_get_type ())
G_DECLARE_FINAL_TYPE (NornReport, norn_report, NORN, REPORT, GtkBox)

void norn_report_set_session (NornReport *self, NornSession *session);
