/* Carries out lines of Entish, moves and a few commands at the playhead. Each waits for the last.
 *
 * Signals:
 *   "busy-changed"  norn_console_is_busy() may have a new answer
 *   "explained"     a line has selected something, for the Why pane to show
 *   "watched" (const char *clause)  for the Watch pane
 */
#pragma once

#include "app/console/transcript.h"
#include "app/model/session.h"

#define NORN_TYPE_CONSOLE (norn_console_get_type ())
G_DECLARE_FINAL_TYPE (NornConsole, norn_console, NORN, CONSOLE, GObject)

NornConsole *norn_console_new (NornSession *session, NornTranscript transcript);

void norn_console_submit (NornConsole *self, const char *line);
gboolean norn_console_is_busy (NornConsole *self);
/* Gives up the line that is being carried out, and those that wait. */
void norn_console_stop (NornConsole *self);
