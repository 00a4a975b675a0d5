/* The handlers of a quest script (.qsf), which only a simulation reads. Quests, actions and objects
 * are numbered as in the program's questbook, and NORN_NONE stands for `_`. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

typedef enum
{
  NORN_CUE_PUSH,               /* move */
  NORN_CUE_EXPECT_UNREACHABLE, /* quest */
  NORN_CUE_EXPECT_GOAL_CHANGE, /* quest, from_goal, goal */
  NORN_CUE_EXPECT_SUBQUEST,    /* quest, parent, and the parent's goal */
  NORN_CUE_PRINT,              /* text; `pause` too */
  NORN_CUE_EXIT,               /* text */
} NornCueKind;

/* A command in a block. */
typedef struct
{
  NornCueKind kind;
  NornMove move;
  guint32 quest, parent, from_goal, goal;
  char *text;
  NornSpan span;
} NornCue;

typedef struct
{
  char *name;
  GArray *cues; /* of NornCue */
  NornSpan span;
} NornCueBlock;

typedef enum
{
  NORN_ON_INIT,
  NORN_ON_NEW_MAIN_QUEST, /* quest */
  NORN_ON_NEW_SUBQUEST,   /* quest, parent, and the parent's goal */
  NORN_ON_NEW_STATUS,     /* quest, status */
  NORN_ON_SEARCH_LIMIT,   /* realm, quest */
  NORN_ON_SPACE_LIMIT,    /* realm, quest */
  NORN_ON_ACTION,         /* move */
  NORN_ON_PRE,            /* move: its preconditions have come to hold */
} NornHandlerKind;

typedef enum
{
  NORN_BLOCK_ACT,
  NORN_BLOCK_ACT_IF, /* its name is that of a SPLIT */
  NORN_BLOCK_SPLIT,
  NORN_BLOCK_ALWAYS,
} NornCueBlockKind;

typedef struct
{
  NornHandlerKind kind;
  guint32 realm, quest, parent, goal;
  NornQuestStatus status;
  NornMove move;
  NornCueBlockKind block_kind;
  GArray *blocks; /* of NornCueBlock: one, or for SPLIT one or more */
  NornSpan span;
} NornHandler;
