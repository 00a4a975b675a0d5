/* The quests that have opened, in words: those under way first, and subquests below their parents.
 */
#pragma once

#include "app/play/voice.h"

typedef enum
{
  NORN_LOG_QUEST,
  NORN_LOG_GOAL,
  NORN_LOG_WAIT,
  NORN_LOG_STEP,
  NORN_LOG_REMARK,
} NornLogKind;

typedef struct
{
  NornLogKind kind;
  char *text;
  guint32 quest;
  NornQuestStatus status;
  guint depth;
} NornLogLine;

/* Of NornLogLine. */
GArray *norn_write_quest_log (NornVoice *voice, guint32 realm);
/* A status as a player would put it. */
const char *norn_quest_progress_text (NornQuestStatus status);
