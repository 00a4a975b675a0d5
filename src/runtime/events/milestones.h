/* Where storylines start and stop, as the log of a step tells. */
#pragma once

#include "runtime/studio.h"

typedef enum
{
  NORN_MILESTONE_BINDS, /* its binding comes to hold, so it begins or goes on */
  NORN_MILESTONE_UNBINDS,
  NORN_MILESTONE_ENDS,
} NornMilestone;

/* In order, for any step. The main storyline has none. */
typedef void (*NornMilestoneVisitor) (void *data, uint32_t storyline, NornMilestone milestone);
void norn_world_visit_milestones (const NornWorld *world, NornPlace place,
                                  NornMilestoneVisitor visit, void *data);
