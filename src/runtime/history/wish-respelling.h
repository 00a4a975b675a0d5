/* A wish is a hash of names (wishes.h), so a rename cannot read it. The step that it was granted in
 * still has those names, and the wish is made anew from them. */
#pragma once

#include "runtime/history/replay.h"

typedef struct
{
  const NornWorld *world; /* from before the rename */
  NornPlace place;        /* of the step, which it may lack */
  const NornProgram *program;
  NornRespeller respell;
  void *data;
} NornRespelling;

/* The key as `program` has it; or the same, if it is of a roll or was not granted. */
uint64_t norn_respell_wish (const NornRespelling *self, uint64_t key);
