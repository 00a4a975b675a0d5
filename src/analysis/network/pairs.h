/* What else may be so while an event is eligible, in the worlds that events alone can reach. It
 * may allow too much, but never too little. */
#pragma once

#include <glib.h>

#include "runtime/program.h"

typedef struct NornPairs NornPairs;

/* NULL for a program too large to be worth it, or one in which more than effects changes tags. */
NornPairs *norn_pairs_new (const NornProgram *program);
void norn_pairs_free (NornPairs *pairs);

/* Whether a test may have that result while the event is eligible. It always may if `pairs` is
 * NULL, or the event is never eligible: a writer needs to see the links of an unfinished one. */
gboolean norn_pairs_allow (const NornPairs *pairs, guint32 event, const NornTest *test,
                           bool result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPairs, norn_pairs_free)
