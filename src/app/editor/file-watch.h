/* Says when a file may have changed, once for each burst of changes. */
#pragma once

#include <glib.h>

typedef struct NornFileWatch NornFileWatch;

NornFileWatch *norn_file_watch_new (const char *path, void (*changed) (gpointer), gpointer data);
void norn_file_watch_free (NornFileWatch *self);
