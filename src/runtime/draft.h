/* A step that has been asked for, and has yet to be taken. */
#pragma once

#include "runtime/history/history.h"

typedef struct
{
  NornChoice choice; /* for a plain draw or a tick it is NORN_STEP_DRAWN, and is not recorded */
  uint32_t event, outcome;
  NornStream stream; /* as the step will leave it */
  uint32_t storyline;
  uint32_t strides;     /* how far a draw takes that one's stream */
  uint32_t last_drawer; /* as in NornRound */
  NornValue time;       /* as in NornScene, once the rules have settled on it */
  NornMove move;
  bool is_replayed; /* if the rules refuse it, it is still a step, which changes nothing */
  bool amends;      /* it is no step of its own, but adds to the last the statuses of quests, or the
                       `auto` events of the start */
  bool has_sequel;  /* it has been through the rules, and the world's `sequel` is its own */
} NornDraft;
