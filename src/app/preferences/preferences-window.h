#pragma once

#include <adwaita.h>

#include "app/preferences/preferences.h"

#define NORN_TYPE_PREFERENCES_WINDOW (norn_preferences_window_get_type ())
G_DECLARE_FINAL_TYPE (NornPreferencesWindow, norn_preferences_window, NORN, PREFERENCES_WINDOW,
                      AdwPreferencesWindow)

GtkWindow *norn_preferences_window_new (GtkWindow *parent);
