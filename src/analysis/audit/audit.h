/* Finds the moves that make a quest unwinnable. */
#pragma once

#include "analysis/search/explorer.h"
#include "compiler/compilation.h"

#define NORN_AUDIT_BUDGET G_GINT64_CONSTANT (250000000)

typedef struct
{
  guint32 quest;
  GArray *route; /* a shortest one that ends in the fatal move */
  char *move;    /* that move */
  GStrv lost;    /* what it took from the quest's plan. A fact that came is written `~Fact()` */
  char *cause;   /* a sentence, which the dead ends of a group share */
  gboolean is_intended;
} NornDeadEnd;

typedef struct
{
  /* Of NornDeadEnd: one for each quest and fatal move. Those of a quest and a cause come together.
   */
  GArray *dead_ends;
  GArray *lost_already;     /* of guint32: the quests that were unreachable before any move */
  guint gaps;               /* NornGaps; 0 if it is complete */
  guint states, unexplored; /* how many it met, and from how many of those it did not go on */
  guint depth;              /* with unexplored states: every sequence so long was tried */
} NornAudit;

/* From where a world stands, which it leaves alone. It fails only if it is cancelled, or if the
 * rules have a fault there. */
NornAudit *norn_audit (const NornCompilation *compilation, const NornWorld *world,
                       const NornSearchLimits *limits, GError **error);
void norn_audit_free (NornAudit *audit);
/* Whether a dead end is the first of its quest and cause. */
gboolean norn_audit_begins_group (const NornAudit *audit, guint index);
/* Those that are not intended. */
guint norn_audit_count_failures (const NornAudit *audit);
/* How many those are, and whether it is complete. */
char *norn_audit_summarize (const NornAudit *audit);
/* What it left unexplored, a sentence each; none if it is complete. */
GStrv norn_audit_describe_gaps (const NornAudit *audit);

static inline const NornDeadEnd *
norn_audit_dead_end (const NornAudit *audit, guint index)
{
  return &g_array_index (audit->dead_ends, NornDeadEnd, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornAudit, norn_audit_free)
