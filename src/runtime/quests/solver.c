/* Runs the stages of the planner in order, and turns its operators back into moves. */
#include "runtime/quests/solver.h"

#include "runtime/foresight/foresight.h"
#include "runtime/planner/distiller.h"
#include "runtime/planner/portfolio.h"
#include "runtime/planner/sweeper.h"

/* The portfolio's `effort` is NULL until it has begun. */
typedef struct
{
  NornGrounder grounder;
  NornForesight *foresight; /* NULL unless it heeds rules */
  NornDistiller distiller;
  NornStrips task;
  NornGroups groups;
  NornPacking packing;
  NornDistances distances;
  NornPortfolio portfolio;
  NornIndices mended;
  NornPruner pruner;
  NornWaits waits;
  NornPostponer postponer;
} Stages;

struct NornSolver
{
  NornSweeper sweeper;
  NornEffort effort; /* its allocator is the sweeper's */
  NornPasses progress;
  Stages *stages;            /* NULL once there is a verdict */
  NornVerdictOnGoal verdict; /* until then, the best of the earlier searches */
  NornIndices moves, watched;
  uint32_t expanded, stored;
};

/* The stages that make the task and search it. */
static void
begin_task (Stages *stages)
{
  norn_distiller_init (&stages->distiller, &stages->grounder, &stages->task);
  stages->distiller.waits = &stages->waits;
  norn_groups_init (&stages->groups, &stages->grounder, &stages->task);
  norn_packing_init (&stages->packing, &stages->groups);
  norn_distances_init (&stages->distances, &stages->groups);
  norn_pruner_init (&stages->pruner, &stages->task, &stages->mended, stages->grounder.effort);
  stages->postponer = (NornPostponer){ &stages->grounder, &stages->task, &stages->portfolio.plan };
}

static void
free_task (Stages *stages)
{
  NornEffort *effort = stages->grounder.effort;

  if (stages->portfolio.effort != NULL)
    norn_portfolio_free (&stages->portfolio);
  stages->portfolio = (NornPortfolio){ 0 };
  norn_arena_free (&stages->postponer.arena, effort);
  norn_pruner_free (&stages->pruner);
  norn_array_free (&effort->allocator, &stages->mended);
  norn_distances_free (&stages->distances);
  norn_packing_free (&stages->packing);
  norn_groups_free (&stages->groups);
  norn_strips_free (&stages->task, effort);
  norn_distiller_free (&stages->distiller);
}

static NornSolver *
new_solver (const NornAllocator *allocator, const NornQuestbook *book, uint32_t quest,
            uint32_t goal, NornIndices *facts, NornIndices *moves)
{
  NornSolver *solver = norn_allocate (allocator, sizeof *solver);
  Stages *stages = solver != NULL ? norn_allocate (allocator, sizeof *stages) : NULL;

  if (stages == NULL)
    {
      norn_release (allocator, solver, sizeof *solver);
      return NULL;
    }
  *solver = (NornSolver){ { *allocator },
                          { norn_sweeper_allocator (&solver->sweeper) },
                          .stages = stages,
                          .verdict = { NORN_QUEST_UNKNOWN, NORN_GROUNDS_WAITING } };
  norn_grounder_init (&stages->grounder, &solver->effort, book, quest,
                      book->goals.at[book->quests.at[quest].goals.start + goal].atoms, facts,
                      moves);
  begin_task (stages);
  return solver;
}

NornSolver *
norn_solver_new (const NornAllocator *allocator, const NornQuestbook *book, uint32_t quest,
                 uint32_t goal, NornIndices *facts)
{
  return new_solver (allocator, book, quest, goal, facts, NULL);
}

NornSolver *
norn_solver_new_mending (const NornAllocator *allocator, const NornQuestbook *book, uint32_t quest,
                         uint32_t goal, NornIndices *facts, NornIndices *moves)
{
  return new_solver (allocator, book, quest, goal, facts, moves);
}

bool
norn_solver_heed_rules (NornSolver *solver, NornWorld *world)
{
  Stages *stages = solver->stages;
  const NornGrounder *grounder = &stages->grounder;

  stages->foresight = norn_foresight_new (
      world, (uint32_t) (grounder->quest - grounder->book->quests.at), &stages->grounder);
  return stages->foresight != NULL;
}

bool
norn_solver_reads_world (const NornSolver *solver)
{
  return solver->stages != NULL && solver->stages->foresight != NULL
         && !norn_foresight_is_grounded (solver->stages->foresight);
}

const NornIndices *
norn_solver_watched (const NornSolver *solver)
{
  return &solver->watched;
}

static void
free_stages (NornSolver *solver)
{
  Stages *stages = solver->stages;

  if (stages == NULL)
    return;
  norn_solver_count (solver, &solver->expanded, &solver->stored);
  free_task (stages);
  if (stages->foresight != NULL)
    {
      solver->watched = stages->foresight->survey.watched;
      stages->foresight->survey.watched = (NornIndices){ 0 };
    }
  norn_foresight_free (stages->foresight);
  norn_grounder_free (&stages->grounder);
  norn_release (&solver->effort.allocator, stages, sizeof *stages);
  solver->stages = NULL;
}

static void
free_at_once (NornSolver *solver)
{
  norn_sweeper_run (&solver->sweeper, &(int64_t){ NORN_UNLIMITED });
  free_stages (solver);
}

void
norn_solver_free (NornSolver *solver)
{
  NornAllocator allocator;

  if (solver == NULL)
    return;
  allocator = solver->sweeper.allocator;
  free_at_once (solver);
  norn_array_free (&allocator, &solver->moves);
  norn_array_free (&allocator, &solver->watched);
  norn_release (&allocator, solver, sizeof *solver);
}

/* An earlier plan stands. */
static void
take_failure (NornSolver *solver, NornGrounds grounds)
{
  if (solver->verdict.status != NORN_QUEST_REACHABLE)
    solver->verdict = (NornVerdictOnGoal){ grounds == NORN_GROUNDS_PROOF ? NORN_QUEST_UNREACHABLE
                                                                         : NORN_QUEST_UNKNOWN,
                                           grounds };
}

static bool
take_plan (NornSolver *solver, const NornIndices *plan, bool is_shortest)
{
  Stages *stages = solver->stages;
  const NornGrounder *grounder = &stages->grounder;
  NornIndices moves = { 0 };

  for (uint32_t i = 0; i < plan->count; i++)
    {
      const uint32_t *move =
          grounder->move_words.at + grounder->moves.at[stages->task.moves[plan->at[i]]];

      if (!norn_array_append (&solver->effort.allocator, &moves, move,
                              1 + norn_action_arity (grounder->book, *move)))
        {
          norn_array_free (&solver->effort.allocator, &moves);
          return false;
        }
    }
  norn_array_free (&solver->effort.allocator, &solver->moves);
  solver->moves = moves;
  norn_waits_take_plan (&stages->waits, grounder, &stages->task, plan);
  solver->verdict =
      (NornVerdictOnGoal){ NORN_QUEST_REACHABLE, NORN_GROUNDS_NONE, is_shortest || plan->count <= 1,
                           plan->count,          moves.at,          stages->waits.n_used > 0 };
  return true;
}

static NornStatus
ground (void *data, uint32_t item)
{
  Stages *stages = data;
  NornStatus status = norn_grounder_run (&stages->grounder);

  if (status != NORN_OK || stages->foresight == NULL)
    return norn_pass_ends_with (status);
  stages->distiller.axioms = &stages->foresight->abstraction.axioms;
  return norn_pass_ends_with (norn_foresight_run (stages->foresight));
}

/* NORN_STALLED if no plan can work. */
static NornStatus
distill (void *data, uint32_t item)
{
  Stages *stages = data;
  NornForesight *foresight = stages->foresight;
  NornStatus status = norn_distiller_run (&stages->distiller);

  if (status != NORN_OK)
    return status;
  norn_distiller_free (&stages->distiller);
  if (foresight != NULL
      && !norn_derivation_init (&foresight->derivation, &foresight->oracle,
                                &foresight->abstraction.axioms, &stages->task))
    return NORN_NO_MEMORY;
  return stages->distiller.is_hopeless ? NORN_STALLED : NORN_ENDED;
}

static NornStatus
index_task (void *data, uint32_t item)
{
  Stages *stages = data;
  NornStatus status = norn_strips_index_adders (&stages->task, stages->grounder.effort);

  if (status == NORN_OK)
    status = norn_strips_index_users (&stages->task, stages->grounder.effort);
  return norn_pass_ends_with (status);
}

static NornStatus
find_groups (void *data, uint32_t item)
{
  return norn_pass_ends_with (norn_groups_find (&((Stages *) data)->groups));
}

static NornStatus
pack (void *data, uint32_t item)
{
  return norn_pass_ends_with (norn_packing_run (&((Stages *) data)->packing));
}

static NornStatus
measure_distances (void *data, uint32_t item)
{
  Stages *stages = data;
  NornStatus status = norn_distances_run (&stages->distances);

  if (status != NORN_OK)
    return status;
  return norn_distances_estimate (&stages->distances, stages->task.start) >= NORN_DEAD_END
             ? NORN_STALLED
             : NORN_ENDED;
}

static NornStatus
search (void *data, uint32_t item)
{
  Stages *stages = data;

  if (norn_flags_hold (stages->task.is_initial, stages->task.goal))
    return NORN_ENDED;
  if (stages->portfolio.effort == NULL)
    norn_portfolio_init (&stages->portfolio, stages->grounder.quest, &stages->packing,
                         &stages->distances);
  return norn_pass_ends_with (norn_portfolio_run (&stages->portfolio));
}

static NornStatus
postpone_waits (void *data, uint32_t item)
{
  Stages *stages = data;

  return norn_range_length (stages->grounder.quest->waits) > 0
             ? norn_pass_ends_with (norn_postponer_run (&stages->postponer))
             : NORN_ENDED;
}

static NornStatus
take_given_moves (void *data, uint32_t item)
{
  Stages *stages = data;

  if (!norn_array_reserve (&stages->grounder.effort->allocator, &stages->mended,
                           stages->task.n_operators))
    return NORN_NO_MEMORY;
  for (; stages->mended.count < stages->task.n_operators; stages->mended.count++)
    stages->mended.at[stages->mended.count] = stages->mended.count;
  return NORN_ENDED;
}

static NornStatus
mend (void *data, uint32_t item)
{
  Stages *stages = data;
  NornStatus status = norn_pruner_run (&stages->pruner);

  return status == NORN_OK && !stages->pruner.is_valid ? NORN_STALLED
                                                       : norn_pass_ends_with (status);
}

static void
begin_again (NornSolver *solver)
{
  free_task (solver->stages);
  begin_task (solver->stages);
  solver->progress = (NornPasses){ 0 };
}

/* An oracle in trouble has refused states that it should not have, so the search begins again. */
static NornStatus
check_oracle (NornSolver *solver, NornStatus status)
{
  Stages *stages = solver->stages;

  if (stages->foresight->oracle.trouble != NORN_OK)
    status = stages->foresight->oracle.trouble;
  if (status != NORN_NO_MEMORY || !norn_foresight_is_grounded (stages->foresight))
    return status;
  begin_again (solver);
  norn_foresight_restart (stages->foresight);
  stages->waits = (NornWaits){ 0 };
  solver->verdict = (NornVerdictOnGoal){ NORN_QUEST_UNKNOWN, NORN_GROUNDS_WAITING };
  return NORN_NO_MEMORY;
}

/* Takes what a search or a mending came to. A proof without the waits proves nothing. */
static bool
take_result (NornSolver *solver, NornStatus status)
{
  Stages *stages = solver->stages;
  bool is_mending = stages->grounder.has_given_moves;
  NornGrounds grounds = status == NORN_PAST_LIMIT ? NORN_GROUNDS_TOO_LARGE
                        : status != NORN_STALLED  ? stages->portfolio.grounds
                        : is_mending              ? NORN_GROUNDS_WAITING
                                                  : NORN_GROUNDS_PROOF;

  if (grounds == NORN_GROUNDS_NONE)
    return take_plan (solver, is_mending ? &stages->mended : &stages->portfolio.plan,
                      stages->portfolio.is_shortest);
  if (stages->waits.round == NORN_WAITS_ALL)
    take_failure (solver, grounds);
  return true;
}

static bool
has_another_round (NornSolver *solver, NornStatus status)
{
  Stages *stages = solver->stages;

  return !stages->grounder.has_given_moves && status != NORN_PAST_LIMIT
         && solver->verdict.status != NORN_QUEST_UNREACHABLE
         && norn_waits_next_round (&stages->waits, &stages->grounder, &stages->task,
                                   solver->verdict.status == NORN_QUEST_REACHABLE);
}

static NornStatus
run_stages (NornSolver *solver)
{
  static const NornPass mending[] = { ground, distill, take_given_moves, mend, NULL };
  static const NornPass searching[] = { ground,      distill,        index_task,
                                        find_groups, pack,           measure_distances,
                                        search,      postpone_waits, NULL };
  Stages *stages = solver->stages;

  for (;;)
    {
      NornStatus status = norn_passes_run (&solver->progress,
                                           stages->grounder.has_given_moves ? mending : searching,
                                           stages, &solver->effort);

      if (stages->foresight != NULL)
        status = check_oracle (solver, status);
      if (status != NORN_OK && status != NORN_STALLED && status != NORN_PAST_LIMIT)
        return status;
      if (!take_result (solver, status))
        return NORN_NO_MEMORY;
      if (!has_another_round (solver, status))
        break;
      begin_again (solver);
      if (stages->foresight != NULL)
        norn_foresight_drop_task (stages->foresight);
    }
  free_stages (solver);
  return NORN_OK;
}

/* The work that its survey has paused for. */
static int64_t
take_aside (NornSolver *solver)
{
  NornForesight *foresight = solver->stages != NULL ? solver->stages->foresight : NULL;
  int64_t aside = foresight != NULL ? foresight->survey.aside : 0;

  if (foresight != NULL)
    foresight->survey.aside = 0;
  return aside;
}

NornStatus
norn_solver_run (NornSolver *solver, int64_t *budget)
{
  NornStatus status;
  int64_t aside;

  if (!norn_sweeper_run (&solver->sweeper, budget))
    return NORN_BUDGET_SPENT;
  if (solver->stages == NULL)
    return NORN_OK;
  do
    {
      int64_t before = solver->effort.spent;

      solver->effort.allowed = *budget < INT64_MAX - before ? before + *budget : INT64_MAX;
      status = run_stages (solver);
      aside = take_aside (solver);
      *budget -= aside + (solver->effort.spent > before ? solver->effort.spent - before : 0);
    }
  while (status == NORN_BUDGET_SPENT && aside > 0 && *budget > 0);
  return norn_sweeper_run (&solver->sweeper, budget) || status != NORN_OK ? status
                                                                          : NORN_BUDGET_SPENT;
}

void
norn_solver_stop (NornSolver *solver)
{
  const NornPortfolio *portfolio = solver->stages != NULL ? &solver->stages->portfolio : NULL;

  if (portfolio != NULL
      && (portfolio->plan.count == 0
          || !take_plan (solver, &portfolio->plan, portfolio->is_shortest)))
    take_failure (solver, NORN_GROUNDS_STOPPED);
  free_at_once (solver);
}

NornVerdictOnGoal
norn_solver_verdict (const NornSolver *solver)
{
  return solver->verdict;
}

void
norn_solver_count (const NornSolver *solver, uint32_t *out_expanded, uint32_t *out_stored)
{
  *out_expanded = solver->stages != NULL ? solver->stages->portfolio.expanded : solver->expanded;
  *out_stored = solver->stages != NULL ? solver->stages->portfolio.stored : solver->stored;
}
