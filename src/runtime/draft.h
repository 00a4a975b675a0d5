/* A step that has been asked for, and has yet to be taken. */
#pragma once

#include "runtime/history.h"

typedef struct
{
  NornChoice choice; /* for a plain draw it is NORN_STEP_DRAWN, and is not recorded */
  uint32_t event, outcome;
  NornStream stream; /* as the step will leave it */
  NornMove move;
  bool is_replayed; /* if the rules refuse it, it is still a step, which changes nothing */
  bool amends;      /* it is no step of its own, but states the statuses of quests in the last */
} NornDraft;
