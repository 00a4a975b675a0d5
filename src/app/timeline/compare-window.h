/* Two branches side by side: what each ends with that the other lacks, and their steps since they
 * parted. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_COMPARE_WINDOW (norn_compare_window_get_type ())
G_DECLARE_FINAL_TYPE (NornCompareWindow, norn_compare_window, NORN, COMPARE_WINDOW, AdwWindow)

/* Needs two branches. It starts with the playhead's and the one that it came from. */
GtkWindow *norn_compare_window_new (GtkWindow *parent, NornSession *session);
