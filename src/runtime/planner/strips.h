/* A goal and its moves as a STRIPS task: all that the searches see of a quest.
 *
 * Its *facts* are those that can change and that matter to the goal. A negated condition is a fact
 * of its own, so conditions only ask that facts hold. Its *operators* are moves, in source order.
 * An operator's three lists ascend, and what it adds it neither needs nor deletes.
 *
 * Under rules, the last facts are *derived*, and no operator adds or deletes them (derivation.h).
 * Beyond the facts and the operators come the imagined facts and the axioms of axioms.h, which only
 * a relaxation reads.
 */
#pragma once

#include "runtime/planner/lists.h"

typedef struct
{
  uint32_t pre, add, del, end; /* in `words` */
} NornOperator;

typedef struct NornDerivation NornDerivation;

typedef struct
{
  uint32_t n_facts, n_operators;
  NornOperator *operators;
  NornIndices words;
  NornList start, goal;
  bool *is_goal, *is_initial;
  uint32_t *literals; /* by fact: twice its number in the grounder, plus one if it is negated */
  uint32_t *moves;    /* by operator: its number in the grounder */
  NornLists users, adders; /* by fact, once it is indexed */
  NornArena arena;

  uint32_t n_derived, n_imagined, n_axioms;
  uint32_t last_resort;       /* a fact, or NORN_NONE */
  uint32_t *slacks;           /* by axiom, from 0 */
  NornLists axiom_users;      /* by fact: axioms, from 0 */
  NornDerivation *derivation; /* NULL if no state needs the rules */
  const bool *stirs;          /* by operator: whether it changes what they read */
} NornStrips;

static inline NornList
norn_strips_pre (const NornStrips *task, uint32_t op)
{
  return (NornList){ task->words.at + task->operators[op].pre,
                     task->words.at + task->operators[op].add };
}

static inline NornList
norn_strips_add (const NornStrips *task, uint32_t op)
{
  return (NornList){ task->words.at + task->operators[op].add,
                     task->words.at + task->operators[op].del };
}

static inline NornList
norn_strips_del (const NornStrips *task, uint32_t op)
{
  return (NornList){ task->words.at + task->operators[op].del,
                     task->words.at + task->operators[op].end };
}

static inline uint32_t
norn_strips_size_of (const NornStrips *task, uint32_t op)
{
  return task->operators[op].end - task->operators[op].pre;
}

static inline bool
norn_strips_is_derived (const NornStrips *task, uint32_t fact)
{
  return fact >= task->n_facts - task->n_derived;
}

static inline bool
norn_strips_stirs (const NornStrips *task, uint32_t op)
{
  return task->stirs != NULL && task->stirs[op];
}

/* These three are for a state that is a flag for each fact. */
static inline bool
norn_flags_hold (const bool *state, NornList facts)
{
  norn_for_list (fact, facts)
    if (!state[*fact])
      return false;
  return true;
}

static inline void
norn_flags_apply (bool *state, const NornStrips *task, uint32_t op)
{
  norn_for_list (fact, norn_strips_del (task, op))
    state[*fact] = false;
  norn_for_list (fact, norn_strips_add (task, op))
    state[*fact] = true;
}

/* After an operator that stirs. False if the rules have a fault there. */
bool norn_derive_flags (const NornStrips *task, bool *state);

NornStatus norn_strips_index_adders (NornStrips *task, NornEffort *effort);
NornStatus norn_strips_index_users (NornStrips *task, NornEffort *effort);
void norn_strips_free (NornStrips *task, NornEffort *effort);
