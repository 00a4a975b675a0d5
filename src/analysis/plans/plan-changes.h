/* How the step at the playhead changed a quest's plan. The move that was made is not counted as
 * dropped, nor is an N/A step at the head whose work is done. */
#pragma once

#include <glib.h>

#include "runtime/program.h"

typedef struct
{
  guint32 old_goal;
  GArray *added;   /* of guint32: steps of the present plan, in order */
  GArray *dropped; /* of NornMove, in order */
} NornPlanChanges;

/* NULL unless the quest was reachable before and is now, by another goal or a plan that is not just
 * the rest of the old one. With nothing added or dropped, the order changed. */
NornPlanChanges *norn_plan_changes_new (const NornWorld *world, guint32 quest);
void norn_plan_changes_free (NornPlanChanges *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPlanChanges, norn_plan_changes_free)
