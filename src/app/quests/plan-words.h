/* The words for a plan's steps, links and changes. Steps are numbered from 1 in them. */
#pragma once

#include "analysis/plans/plan-changes.h"
#include "analysis/plans/plan-graph.h"

/* What it needs of other steps, and what it provides for them, one a line. */
char *norn_describe_plan_step (const NornWorld *world, NornPlan plan, const NornPlanGraph *graph,
                               guint32 step);
char *norn_describe_plan_link (const NornProgram *program, NornPlan plan, const NornPlanLink *link);
char *norn_describe_plan_changes (const NornWorld *world, guint32 quest,
                                  const NornPlanChanges *changes);
