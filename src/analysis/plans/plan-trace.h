/* The facts of quests as they would be after the first steps of a quest's plan, N/A ones too. The
 * world stays as it is, so a trace costs only what the moves mention and what rules make of that.
 */
#pragma once

#include <glib.h>

#include "runtime/program.h"

typedef struct
{
  NornQuestFact fact;
  guint number;        /* in `facts` */
  gboolean held;       /* in the world */
  gboolean holds;      /* after the moves */
  guint32 since;       /* the move that last changed that, from 0; or NORN_NONE */
  guint32 written;     /* the last move that has it among its effects; or NORN_NONE */
  gboolean is_derived; /* that was done by rules, and not by one of the move's own effects */
} NornTracedFact;

typedef struct
{
  const NornWorld *world;
  const NornQuestbook *book;
  guint32 quest, moves;
  GArray *outlook;    /* what rules would make of each step, if that is known; else NULL */
  guint foreseen;     /* how much of that has been applied */
  GPtrArray *facts;   /* of NornTracedFact: all that were looked up or written */
  GPtrArray *effects; /* those that the last move wrote, each once */
  GHashTable *known;
} NornPlanTrace;

/* The world must stay where it is while the trace is used. Derived facts stay as they are if it is
 * unsettled, or if they would take more than a few frames to work out. */
NornPlanTrace *norn_plan_trace_new (NornWorld *world, guint32 quest);
void norn_plan_trace_free (NornPlanTrace *self);

/* `objects` are as norn_atom_bind() takes them. */
NornTracedFact *norn_plan_trace_look_up (NornPlanTrace *self, const NornAtom *atom,
                                         const guint32 *objects);
gboolean norn_plan_trace_meets (NornPlanTrace *self, NornRange atoms, const guint32 *objects);
/* Takes the plan's next step. */
void norn_plan_trace_advance (NornPlanTrace *self);
/* Whether a move writes a fact that rules read or decide, in a quest for which that matters. */
gboolean norn_plan_trace_sways (const NornPlanTrace *self, const NornMove *move);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPlanTrace, norn_plan_trace_free)
