/* Warnings about events that are well formed but cannot mean what their writer hoped. */
#pragma once

#include "compiler/links/census.h"

/* Labels that are tested or removed, but that nothing sets; and one name for two tags. */
void norn_warn_of_unset_labels (const NornCensus *census);
/* Events that can never occur. It may miss one, but is never wrong about one. */
void norn_warn_of_impossible_events (const NornCensus *census);
/* An `each` that nothing can match, and open parameters that seem to be slips. */
void norn_warn_of_casts (const NornCensus *census);
