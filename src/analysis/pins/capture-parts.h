/* The parts of a capture, which a replay compares with what is pinned. */
#pragma once

#include "compiler/histories/pin.h"
#include "runtime/events/occurrence.h"

/* These fill in a zeroed step. The first gives FALSE for a void one, and takes step 0 too. */
gboolean norn_capture_step (const NornWorld *world, NornPlace place, NornPinStep *step);
/* Its event, storyline, outcome and cast. */
void norn_capture_beat (const NornWorld *world, NornBeat beat, NornPinStep *step);

/* As a pinned history writes them. */
char *norn_capture_value (const NornWorld *world, NornValue value);
char *norn_capture_fact (const NornWorld *world, uint32_t relation, const NornValue *fields,
                         uint32_t count);
