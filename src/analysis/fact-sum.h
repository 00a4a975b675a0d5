/* The fingerprint of a world's facts is a sum over them, so a step costs only what it changes. It
 * leaves out how far the random streams have gone, and copies of a label that cannot matter. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

typedef struct
{
  guint64 halves[2];
} NornFingerprint;

void norn_fingerprint_mix (NornFingerprint *self, guint64 word);

typedef struct NornFactSummer NornFactSummer;

NornFactSummer *norn_fact_summer_new (const NornProgram *program);
void norn_fact_summer_free (NornFactSummer *self);
/* From the sum before the step at which a world stands, the sum after it. */
NornFingerprint norn_fact_summer_follow (NornFactSummer *self, const NornWorld *world,
                                         NornFingerprint facts);
/* Whether a term only counts what a random stream has given. */
gboolean norn_fact_summer_ignores (const NornFactSummer *self, const NornWorld *world,
                                   guint32 term);

/* Whether it may tell apart two histories that lead to the same facts. */
gboolean norn_clause_reads_history (const NornProgram *program, const NornRequest *clause);

/* The same for the same moves, wherever the world keeps them. */
guint64 norn_plan_hash (const NornWorld *world, NornPlan plan);
