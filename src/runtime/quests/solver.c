/* Runs the stages of the planner in order, and turns its operators back into moves. */
#include "runtime/quests/solver.h"

#include "runtime/foresight/foresight.h"
#include "runtime/planner/distiller.h"
#include "runtime/planner/portfolio.h"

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
} Stages;

struct NornSolver
{
  NornEffort effort;
  NornPasses progress;
  Stages *stages; /* NULL once there is a verdict */
  NornVerdictOnGoal verdict;
  NornIndices moves, watched;
  uint32_t expanded, stored;
};

/* The stages that make the task and search it. */
static void
begin_task (Stages *stages)
{
  norn_distiller_init (&stages->distiller, &stages->grounder, &stages->task);
  norn_groups_init (&stages->groups, &stages->grounder, &stages->task);
  norn_packing_init (&stages->packing, &stages->groups);
  norn_distances_init (&stages->distances, &stages->groups);
  norn_pruner_init (&stages->pruner, &stages->task, &stages->mended, stages->grounder.effort);
}

static void
free_task (Stages *stages)
{
  NornEffort *effort = stages->grounder.effort;

  if (stages->portfolio.effort != NULL)
    norn_portfolio_free (&stages->portfolio);
  stages->portfolio = (NornPortfolio){ 0 };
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

void
norn_solver_free (NornSolver *solver)
{
  NornAllocator allocator;

  if (solver == NULL)
    return;
  allocator = solver->effort.allocator;
  free_stages (solver);
  norn_array_free (&allocator, &solver->moves);
  norn_array_free (&allocator, &solver->watched);
  norn_release (&allocator, solver, sizeof *solver);
}

static void
end_without_plan (NornSolver *solver, NornGrounds grounds)
{
  solver->verdict = (NornVerdictOnGoal){ grounds == NORN_GROUNDS_PROOF ? NORN_QUEST_UNREACHABLE
                                                                       : NORN_QUEST_UNKNOWN,
                                         grounds };
  free_stages (solver);
}

static bool
end_with_plan (NornSolver *solver, const NornIndices *plan, bool is_shortest)
{
  const NornGrounder *grounder = &solver->stages->grounder;

  solver->moves.count = 0;
  for (uint32_t i = 0; i < plan->count; i++)
    {
      const uint32_t *move =
          grounder->move_words.at + grounder->moves.at[solver->stages->task.moves[plan->at[i]]];

      if (!norn_array_append (&solver->effort.allocator, &solver->moves, move,
                              1 + norn_action_arity (grounder->book, *move)))
        return false;
    }
  solver->verdict =
      (NornVerdictOnGoal){ NORN_QUEST_REACHABLE, NORN_GROUNDS_NONE, is_shortest || plan->count <= 1,
                           plan->count, solver->moves.at };
  free_stages (solver);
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

/* An oracle in trouble has refused states that it should not have, so the search begins again. */
static NornStatus
check_oracle (NornSolver *solver, NornStatus status)
{
  Stages *stages = solver->stages;

  if (stages->foresight->oracle.trouble != NORN_OK)
    status = stages->foresight->oracle.trouble;
  if (status != NORN_NO_MEMORY || !norn_foresight_is_grounded (stages->foresight))
    return status;
  free_task (stages);
  begin_task (stages);
  norn_foresight_restart (stages->foresight);
  solver->progress = (NornPasses){ 0 };
  return NORN_NO_MEMORY;
}

static NornStatus
run_stages (NornSolver *solver)
{
  static const NornPass mending[] = { ground, distill, take_given_moves, mend, NULL };
  static const NornPass searching[] = { ground, distill,           index_task, find_groups,
                                        pack,   measure_distances, search,     NULL };
  Stages *stages = solver->stages;
  bool is_mending = stages->grounder.has_given_moves;
  NornStatus status = norn_passes_run (&solver->progress, is_mending ? mending : searching, stages,
                                       &solver->effort);

  if (stages->foresight != NULL)
    status = check_oracle (solver, status);
  if (status == NORN_PAST_LIMIT)
    end_without_plan (solver, NORN_GROUNDS_TOO_LARGE);
  else if (status == NORN_STALLED)
    end_without_plan (solver, is_mending ? NORN_GROUNDS_WAITING : NORN_GROUNDS_PROOF);
  else if (status != NORN_OK)
    return status;
  else if (stages->portfolio.grounds != NORN_GROUNDS_NONE)
    end_without_plan (solver, stages->portfolio.grounds);
  else if (!end_with_plan (solver, is_mending ? &stages->mended : &stages->portfolio.plan,
                           stages->portfolio.is_shortest))
    return NORN_NO_MEMORY;
  return NORN_OK;
}

NornStatus
norn_solver_run (NornSolver *solver, int64_t *budget)
{
  int64_t before = solver->effort.spent;
  NornStatus status;

  if (solver->stages == NULL)
    return NORN_OK;
  solver->effort.allowed = *budget < INT64_MAX - before ? before + *budget : INT64_MAX;
  status = run_stages (solver);
  *budget -= solver->effort.spent > before ? solver->effort.spent - before : 0;
  return status;
}

void
norn_solver_stop (NornSolver *solver)
{
  const NornPortfolio *portfolio = solver->stages != NULL ? &solver->stages->portfolio : NULL;

  if (portfolio != NULL
      && (portfolio->plan.count == 0
          || !end_with_plan (solver, &portfolio->plan, portfolio->is_shortest)))
    end_without_plan (solver, NORN_GROUNDS_STOPPED);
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
