/* The console's lines that name an event, such as `Famine(Tau)`, or a play. */
#pragma once

#include "app/console/transcript.h"

typedef struct
{
  NornPlay *play; /* NULL for any other event */
  NornOccurrence occurrence;
} NornEventLine;

/* With `allows_any`, a play's arguments may be `?` or left out. */
gboolean norn_read_event_line (const NornWorld *world, const char *line, gboolean allows_any,
                               NornEventLine *out_line, GError **error);
void norn_event_line_clear (NornEventLine *line);
/* Whether a line names an event, and is no statement of Entish and no quest. `world` may be NULL.
 */
gboolean norn_is_event_line (const NornWorld *world, const char *line);
/* As the playback names the step while it waits. */
char *norn_event_line_text (const NornWorld *world, const NornEventLine *line);
void norn_select_event_line (NornPlayback *playback, const NornEventLine *line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornEventLine, norn_event_line_clear)
