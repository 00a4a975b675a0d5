/* A line on a terminal, once the work has taken a while. */
#pragma once

#include <glib.h>

typedef struct
{
  gint64 start, last_shown;
} NornProgress;

NornProgress norn_progress_begin (void);
/* If so, the caller writes the line to standard error. */
gboolean norn_progress_is_due (NornProgress *progress);
void norn_progress_end (const NornProgress *progress);
