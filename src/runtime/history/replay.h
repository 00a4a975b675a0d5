/* A replay under sources in which things have been renamed. */
#pragma once

#include "runtime/studio.h"

/* The forms in which the designer's choices are kept. */
typedef enum
{
  NORN_KEPT_EVENT,
  NORN_KEPT_TAG,
  NORN_KEPT_LABEL,
  NORN_KEPT_RELATION,
  NORN_KEPT_CONSTANT,
  NORN_KEPT_QUEST,
  NORN_KEPT_WORLD,
  NORN_KEPT_STORYLINE,  /* Tau, Ann */
  NORN_KEPT_MOVE,       /* Walk(town, forest) */
  NORN_KEPT_QUEST_FACT, /* At(town) */
  NORN_KEPT_PLAY,       /* Sell(Food, Tau) */
  NORN_KEPT_STATEMENT,
} NornKeptText;

/* Gives `text` as the new sources have it, which need last only until the next call. */
typedef const char *(*NornRespeller) (void *data, NornKeptText what, const char *text);

/* Call it before the replay runs. */
void norn_replay_set_respeller (NornReplay *replay, NornRespeller respeller, void *data);

/* Takes the step that a world of the same program took from the same facts, and catches up. */
NornStatus norn_world_retake (NornWorld *world, const NornWorld *original, NornPlace place);
