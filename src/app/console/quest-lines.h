/* The console's lines that name a quest, a move or a fact of quests. */
#pragma once

#include "app/console/transcript.h"
#include "compiler/quests/lookup.h"

/* No statement of Entish begins with a capital, or with a script's `[world]`. */
gboolean norn_could_be_entish (const char *line);
/* Whether a line is of quests and not of Entish. If so, either the subject or the error is set. */
gboolean norn_read_quest_line (NornPlayback *playback, const char *line,
                               NornQuestSubject *out_subject, GError **error);
void norn_select_quest_subject (NornPlayback *playback, const NornQuestSubject *subject);

/* A quest's status and plan, whether a fact holds, or why a move is refused. */
void norn_transcribe_quest_subject (const NornTranscript *self, const NornWorld *world,
                                    const NornQuestSubject *subject);
/* What the step at the playhead did to quests, once they are planned. */
void norn_transcribe_quest_news (const NornTranscript *self, const NornWorld *world);
