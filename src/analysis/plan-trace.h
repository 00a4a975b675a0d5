/* The facts of quests as they would be after some moves, N/A ones too. The world stays as it is, so
 * a trace costs only what the moves mention. */
#pragma once

#include <glib.h>

#include "runtime/program.h"

typedef struct
{
  NornQuestFact fact;
  guint number;    /* in `facts` */
  gboolean held;   /* in the world */
  gboolean holds;  /* after the moves */
  guint32 since;   /* the move that last changed that, from 0; or NORN_NONE */
  guint32 written; /* the last move that has it among its effects; or NORN_NONE */
} NornTracedFact;

typedef struct
{
  const NornWorld *world;
  const NornQuestbook *book;
  guint32 moves;
  GPtrArray *facts;   /* of NornTracedFact: all that were looked up or written */
  GPtrArray *effects; /* those that the last move wrote, each once */
  GHashTable *known;
} NornPlanTrace;

/* The world must stay where it is while the trace is used. */
NornPlanTrace *norn_plan_trace_new (const NornWorld *world);
void norn_plan_trace_free (NornPlanTrace *self);

/* `objects` are as norn_atom_bind() takes them. */
NornTracedFact *norn_plan_trace_look_up (NornPlanTrace *self, const NornAtom *atom,
                                         const guint32 *objects);
gboolean norn_plan_trace_meets (NornPlanTrace *self, NornRange atoms, const guint32 *objects);
/* It does not check the preconditions. */
void norn_plan_trace_apply (NornPlanTrace *self, const NornMove *move);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPlanTrace, norn_plan_trace_free)
