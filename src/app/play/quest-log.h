/* The quests that have opened, in the game's words: those under way first, and subquests below
 * their parents. A line's kind is left to an icon, since the window may speak another language. */
#pragma once

#include "app/play/voice.h"

typedef enum
{
  NORN_LOG_QUEST,
  NORN_LOG_GOAL,
  NORN_LOG_FALLBACK,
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
  guint32 unlisted; /* steps of the plan after this one */
} NornLogLine;

/* Of NornLogLine. */
GArray *norn_write_quest_log (NornVoice *voice, guint32 realm);
/* What one of a quest's goals asks for. It may be empty. */
char *norn_word_goal (NornVoice *voice, guint32 quest, guint32 goal);
