/* The search that a chapter waits for: watching it, stopping it, and lending it out. */
#include "runtime/world.h"

void
norn_planning_free (NornPlanning *planning)
{
  NornAllocator allocator;

  if (planning == NULL)
    return;
  allocator = planning->allocator;
  if (planning->solver != NULL)
    norn_solver_free (planning->solver);
  norn_release (&allocator, planning, sizeof *planning);
}

NornStatus
norn_planning_run (NornPlanning *planning, int64_t budget)
{
  return norn_solver_run (planning->solver, &budget);
}

static double
share_of (uint32_t count, uint32_t limit)
{
  return count < limit ? (double) count / limit : 1;
}

NornPlanningProgress
norn_planning_progress (const NornPlanning *planning)
{
  const NornQuest *quest = &planning->book->quests.at[planning->quest];
  NornPlanningProgress progress = { planning->quest };

  norn_solver_count (planning->solver, &progress.expanded, &progress.stored);
  progress.share = share_of (progress.expanded, quest->max_expanded);
  if (progress.share < share_of (progress.stored, quest->max_stored))
    progress.share = share_of (progress.stored, quest->max_stored);
  return progress;
}

NornPlanningProgress
norn_world_planning_progress (const NornWorld *world)
{
  const NornChapter *chapter = &world->saga.chapters.at[world->saga.current];

  if (chapter->planning == NULL)
    return (NornPlanningProgress){ NORN_NONE };
  /* Another thread may be at work on one that is lent, but never changes its quest. */
  return chapter->is_lent ? (NornPlanningProgress){ chapter->planning->quest }
                          : norn_planning_progress (chapter->planning);
}

void
norn_world_stop_planning (NornWorld *world)
{
  NornChapter *chapter = &world->saga.chapters.at[world->saga.current];

  chapter->gives_up = true;
  if (chapter->is_lent)
    chapter->planning = NULL;
  chapter->is_lent = false;
}

NornPlanning *
norn_world_lend_planning (NornWorld *world)
{
  NornChapter *chapter = &world->saga.chapters.at[world->saga.current];

  if (chapter->planning == NULL || chapter->is_lent
      || norn_solver_reads_world (chapter->planning->solver))
    return NULL;
  chapter->is_lent = true;
  return chapter->planning;
}

void
norn_world_return_planning (NornWorld *world, NornPlanning *planning)
{
  NornSaga *saga = &world->saga;

  if (planning->chapter < saga->chapters.count
      && saga->chapters.at[planning->chapter].planning == planning)
    saga->chapters.at[planning->chapter].is_lent = false;
  else
    norn_planning_free (planning);
}
