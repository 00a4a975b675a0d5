/* How the lanes look. Only what is on screen is drawn. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"
#include "app/timeline/lanes-view.h"

void norn_lanes_paint (GtkWidget *widget, GtkSnapshot *snapshot, const NornLanesView *view,
                       NornSession *session);
