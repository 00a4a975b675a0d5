/* The log of steps: a tree of branches, each holding only the steps after its fork.
 *
 * A step is stored as the changes that it made to the store, so it can be undone and redone
 * without the program. Copies of the store, spaced so that they take less room than the changes
 * between them, keep any step near.
 *
 * Beside what happened, a branch keeps what the designer asked for, counted in *turns*. Turns and
 * steps are the same until a replay finds that the history ends or stalls sooner. The turns that
 * could not be taken are kept, so that undoing the edit brings them back.
 */
#pragma once

#include "runtime/random.h"
#include "runtime/rules/value.h"
#include "runtime/store.h"

typedef struct
{
  NornTerm fact;
  int32_t copies; /* 1, or negative */
} NornChange;

typedef NORN_ARRAY (NornChange) NornChanges;

typedef struct
{
  NornStream stream;    /* as the step left it */
  uint32_t event;       /* or NORN_NONE */
  uint32_t changes_end; /* its changes start where the previous step's end */
} NornStep;

/* What a step has besides, in a program that has rounds. */
typedef struct
{
  uint32_t storyline;
  uint32_t last_drawer; /* the last to have had its turn in the round, or NORN_NONE */
  uint32_t fortune;     /* what turns all the streams aside, or 0; see bookmark.h */
} NornRound;

/* A turn that was not a plain draw or a plain tick. For a play, see plays.h. */
typedef struct
{
  NornStepKind kind; /* rerolled, forced, edited, proposed, moved or played; drawn for a tick */
  uint32_t turn;
  uint32_t step;   /* if it could not be taken, the step that it would have been */
  uint32_t luck;   /* rerolled */
  NornSymbol name; /* the event; edited: the tag; a move: its text */
  NornSymbol label;
  NornEffectKind effect;
  uint32_t storyline; /* forced or edited: its name plus one, or 0 for the main one */
  uint32_t request;   /* proposed, with `luck`: its number among the rules' requests */
  uint32_t wishes;    /* see wishes.h: a symbol of their bytes plus one, or 0 */
  bool is_void;       /* a replay found it refused, so its step changes nothing */
} NornChoice;

static inline bool
norn_choice_is_edit (const NornChoice *choice)
{
  return NORN_FOR_TOOLS && choice->kind == NORN_STEP_EDITED;
}

/* What a step did beyond the store, if anything. */
typedef struct
{
  uint32_t step;
  uint32_t act;     /* the latest of the rules' acts, this step's included; 0 for none */
  uint32_t chapter; /* likewise of the quests' chapters */
  uint32_t outcome; /* or NORN_NONE */
  uint32_t cast;    /* where it starts in the world's `casts` */
  NornRange autos;  /* in the world's */
  NornValue time;   /* what the clock reads after it, if there is one */
} NornScene;

typedef struct
{
  uint32_t step;
  NornStore store;
} NornCheckpoint;

typedef struct
{
  NORN_ARRAY (NornStep) steps;
  NORN_ARRAY (NornRound) rounds; /* as `steps`, or empty */
  NornChanges changes;
  NORN_ARRAY (NornChoice) choices;
  NORN_ARRAY (NornScene) scenes;
  NORN_ARRAY (NornCheckpoint) checkpoints;
  uint32_t checkpointed_changes; /* how many changes there were at the last checkpoint */
  uint32_t number, parent, fork, first_difference; /* as in NornBranchInfo */
  uint32_t fork_turn, skipped_turns;
} NornBranch;

typedef struct
{
  NORN_ARRAY (NornBranch) branches;
  uint32_t last_number;
  /* Step 0: what the rules and quests made of the starting state and the init actions. */
  NornScene start;
  NornRound start_round;
  NornChanges start_changes;
} NornHistory;

/* After a failure, `copy` must still be freed. */
bool norn_history_copy (const NornAllocator *allocator, NornHistory *copy,
                        const NornHistory *history);
void norn_history_free (const NornAllocator *allocator, NornHistory *history);
/* Leaves one branch with no steps. */
void norn_history_clear (const NornAllocator *allocator, NornHistory *history);

/* Adds an empty branch as the last. The first has NORN_NONE for a parent. */
bool norn_history_add_branch (const NornAllocator *allocator, NornHistory *history, NornPlace fork,
                              uint32_t fork_turn);
/* Undoes norn_history_add_branch(). */
void norn_history_pop_branch (const NornAllocator *allocator, NornHistory *history);
/* Drops a branch and its descendants. Returns the new index of `kept`, which is not among them. */
uint32_t norn_history_drop_branch (const NornAllocator *allocator, NornHistory *history,
                                   uint32_t dropped, uint32_t kept);
bool norn_history_descends (const NornHistory *history, uint32_t branch, uint32_t ancestor);
uint32_t norn_history_last_shared_step (const NornHistory *history, uint32_t branch,
                                        uint32_t other);

bool norn_branch_add_checkpoint (const NornAllocator *allocator, NornBranch *branch,
                                 const NornStore *store);
/* The last one at or before a place, or NULL. */
const NornCheckpoint *norn_history_checkpoint (const NornHistory *history, NornPlace place);

/* The choice that made a step, or NULL. */
const NornChoice *norn_history_choice (const NornHistory *history, NornPlace place);
/* The last at or before a place. */
NornScene norn_history_scene (const NornHistory *history, NornPlace place);
uint32_t norn_history_turn (const NornHistory *history, NornPlace place);
/* The last step taken by the end of a turn, which is not before the branch's own. */
uint32_t norn_branch_step_at_turn (const NornBranch *branch, uint32_t turn);

static inline uint32_t
norn_branch_length (const NornBranch *branch)
{
  return branch->fork + branch->steps.count;
}

static inline uint32_t
norn_branch_turns (const NornBranch *branch)
{
  return branch->fork_turn + branch->steps.count + branch->skipped_turns;
}

/* The same place, on the branch that holds its step. */
static inline NornPlace
norn_history_home (const NornHistory *history, NornPlace place)
{
  if (!NORN_FOR_TOOLS)
    return (NornPlace){ 0, place.step };
  while (place.branch > 0 && place.step <= history->branches.at[place.branch].fork)
    place.branch = history->branches.at[place.branch].parent;
  return place;
}

typedef struct
{
  NornStream stream;
  uint32_t event;
  uint32_t count;
  const NornChange *changes;
} NornStepView;

/* For a step from 1. */
static inline NornStepView
norn_history_step (const NornHistory *history, NornPlace place)
{
  const NornBranch *branch = &history->branches.at[norn_history_home (history, place).branch];
  const NornStep *step = &branch->steps.at[place.step - branch->fork - 1];
  uint32_t start = step > branch->steps.at ? step[-1].changes_end : 0;
  uint32_t count = step->changes_end - start;

  return (NornStepView){ step->stream, step->event, count,
                         count > 0 ? &branch->changes.at[start] : NULL };
}

/* The same for any step. Step 0 has only changes. */
static inline NornStepView
norn_history_changes (const NornHistory *history, NornPlace place)
{
  return place.step > 0 ? norn_history_step (history, place)
                        : (NornStepView){ 0, NORN_NONE, history->start_changes.count,
                                          history->start_changes.at };
}

/* For any step of a program that has rounds. */
static inline NornRound
norn_history_round (const NornHistory *history, NornPlace place)
{
  const NornBranch *branch = &history->branches.at[norn_history_home (history, place).branch];

  return place.step > 0 ? branch->rounds.at[place.step - branch->fork - 1] : history->start_round;
}

/* The place before, from which the next call is quick however deep the branch is. */
static inline NornPlace
norn_history_previous (const NornHistory *history, NornPlace place)
{
  return norn_history_home (history, (NornPlace){ place.branch, place.step - 1 });
}
