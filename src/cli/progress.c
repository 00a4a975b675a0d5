#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL (G_USEC_PER_SEC / 2)
#define CLEAR_LINE "\r\033[K"

NornProgress
norn_progress_begin (void)
{
  gint64 now = g_get_monotonic_time ();

  return (NornProgress){ now, now };
}

gboolean
norn_progress_is_due (NornProgress *progress)
{
  if (g_get_monotonic_time () - progress->last_shown <= INTERVAL)
    return FALSE;
  progress->last_shown = g_get_monotonic_time ();
  return isatty (STDERR_FILENO) && fputs (CLEAR_LINE, stderr) != EOF;
}

void
norn_progress_end (const NornProgress *progress)
{
  if (progress->last_shown != progress->start && isatty (STDERR_FILENO))
    fputs (CLEAR_LINE, stderr);
}
