/* One project's window. It joins the views through the session; they know nothing of each other. */
#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"

#define NORN_TYPE_WINDOW (norn_window_get_type ())
G_DECLARE_FINAL_TYPE (NornWindow, norn_window, NORN, WINDOW, AdwApplicationWindow)

/* `path` is an absolute file or folder. */
NornWindow *norn_window_new (GtkApplication *application, const char *path);
NornSession *norn_window_get_session (NornWindow *self);
NornEditor *norn_window_get_editor (NornWindow *self);
/* Starts playing, as soon as there is a program. */
void norn_window_play (NornWindow *self);
