/* The application: a window for each open project, and the start page when there is none. */
#pragma once

#include "app/window/window.h"

#define NORN_TYPE_APPLICATION (norn_application_get_type ())
G_DECLARE_FINAL_TYPE (NornApplication, norn_application, NORN, APPLICATION, AdwApplication)

NornApplication *norn_application_new (void);
/* Presents the window for a file or folder, which is made unless one has it open already. A
 * file is in one window at most, so a folder may be refused, with a message and NULL. */
NornWindow *norn_application_open (NornApplication *self, const char *path);
