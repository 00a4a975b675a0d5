/* Writes down a history by its names, to be pinned. */
#pragma once

#include "compiler/histories/pin.h"
#include "runtime/occurrence.h"

/* A longer history is no longer a file that people can read. */
#define NORN_MAX_PINNED_STEPS 100000

/* The steps up to where the world stands, without expectations. A step that a replay found void is
 * left out. NULL, with an error, if there are too many or the name is blank. */
NornPin *norn_pin_capture (const NornWorld *world, const char *name, GError **error);
/* These fill in a zeroed step. The first gives FALSE for a void one, and takes step 0 too. */
gboolean norn_capture_step (const NornWorld *world, NornPlace place, NornPinStep *step);
/* Its event, storyline, outcome and cast. */
void norn_capture_beat (const NornWorld *world, NornBeat beat, NornPinStep *step);

/* As a pinned history writes them. */
char *norn_capture_value (const NornWorld *world, NornValue value);
char *norn_capture_fact (const NornWorld *world, uint32_t relation, const NornValue *fields,
                         uint32_t count);
