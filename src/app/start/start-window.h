/* The start page: open or make a project, or pick up unsaved work, a recent project or a sample. */
#pragma once

#include <adwaita.h>

#define NORN_TYPE_START_WINDOW (norn_start_window_get_type ())
G_DECLARE_FINAL_TYPE (NornStartWindow, norn_start_window, NORN, START_WINDOW, AdwApplicationWindow)

GtkWindow *norn_start_window_new (GtkApplication *application);
