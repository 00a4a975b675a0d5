/* A stretch of a plan as a diagram. A node's key is its step's number, from 0; that of a node which
 * stands for the steps outside the stretch is the nearest of them. */
#pragma once

#include "analysis/plans/plan-changes.h"
#include "analysis/plans/plan-graph.h"
#include "app/rules/diagram.h"

/* Nodes are sized for `canvas`. `changes` may be NULL. */
NornDiagram *norn_plan_diagram_new (NornCanvas *canvas, const NornWorld *world, guint32 quest,
                                    const NornPlanGraph *graph, const NornPlanChanges *changes);
/* The first subquest of an N/A step, or NORN_NONE. */
guint32 norn_plan_find_subquest (const NornPlanGraph *graph, guint32 step);
/* `changes` may be NULL. */
gboolean norn_plan_step_is_new (const NornPlanChanges *changes, guint32 step);
