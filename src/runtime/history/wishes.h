/* Choosing what is otherwise left to chance within a step.
 *
 * Each cast, roll and outcome of a step is a *fork*, whose options have keys made from their names
 * and numbers. A step may come with *wishes*: a key for each of its first forks. A wish that is no
 * option there is passed over, so a step is always one that could have happened. The
 * history keeps the wishes with the choice, and a replay makes them again.
 */
#pragma once

#include "runtime/program.h"
#include "runtime/random.h"
#include "runtime/rules/value.h"

typedef struct
{
  NornRange options; /* in `options`. Dice have the least first */
  uint64_t taken;
} NornFork;

typedef struct
{
  uint32_t wishes; /* for the next step that is asked for, as in NornChoice */
  bool is_watched; /* the forks of every step are listed, not only those of one with wishes */

  /* Of the last step that went through the rules. */
  NORN_ARRAY (NornFork) all;
  NORN_ARRAY (uint64_t) options;
  bool is_partial; /* it had options that are not listed */
} NornForks;

/* For the next step that is asked for, whether or not that is taken. False means no memory. */
bool norn_world_wish (NornWorld *world, const uint64_t *keys, uint32_t count);

/* The key of a cast's values is made one value's hash at a time, from 0. */
static inline uint64_t
norn_key_extend (uint64_t key, uint64_t hash)
{
  return norn_mix (key + hash);
}

static inline uint64_t
norn_outcome_key (const NornProgram *program, const NornEventOutcome *outcome)
{
  return program->catalog.symbols.at[outcome->name].hash;
}

/* ---- For the step in hand. These note a lack of memory in the rules' values. ---- */

void norn_forks_clear (NornForks *forks);
void norn_forks_free (const NornAllocator *allocator, NornForks *forks);
bool norn_forks_are_listed (const NornWorld *world);
/* A fork is opened, offered each option, and closed with the one that was taken. The second says
 * whether the option is wished for. */
void norn_fork_open (NornWorld *world);
bool norn_fork_offer (NornWorld *world, uint64_t key);
void norn_fork_close (NornWorld *world, uint64_t taken);

/* Whole forks. Each is given what chance drew, and returns that or what is wished for. */
uint32_t norn_fork_cast (NornWorld *world, const NornValue *bindings, uint32_t count,
                         uint32_t width, uint32_t drawn);
NornValue norn_fork_roll (NornWorld *world, NornValue dice, NornValue rolled);
