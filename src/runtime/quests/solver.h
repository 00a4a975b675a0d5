/* Finds a plan for one goal of one quest. A solver reads only the questbook and its own copy of
 * the facts, so it may run on any thread. Neither the order of the facts nor the slicing of the
 * budget changes its answer.
 *
 * Facts and moves are lists of words: a relation or an action, and then its objects.
 *
 * A plan gives an action's parameters distinct objects of the quest. A condition about an object
 * that the quest does not list is never met, negated or not. It waits as planner/waits.h says.
 */
#pragma once

#include "runtime/quests/questbook.h"

typedef struct NornSolver NornSolver;

typedef struct
{
  NornQuestStatus status; /* reachable, unreachable or unknown */
  NornGrounds grounds;
  bool is_shortest;
  uint32_t length;
  const uint32_t *moves; /* they last as long as the solver */
  bool waits;
} NornVerdictOnGoal;

/* `goal` counts from the quest's first, and does not hold yet. `facts` are about the quest's
 * objects, and may repeat. It takes them and leaves the array empty, unless it gives NULL for lack
 * of memory. */
NornSolver *norn_solver_new (const NornAllocator *allocator, const NornQuestbook *book,
                             uint32_t quest, uint32_t goal, NornIndices *facts);
/* One that does not search, but keeps what is still needed of an earlier plan. `facts` need only
 * be those that `moves` and the goal mention. If that leads nowhere, the status is unknown. */
NornSolver *norn_solver_new_mending (const NornAllocator *allocator, const NornQuestbook *book,
                                     uint32_t quest, uint32_t goal, NornIndices *facts,
                                     NornIndices *moves);
/* For a ruled quest (foresight/sway.h), before the first run. False means no memory. */
bool norn_solver_heed_rules (NornSolver *solver, NornWorld *world);
/* Whether it has yet to read from that world. If so, it may only be run while the world is settled
 * and stands where it did, and after NORN_NO_MEMORY it can only be freed. */
bool norn_solver_reads_world (const NornSolver *solver);
/* With the verdict: what it read there, as patterns of a watch (watches.h). */
const NornIndices *norn_solver_watched (const NornSolver *solver);
void norn_solver_free (NornSolver *solver);

/* NORN_OK once there is a verdict, and it has given back the memory of its search. After
 * NORN_BUDGET_SPENT or NORN_NO_MEMORY, call it again. */
NornStatus norn_solver_run (NornSolver *solver, int64_t *budget);
/* Ends the work at once, with the best plan so far, or else as unknown and NORN_GROUNDS_STOPPED.
 * It cannot fail, and does nothing if there is a verdict. */
void norn_solver_stop (NornSolver *solver);
NornVerdictOnGoal norn_solver_verdict (const NornSolver *solver);
/* The states that count towards the quest's two limits. */
void norn_solver_count (const NornSolver *solver, uint32_t *out_expanded, uint32_t *out_stored);

/* Adds to `facts` all that the quest's actions could make hold if none removed anything and every
 * `~` were met, and drops repeats. Every fact of a relation that the quest derives and reads is
 * among them. NORN_PAST_LIMIT if there are too many. It is not resumed. */
NornStatus norn_reach_facts (const NornAllocator *allocator, const NornQuestbook *book,
                             uint32_t quest, int64_t budget, NornIndices *facts);
