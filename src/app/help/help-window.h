/* The manual: its pages or the results of a search, beside the page on show. */
#pragma once

#include <adwaita.h>

#define NORN_TYPE_HELP_WINDOW (norn_help_window_get_type ())
G_DECLARE_FINAL_TYPE (NornHelpWindow, norn_help_window, NORN, HELP_WINDOW, AdwWindow)

GtkWindow *norn_help_window_new (GtkApplication *application);
