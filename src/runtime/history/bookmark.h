/* Trying many futures in one world, which forgets each again. */
#pragma once

#include "runtime/studio.h"

/* A place, and how much the world had kept by then. */
typedef struct
{
  NornPlace place;
  uint32_t branches, last_number;
  uint32_t steps, changes, choices, scenes, checkpoints, checkpointed_changes;
  uint32_t casts, autos, acts, log;
  uint32_t chapters, moves, plan_steps;
} NornBookmark;

/* The world must have caught up. */
NornBookmark norn_world_bookmark (const NornWorld *world);
/* Goes back, and forgets every step that was taken since, so later bookmarks are void. All of those
 * steps must have followed from the bookmark's place. The world then has to catch up. */
void norn_world_return (NornWorld *world, const NornBookmark *bookmark);
/* Names and numbers are never forgotten. This is how much room they take, in no set unit. */
size_t norn_world_measure_names (const NornWorld *world);

/* Makes the next step begin a branch, even at the end of one. Drop it if no step follows. */
NornStatus norn_world_fork (NornWorld *world);
/* Turns aside every stream of a program that has rounds, from the next step on. The history keeps
 * that, and so does a replay. In any other program, one reroll does as much. */
void norn_world_set_fortune (NornWorld *world, uint32_t fortune);
