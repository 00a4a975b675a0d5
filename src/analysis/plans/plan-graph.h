/* A quest's plan as a partial order: which step provides what for which, and which must come first
 * because the other would undo something. Any order of the steps that keeps to the links is a valid
 * plan. Steps count from 0, and the goal is the step after the last. */
#pragma once

#include <glib.h>

#include "runtime/program.h"

typedef struct
{
  NornQuestFact fact;
  gboolean is_negated;
  gboolean is_derived; /* its provider brings it about through rules */
} NornCondition;

typedef struct
{
  guint32 step;
  guint32 provider; /* NORN_NONE if it is met at the playhead, and stays so until then */
  NornCondition condition;
} NornPlanNeed;

typedef enum
{
  NORN_LINK_PROVIDES, /* `from` brings the condition about for `to` */
  NORN_LINK_USES,     /* `from` needs the condition, which `to` undoes */
  NORN_LINK_UNDOES,   /* `from` undoes the condition, which `to` provides */
  NORN_LINK_SWAYS,    /* both change what rules read. It has no condition */
} NornPlanLinkKind;

typedef struct
{
  guint32 from, to;
  NornPlanLinkKind kind;
  NornCondition condition; /* the first, if there are several */
  gboolean is_implied;     /* by other links. Such a one is kept only if it provides */
} NornPlanLink;

typedef struct
{
  guint32 step, quest;
} NornPlanSubquest;

typedef struct
{
  NornRange steps;
  GArray *needs;     /* of NornPlanNeed, by step */
  GArray *links;     /* of NornPlanLink, by `from`; at most one for two steps */
  GArray *subquests; /* of NornPlanSubquest: what each N/A step has opened, or would */
} NornPlanGraph;

/* Of a stretch of the steps of a reachable quest. Memory grows with the square of its length. */
NornPlanGraph *norn_plan_graph_new (NornWorld *world, guint32 quest, NornRange steps);
void norn_plan_graph_free (NornPlanGraph *self);

/* As a quest file writes it. */
char *norn_condition_text (const NornProgram *program, const NornCondition *condition);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPlanGraph, norn_plan_graph_free)
